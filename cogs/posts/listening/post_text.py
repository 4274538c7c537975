"""Reading a post's text: which of it is story, which an aside, and which a roll."""

import re
import unicodedata
from dataclasses import dataclass, field

from bot.common.errors import Refusal
from bot.formats.markdown_marks import spoilers_in
from bot.game.posts import marks, names
from bot.game.posts.message import WrittenRoll
from bot.game.posts.orders import require_few_rolls
from bot.rules.dice import brackets
from bot.rules.dice.letters import D
from cogs.posts.listening import asides
from cogs.rolls import inline_rolls

MENTION = "\0"  # stands for a mention of the bot in the text that `read` takes
_NUMBERED = re.compile("\1([0-9]+)\1")  # inside a roll's brackets, until its place is known

# What PluralKit, Tupperbox and dice bots take as commands.
_FOR_ANOTHER_BOT = re.compile(r"(?i)(?:pk[;!]|tul!|tb!|![a-z])")
_COMMAND = r"/(?:check|task|roll|r)(?!\S)"
# In the middle of a line, a command may only be talked about, so it needs its dice or an option.
_WITH_DETAIL = rf"(?= \d{{0,3}}{D}\d|[^\n]{{0,60}}?\b(?:skill|effort|diff|stat|dice):)"
_PIECE = re.compile(
    r"(?ims)(?P<code>```.*?```|`[^`\n]+`|\\\[+)|(?P<quote>^>>> .*|^> [^\n]*)"
    rf"|\[\[(?P<inline>{brackets.INSIDE})\]\]"
    rf"|(?P<pasted>(?:^[ \t]*{_COMMAND}|(?<![\w/]){_COMMAND}{_WITH_DETAIL})(?:(?!\|\|)[^\n])*)"
    rf"|{MENTION}[ ,:]*(?P<asked>(?:(?!\|\|)[^\n\[`{MENTION}])*)"
)
_NO_WORDS = re.compile(r"<?https?://\S+|<(?:a?:\w+:|@[!&]?|#)\d+>|\|\||[\ufe0f\u200d\u20e3]")
_ROLL = re.compile(brackets.ROLL)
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
    text = inline_rolls.with_plain_brackets(text.replace("\1", "").strip())
    if _FOR_ANOTHER_BOT.match(text):
        return Text(aside=True)
    if text.endswith(MENTION) and inline_rolls.looks_like_a_roll(text) and "\n" not in text:
        text = MENTION + text.removesuffix(MENTION)
    found = _Rolls(text)
    story, is_aside = asides.story_of(found.text)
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
        inline_rolls.require_no_nested_roll(
            _PIECE.sub(lambda p: p[0] if p["inline"] else " ", self._source)
        )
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
        return next((each for each in reversed(labels) if not asides.opens_one(f"{each}:")), "")
