"""The routes of the controls for following, prompts and posts."""

from bot.game.core.routing import route


@route("follow")
def follow(whole_channel: int = 0) -> None:
    """Follow this channel or thread, or else the channel that this thread is in."""


@route("prompt-post")
def prompt_post(number: int) -> None:
    """Open the form for a post that answers a prompt."""


@route("prompt-pass")
def prompt_pass(number: int) -> None:
    """Answer a prompt with no post."""


@route("prompt-close")
def prompt_close(number: int) -> None:
    """Stop waiting for those who have not answered."""


@route("post-edit")
def post_edit(number: int, in_card: int) -> None:
    """The form that edits a post, which may be in one of the bot's own cards."""


@route("post-again")
def post_again(number: int) -> None:
    """Open the form for the new words of a post whose edit could not be read."""


@route("post-remove")
def post_remove(number: int) -> None:
    """Take such a post out of the story."""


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


@route("past-list")
def past_list(survey: int, page: int) -> None:
    """Show a page of those authors."""


@route("past-pick")
def past_pick(survey: int, page: int) -> None:
    """The menu of authors."""


@route("past-choose")
def past_choose(survey: int, page: int, author: int, menu: int) -> None:
    """A menu of whom an author may be kept as."""


@route("past-take")
def past_take(survey: int) -> None:
    """Take the chosen authors' posts into the story."""


@route("say-ask")
def say_ask(character: int) -> None:
    """Open the form for a post by this character or, with 0, by the narrator."""


@route("say")
def say(character: int) -> None:
    """The form for a long post."""


@route("say-voice")
def say_as_voice(voice: str) -> None:
    """The same for the narrator or a walk-on."""
