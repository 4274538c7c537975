"""Telling a post's story from what its writer says out of character."""

import re

from bot.common.scripts import is_in_a_word, is_invisible, is_unspaced, plain_letters
from bot.rules.dice import brackets

# The possessive quantifiers keep a long run of marks or spaces from taking quadratic time.
_MARKS = r"[\s*_|~]*+(?:-# )?[\s*_|~]*+"
_OOC = r"(?://|/ooc\b|ooc\b *[-–—:,]|(?-i:OOC) |[(\[]+ *ooc\b)"
_BACK_IN_CHARACTER = re.compile(r"(?im)^[ *_]*b?ic *:[ *_]*")
_IN_ASIDE = r"(?:(?!\(\(|\)\)).)*"
_BRACKETED = re.compile(rf"(?is){_MARKS}[(\[] *ooc\b[^()\[\]]*[)\]]")
_WHOLE_ASIDE = re.compile(rf"(?is){_MARKS}(?:{_OOC}|\(\({_IN_ASIDE}$)")
_SPACES = r"(?:(?<! ) ++)?"
_PART_ASIDE = re.compile(
    rf"(?ims)(?P<kept>```.*?```|`[^`\n]+`|{brackets.ROLL})"
    rf"|{_SPACES}\(\((?:{_IN_ASIDE}\)\)+|[^()\n]*$)|{_SPACES}[(\[] *ooc\b[^()\[\]]*[)\]]"
    r"|^[ *_|]*(?:-# )?(?://|ooc *:)[^\n]*\n?|(?<! ) ++(?://|ooc *:)[^\n]*"
)
# An aside may stand behind a name or a proxy bot's tag: "m: ((brb))", "[((brb))]" and the like.
_TAGGED = re.compile(r"(?s)(?!https?:)\w{1,12}[:;>] ?(.+)|[\[{](?!\[)(.+)[\]}]")
# Brackets after something else in their line, with any marks of emphasis and spaces between.
_ATTACHED = re.compile(r"(?P<last>[^\s*_|~(\[{])(?P<gap>[*_|~]*+ *+)(?P<brackets>\({2,}+)")
_BEFORE_AN_ASIDE = re.compile(r"(?:\A\w{1,12}[:;>]|^-#|\)\))\Z", re.MULTILINE)
_CLOSED = re.compile(rf"(?s)({_IN_ASIDE})\)\)")
_OPENS_WORDS = re.compile(r"[^\s,.!?;…)]")
_SENTENCE_ENDS = '.!?"”»]'
_LONGEST_TAG = 13
_FACE = "☹"
_NARROW = {0x3000: " "} | {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}


def story_of(text: str) -> tuple[str, bool]:
    """The text less its asides, and whether it is all one aside."""
    marks = _marks_of(text)
    if _WHOLE_ASIDE.match(marks) and (back := _BACK_IN_CHARACTER.search(marks)):
        text, marks = text[back.end() :], marks[back.end() :]
    tagged = _TAGGED.fullmatch(marks)
    is_aside = _is_aside(marks) or bool(tagged and _is_aside(tagged[1] or tagged[2]))
    return _without_asides(text, marks), is_aside


def opens_one(text: str) -> bool:
    return bool(_WHOLE_ASIDE.match(_marks_of(text)))


def _marks_of(text: str) -> str:
    """What the patterns read: narrow marks and no faces, each at its place in `text`."""
    if not text.isascii():
        # An invisible mark is passed over wherever a mark of emphasis is.
        text = text.translate(
            _NARROW | {ord(each): "*" for each in set(text) if is_invisible(each)}
        )
    return _ATTACHED.sub(_without_face, text) if "((" in text else text


def _without_face(found: re.Match[str]) -> str:
    if found["gap"].endswith(" "):
        is_face = _is_face_apart(found.string, found.end("last"), found.end())
    else:
        is_face = _is_face(found["last"], found.string, found.end())
    return found["last"] + found["gap"] + _FACE * len(found["brackets"]) if is_face else found[0]


def _is_face_apart(text: str, before: int, end: int) -> bool:
    """Whether brackets after a space are a sad face, as in "he left (( I cry"."""
    if _OPENS_WORDS.match(text, end) or _CLOSED.match(text, end):
        return False
    return not _BEFORE_AN_ASIDE.search(text, max(before - _LONGEST_TAG, 0), before)


def _is_face(last: str, text: str, end: int) -> bool:
    """Whether brackets that follow `last` directly are a sad face, as in "sad((" and ":(("."""
    opens_words = _OPENS_WORDS.match(text, end)
    if not (closed := _CLOSED.match(text, end)):
        return not (opens_words and last in _SENTENCE_ENDS)
    if opens_words or is_unspaced(plain_letters(last)) or last in "。、」』":
        return False
    # What closes it may be a glad face, as in "sad(( then glad))".
    return is_in_a_word(last) or not closed[1].endswith(" ")


def _without_asides(text: str, marks: str) -> str:
    story, start = "", 0
    for found in _PART_ASIDE.finditer(marks):
        if not found["kept"]:
            story, start = story + text[start : found.start()], found.end()
    return (story + text[start:]).strip()


def _is_aside(marks: str) -> bool:
    if _WHOLE_ASIDE.match(marks) and not _BRACKETED.match(marks):
        return True
    story = _without_asides(marks, marks)
    return story != marks.strip() and not story.strip(" \n*_|~-#")
