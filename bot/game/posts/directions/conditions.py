"""The direction that gives a condition, or ends one."""

import re

from bot.common.display import counted
from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, quoted
from bot.game.core import roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import conditions
from bot.game.posts.directions import parts
from bot.game.posts.directions.direction import Direction, Scene
from bot.game.posts.directions.phrase import Phrase
from bot.game.posts.directions.verbs import AMOUNT, has_dice
from bot.rules.condition_reading import (
    EACH,
    HEALING,
    HOW_OFTEN,
    LASTING,
    UNTIL_A_TURN,
    UNTIL_THE_END,
)

_DEALT_OR_RESISTED = (
    r"\b(?:deals?|does|adds?|resists?|extra|bonus)\b|\+\S+ (?:\w+ )?(?:damage|dmg|hits?\b(?! p))"
)
_IS_OVER = r"not|off|cured|gone|over|lifted|cleared|healed|fades|wears off"


def ask_if_meant(text: str, verb: str | None) -> None:
    """Of words that describe a condition, without saying so."""
    if not verb and re.fullmatch(rf"(?i)[^\W\d].* (?:is|are) .+ {LASTING}\.?", text.strip()):
        meaning = {"Give that condition": f"condition {text}"}
        raise Ambiguous(f"{quoted(text)} is no roll. Is it a condition?", text, meaning)
    if verb == "adjust" and re.search(
        rf"(?i){HOW_OFTEN}\b", text.partition("#")[0].partition(":")[0]
    ):
        raise Refusal(
            f"{quoted(text)} happens more than once, so it needs a condition with a name, as in"
            " [[condition Mara Poisoned 1 damage each day for 2 days]]."
        )


async def _condition(table: Table, phrase: Phrase, scene: Scene) -> Report:
    _take_the_change(phrase)
    phrase.take_run(phrase.find_anywhere(f"{UNTIL_THE_END}|{UNTIL_A_TURN}"), "lasts")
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


def _take_the_change(phrase: Phrase) -> None:
    """Damage may be what its bearer deals or resists, so it is theirs only if the words say so."""
    typed = fold(phrase.typed)
    heals = re.search(r"\b(?:heals?|recovers?|regains?|regenerates?) \d", typed)
    run = phrase.find_anywhere(EACH) or (phrase.find_anywhere(HEALING) if heals else [])
    said = phrase.said(run)
    is_theirs = re.search(r"\b(?:takes?|suffers?|ongoing)\b", typed) or heals
    is_repeated = re.search(f"(?i){HOW_OFTEN}| a (?:round|turn|day)", said)
    is_anothers = re.search(_DEALT_OR_RESISTED, typed)
    is_damage = re.search(r"(?i)\b(?:damage|dmg|hits?)\b(?! p)", said)
    if is_damage and not is_theirs and (is_anothers or not is_repeated):
        question = (
            f"{quoted(phrase.typed)}: do they take that damage, again and again? I cannot change"
            " the damage that they deal or resist."
        )
        raise phrase.asking(question, {"They take it": f"each:{said}", "Leave it out": ""}, run)
    phrase.take_run(run, "each")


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
        ways = ({} if phrase.get("modifier") else ways) | {
            counted(int(n), "round"): f"lasts:{n} rounds"
        }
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


DIRECTIONS = {"condition": Direction(_condition, "who name modifier skill lasts each")}
