"""The directions that change a sheet: a number, or a condition."""

import re

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.journalling import sentences
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import conditions, lineup
from bot.game.posts.directions import harm, parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase
from bot.game.posts.directions.verbs import AMOUNT, has_dice
from bot.game.story import track_advances
from bot.rules.condition_reading import EACH, LASTING, UNTIL_A_TURN, UNTIL_THE_END

_IS_OVER = r"not|off|cured|gone|over|lifted|cleared|healed|fades|wears off"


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


async def _condition(table: Table, phrase: Phrase, scene: Scene) -> Report:
    phrase.take_anywhere(EACH, "each")
    phrase.take_anywhere(f"{UNTIL_THE_END}|{UNTIL_A_TURN}", "lasts")
    ends = bool(phrase.take(r"removed?|ends?|no longer")) or "no longer" in fold(phrase.text)
    phrase.take("add|condition")
    phrase.take(f"({LASTING})", "lasts")
    _ask_about_a_pool(table, phrase)
    parts.take_modifier(phrase)
    if phrase.get("modifier") and (skills := "|".join(map(re.escape, roster.party_skills(table)))):
        phrase.take(rf"(?:(?:to|on) )?({skills})", "skill")
    parts.take_names_at_an_end(table, phrase)
    phrase.take("is|are")
    _ask_about_numbers(phrase)
    words = list(phrase.words)
    is_a_state = bool(words[1:]) and fold(words[0].text) in ("on", "in", "at")  # as in "on fire"
    name = phrase.rest_as("name")
    name = f"{words[0].text} {name}" if name and is_a_state and name in phrase.said(words) else name
    who = phrase.get("who") or parts.own(table, scene) or parts.require_who(table, phrase, "party")
    if not name:
        raise Refusal(f"{quoted(phrase.typed)} needs the condition's name, such as Dazed.")
    if words and not ends and (held := _held_within(table, who, name)):
        if not re.fullmatch(_IS_OVER, fold(name).replace(fold(held), "").strip()):
            ways = {f"End {held}": f"remove name:{held}", f"A new one: {name}": f"name:{name}"}
            raise phrase.asking(f"{quoted(phrase.typed)}: is {held} over?", ways, words)
        ends, name = True, held
    if ends:
        with parts.keeping_secrets_of(roster.several(table, who)):
            return await conditions.remove(table, who, name)
    modifier = phrase.number("modifier") or 0
    skill, lasts, each = map(phrase.get, ("skill", "lasts", "each"))
    return await conditions.add(table, who, name, modifier, skill, lasts, each)


def _ask_about_a_pool(table: Table, phrase: Phrase) -> None:
    """Such as "-2 effort", which is no modifier."""
    pools = {g.label for each in roster.in_play(table)[:1] for g in each.sheet.gauges()}
    for run in phrase.runs() if pools else ():
        said = phrase.said(run)
        if re.fullmatch(rf"(?i){AMOUNT} (?:{'|'.join(map(re.escape, pools))})", said):
            ways = {f"{said} each {each}": f"each:{said} each {each}" for each in ("round", "day")}
            raise phrase.asking(f"How often is the {said} in {quoted(phrase.typed)}?", ways, run)


def _ask_about_numbers(phrase: Phrase) -> None:
    """They would otherwise be part of its name, and look as if they did something."""
    if strays := [word for word in phrase.words if word.text.isdecimal()]:
        n = strays[0].text
        ways = {f"−{n} to rolls": f"modifier:-{n}", f"+{n} to rolls": f"modifier:{n}"}
        ways = ({} if phrase.get("modifier") else ways) | {f"{n} rounds": f"lasts:{n} rounds"}
        raise phrase.asking(f"What is the {n} in {quoted(phrase.typed)}?", ways, strays[:1])
    if dice := [word for word in phrase.words if has_dice(word.text)]:
        whole = phrase.said(phrase.words) if phrase.is_whole(phrase.words) else ""
        question = (
            f"I cannot apply the {dice[0].text} in {quoted(phrase.typed)}. A modifier is a plain"
            " number, and damage is written like 1d6 damage each round."
        )
        ways = {"Keep it as part of the name": f"name:{whole}"} if whole else {}
        raise phrase.asking(question, ways, list(phrase.words))


def _held_within(table: Table, who: str, typed: str) -> str | None:
    """A condition that they have, and whose name is only part of these words."""
    held = (each.name for c in roster.several(table, who) for each in c.sheet.conditions)
    return next((n for n in held if f" {fold(n)} " in f" {fold(typed)} " != f" {fold(n)} "), None)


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
    "condition": Direction(_condition, "who name modifier skill lasts each"),
}
