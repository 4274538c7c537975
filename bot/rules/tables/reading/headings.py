"""What a table's headings say: its die, and which column holds what."""

import re
from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.rules.dice.letters import DIE_LETTERS
from bot.rules.tables.table_dice import faces_of

_D = f"[{DIE_LETTERS}]"
_LETTERS = r"a-z\u0430-\u044f"  # of scripts with spaces, in which a die is a word of its own
_POOL = rf"\d{{0,2}}{_D}(?:\d{{1,5}}|%|f)|[1-9]d"  # Traveller's 2D is 2d6
_DIE = re.compile(
    rf"(?<![{_LETTERS}\d\[])(?:(?P<pair>1?{_D}6 ?[;,/x×&] ?1?{_D}6"
    rf"|\(?1?{_D}6 ?[*x×] ?10\)? ?\+ ?1?{_D}6)"
    rf"|(?:{_POOL})(?: ?[-+] ?(?:{_POOL})){{0,2}}(?: ?[-+] ?\d{{1,3}})?)(?![{_LETTERS}\d!*×])"
)
_LIKE_A_DIE = re.compile(rf"(?:dice: ?|roll )?\d*{_D}\d+\S*")
_ROLLED = (
    r"roll(?:ed)?|throw|dice|die|wurf|würfel|jet|dés?|tirada|dado|rolagem|бросок|кубик|出目|ダイス"
)
_BEFORE = re.compile(rf"(?:^|\b(?:{_ROLLED})(?: an?| on)?:? |[(\[])$")
_AFTER = re.compile(r"(?: ?[-+±] ?[^\W\d][\w ]{0,20})?[)\]:.]*$")
_QUALIFIED = re.compile(
    r"(?i)\b(?:with|at|\w+ \() ?(?:dis)?advantage|explod|\(re-?roll"
    r"|(?:[(,] ?|\b(?:take|keep|drop|use) (?:the )?)(?:(?:high|low)(?:est|er)|best|worst)\b"
)
_DICE_IN_WORDS = re.compile(r"(?i)\b(?:roll|throw) (?:two|three|four|[2-4]) (?:[\w-]+ ){0,2}dice\b")


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words})s?:?")


ROLL_WORD = _any_of(rf"(?:(?:die|dice) )?(?:{_ROLLED})(?: result| range| total)?|range")
WEIGHT_WORD = _any_of(
    r"(?:weight(?:ing)?|chance|odds|probability|likelihood|frequency|freq|percent(?:age)?"
    r"|gewicht(?:ung)?|poids|peso|вес|шанс|重み|確率)(?: ?\(?%\)?)?|%"
)
COUNTER_WORD = _any_of(r"id|#|no\.?|nr\.?|n|№|number|index|row|")
BOTTOM_WORD = _any_of(r"(?:.*[ _])?(?:from|min(?:imum)?|low|start|lower)|von|de|desde|от")
TOP_WORD = _any_of(r"to|max(?:imum)?|high|end|upper|bis|à|hasta|до|.*[ _](?:to|max|high|end)|")
RESULT_WORD = _any_of(
    r"result|entry|text|outcome|description|name|item|event|effect|detail|note|encounter|"
)


@dataclass(frozen=True)
class NamedDie:
    die: str  # as a chart has it, except that d66 may yet turn out to have 66 sides
    is_firm: bool  # it is the table's own, and not one that a sentence mentions
    is_alone: bool  # nothing else is in its heading, or only a modifier
    has_modifier: bool  # that is not a number, as in 2d6 + Charm


def die_in(heading: str) -> NamedDie | None:
    text = fold(heading[:300])
    found = [each for each in (_named(text, match) for match in _DIE.finditer(text)) if each]
    return max(found, key=lambda each: each.is_firm, default=None)


def _named(text: str, found: re.Match[str]) -> NamedDie | None:
    die = "d66" if found["pair"] else re.sub(_D, "d", found[0].replace(" ", ""))
    die = re.sub(r"d(?:%|00)", "d100", re.sub(r"d(?![\d%f])", "d6", die)).replace("f", "F")
    if not faces_of(die):
        return None
    before, after = text[: found.start()], text[found.end() :]
    begins, ends = bool(_BEFORE.search(before)), bool(_AFTER.match(after))
    is_in_brackets = before[-1:] in ("(", "[")
    is_firm = ends or (after[:1] in (")", "]") if is_in_brackets else begins)
    is_alone = ends and (not before or bool(re.fullmatch(rf"(?:{_ROLLED}):? \(?", before)))
    has_modifier = is_firm and after.lstrip()[:1] in ("+", "±")
    return NamedDie(die, is_firm, is_alone or has_modifier, has_modifier)


def require_readable(heading: str) -> None:
    """Such as 2d20kh1, which must not be passed over for the die that the numbers suggest."""
    is_read = bool(die_in(heading))
    if _QUALIFIED.search(heading) if is_read else _LIKE_A_DIE.fullmatch(fold(heading)):
        raise Refusal(
            f"A table cannot be rolled on {quoted(heading)}. Its die is a sum such as 2d6 or"
            " d8+d12, Fate dice, or digits such as d66."
        )


def says_how_to_roll(sentence: str) -> bool:
    """As "Roll 2d6 and add Charm" does, and "It lasts 1d4 days" does not."""
    text = fold(sentence[:300])
    return bool(_DICE_IN_WORDS.search(text)) or any(
        re.search(rf"\b(?:{_ROLLED})(?: an?| on)?:? $", text[: die.start()])
        for die in _DIE.finditer(text)
    )


def heads_rolls(heading: str) -> bool:
    named = die_in(heading)
    is_a_die = (named and named.is_alone) or _LIKE_A_DIE.fullmatch(fold(heading))
    return bool(is_a_die or ROLL_WORD.fullmatch(fold(heading)))


def less_its_die(heading: str) -> str:
    """As a name for its table."""
    die = rf"\d{{0,2}}{_D}(?:\d{{1,5}}|%)(?:\+\d{{0,2}}{_D}\d+)?"
    around = rf"^table(?: [\d.-]+)?: |^{die}:? | {die}$| ?[(\[](?:roll )?{die}[)\]]"
    name = re.sub(around, "", heading, flags=re.IGNORECASE)
    return "" if heads_rolls(name) else name.strip(" :")
