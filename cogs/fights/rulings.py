"""The one form that makes an attack of a post."""

from bot.common.display import signed
from bot.game.core import roster
from bot.game.core.documents.characters import Character, handle_of
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.game.fights import acting, attacks, lineup, routes
from bot.game.fights.attacks import AttackOptions
from bot.ui import fields
from bot.ui.card import Option
from bot.ui.controls import control
from bot.ui.form import Choice, Form
from bot.ui.outgoing.reply import Reply


def _attacker(table: Table, character: int, posted_at: int) -> Character:
    who = roster.controlled(table, handle_of(character))
    fight, fighter = lineup.place_of(table, who)
    if fighter.posted_at != posted_at or not lineup.awaits_a_ruling(fight, fighter):
        raise TooLate(f"{who.name} has attacked since that post, or has had another turn.")
    if not acting.may_make_it_an_attack(table, fight, fighter):
        table.require_gm("make a post an attack once an hour has gone by")
    return who


async def _form(table: Table, character: int, posted_at: int) -> Form:
    who = _attacker(table, character, posted_at)
    if not (enemies := lineup.enemies(table, who)):
        raise TooLate("Nobody is left to attack.")
    weapons = [Option(name, name) for name in attacks.style_of(table).weapons(table, who)]
    efforts = [Option(str(n), n) for n in table.ruleset.efforts]
    modifiers = [Option(signed(n), n) for n in (1, 2, 3, -1, -2, -3)]
    asked = [
        Choice("target", "Whom", fields.people(table, enemies)),
        Choice("weapon", "With", weapons, 1, False, "Their best, if you pick none"),
        Choice("effort", "Effort", efforts, 1, False, "Their usual, if you pick none"),
        Choice("modifier", "Modifier", modifiers, required=False),
    ]
    return Form(
        f"{who.name} attacks", attack.to(character, posted_at), [q for q in asked if q.options]
    )


async def _attack(
    table: Table, character: int, posted_at: int, target: str, options: AttackOptions
) -> Report:
    who = _attacker(table, character, posted_at)
    return await attacks.attack(table, target, options, who.handle, closing=True)


@control(routes.post_as_attack)
async def ask(reply: Reply, character: int, posted_at: int) -> None:
    await reply.ask(await reply.run(_form, character, posted_at))


@control("fight-post-attacked")
async def attack(
    reply: Reply,
    character: int,
    posted_at: int,
    *,
    target: str = "",
    weapon: str | None = None,
    effort: int | None = None,
    modifier: int = 0,
) -> None:
    options = AttackOptions(weapon=weapon, effort=effort, modifier=modifier)
    await reply.play(_attack, character, posted_at, target, options)
