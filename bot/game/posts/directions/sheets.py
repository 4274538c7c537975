"""The directions that change what characters have: their numbers, items and conditions."""

import re

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.game.characters import resources
from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import conditions
from bot.game.items import inventory
from bot.game.posts.directions import parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase
from bot.game.posts.directions.verbs import AMOUNT
from bot.rules.conditions import LASTING


def stats_of(table: Table) -> list[str]:
    sheets = (each.sheet for each in roster.party(table) or roster.in_play(table))
    return list(dict.fromkeys(name for sheet in sheets for name in sheet.adjustable_stats()))


async def _adjust(table: Table, phrase: Phrase, scene: Scene) -> Report:
    stats = stats_of(table)
    phrase.take(AMOUNT, "amount")
    phrase.take_whole({"who": parts.whole_names(table, phrase), "stat": stats})
    phrase.take("hp|damage|dmg")  # which does not say what it comes off, so that is asked
    phrase.take_the_rest({"who": parts.known_names(table), "stat": stats})
    own = scene.speaker.handle if scene.speaker and not table.is_gm else None
    who = phrase.get("who") or phrase.get("character") or own or parts.require_who(table, phrase)
    if not (stat := phrase.get("stat")):
        raise phrase.asking_for("stat", "which number?", stats)
    if not (amount := phrase.get("amount")):
        raise Refusal(f"{quoted(phrase.typed)} needs an amount with its sign, such as -4.")
    dice = amount[1:] if "d" in amount.lower() else phrase.get("dice")
    size = int(f"{amount[0]}1") if "d" in amount.lower() else phrase.number("amount") or 0
    return await resources.adjust(table, stat, size, who, phrase.get("reason"), dice)


async def _give(table: Table, phrase: Phrase, scene: Scene) -> Report:
    """A GM's gift comes from nowhere, and a player's from their own things."""
    parts.take_names_at_an_end(table, phrase)
    if fold(phrase.said(phrase.words[-1:])) == "xp":
        raise Refusal("XP is awarded, like this: [[award Mara 3 science trial]].")
    words = list(phrase.words)
    item = phrase.rest_as("name")
    who = parts.require_who(table, phrase, "party")
    if not item:
        raise Refusal(f"{quoted(phrase.typed)} does not say what is given.")
    giver = None if table.is_gm or scene.speaker is None else scene.speaker.handle
    count = phrase.number("quantity")
    if counted := count is None and re.fullmatch(r"(\d[\d,]{0,11}) (?![x×*] )(.+)", item):
        amount, noun = int(counted[1].replace(",", "")), counted[2]
        if fold(noun) in (fold(table.ruleset.money), fold(table.ruleset.cash(1)[2:])):
            return await _pay(table, who, amount, giver)
        ways = {f"{amount} × {noun}": f"name:{noun} quantity:{amount}"}
        ways[f"One {item}"] = f"name:{item} quantity:1"
        raise phrase.asking(f"Is {quoted(item)} a count, or the name of one thing?", ways, words)
    if fold(who) not in roster.PARTY_WORDS and roster.several(table, who)[1:]:
        raise Refusal("A gift is for one character, or the party's hold. Write one for each.")
    who = "party" if fold(who) in roster.PARTY_WORDS else who
    if giver:
        return await inventory.give(table, item, who, count, giver)
    table.require_gm("give what no character has")
    details = inventory.Description(
        damage=phrase.get("damage"),
        armour=phrase.number("armour"),
        skill=phrase.get("skill"),
        ranged=phrase.switch("ranged", False) if phrase.get("ranged") else None,
        text=phrase.get("text"),
    )
    return await inventory.add(table, item, count, who, 0, details)


async def _pay(table: Table, who: str, amount: int, giver: str | None) -> Report:
    if giver:
        return await inventory.pay(table, who, amount, giver)
    table.require_gm("give what no character has")
    return await resources.adjust(table, table.ruleset.money, amount, who)


async def _condition(table: Table, phrase: Phrase, scene: Scene) -> Report:
    ends = phrase.take(r"removed?|ends?|(?:is )?no longer")
    phrase.take("add")
    phrase.take(f"({LASTING})", "lasts")
    parts.take_modifier(phrase)
    if phrase.get("modifier") and (skills := "|".join(map(re.escape, roster.party_skills(table)))):
        phrase.take(rf"(?:(?:to|on) )?({skills})", "skill")
    parts.take_names_at_an_end(table, phrase)
    phrase.take("is|are")
    if strays := [word for word in phrase.words if word.text.isdecimal()]:
        n = strays[0].text
        ways = {f"−{n} to rolls": f"modifier:-{n}", f"+{n} to rolls": f"modifier:{n}"}
        ways = ({} if phrase.get("modifier") else ways) | {f"{n} rounds": f"lasts:{n} rounds"}
        raise phrase.asking(f"What is the {n} in {quoted(phrase.typed)}?", ways, strays[:1])
    name = phrase.rest_as("name")
    own = scene.speaker.handle if scene.speaker and not table.is_gm else None
    who = phrase.get("who") or own or parts.require_who(table, phrase, "party")
    if not name:
        raise Refusal(f"{quoted(phrase.typed)} needs the condition's name, such as Dazed.")
    if ends:
        return await conditions.remove(table, who, name)
    modifier = phrase.number("modifier") or 0
    return await conditions.add(
        table, who, name, modifier, phrase.get("skill"), phrase.get("lasts")
    )


DIRECTIONS = {
    "adjust": Direction(_adjust, "stat amount who character reason dice"),
    "give": Direction(_give, "name quantity who to character damage armour skill ranged text"),
    "condition": Direction(_condition, "who name modifier skill lasts"),
}
