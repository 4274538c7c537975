"""The routes of a fight's buttons. `call` is the entry that said who is up, so it dates them."""

from bot.game.core.routing import route

ALL = -1  # in place of a character: every one that the caller plays
GMS_SCREEN = "GM's screen"


@route("fight-attack")
def attack(call: int) -> None:
    """Open the screen for an attack."""


@route("fight-turn-on")
def turn_on(call: int, character: int, target: int) -> None:
    """Open it for an attack on a friend."""


@route("fight-move")
def move(call: int) -> None:
    """Open the screen for a move."""


@route("fight-other-ask")
def other_ask(call: int, character: int = 0) -> None:
    """Open the form for doing something else."""


@route("fight-gm")
def referee(fight: int) -> None:
    """Open a GM's view of a fight."""


@route("fight-undo")
def undo(entry: int) -> None:
    """Undo an attack."""


@route("fight-damage")
def damage(character: int) -> None:
    """Open the form that changes the damage that someone has taken."""


@route("strike-view")
def defend_view(number: int) -> None:
    """See one's traits for a defence."""


@route("strike-view-own")
def defend_own_view(first: int, bits: int) -> None:
    """The same, for whichever of several attacks is one's own."""


@route("strike-place")
def place(number: int, damage: int, where: str) -> None:
    """Put damage on a stat. `damage` is how much the card showed."""


@route("fight-send")
def send(call: int) -> None:
    """Open the form that sends the NPCs at their targets."""


@route("fight-post-attack")
def post_as_attack(character: int, posted_at: int) -> None:
    """Open the form that makes an attack of the post that took someone's turn."""
