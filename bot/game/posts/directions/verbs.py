"""Telling a direction from a roll, by its words alone."""

import re

from bot.common.scripts import visible
from bot.common.text import fold
from bot.rules.dice.letters import D, keyboard_marks

# Each direction's own words. Where several are present, the first of them decides.
WORDS = {
    "request": r"requests?",
    "award": r"awards?",
    "adjust": r"adjust",
    "give": r"gives?",
    "take": r"take|loses?",
    "condition": r"condition|no longer",
    "tick": r"(?:un)?ticks?",
    "attack": r"(?:fight )?attacks?",
    "fight": r"fight",
    "flee": r"flees?",
    "session": r"session",
    "chapter": r"chapter",
    "prompt": r"prompt",
    "vote": r"votes?",
    "break": r"break",
    "defend": r"defends?",
    "pass": r"pass(?:es)?",
}
_VERB = re.compile("|".join(rf"(?<![\w'-])(?P<{v}>{w})(?![\w'-])" for v, w in WORDS.items()))
_DAYS = re.compile(r"\b(?:days?|weeks?|night)\b")
_GOING_BY = re.compile(r"\b(?:pass(?:es)?|later|advance)\b")
_LABELLED = re.compile(r"(?:^|[\s,])\w+ ?[:=]|(?<!<)#")
_A_ROLL = re.compile(rf"/?(?:check|task|table|roll|r)\b|\d*{D}\d")
_ANY_DICE = re.compile(rf"(?<![^\W\dx])\d*{D}(?:\d|%|f\b)|\b\d+d(?![a-z])|\bflux\b")
DICE = rf"\d{{0,3}}{D}\d{{1,4}}"
AMOUNT = rf"[-+](?:\d{{1,9}}|{DICE}(?:[-+]\d{{1,3}})?)"
_AMOUNT = re.compile(rf"(?<!\S){AMOUNT}(?!\S)")
_SIZE = rf"({DICE}|\d{{1,9}})"
_HARM = r"(?:damage|dmg|hits?)\b"
_SIGNS = (
    (re.compile(r"(?<!\S)([-+−–]) (?=\d)"), r"\1"),
    (
        re.compile(rf"(?i)\b(?:heals?|recovers?) {_SIZE}(?: {_HARM}|(?= ?(?:$|[#.]|reason:)))"),
        r"+\1 hp",
    ),
    (
        re.compile(rf"(?i)\b(?:takes?|suffers?) {_SIZE}(?: points? of)?(?=(?: \w+)? {_HARM})"),
        r"-\1",
    ),
    (re.compile(rf"(?i)(?<!\S)\+?{_SIZE}(?= d(?:amage|mg)\b)"), r"-\1"),
    (re.compile(rf"(?i)\bloses? {_SIZE}(?= )"), r"-\1"),
    (re.compile(rf"(?i)\b(?:(?:re)?gains?|heals?|recovers?) {_SIZE}\b"), r"+\1"),
)
_MAY_HOLD_DICE = ("condition", "give")


def with_signs(text: str) -> str:
    """Such as "Mara -4 damage" for "Mara takes 4 damage"."""
    for pattern, signed in _SIGNS:
        text = pattern.sub(signed, text)
    return text


def verb_of(text: str) -> str | None:
    """None for what can only be a roll. A macro or a skill may still go by the same words."""
    text = keyboard_marks(visible(text))
    typed = fold(with_signs(text))
    head = _LABELLED.split(typed, maxsplit=1)[0]
    found = _VERB.search(head)
    verb = found.lastgroup if found else None
    holds_dice = has_dice(_AMOUNT.sub("", head)) and verb not in _MAY_HOLD_DICE
    if holds_dice or _A_ROLL.match(fold(text)):
        return None
    if verb in (None, "pass") and _GOING_BY.search(head) and _DAYS.search(typed):
        return "days"
    return verb or ("adjust" if _AMOUNT.search(head) and re.search(r"[^\W\d]", head) else None)


def has_dice(text: str) -> bool:
    return bool(_ANY_DICE.search(fold(visible(text))))


def has_a_verb(text: str) -> bool:
    return verb_of(text) is not None and bool(_VERB.search(fold(visible(text))))
