"""What reading text in any script needs: its plain letters, and where its words may begin.

The search index holds `plain_letters` of every entry. A change to that needs a migration which
rebuilds the index.
"""

import re
import unicodedata

# Ranges for a pattern's square brackets. In these scripts no space shows where a word ends: Korean
# has spaces, but joins its particles on.
SYLLABLES = (
    "\u3005-\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uac00-\ud7a3\U00020000-\U0003ffff"  # Chinese, Japanese and Korean
)
UNSPACED_LETTERS = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0edc-\u0edf"  # Thai and Lao
    "\u1000-\u103f\u1050-\u108f\u1780-\u17d3"  # Burmese and Khmer
)
_UNSPACED = re.compile(f"[{SYLLABLES}{UNSPACED_LETTERS}]")
_HEBREW, _ARABIC = "\u05d0-\u05ea", "\u0620-\u06d3"
# Each script's article, and the other small words that it joins to the front of a noun.
_JOINED_WORDS = {
    re.compile(f"[{_ARABIC}]{{2,}}"): ("ال", "و ف ب ك ل وب ول وال فال بال كال لل وبال ولل"),
    re.compile(f"[{_HEBREW}]{{2,}}"): ("ה", "ו ב ל כ מ ש וה וב ול ומ מה שה שב"),
}
_SHORTEST_STEM = 3
# Accents, and the vowel marks of Hebrew and Arabic. Other scripts' marks are part of the spelling.
_OPTIONAL_MARK = re.compile("[\u0300-\u036f\u0591-\u06ff\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff]")
# Unicode files these under marks and letters, though they show nothing.
_BLANK = re.compile("[\u034f\u115f\u1160\u3164\uffa0\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_JOINER = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e01ef]")
# What people type for the letters that Unicode does not take apart.
_STAND_INS = {
    "æ": "ae",
    "œ": "oe",
    "þ": "th",
    "ð": "d",
    "ı": "i",
    "ʼ": "'",
    "ґ": "г",
    "ٱ": "ا",
    "ى": "ي",
    "ی": "ي",
    "ک": "ك",
    "ة": "ه",
    "ـ": "",
}
_ALTERED_LATIN = re.compile(r"LATIN SMALL LETTER (\w) WITH ")
_MOST_REMEMBERED = 20_000


def is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or bool(_BLANK.match(character))


def is_in_a_word(character: str) -> bool:
    """Unlike a pattern's idea of one, a word here includes the vowel signs of Hindi or Thai."""
    return unicodedata.category(character)[0] in "LMN"


def is_unspaced(text: str) -> bool:
    """Whether it begins in a script where a word may start at any letter."""
    return bool(_UNSPACED.match(text))


def visible(text: str) -> str:
    """Without invisible marks, except those that shape an emoji, or a word of Persian or Hindi."""
    if text.isascii():
        return text
    kept, is_shaped = [], False
    for character in text:
        if not is_invisible(character):
            is_shaped = unicodedata.category(character) in ("So", "Sk", "Lo", "Mn", "Mc")
        elif not (is_shaped and _JOINER.match(character)):
            continue
        kept.append(character)
    return "".join(kept)


class _PlainLetters(dict[int, str]):
    """A table for `str.translate` that is filled in as letters are met."""

    def __missing__(self, code: int) -> str:
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        plain = character = chr(code)
        if is_invisible(character):
            plain = ""
        elif is_in_a_word(character):
            parts = unicodedata.normalize("NFKD", character)
            parts = "".join(map(_plain_part, parts)).casefold()
            plain = unicodedata.normalize("NFC", "".join(map(_plain_part, parts)))
        self[code] = plain
        return plain


def _plain_part(part: str) -> str:
    if part.isdecimal():
        return str(int(part))
    if unicodedata.category(part)[0] == "M" and _OPTIONAL_MARK.match(part):
        return ""
    altered = _ALTERED_LATIN.match(unicodedata.name(part, ""))
    return altered[1].lower() if altered else _STAND_INS.get(part, part)


_PLAIN_LETTERS = _PlainLetters()


def plain_letters(text: str) -> str:
    """In lower case and ordinary width, with no accents, optional vowels or invisible marks."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text.translate(_PLAIN_LETTERS))


def joined_forms(word: str) -> list[str]:
    """A plain word, and how else it is written when "the" or "and" is joined to its front."""
    for script, (article, others) in _JOINED_WORDS.items():
        if script.fullmatch(word):
            if len(stem := word.removeprefix(article)) < _SHORTEST_STEM:
                stem = word
            # One letter before a short word mostly makes some other word.
            fronts = [each for each in others.split() if len(each + stem) > _SHORTEST_STEM]
            return [front + stem for front in ("", article, *fronts)]
    return [word]


def starts_a_word(start: str, text: str) -> bool:
    """Both are in plain letters."""
    if is_unspaced(start):
        return start in text
    first, space, rest = start.partition(" ")
    # A Hebrew name may begin with the article's letter, so only what was typed whole is joined to.
    forms = (form for form in joined_forms(first) if form.endswith(first))
    return any(f" {form}{space}{rest}" in f" {text}" for form in forms)
