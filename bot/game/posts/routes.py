"""The routes of the controls for following, prompts and posts."""

from bot.game.core.routing import route


@route("follow")
def follow(whole_channel: int = 0) -> None:
    """Follow this channel or thread, or else the channel that this thread is in."""


@route("prompt-post")
def prompt_post(number: int) -> None:
    """Open the form for a post that answers a prompt."""


@route("post-roller")
def post_roller(message: int, character: int) -> None:
    """Say who makes the rolls in a message."""


@route("repost-whose")
def repost_whose(message: int, character: int, name: str) -> None:
    """Say whose the reposts under a name are, from this message on. `name` is a digest."""


@route("lost-keep")
def lost_keep(channel: int) -> None:
    """Keep a deleted channel's posts in the story."""


@route("lost-erase")
def lost_erase(channel: int) -> None:
    """Erase them."""


@route("past-survey")
def past_survey() -> None:
    """Read the channel's history, to find who posted in it."""


@route("vote")
def vote(number: int, place: int) -> None:
    """Vote for one of a prompt's choices."""


@route("vote-tie")
def break_tie(number: int, place: int) -> None:
    """Choose one of those that tied."""


@route("post-meant")
def post_meant(message: int, speaker: int, digest: str, answers: str) -> None:
    """Say what a post's rolls and directions meant. `answers` has a code for each question."""
