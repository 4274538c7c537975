"""The words around a roll. Any that could be an instruction is obeyed or refused."""

import re

from bot.common.errors import Refusal
from bot.common.text import near_miss, plain_marks, quoted, tidy
from bot.rules.dice.cursor import EXAMPLES, Cursor
from bot.rules.dice.faces import NUMBER
from bot.rules.dice.letters import D
from bot.rules.dice.pools import Pools
from bot.rules.dice.spellings import Instruction, Kind, instruction_at

_MARK = re.compile(r"\s*#|\s+!(?!\s?[-+]\s?\d+$)")
_WORD_START = re.compile(r"(?<![\w'-])[^\W\d]|[(\[,]")
_MORE_NOTATION = re.compile(r"(?:(?:[a-z]{1,2}|min|max)[<>=≤≥]*\d+)+\b", re.IGNORECASE)
_ARITHMETIC = re.compile(
    r"^[-+*/×÷^%=<>)\d]|^\(\s*\d|^[.,]\d|^(?:[kdr][hlo]?|[ex]|min|max)\d|^ー ?\d"
    r"|(?:[+*/×÷^=<>]|(?<![^\W\d])-)\s*[\d(]|[+*/]$|^[^\w\s:,][^\w\s]*\s*\d"
    r"|^(?:plus|minus)\b|\b(?:plus|minus|times|divided by|vs\.?|versus|dc)\s*\d",
    re.IGNORECASE,
)
# Scripts without capitals may have no spaces either, so dice can follow their letters directly.
_DIE = re.compile(
    rf"(?:(?<!\d)\d+ ?|(?<![a-z\u00e0-\u052f])){D}(?:\d+|%|f\b)"
    rf"|^{D} \d+$|\b\d+[kt]\d+\b",
    re.IGNORECASE,
)
_UNMISTAKABLE = re.compile(r"re-?roll|(?:keep|drop).*(?:highest|lowest)", re.IGNORECASE)
# For what looks like an instruction but is none that is read here, the nearest that is.
_NEAR_MISSES = {
    "4d6r1 rerolls ones, and 4d6ro1 does so only once": (
        r"\bre-?roll(?:s|ing)?\b|^(?:r[roa]?|ir)$|^ra\d"
    ),
    "2d6! explodes on the top face, and 2d6e5 on a 5": (
        r"\bexplod\w*|^(?:xo?|exp?|acing|penetrating|compound(?:ing)?)$"
        r"|^!+(?:\w|$| ?[-+])"
    ),
    "4d6kh3 keeps the highest three, and 4d6dl1 drops the lowest": (
        rf"\b(?:keep|drop) (?:the )?(?:{NUMBER}|middle|higher|lower|best|worst)\b"
        rf"|^(?:best|worst|highest|lowest) (?:of )?{NUMBER}\b"
        r"|^(?:take|less|except|without|discard|remove|ignore) (?:the )?(?:high|low)est\b"
        r"|^(?:keep|drop|(?:high|low)e(?:st|r)|best|worst|[kdp][hl]?)$|^(?:km|p)\d"
    ),
    "4d10 t7 f1 counts the dice that reach 7, less the ones": (
        r"^(?:count(?:ing)? )?(?:successes|failures)\b|^count(?:ing)? hits\b|^(?:cs|cf)$"
        r"|^(?:cf|sf|ms|b|[<>]=?\d+f|count )[<>=]*\d"
    ),
    "6 4d6 makes six rolls": (
        rf"^(?:rolled |roll )?(?:twice|thrice|{NUMBER} times)\b|^repeat(?:ed)?(?:$| {NUMBER}\b)"
    ),
    "2d6+3 adds 3, and 2d6-1 takes 1 away": (
        rf"\b(?:add(?:ing)?|subtract|less|dm|mod(?:ifier)?|bonus|penalty) (?:of )?{NUMBER}\b"
    ),
    "2d6 vs 8 succeeds on 8 or more, and d100<=45 on 45 or less": (
        r"\b(?:target|tn|needs?|needing|beat|under|over|(?:vs\.?|against) ac) ?\d+$"
    ),
    "2d6/2 halves a total, and 2d6*2 doubles it": r"^(?:half|halved?|doubled?|tripled?)$|^[x×] ",
    "2d6mi2 counts no die as less than 2": (
        r"^(?:max|maximum|minimum|maximi[sz]ed?)$|^(?:at least|at most|floor) \d+$"
    ),
    "Dice are always shown in the order that they fell": r"^(?:s[ad]?|sort(?:ed)?|ul|unsort)$",
    "3d20kh1 keeps the best of three": r"^(?:ea|elven accuracy)$",
    "2d6 boon keeps the best two of 3d6, and 4d6kh2 of 4d6": rf"^(?:{NUMBER} )?(?:boon|bane)s$",
}


def read_label(cursor: Cursor, pools: Pools) -> str:
    """The rest of the roll. What follows a # is a label, whatever it says."""
    start, end = cursor.position, len(cursor.text)
    mark = _MARK.search(cursor.text, start)
    loose = without_instructions(cursor.typed[start : mark.start() if mark else end], pools)
    if is_arithmetic(loose):
        raise cursor.unreadable(_advice(loose) or _unrolled_dice(loose) or EXAMPLES)
    return f"{loose} {cursor.typed[mark.end() :] if mark else ''}"


def joined(*parts: str) -> str:
    label = tidy(" ".join(parts)).lstrip(":, ")
    return label if label.strip(".!;") else ""


def is_arithmetic(words: str) -> bool:
    return bool(_ARITHMETIC.search(plain_marks(words).strip()) or _unrolled_dice(words))


def _unrolled_dice(words: str) -> str:
    """What to tell someone whose label holds dice, if it does."""
    if not (found := _DIE.search(plain_marks(words).strip())):
        return ""
    return (
        f"{quoted(found[0])} looks like dice, but is not part of the sum. Add it with a +, roll it"
        " apart after a ;, or put a label after a #."
    )


def without_instructions(words: str, pools: Pools) -> str:
    """Obey what is clearly an instruction in `words`, and give back the rest."""
    text = Cursor(words).text
    label, unexplained, position = "", "", 0
    for start in (found.start() for found in _WORD_START.finditer(text)):
        if start < position or not (instruction := whole_instruction(text, start)):
            continue
        label += words[position:start]
        unexplained += text[position:start]
        position = instruction.end
        if pools.is_label(instruction):
            label += words[start:position]
        elif _is_clear(instruction) or not (label.strip(":, ") or text[position:].strip()):
            pools.obey(instruction)
        else:
            raise Refusal(
                f"{quoted(instruction.typed)} could be an instruction or part of the label. Put an"
                " instruction straight after the dice and a label after a #: 2d6+1 boon # climb."
            )
    if advice := _advice(unexplained + text[position:]):
        raise Refusal(f"I could not read {quoted(words)} as an instruction. {advice}")
    return label + words[position:]


def whole_instruction(text: str, position: int) -> Instruction | None:
    """An instruction that is a word of its own. A letter with no number is too slight to be one."""
    found = instruction_at(text, position)
    if not found or found.worded:
        return found
    if not (found["faces"] or found["amount"]):
        return None
    if not text[found.end : found.end + 1].isalnum():
        return found
    # It runs on, as in r1k3. Looking further than one ahead would take quadratic time.
    chained = _MORE_NOTATION.match(text, found.end) and instruction_at(text, found.end)
    return found if chained else None


def _is_clear(instruction: Instruction) -> bool:
    """Whether it is an instruction even in the middle of a label, unlike "ask a boon"."""
    if not instruction.worded:
        return False
    if instruction["open"] or instruction["lead"].startswith("w"):
        return True
    if instruction.kind is Kind.ADVANTAGE:
        return bool(instruction["lead"]) or not instruction["end"].endswith("antage")
    return bool(_UNMISTAKABLE.search(instruction.typed))


def _advice(words: str) -> str:
    words = words.strip(" .,:()[]")
    for advice, pattern in _NEAR_MISSES.items():
        if re.search(pattern, words, re.IGNORECASE):
            return f"{advice}. Put a label after a #."
    if meant := _misspelt_instruction(words.lower().split()):
        return f"Did you mean {meant}? Put a label after a #."
    return ""


def _misspelt_instruction(words: list[str]) -> str | None:
    for before, word in zip(["", *words], words, strict=False):
        if before in ("keep", "drop") and (end := near_miss(word, ("highest", "lowest"), 0.8)):
            return f"{before} {end}"
        meant = near_miss(word, ("advantage", "disadvantage"), 0.9)
        if meant and not word.startswith(meant):
            return meant
    return None
