"""The errors that are meant for the user."""

from collections.abc import Iterable, Mapping
from enum import Enum, auto


class Remedy(Enum):
    """Where a refusal sends someone. The card has a button for each that they could use now."""

    WAITING = auto()
    PARTY = auto()
    MACROS = auto()
    NOTES = auto()
    ITEMS = auto()
    TABLES = auto()
    CLOCKS = auto()
    MARKET = auto()
    MAP = auto()
    PLAY = auto()
    LOG = auto()
    CHARACTERS = auto()
    NEW_CHARACTER = auto()
    NEW_NPC = auto()
    SHEET = auto()
    UNDO = auto()
    CORRECT = auto()
    AWARD = auto()
    SESSION = auto()
    TIME = auto()
    FIGHT = auto()
    REST = auto()
    TRAIN = auto()
    START_CAMPAIGN = auto()


class Refusal(Exception):
    """Nothing was changed. The message names the cause and says what to do, in plain text."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies


class Ambiguous(Refusal):
    """Part of a command could mean several things, so the user is asked, with a button for each.

    `typed` is that part as it was typed. A press runs the command again with a meaning in its
    place. Give `meanings` as a mapping if a button's label differs from the text to put there.
    """

    def __init__(
        self, message: str, typed: str, meanings: Iterable[str] | Mapping[str, str]
    ) -> None:
        super().__init__(message)
        self.typed = typed
        self.meanings = (
            dict(meanings) if isinstance(meanings, Mapping) else {m: m for m in meanings}
        )
