"""Finds the rolls in a post: `[[2d6+3]]` and `[[check science effort:7 diff:20]]`."""

import re
from dataclasses import fields
from typing import Any

from bot.common.durations import means_off
from bot.common.errors import Ambiguous, Refusal
from bot.common.scripts import visible
from bot.common.text import clean_prose, fold, quoted
from bot.game.posts.directions import verbs
from bot.game.posts.orders import DiceOptions, RollOptions
from bot.game.posts.speech import MAX_POST
from bot.game.rolls.checks import CheckOptions, TaskOptions
from bot.rules.dice import brackets
from bot.rules.dice.letters import D, keyboard_marks
from bot.rules.tables.calls import table_called
from bot.ui.incoming.pasted_options import split_options

_COMMAND = re.compile(r"\s*/?(check|task)\b(.*)", re.IGNORECASE)
# A skill and then a check's option, with no command before them: "science effort=7 vs 20".
_BARE_CHECK = re.compile(
    r"(?i)[^\d+#;=]+(?:[ ,](?:vs\.?|dc|diff\w*) ?\d+[ ,]*)?"
    r"[ ,](?:effort[ :=]*\d|diff(?:iculty)? ?[:=])"
)
_LIKE_A_ROLL = (
    rf" ?(?:/?(?:check|task|table)\b|\d{{0,3}}{D}[\d%f]{{1,4}}\b"
    r"|(?:request|award|give|tick|condition|fight|attack|defend) (?=[^\n\]]{1,60}\]))"
)
_UNCLOSED = re.compile(rf"(?i)(?<!\\)\[\[{_LIKE_A_ROLL}[^\[\]\n]*\]?")
_UNOPENED = re.compile(rf"(?i)(?<![\[\\])\[{_LIKE_A_ROLL}[^\[\]\n]*\]\]")
_STARTS_A_ROLL = re.compile(
    r"(?i)\s*(?:/?(?:check|task|roll)\b|/r\b"
    rf"|[\d(x ]{{0,9}}{D}[\d%f]{{1,4}}(?:\W|$|[a-z]{{1,2}}\d))"
)
_ROLL_COMMAND = re.compile(r"(?i)^\s*(?:/r|/?roll)(?:\s+|$)")
_IN_SECRET = re.compile(rf"(?i)^secret \d*{D}\d|^[^#]*\d,? (?:in )?secret(?:ly)?$")
_PROSE_AFTER_NUMBER = re.compile(r"(?i)\d{1,2},? (?!diff|vs|dc|mod)([^\W\d].*)")
_WIDE_BRACKETS = str.maketrans("\uff3b\uff3d", "[]")
_OPENING, _CLOSING = (
    rf"{bracket}[\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069]*+{bracket}"
    for bracket in (r"[\[\uff3b]", r"[\]\uff3d]")
)
_IN_ANY_BRACKETS = re.compile(
    rf"(?P<code>(?s:```.*?```)|`[^`\n]+`|\\[\[\uff3b]+)|{_OPENING}.{{1,700}}?{_CLOSING}[\]\uff3d]*"
)
_NUMBERS = ("effort", "modifier")


def read_script(text: str) -> list[str | RollOptions]:
    post = with_plain_brackets(clean_prose(text, "post", MAX_POST))
    require_no_nested_roll(post)
    pieces = brackets.INLINE.split(post)
    for prose in pieces[::2]:
        _require_no_broken_roll(prose)
    return [_speakers_order(piece) if place % 2 else piece for place, piece in enumerate(pieces)]


def with_plain_brackets(text: str) -> str:
    """A roll's brackets may be wide, as a Japanese keyboard types them, or hold invisible marks."""
    return text if text.isascii() else _IN_ANY_BRACKETS.sub(_in_plain_brackets, text)


def _in_plain_brackets(found: re.Match[str]) -> str:
    return found["code"] or visible(found[0]).translate(_WIDE_BRACKETS)


def require_no_nested_roll(text: str) -> None:
    if found := brackets.NESTED_ROLL.search(text.translate(_WIDE_BRACKETS)):
        raise brackets.nested_roll(found[0])


def broken_roll_in(prose: str) -> str:
    """What looks like a roll with a bracket missing, if anything does."""
    plain = keyboard_marks(prose) if "[" in prose.translate(_WIDE_BRACKETS) else ""
    found = _UNCLOSED.search(plain) or _UNOPENED.search(plain)
    return prose[slice(*found.span())].rstrip() if found else ""


def missing_bracket(typed: str) -> str:
    return f"{quoted(typed)} looks like a roll with a bracket missing. A roll has two at each end."


def _require_no_broken_roll(prose: str) -> None:
    if not (typed := broken_roll_in(prose)):
        return
    meanings = {"Post it as text": f"\\{typed}"}
    plain = typed.translate(_WIDE_BRACKETS)
    if plain.endswith("]"):  # or there is no telling where the roll ends
        meanings = {"Roll it": f"[[{plain.strip('[]')}]]"} | meanings
    raise Ambiguous(f"{missing_bracket(typed)} Nothing was rolled or posted.", typed, meanings)


def looks_like_a_roll(text: str) -> bool:
    plain = keyboard_marks(visible(text))
    return bool(_STARTS_A_ROLL.match(plain) or _BARE_CHECK.match(plain))


def _speakers_order(text: str) -> RollOptions:
    order = read_options(text)
    if not isinstance(order, DiceOptions) and order.character is not None:
        raise Refusal(
            "A roll in a post is public, and is the speaker's. For anyone else's, use the command."
        )
    return order


def check_in(text: str) -> CheckOptions | TaskOptions | None:
    """None if it is not written as a check, and so should be dice."""
    order = _roll_options(text) if _COMMAND.fullmatch(text) or _BARE_CHECK.match(text) else None
    if order is None or isinstance(order, DiceOptions):
        return None
    if order.character is not None:
        raise Refusal("A macro is rolled for whoever uses it. Leave character out.")
    return order


def read_options(text: str) -> RollOptions:
    """What stands between a post's brackets. Only the campaign can read a direction."""
    text = visible(text)
    if verbs.has_a_verb(text) and not table_called(text):
        head, *reason = re.split(r"(?i)\sreason:", text.strip(), maxsplit=1)
        is_only_reason = reason and not re.search(r"\w[:=]", reason[0])
        return DiceOptions(head, reason[0].strip()) if is_only_reason else DiceOptions(text.strip())
    return _roll_options(text)


def _roll_options(text: str) -> RollOptions:
    if table_called(text):
        return DiceOptions(text.strip())
    command = _COMMAND.fullmatch(text)
    if command is None and _BARE_CHECK.match(text):
        command = _COMMAND.fullmatch(f"check {text}")
    if command is None:
        return _dice_order(text)
    name = command[1].lower()
    kind = CheckOptions if name == "check" else TaskOptions
    options: dict[str, Any] = split_options(command[2], [field.name for field in fields(kind)])
    _require_public(options.pop("secret", ""), name)
    for option in ("diff", "effort"):
        if prose := _PROSE_AFTER_NUMBER.fullmatch(options.get(option, "")):
            raise Refusal(
                f"{quoted(prose[1])} is no part of a roll. Put the roll in [[double brackets]], or"
                " on a line of its own."
            )
    if not options.get("skill"):
        raise Refusal(f"{quoted(text)} needs a skill.")
    for option in options.keys() & _NUMBERS:
        if not re.fullmatch(r"[-+]?\d{1,3}", fold(options[option])):
            raise Refusal(f"The {option} must be a whole number, not {quoted(options[option])}.")
        options[option] = int(fold(options[option]))
    return kind(**options)


def _dice_order(text: str) -> DiceOptions:
    options = split_options(_ROLL_COMMAND.sub("", text), ["dice", "reason", "secret"])
    dice = options.get("dice", "")
    _require_public("yes" if _IN_SECRET.search(dice) else options.get("secret", ""), "roll")
    return DiceOptions(dice, options.get("reason", ""))


def _require_public(secret: str, command: str) -> None:
    if secret and not means_off(secret):
        raise Refusal(
            f"A roll in a post is public, and a macro cannot hide one. For a secret roll, pick"
            f" /{command} from the menu and set its secret option."
        )
