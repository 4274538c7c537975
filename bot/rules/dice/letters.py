"""The letters and digits that dice are typed in, on any keyboard."""

import re

from bot.common.scripts import is_in_a_word
from bot.common.text import plain_marks

# Each of these means "d", in either case: Russian has кубик and дайс, and German has Würfel.
DIE_LETTERS = "dкдw"
D = f"[{DIE_LETTERS}{DIE_LETTERS.upper()}]"  # the same, as part of a pattern
_ANY_LETTER = "ï"  # one that no notation uses
_SIGNS = {"\N{ARABIC PERCENT SIGN}": "%", "≧": "≥", "≦": "≤"}
# Letters that stand for a sign only between digits.
_LETTER_SIGNS = {"ー": "-", "х": "x", "Х": "x"}
_BETWEEN_DIGITS = re.compile(rf"(?<=\d)[{''.join(_LETTER_SIGNS)}](?=\d)")


def keyboard_marks(typed: str) -> str:
    """Wide marks and other scripts' digits, swapped one for one, so that positions still hold."""
    if typed.isascii():
        return typed
    marks = "".join(map(_keyboard_mark, typed))
    return _BETWEEN_DIGITS.sub(lambda letter: _LETTER_SIGNS[letter[0]], marks)


def _keyboard_mark(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    plain = _SIGNS.get(character) or plain_marks(character)
    # A pattern would take Turkish's letters for an i, and a vowel sign for the end of its word.
    if character in "İı" or (len(plain) == 1 and is_in_a_word(plain) and not plain.isalnum()):
        return _ANY_LETTER
    # A power is left as it is, or 2d6² would be read as 2d62.
    return plain if len(plain) == 1 and not plain.isdecimal() else character
