"""Reading a post's text: which of it is story, which an aside, and which a roll."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.common.errors import Refusal
from bot.formats.markdown_marks import spoilers_in
from bot.game.posts import marks, names
from bot.game.posts.message import WrittenRoll
from bot.game.posts.orders import require_few_rolls
from cogs.rolls import inline_rolls

MENTION = "\0"  # stands for a mention of the bot in the text that `read` takes
_NUMBERED = re.compile("\1([0-9]+)\1")  # inside a roll's brackets, until its place is known

# The possessive quantifiers keep a long run of marks or spaces from taking quadratic time.
_MARKS = r"[\s*_|~]*+(?:-# )?[\s*_|~]*+"
_OOC = r"(?://|/ooc\b|ooc\b *[-–—:,]|(?-i:OOC) |[(\[]+ *ooc\b)"
_BACK_IN_CHARACTER = re.compile(r"(?im)^[ *_]*b?ic *:[ *_]*")
# What PluralKit, Tupperbox and dice bots take as commands.
_FOR_ANOTHER_BOT = re.compile(r"(?i)(?:pk[;!]|tul!|tb!|![a-z])")
_IN_ASIDE = r"(?:(?!\(\(|\)\)).)*"
_BRACKETED = re.compile(rf"(?is){_MARKS}[(\[] *ooc\b[^()\[\]]*[)\]]")
_WHOLE_ASIDE = re.compile(rf"(?is){_MARKS}(?:{_OOC}|\(\({_IN_ASIDE}$)")
_SPACES = r"(?:(?<! ) ++)?"
_PART_ASIDE = re.compile(
    r"(?ims)(?P<kept>```.*?```|`[^`\n]+`|\[\[[^\[\]\n]+\]\])"
    rf"|{_SPACES}\(\((?:{_IN_ASIDE}\)\)+|[^()\n]*$)|{_SPACES}[(\[] *ooc\b[^()\[\]]*[)\]]"
    r"|^[ *_|]*(?:-# )?(?://|ooc *:)[^\n]*\n?|(?<! ) ++(?://|ooc *:)[^\n]*"
)
_COMMAND = r"/(?:check|task|roll|r)(?!\S)"
# In the middle of a line, a command may only be talked about, so it needs its dice or an option.
_WITH_DETAIL = r"(?= \d{0,3}d\d|[^\n]{0,60}?\b(?:skill|effort|diff|stat|dice):)"
_PIECE = re.compile(
    r"(?ims)(?P<code>```.*?```|`[^`\n]+`|\\\[+)|(?P<quote>^>>> .*|^> [^\n]*)"
    r"|\[\[(?P<inline>[^\[\]\n]+)\]\]"
    rf"|(?P<pasted>(?:^[ \t]*{_COMMAND}|(?<![\w/]){_COMMAND}{_WITH_DETAIL})(?:(?!\|\|)[^\n])*)"
    rf"|{MENTION}[ ,:]*(?P<asked>(?:(?!\|\|)[^\n\[`{MENTION}])*)"
)
# An aside may stand behind a name or a proxy bot's tag: "m: ((brb))", "[((brb))]" and the like.
_TAGGED = re.compile(r"(?s)(?!https?:)\w{1,12}[:;>] ?(.+)|[\[{](?!\[)(.+)[\]}]")
_NO_WORDS = re.compile(r"<?https?://\S+|<(?:a?:\w+:|@[!&]?|#)\d+>|\|\||[\ufe0f\u200d\u20e3]")
_ROLL = re.compile(r"\[\[[^\[\]\n]+\]\]")
_SENTENCE = re.compile(r"(?=.* .*[.!?])(?:<[@#][!&]?\d+>|\D)*+")  # with no number, and so no dice
_UNQUOTED_LINE = re.compile(r"\n(?!> )[^\n]")


@dataclass
class Text:
    words: str = ""  # with each roll in double brackets
    aside: bool = False
    is_wordless: bool = False  # it has only links, emoji and mentions, if anything
    rolls: list[WrittenRoll] = field(default_factory=list)
    mistake: str = ""
    label: str = ""


def read(text: str) -> Text:
    text = text.replace("\1", "").strip()
    if _FOR_ANOTHER_BOT.match(text):
        return Text(aside=True)
    if text.endswith(MENTION) and inline_rolls.looks_like_a_roll(text) and "\n" not in text:
        text = MENTION + text.removesuffix(MENTION)
    found = _Rolls(text)
    prose = found.text
    if _WHOLE_ASIDE.match(prose) and (back := _BACK_IN_CHARACTER.search(prose)):
        prose = prose[back.end() :]
    story, tagged = _without_asides(prose), _TAGGED.fullmatch(prose)
    is_aside = _is_aside(prose) or bool(tagged and _is_aside(tagged[1] or tagged[2]))
    has_prose = not is_aside and _ROLL.sub("", story).strip()
    words, label = story if has_prose else "", names.LABEL.match(story)
    result = Text(_NUMBERED.sub("", words), is_aside, _is_wordless(story))
    result.label = label["name"] if label else ""
    try:
        result.rolls = found.written(words)
    except Refusal as refusal:
        result.mistake = str(refusal)
    return result


def _is_wordless(text: str) -> bool:
    left = "".join(_NO_WORDS.sub("", text).split())
    return all(unicodedata.category(each) in ("So", "Sk") for each in left)


def _without_asides(text: str) -> str:
    return _PART_ASIDE.sub(lambda match: match["kept"] or "", text).strip()


def _is_aside(text: str) -> bool:
    if _WHOLE_ASIDE.match(text) and not _BRACKETED.match(text):
        return True
    story = _without_asides(text)
    return story != text.strip() and not story.strip(" \n*_|~-#")


class _Rolls:
    """Finds the three ways to ask for a roll, and writes each as a roll in double brackets."""

    def __init__(self, text: str) -> None:
        self._typed: list[tuple[str, int]] = []  # each with where it stands
        self._source = text
        self._is_quoted = False
        self._has_inline = bool(_ROLL.search(text))
        self._broken = inline_rolls.broken_roll_in(_PIECE.sub(" ", text))
        self.text = _PIECE.sub(self._rewritten, text).replace(MENTION, "").strip()

    def _rewritten(self, piece: re.Match[str]) -> str:
        # A quote that has an answer under it is plainly someone else's. One at the end may not be.
        if piece["quote"] and _ROLL.search(piece["quote"]):
            self._is_quoted = not _UNQUOTED_LINE.search(piece.string, piece.end())
        roll = piece["inline"] or piece["pasted"]
        if (asked := piece["asked"]) is not None:
            # After a mention that opens the post, even a word may be a roll: a macro's name.
            opens = piece.start() == 0 and asked.strip() and not self._has_inline
            is_prose = _SENTENCE.fullmatch(asked) and (self._has_inline or asked.split()[3:])
            if is_prose or not (opens or inline_rolls.looks_like_a_roll(asked)):
                return asked
            roll = asked
        if not roll:
            return piece[0]
        self._typed.append((roll := roll.replace(MENTION, "").strip(), piece.start()))
        return f"[[\1{len(self._typed)}\1{roll}]]"

    def written(self, words: str) -> list[WrittenRoll]:
        if self._broken:
            raise Refusal(inline_rolls.missing_bracket(self._broken))
        if self._is_quoted and not self._typed:
            raise Refusal("A roll in a quote may be someone else's. Put yours outside the quote.")
        require_few_rolls(len(self._typed))
        numbered = (_NUMBERED.match(each["roll"]) for each in marks.typed_in(words))
        places = {int(found[1]): place for place, found in enumerate(numbered, 1) if found}
        spoilers = spoilers_in(self._source)
        return [
            WrittenRoll(
                inline_rolls.read_options(typed),
                typed,
                mark=places.get(number, 0),
                label=self._label_above(start),
                covered=any(start in each for each in spoilers),
            )
            for number, (typed, start) in enumerate(self._typed, 1)
        ]

    def _label_above(self, start: int) -> str:
        labels = [found["name"] for found in names.LABEL.finditer(self._source, 0, start)]
        return next((each for each in reversed(labels) if not _WHOLE_ASIDE.match(f"{each}:")), "")
