"""The directions that change a number on a sheet."""

import re

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.journalling import sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import lineup
from bot.game.posts.directions import harm, parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase
from bot.game.posts.directions.verbs import AMOUNT
from bot.game.story import track_advances


def stats_of(table: Table) -> list[str]:
    sheets = (each.sheet for each in roster.party(table) or roster.in_play(table))
    own = (name for sheet in sheets for name in sheet.adjustable_stats())
    return list(dict.fromkeys([*own, *table.ruleset.party.tracks]))


async def _adjust(table: Table, phrase: Phrase, scene: Scene) -> Report:
    stats = stats_of(table)
    phrase.take(AMOUNT, "amount")
    phrase.take_whole({"who": parts.whole_names(table, phrase), "stat": stats})
    is_harm = bool(phrase.take("hp|health|damage|dmg|hits?(?: points?)?"))
    if not table.is_gm:
        phrase.take("I|me")
    phrase.take_the_rest({"who": parts.known_names(table), "stat": stats})
    named = phrase.get("who") or phrase.get("character") or parts.own(table, scene)
    is_shared = phrase.get("stat") in table.ruleset.party.tracks
    who = named or ("party" if is_shared else parts.require_who(table, phrase))
    stat, amount, reason = map(phrase.get, ("stat", "amount", "reason"))
    if is_harm and not stat:
        if amount and table.combat.has_damage_rules:
            size, dice = _read_amount(amount, phrase.get("dice"))
            return await harm.deal(table, roster.several(table, who), size, dice, reason)
        harms = filter(None, (each.sheet.harm() for each in roster.several(table, who)))
        stat, way = next(((gauge.label, way) for gauge, way in harms), (None, -1))
        if amount and way > 0:  # it counts damage up
            amount = ("+" if amount[0] == "-" else "-") + amount.lstrip("+-")
    if not stat:
        money = table.ruleset.money  # a sheet lists its pools first, and its rarer numbers last
        usual = stats[: stats.index(money) + 1] if money in stats else stats
        raise phrase.asking_for("stat", "which number?", usual)
    if not amount:
        raise Refusal(f"{quoted(phrase.typed)} needs an amount with its sign, such as -4.")
    return await change(table, who, stat, amount, reason, phrase.get("dice"))


def _read_amount(amount: str, dice: str | None) -> tuple[int, str | None]:
    """A number, or else 1 or -1 and the dice that give its size."""
    signed = amount if amount[0] in "+-" else f"+{amount}"
    if not re.fullmatch(AMOUNT, signed, re.IGNORECASE):
        raise Refusal(f"The amount must be a whole number or dice, not {quoted(amount)}.")
    return (int(signed), dice) if signed[1:].isdecimal() else (int(f"{signed[0]}1"), signed[1:])


async def change(
    table: Table,
    who: str,
    stat: str,
    amount: str,
    reason: str | None = None,
    dice: str | None = None,
) -> Report:
    """`amount` is a number or dice, with any sign."""
    size, dice = _read_amount(amount, dice)
    npcs = [each for each in roster.several(table, who) if each.npc]
    for npc in npcs:  # this refusal gives nothing away
        roster.require_control(table, npc)
    with parts.keeping_secrets_of(npcs):
        report = await resources.adjust(table, stat, size, who, reason, dice)
    foes = [c for c in roster.several(table, who) if c.npc and lineup.is_fighting(table, c)]
    if not foes or report.public_copy:
        return report
    # How a foe stands is on the fight's card, so it is no secret.
    states = sentences(*(f"{each.name} is {lineup.state_of(table, each)}" for each in foes))
    is_here = await lineup.home_for(table, foes[0]) == table.caller.channel
    return (
        report.replace(public_copy=Report(title=states, number=report.number))
        if is_here
        else report
    )


async def award(table: Table, phrase: Phrase, scene: Scene) -> Report:
    """In a game that has a track to award."""
    table.require_gm("hand out awards")
    tracks = track_advances.awardable(table)
    phrase.take_whole({"who": parts.whole_names(table, phrase), "skill": tracks})
    phrase.take(r"\+?(\d{1,6}) ?(?:xp)?", "xp")
    says_xp = phrase.take("xp") or "xp" in fold(phrase.text)
    phrase.take_the_rest({"who": parts.known_names(table), "skill": tracks})
    track = phrase.get("skill") or ("xp" if says_xp else None if tracks[1:] else tracks[0])
    if not track:
        raise phrase.asking_for("skill", "of which?", tracks)
    is_shared = track in table.ruleset.party.tracks
    who = "party" if is_shared else parts.require_who(table, phrase, "party")
    if (amount := phrase.number("xp")) is None:
        raise phrase.asking_for("xp", "how much?", map(str, range(1, 6)))
    return await track_advances.award(table, who, track, amount, phrase.get("reason"))


DIRECTIONS = {
    "adjust": Direction(_adjust, "stat amount who character reason dice"),
}
