"""The ways to spell an instruction to a pool of dice, in notation and in words."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from bot.rules.dice.faces import IN_NOTATION, IN_WORDS, NUMBER
from bot.rules.dice.letters import D


class Kind(Enum):
    KEEP = auto()
    BOON = auto()
    ADVANTAGE = auto()
    REROLL = auto()
    EXPLODE = auto()
    LIMIT = auto()
    SUCCESS = auto()
    FAILURE = auto()


@dataclass(frozen=True)
class Instruction:
    kind: Kind
    worded: bool
    typed: str
    end: int
    parts: dict[str, str]  # what the spelling's named groups matched, in lower case

    def __getitem__(self, part: str) -> str:
        return self.parts.get(part, "")


_ATTACHED = r"(?<!\s)"
_AMOUNT = r"(?P<amount>\d+|\s\d+\b(?!\+))"
# What shows that the words before it were an instruction, and not the start of a label.
_CLOSED = (
    r"(?=\s?(?:$|[^\w\s'-]|-\s?\d|-\s|\d+\+|[a-z]{1,3}\d"
    r"|(?:vs|versus|against|dc|and|then|with|keep|drop|re-?roll|explod\w+|count)\b))"
)
_IN_NOTATION = (
    (Kind.FAILURE, rf"(?P<verb>df|f){IN_NOTATION}"),
    (Kind.KEEP, rf"(?P<verb>k|[dp](?=[hl]))(?P<end>[hl])?{_AMOUNT}?"),
    (Kind.KEEP, rf"(?P<verb>d(?=\d)|{_ATTACHED}d)(?P<amount>\d+)?"),
    (Kind.KEEP, rf"{_ATTACHED}(?P<verb>-)(?P<end>[hl])(?P<amount>\d+)?(?![\w'])"),
    (Kind.REROLL, rf"(?P<verb>r[ro]?|ir)(?:{IN_NOTATION}|(?<!\sr)(?<!\s..))"),
    # A comparison after ! is the roll's target, and a number after x multiplies.
    (Kind.EXPLODE, rf"{_ATTACHED}(?P<verb>!!|!o?)(?P<faces>=?\d+)?|!$"),
    (Kind.EXPLODE, rf"(?P<verb>ie|eo?|xo|{_ATTACHED}x(?=[<>=≤≥]))(?!\s[<>≤≥]){IN_NOTATION}"),
    (Kind.EXPLODE, rf"{_ATTACHED}(?P<verb>ie|eo?|xo|x(?!\s*(?:[\d(]|{D}\d)))"),
    (Kind.EXPLODE, r"i?e(?=$| [-+#]| [a-z]{1,2}\d)"),
    (Kind.LIMIT, rf"(?P<verb>min?|max?){_AMOUNT}"),
    (Kind.SUCCESS, rf"(?P<verb>cs|t){IN_NOTATION}"),
)

_KEEP = r"keep(?:ing)?|tak(?:e|ing)|us(?:e|ing)|pick"
_DROP = r"drop(?:ping)?|discard(?:ing)?|remov(?:e|ing)|ignor(?:e|ing)|minus|without"
_VERB = rf"(?:(?:{_KEEP})|(?P<verb>{_DROP}))[ -]?(?:only )?(?:the )?"
_END = r"(?P<end>(?:high|low)(?:est|er)?|best|worst|better|worse|top|bottom|largest|smallest)"
_DICE = r"(?: (?:die|dice|rolls?|results?))?"
_AMONG = rf"(?: (?:out )?of (?P<among>{NUMBER})\b)?"
_SO_MANY = rf"(?P<amount>{NUMBER})\b(?!\+(?!\s?[\w(])){_AMONG}{_DICE}"
_ON = r"(?: (?:on|at|of|all|any|the|a))*\s?"
_IN_WORDS = (
    (Kind.BOON, r"(?P<end>boon|bane)(?: di(?:c?e))?(?! of\b)"),
    (Kind.ADVANTAGE, r"(?P<end>(?:dis-?)?adv(?:antage)?|dis(?:ad)?)(?! of\b)"),
    (Kind.KEEP, rf"{_VERB}(?P<amount>{NUMBER}) {_END}{_AMONG}{_DICE}"),
    (Kind.KEEP, rf"{_VERB}{_END} ?{_SO_MANY}"),
    (Kind.KEEP, rf"{_END} {_SO_MANY}(?:{_CLOSED}|(?= of \d*{D}\d))"),
    (Kind.KEEP, rf"(?=keep|drop){_VERB}(?P<end>highest|lowest){_AMONG}{_DICE}"),
    (Kind.KEEP, rf"{_VERB}{_END}{_AMONG}{_DICE}{_CLOSED}"),
    (Kind.KEEP, rf"(?:keep|(?P<verb>drop))\s?(?P<amount>{NUMBER}){_AMONG}{_DICE}{_CLOSED}"),
    (Kind.REROLL, rf"re-?roll(?:ing)?(?P<first> once)?{_ON}{IN_WORDS}(?P<once> once)?"),
    (Kind.EXPLODE, rf"explod(?:es?|ing)(?P<first> once)?{_ON}{IN_WORDS}(?P<once> once)?"),
    (Kind.EXPLODE, rf"explod(?:es?|ing){_DICE}(?P<once> once)?{_CLOSED}"),
    (Kind.LIMIT, r"(?P<verb>minimum|maximum)(?: of)? (?P<amount>\d+)(?: each| per die)?"),
    (Kind.SUCCESS, rf"(?:count(?:ing)? (?:successes|hits)|successes){_ON}{IN_WORDS}"),
    (Kind.SUCCESS, rf"count(?:ing)?{_ON}{IN_WORDS}{_CLOSED}"),
)
_LEAD = r"\s?(?:, ?)?(?P<open>[(\[] ?)?(?P<lead>(?:and|then|with|at) (?:an? )?|w/ ?)?"
_SPELLINGS = [
    *(
        (kind, True, re.compile(rf"(?i){_LEAD}(?:{words})(?!\w|['-][^\W\d])(?(open) ?[)\]])"))
        for kind, words in _IN_WORDS
    ),
    *((kind, False, re.compile(rf"(?i)\s?(?:{marks})")) for kind, marks in _IN_NOTATION),
]
# Most words start no instruction, and one pattern tells that sooner than all of them in turn.
_ANY = re.compile(
    re.sub(
        r"\?P<\w+>",
        "?:",
        rf"(?i){_LEAD}(?:{'|'.join(words for _, words in _IN_WORDS)})"
        rf"|\s?(?:{'|'.join(marks for _, marks in _IN_NOTATION)})",
    )
)


def instruction_at(text: str, position: int = 0) -> Instruction | None:
    """Notation may run straight on, as in r1k3, so the caller checks where the word ends."""
    if not _ANY.match(text, position):
        return None
    for kind, worded, spelling in _SPELLINGS:
        if found := spelling.match(text, position):
            parts = {name: part.strip().lower() for name, part in found.groupdict("").items()}
            return Instruction(kind, worded, found[0].strip(", "), found.end(), parts)
    return None
