"""The one kind of error that is meant for the user."""


class Refusal(Exception):
    """Nothing was changed. The message names the cause and says what to do, in plain text."""
