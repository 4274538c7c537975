"""The parts of a stat block that show what they are by their form: a UPP, an age, a heading."""

import re
from decimal import Decimal

from bot.common.text import plain_marks, tidy
from bot.rules.adventurer.stats import SOCIAL_STANDING, UPP_DIGITS

# Characteristics that other books add. Arbiter has no use for them, and says so.
OTHER_STATS = (
    r"psionic strength|psionics|psi|psr|luck|lck|wealth|wlt|morale|mrl|sanity|san|sty"
    r"|charisma|cha|chr|territory|ter"
)
STAT_NAME = (
    rf"(?:strength|dexterity|endurance|intelligence|intellect|education|{SOCIAL_STANDING}"
    rf"|social|str|dex|end|int|edu|soc|{OTHER_STATS})"
)
_DIGIT = rf"(?-i:[{UPP_DIGITS}a-f])"
_VALUE = rf"(?:\d{{1,3}}|(?<![a-z]){_DIGIT})"
_END = r"(?!\w|[-./]\d)"
_MODIFIER = r"(?: ?[(\[](?:dm:? ?)?(?:[-+]?\d\d?|[a-z]|-)(?:, aged)?[)\]]|[ /](?:dm ?)?[-+]\d\b)?"
_GAP = r"[ \n,;./▰▱]{1,24}"
_STAT = rf"{STAT_NAME}\.?(?:-| ?[:=] ?| - |[ \n])?{_VALUE}(?:/\d\d?)?{_END}{_MODIFIER}"
STAT = re.compile(
    rf"\b(?P<name>{STAT_NAME})[-.:= \n]{{0,4}}(?P<value>{_VALUE})(?:/(?P<full>\d\d?))?(?!\w)"
    rf"(?P<modifier>{_MODIFIER})",
    re.IGNORECASE,
)
# Some generators bracket each stat, and put its modifier outside: (STR: 6) 0 (END: 10) +1.
_BRACKETED_STAT = re.compile(
    rf"[(\[]({STAT_NAME}(?: ?[:=] ?| ){_VALUE})[)\]](?: ?[-+]?\d(?![\w.]| terms?\b))?",
    re.IGNORECASE,
)
_BRACKETED_STATS = re.compile(
    rf"{_BRACKETED_STAT.pattern}(?:[ \n,;]{{0,3}}{_BRACKETED_STAT.pattern})+", re.IGNORECASE
)
CELL = re.compile(rf"\b({_VALUE}){_END}{_MODIFIER}", re.IGNORECASE)
_ROW = rf"{_VALUE}{_END}{_MODIFIER}(?:{_GAP}{_VALUE}{_END}{_MODIFIER})"
_PSI = rf"(?:-{_DIGIT}\b)?"
# Without its label, a UPP must not look like a word with a number after it.
_BARE_UPP = (
    rf"(?:(?=[a-f]{{0,5}}\d)[0-9a-f]{{6}}|(?-i:[A-F]{{6}})|(?=(?:[a-z]{{0,3}}\d){{3}}){_DIGIT}{{6}})"
    r"(?!\w)"
)
_AMOUNT = r"(?:\d{1,3}(?:[,. ]\d{3}){1,3}|\d{1,12}(?:\.\d{1,3})?)k?"
_CR = r"[mk]?cr"
_MONEY = (
    rf"(?:(?:(?:credits|cash|funds|money)(?: on hand)? ?[:=]? ?(?:{_CR}\.? ?)?|{_CR}[.:]? ?)"
    rf"{_AMOUNT}(?: ?(?:cr|credits)\b(?! ?\d))?|{_AMOUNT} ?(?:{_CR}|credits)(?![.:]? ?\d))"
    r"(?!\w|[.,]\d\d\d)"
)
_NOT_CASH = r"(?:pension|debts?|salary|mortgage|retirement pay)"
_GEAR = r"(?:equipment|gear|weapons?|armou?r|possessions|benefits|items|inventory|carries|augments)"
_TERMS = r"(?:\d\d?(?:\.5)?|one|two|three|four|five|six|seven)[- ]terms?\b"

# At any one place, the first of these that fits is taken.
_AT_A_WORD = {
    "noise": r"(?:characteristics|stats|attributes)(?: ?:|(?=\s))|none yet\b"
    r"|can advance now: /chapter status",
    "points": r"skill points:? \d{1,9}\b",
    "skills": r"skills? ?:|skills(?: -(?= )|(?= ?[\n;]|\Z| (?!of )[^\W\d]))",
    "gear": rf"{_GEAR} ?:|(?<![^\n]){_GEAR}(?=\n)"
    r"|(?:carries|equipment|(?-i:WEAPONS|ARMOU?R))(?= [^\W\d])",
    "story": r"(?:backstory|background|description|notes?|history|bio|personality|traits) ?:",
    "name": r"name ?:",
    "terms": rf"{_TERMS}(?! ?:? ?\d\d?(?:[,;\n]|\Z))",
    "fact": r"(?:aged?|terms?(?: served)?|rank) ?[:=]? ?[oe]?\d{1,3}\b|\d{1,3} years old\b",
    "label": r"(?:careers?|rank|title|home ?world|species|race|gender|sex|service|branch) ?:",
    "other": rf"{_NOT_CASH}(?: of|:)? {_MONEY}"
    rf"|{_MONEY}(?: ?/ ?| per | a )(?:year|yr|month)\b(?: {_NOT_CASH})?"
    rf"|{_MONEY} {_NOT_CASH}\b(?!(?: of|:)? {_MONEY})"
    r"|(?:hits|height|weight|tl|ship shares):? ?\d{1,3}\b",
    "money": _MONEY,
    "table": rf"{STAT_NAME}(?:{_GAP}{STAT_NAME}){{5}}"
    rf"(?:{_GAP}{STAT_NAME}{_GAP}{_ROW}{{6}}|{_GAP}{_ROW}{{5}})",
}
_PERHAPS_BRACKETED = {
    "stats": rf"{_STAT}(?:{_GAP}{_STAT}){{0,11}}",
    "upp": rf"(?:upp[ :=\n]{{0,3}}(?:{_DIGIT}{{3}}-?{_DIGIT}{{3}})\b|{_BARE_UPP}){_PSI}",
    "row": rf"(?:upp[ :=]{{0,3}})?(?<!-){_ROW}{{5}}",
}
MARK = re.compile(
    "|".join(
        [
            r"(?<!\w)(?=\w)(?:" + "|".join(f"(?P<{k}>{v})" for k, v in _AT_A_WORD.items()) + ")",
            r"(?P<opened>[(\[])?(?<!\w)(?=\w)(?:"
            + "|".join(f"(?P<{k}>{v})" for k, v in _PERHAPS_BRACKETED.items())
            + r")(?(opened)[)\]]?)",
            r"(?P<drawing>[▰▱]+|⚠[^\n▰▱]{0,200}|\((?:npc|retired)\))",
            r"(?P<brackets>\([^()]{0,200}\))",
        ]
    ),
    re.IGNORECASE,
)
CAREER_DETAIL = re.compile(rf"\b(?:{_TERMS}|(?:terms?|aged?|rank):? \d)", re.IGNORECASE)


def plain(text: str) -> str:
    """The text without Markdown, with single spaces, and with ";" for every kind of divider."""
    text = re.sub(r"```\w*\n|\*\*|__|[`\\]|:?-{3,}:?", "", plain_marks(text))
    lines = (re.sub(r"^(?:[-*•>#]{1,3} )+", "", tidy(line)) for line in text.splitlines())
    text = re.sub(r"(?<=[^\W\d]) ?\| ?(?=\d)", " ", "\n".join(filter(None, lines)))
    text = _BRACKETED_STATS.sub(
        lambda run: " ".join(s[1] for s in _BRACKETED_STAT.finditer(run[0])), text
    )
    return re.sub(r" ?[|·•;][ |·•;]*", "; ", text).replace("*", "").replace(" \n", "\n")


def value_of(digits: str) -> int:
    return int(digits) if digits.isdecimal() else UPP_DIGITS.index(digits.upper())


def credits_in(money: str) -> int | None:
    """None for a sum that is not a whole number of Credits."""
    money = money.lower()
    scale = 10**6 if "mcr" in money else 1000 if re.search(r"kcr|\dk", money) else 1
    amount = re.findall(r"\d(?:[\d,. ]*\d)?", money)[0]
    if scale == 1 or amount.count(".") > 1:
        amount = re.sub(r"\.(?=\d{3})", "", amount)
    value = Decimal(re.sub("[, ]", "", amount)) * scale
    return int(value) if value == int(value) else None
