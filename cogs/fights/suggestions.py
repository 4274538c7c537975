"""Autocomplete for /fight and /condition."""

import re
from contextlib import suppress

from bot.common.display import signed
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.core import roster, veiling
from bot.game.core.table import Table
from bot.game.fights import acting, attacks, care, lineup
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.conditions import in_words
from bot.ui.incoming.autocomplete import Options, Suggestions, continuing, source, unfiltered
from cogs.fights.attack_panel import target_notes

_SPANS = (
    "1 round",
    "3 rounds",
    "1d4 rounds",
    "their next turn",
    "the fight",
    "1 day",
    "1 week",
    "until removed",
)


@unfiltered
async def foes(table: Table, options: Options) -> Suggestions:
    npcs = [each.name for each in roster.known(table) if each.npc and not each.retired]
    names = [*npcs, *(f"{name} x{count}" for count in (2, 3, 4) for name in npcs)]
    return continuing(options[""], [(name, name) for name in names])


@source
async def targets(table: Table, options: Options) -> Suggestions:
    attacker = await acting.actor(table, options.get("character"))
    if not lineup.fight_of(table, attacker):
        others = (c for c in roster.known(table) if c != attacker and not c.retired)
        return [(each.name, each.name) for each in others]
    enemies = lineup.enemies(table, attacker)
    notes = await target_notes(table, attacker, enemies, options.get("weapon"))
    return [(f"{c.name} ({notes[c.id]})", c.name) for c in enemies]


@unfiltered
async def fighters(table: Table, options: Options) -> Suggestions:
    everyone = lineup.of(table, await lineup.here(table))
    return continuing(options[""], [(each.name, each.name) for _, each in everyone])


@source
async def weapons(table: Table, options: Options) -> Suggestions:
    attacker = await acting.actor(table, options.get("character"))
    held = attacks.style_of(table).weapons(table, attacker)
    return [(f"{name} ({text})", name) for name, text in held.items()]


@unfiltered
async def traits(table: Table, options: Options) -> Suggestions:
    attacker = await acting.actor(table, options.get("character"))
    held = attacks.style_of(table).traits(
        table, attacker, AttackOptions(weapon=options.get("weapon"))
    )
    return continuing(options[""], [(f"{name} ({signed(n)})", name) for name, n in held.items()])


@source
async def stances(table: Table, options: Options) -> Suggestions:
    found = [(f"{each.name} ({text})", each.name) for each, text in table.combat.stances]
    return [*found, (care.NO_STANCE, care.NO_STANCE)]


@source
async def conditions(table: Table, options: Options) -> Suggestions:
    bearers = roster.in_play(table)
    with suppress(Refusal):
        bearers = roster.several(table, options.get("who") or "")
    known = (veiling.seen(table, c).character for c in bearers if table.is_gm or not c.npc)
    held = (each for character in known for each in character.sheet.conditions)
    return {each.name: (in_words(table, each), each.name) for each in held}.values()


@unfiltered
async def spans(table: Table, options: Options) -> Suggestions:
    typed = options[""].strip()
    if re.fullmatch(r"\d+(d\d+)?", typed):
        return [(span, span) for span in (f"{typed} rounds", f"{typed} days")]
    fight = await lineup.in_this_channel(table)
    fighters = lineup.standing(table, fight) if fight else []
    usual = [*_SPANS, *(f"{each.name}'s next turn" for _, each in fighters)]
    matching = [span for span in usual if fold(typed) in fold(span)]
    return [(span, span) for span in dict.fromkeys(matching or [typed])]


@unfiltered
async def changes(table: Table, options: Options) -> Suggestions:
    typed = options[""].strip()
    pools = (g.label for each in roster.party(table)[:1] for g in each.sheet.gauges())
    amount = typed if re.fullmatch(r"[-+]\d+(d\d+)?", typed) else "" if typed else "-1"
    found = [f"{amount} {name}" for name in (*pools,) or ("health",)] if amount else [typed]
    return [(each, each) for each in found]
