"""Which of a member's characters makes a roll in their post. If that is unclear, they are asked."""

from bot.common.errors import Refusal
from bot.common.text import pick
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import RefusalWithButtons
from bot.game.core.table import Table
from bot.game.posts import authors, names, routes
from bot.game.posts.message import Message, WrittenRoll
from bot.game.posts.orders import DiceOptions, Directed, Order
from bot.game.rolls import free_dice

_ADVICE = "A post rolls for your own characters. For others, pick the command from the menu."


class AwaitsRepost(Exception):
    """A proxy bot's repost would say who rolls. Hear the message again if none comes."""


class WhoRolls(RefusalWithButtons):
    def __init__(self, message: Message, own: list[Character]) -> None:
        offers = [routes.post_roller.to(message.id, c.id).button(c.name) for c in own]
        advice = "Pick one, and I will roll it."
        if len(offers) > self.MAX_BUTTONS:
            advice += f" For another, edit the post and add character:{own[-1].name} to the check."
        super().__init__(advice, *offers[: self.MAX_BUTTONS], title="Who is rolling?")


def roller(table: Table, message: Message, written: WrittenRoll, order: Order) -> Character | None:
    """Only the author's own: an NPC's effort, or the reason for a refusal, would be public."""
    user = table.caller.user
    own = authors.characters_of(table, user)
    if isinstance(order, Directed) and table.is_gm:  # it names whom it is about
        return next(iter(own), None)
    if not isinstance(order, DiceOptions | Directed) and order.character:
        return pick(order.character, {c.name: c for c in own}, "character of yours", _ADVICE)
    if not own:
        return _without_a_character(table, order)
    theirs = [each for each in table.all(Character) if each.owner == user]
    meant = message.proxy_name and names.reposted_as(message.proxy_name, theirs)
    if meant and meant.retired and not names.reposted_as(message.proxy_name, own):
        raise roster.is_retired(meant)
    if len(own) == 1 and not table.is_gm:
        if theirs[1:] and message.may_be_reposted and authors.uses_a_proxy(table, user):
            raise AwaitsRepost
        return own[0]
    if speaker := _speaker(table, message, written, own):
        return speaker
    if isinstance(order, DiceOptions) and free_dice.needs_no_sheet(table, order.dice):
        return None
    raise WhoRolls(message, own)


def _without_a_character(table: Table, order: Order) -> Character | None:
    if isinstance(order, DiceOptions):
        return None
    if table.is_gm:
        raise Refusal(f"You have no character to make that check. {_ADVICE}")
    return roster.named(table, None)


def _speaker(
    table: Table, message: Message, written: WrittenRoll, own: list[Character]
) -> Character | None:
    user, chosen = table.caller.user, next((c for c in own if c.id == message.speaker), None)
    if message.proxy_name:
        told = authors.told_to_be(table, user, message.proxy_name)
        return chosen or told or names.reposted_as(message.proxy_name, own)
    labelled = names.labelled(written.label, own) if written.label else None
    has_proxy = authors.uses_a_proxy(table, user)
    if message.may_be_reposted and (has_proxy or not labelled):
        raise AwaitsRepost
    # One word that is no name of theirs may be the tag of a proxy bot that did not answer.
    is_unclear = len(own) > 1 and (has_proxy or len(written.label.split()) == 1)
    return labelled or chosen or (None if is_unclear else own[0])
