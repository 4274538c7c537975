"""How long a condition lasts and what it changes, as people type those."""

import re
from dataclasses import dataclass

from bot.common.errors import Ambiguous, Refusal
from bot.common.text import fold, plain_marks, quoted, tidy
from bot.rules.arms import Weapon, read_damage
from bot.rules.conditions import MAX_LASTING, Change, Period
from bot.rules.dice import Dice
from bot.rules.dice.letters import D
from bot.rules.sheet import Sheet

_UNTIL_REMOVED: tuple[str, ...] = (
    "",
    "until removed",
    "removed",
    "forever",
    "for ever",
    "permanent",
    "none",
)
_UNTIL_REMOVED += ("until healed", "until cured")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DICE = rf"\d{{0,2}}{D}\d{{1,3}}(?: ?[-+] ?\d{{1,3}})?"
_SIZE = rf"(?:{_DICE}|\d{{1,9}})"
_WORDS = "|".join(("a", *_NUMBERS))
_THEIR_OWN = ("my", "his", "her", "its", "their", "your", "their own", "own", "the")
_DAMAGE, _HEALTH = r"damage|dmg|hits?", r"hp|health|hit points?"
_ANY_DAMAGE = rf"(?:\w+ )?(?:{_DAMAGE})"
_UNITS = r"rounds?|rds?|turns?|days?|weeks?"
_UNTIL = r"(?:until|till?|to|through)"

# These are as they stand among other words.
LASTING = rf"(?:for )?(?:{_SIZE} ?|(?:{_WORDS}) )(?:{_UNITS})"
UNTIL_A_TURN = r"\b(?:until|till?) .*?\bturn(?: (?:ends|is over))?\b"
_KIND = rf"(?!{_UNITS}\b)[^\W\d]+"  # of damage, such as fire
HOW_OFTEN = (
    r"(?:(?: (?:at the (?:start|end) of )?(?:each|every|per) (?:of \w+ )?| ?/ ?)"
    r"(?:round|turn|day)s?| daily)"
)
_A_PERIOD = rf"(?:{HOW_OFTEN}| a (?:round|turn|day))"
EACH = (
    rf"(?<!\S)(?:ongoing )?(?:(?:[-+]|regenerates? ){_SIZE}(?: {_KIND}){{0,3}}?{HOW_OFTEN}"
    rf"|[-+]?{_SIZE}(?: {_KIND})? (?:{_HEALTH}|{_DAMAGE}|healing){_A_PERIOD}?)\b"
)
HEALING = rf"(?<!\S)(?:\+|regenerates? ){_SIZE}{_A_PERIOD}\b"  # once it is known to be no modifier
UNTIL_THE_END = (
    r"\b(?:(?:until|till?) (?:the )?end of|for(?: the rest of)?) (?:the |this )?(?:fight|combat)\b"
    r"|\b(?:until|till?) (?:the )?(?:end of (?:the |this )?round|(?:fight|combat) ends)\b"
    r"|\b(?:until|till?) (?:removed|healed|cured)\b"
)

_THIS = re.compile(
    r"(?:(?:until|till?|for) )?(?:the )?(?:(?:end|rest) of )?(?:the |this )?"
    r"(?:(?P<round>round)|fight|combat|encounter)(?: ends)?\.?"
)
_LASTING = re.compile(
    rf"(?:for )?(?P<count>{_SIZE}|{_WORDS}) ?"
    r"(?:(?P<rounds>r|rds?|rnds?|rounds?|turns?)|(?P<days>d|days?)|w|wks?|weeks?)\.?"
)
_TURN = re.compile(
    rf"(?i)(?:(?P<until>{_UNTIL}) |for )?(?:(?:the )?(?P<edge>end|start|beginning) of )?"
    r"(?:(?P<who>.+?) )??(?:next )?turn(?P<ends> ends| is over)?\.?"
)
_CHANGE = re.compile(
    rf"(?i)(?:(?P<first>round|turn|day)[:,]? )?(?P<before>.*?) ?(?P<sign>[-+])? ?"
    rf"(?<![^\W])(?P<size>{_SIZE})(?!\w) ?(?P<after>.*?)"
    r"(?:(?:\b(?:at the (?:start|end) of )?(?:each|every|per|a) (?:of \w+ )?| ?/ ?)"
    r"(?P<last>round|turn|day)s?)?\.?"
)
_VERBS = {
    "heal(?:s|ing)?|regains?|regenerates?|recovers?|gains?": "+",
    "takes?|loses?|suffers?|ongoing": "-",
}


@dataclass(frozen=True)
class Lasting:
    """With no `count`, it lasts until it is removed."""

    count: str = ""  # a number, or dice
    period: Period | None = None
    times: int = 1  # 7, for weeks
    turn_of: str | None = None  # a name as typed, or "" for their own
    is_this_round: bool = False  # though their turn in it is over
    is_the_fight: bool = False

    @property
    def is_rolled(self) -> bool:
        return "d" in self.count

    def rolled(self, dice: Dice) -> tuple[int | None, int | None, str]:
        """Rounds, days, and any dice that gave them."""
        if not self.count:
            return None, None, ""
        count, working = Weapon("Lasts", self.count).roll(dice)
        count, working = max(count, 1) * self.times, working if self.is_rolled else ""
        return (count, None, working) if self.period == "round" else (None, count, working)


def read_lasting(text: str | None) -> Lasting:
    typed = fold(text or "")
    if typed in _UNTIL_REMOVED:
        return Lasting()
    if found := _LASTING.fullmatch(typed):
        times = 1 if found["rounds"] or found["days"] else 7
        return Lasting(_count(found["count"], times), "round" if found["rounds"] else "day", times)
    if found := _THIS.fullmatch(typed):
        return (
            Lasting("1", "round", is_this_round=True)
            if found["round"]
            else Lasting(period="round", is_the_fight=True)
        )
    if found := _TURN.fullmatch(tidy(plain_marks(text or ""))):
        return Lasting("1", "round", turn_of=_whose_turn(found))
    raise Refusal(
        f"I could not tell how long {quoted(typed)} is. Try 3 rounds, 1d4 days, the fight or"
        " Mara's next turn, or leave it out for a condition that lasts until it is removed."
    )


def _count(word: str, times: int) -> str:
    if word == "a" or word in _NUMBERS:
        return "1" if word == "a" else str(_NUMBERS.index(word) + 1)
    count = str(int(word)) if word.isdecimal() else read_damage(word)
    most = int(count) if word.isdecimal() else Weapon("", count).most
    if not 1 <= most * times <= MAX_LASTING:
        raise Refusal(f"A condition lasts 1 to {MAX_LASTING} rounds or days.")
    return count


def _whose_turn(found: re.Match[str]) -> str:
    who, edge = found["who"] or "their", fold(found["edge"] or "")
    may_be_its_start = fold(found["until"] or "") not in ("", "through") and not found["ends"]
    if edge != "end" and (edge or may_be_its_start):
        meant = f"until the end of {who} next turn"
        question = "A condition can end with a turn, but not as one starts."
        raise Ambiguous(question, found[0], {meant.capitalize()[0] + meant[1:]: meant})
    return "" if fold(who) in _THEIR_OWN else re.sub(r"(?i)^the |'s?$", "", who)


def read_change(text: str, sheet: Sheet, period: Period | None, *, takes_damage: bool) -> Change:
    """`period` stands if the text names none."""
    found = _CHANGE.fullmatch(re.sub(r"(?i)\bdaily\b", "each day", tidy(plain_marks(text))))
    if not found:
        raise Refusal(
            f"I could not read {quoted(text)} as a change. Try -1d4 health, 2 damage or +1 health"
            " each day."
        )
    words, sign = tidy(f"{found['before']} {found['after']}"), found["sign"]
    for verb, its_sign in _VERBS.items():
        words, said = re.subn(rf"(?i)^(?:{verb})\b ?", "", words)
        sign = sign or (its_sign if said else None)
    stat = _stat(words, sheet, takes_damage)
    if stat is None and re.fullmatch(_ANY_DAMAGE, fold(words)):
        sign = "+" if sign == "+" and not found["sign"] else "-"  # only "heals 2 damage" is a gain
    if not sign:
        ways = {"Loses it": f"-{found['size']}", "Gains it": f"+{found['size']}"}
        meanings = {label: text.replace(found["size"], n, 1) for label, n in ways.items()}
        raise Ambiguous(f"Is {quoted(text)} a loss or a gain?", text, meanings)
    if named := fold(found["first"] or found["last"] or ""):
        period = "day" if named == "day" else "round"
    if period is None:
        meanings = {f"Each {each}": f"{text} each {each}" for each in ("round", "day")}
        raise Ambiguous(f"Is {quoted(text)} for each round, or for each day?", text, meanings)
    return Change(size=read_damage(found["size"]), is_gain=sign == "+", stat=stat, period=period)


def _stat(words: str, sheet: Sheet, takes_damage: bool) -> str | None:
    is_own = fold(words) in map(fold, sheet.adjustable_stats())
    if is_own or not re.fullmatch(f"|{_ANY_DAMAGE}|{_HEALTH}", fold(words)):
        return sheet.stat_named(words)
    if not takes_damage:
        raise Refusal("Nothing on this game's sheets takes damage. Name the number that changes.")
    return None
