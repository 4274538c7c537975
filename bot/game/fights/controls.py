"""The routes of a fight's buttons. `call` is the entry that said who is up, so it dates them."""

from bot.game.core.routing import route

ALL = -1  # in place of a character: every one that the caller plays


@route("fight-attack")
def attack(call: int) -> None:
    """Open the screen for an attack."""


@route("fight-turn-on")
def turn_on(call: int, character: int, target: int) -> None:
    """Open it for an attack on a friend."""


@route("fight-send")
def send(call: int) -> None:
    """Open the form that sends several NPCs at their targets."""


@route("fight-move")
def move(call: int) -> None:
    """Open the screen for a move."""


@route("fight-close")
def close_in(call: int, character: int, target: int) -> None:
    """Move toward a target, and attack if that brings it within reach."""


@route("fight-other-ask")
def other_ask(call: int, character: int = 0) -> None:
    """Open the form for doing something else."""


@route("fight-other")
def other(call: int, character: int) -> None:
    """The form for doing something else."""


@route("fight-done")
def done(call: int, character: int = 0) -> None:
    """End a turn."""


@route("fight-skip")
def skip(call: int) -> None:
    """Skip everyone who is up."""


@route("fight-allow")
def allow(character: int) -> None:
    """Let someone act once out of turn."""


@route("fight-gm")
def referee(fight: int) -> None:
    """Open a GM's view of a fight."""


@route("fight-spoils")
def spoils(fight: int) -> None:
    """Take what the fallen foes left."""


@route("fight-undo")
def undo(entry: int) -> None:
    """Undo an attack."""


@route("fight-damage")
def damage(character: int) -> None:
    """Open the form that changes the damage that someone has taken."""


@route("strike-defend")
def defend(number: int, effort: int, bits: int = 0) -> None:
    """Defend against an attack. Each bit of `bits` is one of the defender's traits."""


@route("strike-view")
def defend_view(number: int) -> None:
    """See one's traits for a defence."""


@route("strike-trait")
def defend_trait(number: int) -> None:
    """The menu of traits for a defence."""


@route("strike-place")
def place(number: int, damage: int, where: str) -> None:
    """Put damage on a stat. `damage` is how much the card showed."""


@route("strike-force")
def force(number: int) -> None:
    """Defend, or place damage, for someone who has not."""


@route("fight-wield")
def wield(character: int, weapon_sum: int, skill_sum: int) -> None:
    """Say which skill a weapon is used with. Checksums stand for their names."""


@route("turn-done")
def turn_done(called_by: int, character: int = 0) -> None:
    """End a turn."""


@route("turn-skip")
def turn_skip(called_by: int) -> None:
    """Skip everyone who is up."""
