"""The directions that give and take items and money."""

import re

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, quoted
from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.items import inventory
from bot.game.posts.directions import parts, sheets, verbs
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase, Word

_COUNTED = re.compile(rf"(?i)(\d[\d,]{{0,11}}|{verbs.DICE}) (?![x×*] )(.+)")
_LISTED = re.compile(r"(?i),? (?:and|&) |, ")
_MAX_ITEMS = 10


async def _give(table: Table, phrase: Phrase, scene: Scene) -> Report:
    """A GM's gift comes from nowhere, and a player's from their own things."""
    parts.take_names_at_an_end(table, phrase)
    if fold(phrase.said(phrase.words[-1:])) == "xp":
        raise Refusal("XP is awarded, like this: [[award Mara 3 science trial]].")
    words, item = list(phrase.words), phrase.rest_as("name")
    who, giver = parts.require_who(table, phrase, "party"), parts.own(table, scene)
    if not item:
        raise Refusal(f"{quoted(phrase.typed)} does not say what is given.")
    if not giver:
        table.require_gm("give what no character has")
    if (counted := _COUNTED.fullmatch(item)) and _is_money(table, counted[2]):
        return await _pay(table, who, counted[1].replace(",", ""), giver)
    count, to = phrase.number("quantity"), _one_holder(table, who)
    if words:  # a name that was given in its option is taken as it is
        _require_one_thing(table, phrase, words, item)
        item, count = _with_count(phrase, words, item, count)
    reports = [await _hand_over(table, phrase, each, count, to, giver) for each in _each_of(item)]
    if not reports[1:]:
        return reports[0]
    return reports[0].replace(lines=[each.title for each in reports[1:]])


def _is_money(table: Table, noun: str) -> bool:
    return fold(noun) in (fold(table.ruleset.money), fold(table.ruleset.cash(1)[2:]))


async def _pay(table: Table, who: str, amount: str, giver: str | None) -> Report:
    if not giver:
        return await sheets.change(table, who, table.ruleset.money, amount)
    if not amount.isdecimal():
        raise Refusal("Say how much you pay, as a number.")
    return await inventory.pay(table, who, int(amount), giver)


def _one_holder(table: Table, who: str) -> str:
    if fold(who) in roster.PARTY_WORDS:
        return "party"
    if roster.several(table, who)[1:]:
        raise Refusal("That is for one character, or the party's hold. Write one for each.")
    return who


def _require_one_thing(table: Table, phrase: Phrase, words: list[Word], item: str) -> None:
    if less := re.fullmatch(r"(.+) -(\d{1,9})", item):
        taking = f"take who:{phrase.get('who')} name:{less[1]} quantity:{less[2]}"
        raise Ambiguous(f"Is {less[1]} taken away?", phrase.typed, {"Take it away": taking})
    things = _LISTED.split(item)
    firsts = {fold(name).split()[0] for name in parts.known_names(table)}
    if any(fold(thing).partition(" ")[0] in firsts for thing in things[1:]):
        raise Refusal(f"{quoted(phrase.typed)} has several gifts. Give each its own brackets.")
    if things[1:]:
        ways = {f"{len(things)} things": f"name:{'; '.join(things)}", "One thing": f"name:{item}"}
        raise phrase.asking(f"Is {quoted(item)} one thing?", ways, words)


def _with_count(
    phrase: Phrase, words: list[Word], item: str, count: int | None
) -> tuple[str, int | None]:
    """A number may be part of a name, as in "10 foot pole", unless a plural follows it."""
    counted = _COUNTED.fullmatch(item)
    if count or not (counted and counted[1].replace(",", "").isdecimal()):
        return item, count
    count, noun = int(counted[1].replace(",", "")), counted[2]
    if count == 1 or (noun.isalpha() and noun.endswith("s")):
        return noun, count
    ways = {f"{count} × {noun}": f"name:{noun} quantity:{count}", f"One {item}": f"name:{item}"}
    raise phrase.asking(f"Is {quoted(item)} a count, or the name of one thing?", ways, words)


def _each_of(item: str) -> list[str]:
    things = [each.strip() for each in item.split(";") if each.strip()]
    if not 0 < len(things) <= _MAX_ITEMS:
        raise Refusal(f"A direction gives 1 to {_MAX_ITEMS} things.")
    return things


def _as_held(table: Table, holder: str, item: str) -> str:
    """Torches, for one, are more of the Torch that they have."""
    held = {fold(name): name for name in inventory.holder_named(table, holder).things}
    forms = (fold(item), fold(item).removesuffix("s"), fold(item).removesuffix("es"))
    return next((held[form] for form in forms if form in held), item)


async def _hand_over(
    table: Table, phrase: Phrase, item: str, count: int | None, to: str, giver: str | None
) -> Report:
    if giver:
        return await inventory.give(table, _as_held(table, giver, item), to, count, giver)
    details = inventory.Description(
        damage=phrase.get("damage"),
        armour=phrase.number("armour"),
        skill=phrase.get("skill"),
        ranged=phrase.switch("ranged", False) if phrase.get("ranged") else None,
        text=phrase.get("text"),
    )
    return await inventory.add(table, _as_held(table, to, item), count, to, 0, details)


async def _take(table: Table, phrase: Phrase, scene: Scene) -> Report:
    """A player's "take Rope" could mean that they gain it, so only "lose" is theirs."""
    if not (table.is_gm or "lose" in fold(phrase.text)):
        table.require_gm("take an item away. To part with your own, write [[lose Rope]]")
    parts.take_names_at_an_end(table, phrase)
    phrase.take("away")
    words, item = list(phrase.words), phrase.rest_as("name")
    named = phrase.get("who") or phrase.get("character") or parts.own(table, scene)
    who = named or parts.require_who(table, phrase, "party")
    if not item:
        raise Refusal(f"{quoted(phrase.typed)} does not say what is taken.")
    if (counted := _COUNTED.fullmatch(item)) and _is_money(table, counted[2]):
        return await sheets.change(table, who, table.ruleset.money, f"-{counted[1]}")
    count, holder = phrase.number("quantity"), _one_holder(table, who)
    if words:
        item, count = _with_count(phrase, words, item, count)
    if any(each.npc for each in roster.several(table, holder)):
        raise Refusal("What an NPC has is secret, so use /item remove.")
    return await inventory.remove(table, _as_held(table, holder, item), count, holder)


DIRECTIONS = {
    "give": Direction(_give, "name quantity who to character damage armour skill ranged text"),
    "take": Direction(_take, "name quantity who character"),
}
