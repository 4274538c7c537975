"""Reading a direction's words in whatever order they come, and asking where they are unclear."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.common.display import listed
from bot.common.durations import means_off
from bot.common.errors import Ambiguous, Refusal
from bot.common.scripts import starts_a_word, visible
from bot.common.text import (
    COMMAS,
    fold,
    near_miss,
    plain_marks,
    quoted,
    spelt_like,
    tidy,
    unaccented,
)
from bot.game.posts.directions import verbs

_MAX_LENGTH = 600
_LONGEST_RUN = 8  # words in a name
_WORD = re.compile(rf"(?:[^\s{COMMAS}]|(?<=\d),(?=\d{{3}}\b))+")
_LABEL = re.compile(r"(?i)(?<![^\s,])([a-z_]+) ?[:=]")
_OTHER_LABELS = {"difficulty": "diff", "dc": "diff", "vs": "diff", "mod": "modifier"}
_SECRET = ("secret", "hidden", "gm_only")
# These take one word, so that the direction's own words can follow them.
_SHORT = re.compile(r"(?i) ?(?:[-+]?\d+|true|false|yes|no|study|trial|boon|bane)(?=[\s,]|$)")
_LONG: tuple[str, ...] = ("reason", "text", "title", "name", "choices", "foes", "who")
_LONG += ("deadline", "lasts", "until", "each")
_FILLERS: tuple[str, ...] = (
    "and",
    "&",
    "to",
    "for",
    "from",
    "of",
    "in",
    "on",
    "at",
    "with",
    "as",
    "by",
)
_FILLERS += ("the", "a", "an", "my", "his", "her", "their")
# Without one of these, a direction would say something else.
_REVERSING = ("no", "not", "but", "except", "without", "never", "unless", "if", "don't", "minus")


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Phrase:
    """Each `take` removes what it found, until nothing is left over."""

    def __init__(self, text: str, options: Collection[str]) -> None:
        self.typed = text
        self.text = verbs.with_signs(tidy(plain_marks(visible(text)))).removesuffix(".")
        if len(self.text) > _MAX_LENGTH:
            raise Refusal(f"A direction can be {_MAX_LENGTH} characters long.")
        if "reason" in options:
            self.text = re.sub(r" ?(?<!<)#(?!\d) ?", " reason:", self.text, count=1)
        self.options: dict[str, str] = {}
        self.words: list[Word] = []
        self.verb_at = 0  # where in the text it stood
        self._read_labels(options)

    def _read_labels(self, options: Collection[str]) -> None:
        labels: list[tuple[str, re.Match[str]]] = []
        for found in _LABEL.finditer(self.text):
            name = found[1].lower()
            name = name if name in options else _OTHER_LABELS.get(name, name)
            if name in options or name in _SECRET:
                labels.append((name, found))
            elif not (labels and labels[-1][0] in _LONG) and self.text[found.end() :][:1].strip():
                known = f"It has {listed(list(options))}." if options else "It has none."
                raise Refusal(f"{quoted(self.typed)} has no option called {found[1]}. {known}")
        ends = [*(found.start() for _, found in labels), len(self.text)]
        self._add_words(0, ends[0])
        for (name, found), end in zip(labels, ends[1:], strict=True):
            short = None if name in _LONG else _SHORT.match(self.text, found.end(), end)
            self._set(name, self.text[found.end() : short.end() if short else end].strip(" ,"))
            self._add_words(short.end() if short else end, end)

    def _add_words(self, start: int, end: int) -> None:
        self.words += [Word(w[0], *w.span()) for w in _WORD.finditer(self.text, start, end)]

    def _set(self, name: str, value: str) -> None:
        if name in _SECRET:
            if not means_off(value):
                raise Refusal(f"A post is public, so use the command for anything {name}.")
        elif name == "who" and name in self.options:
            self.options[name] += f", {value}"
        elif fold(self.options.setdefault(name, value)) != fold(value):
            first = self.options[name]
            raise Refusal(f"{quoted(self.typed)} gives the {name} twice: {first}, and {value}.")

    def get(self, option: str) -> str | None:
        return self.options.get(option) or None

    def number(self, option: str) -> int | None:
        if (text := self.get(option)) is None:
            return None
        if not re.fullmatch(r"[-+]?\d{1,9}", text.replace(",", "")):
            raise Refusal(f"The {option} must be a whole number, not {quoted(text)}.")
        return int(text.replace(",", ""))

    def switch(self, option: str, otherwise: bool) -> bool:
        text = fold(self.get(option) or "")
        if text and not means_off(text) and text not in ("true", "yes", "on", "1"):
            raise Refusal(f"The {option} option takes True or False, not {quoted(text)}.")
        return not means_off(text) if text else otherwise

    def runs(self) -> Iterator[list[Word]]:
        """Every stretch of words that stand together: the longest first, then from the left."""
        words = list(self.words)
        for size in range(min(len(words), _LONGEST_RUN), 0, -1):
            for start in range(len(words) - size + 1):
                run = words[start : start + size]
                if all(each in self.words for each in run) and self.is_whole(run):
                    yield run

    def is_whole(self, run: Sequence[Word]) -> bool:
        return len(_WORD.findall(self.text, run[0].start, run[-1].end)) == len(run)

    def said(self, run: Sequence[Word]) -> str:
        return self.text[run[0].start : run[-1].end] if run else ""

    def remove(self, run: Iterable[Word]) -> None:
        for word in list(run):
            self.words.remove(word)

    def take(self, pattern: str, option: str = "") -> str | None:
        """The first words that fit, or the pattern's group if it has one. It may fill an option."""
        for run in self.runs():
            if found := re.fullmatch(pattern, self.said(run), re.IGNORECASE):
                self.remove(run)
                value = next((each for each in found.groups() if each), found[0])
                if option:
                    self._set(option, value)
                return value
        return None

    def find_anywhere(self, pattern: str) -> list[Word]:
        """For a stretch that may be longer than any name."""
        start, end = (self.words[0].start, self.words[-1].end) if self.words else (0, 0)
        found = re.compile(pattern, re.IGNORECASE).search(self.text, start, end)
        run = [word for word in self.words if found and found.start() <= word.start < found.end()]
        return run if found and self.said(run) == found[0] and self.is_whole(run) else []

    def take_run(self, run: Sequence[Word], option: str) -> None:
        if run:
            self._set(option, self.said(run))
            self.remove(run)

    def take_verb(self, pattern: str) -> None:
        words = list(self.words)
        self.take(f"/?(?:{pattern})[:.!]?")
        self.verb_at = next((word.start for word in words if word not in self.words), 0)

    def take_whole(self, vocabularies: Mapping[str, Collection[str]]) -> None:
        """Whole names, each for the option that has it in its vocabulary."""
        known: dict[str, dict[str, list[str]]] = {}
        for option, names in vocabularies.items():
            for name in names:
                known.setdefault(unaccented(name), {}).setdefault(option, []).append(name)
        taken: dict[str, list[Word]] = {}
        for run in self.runs():
            found = known.get(unaccented(self.said(run)), {})
            meant = {option: self.one_of(names, run) for option, names in found.items()}
            meant = {o: name for o, name in meant.items() if o == "who" or not self.get(o)} or meant
            if len(meant) > 1:
                ways = {f"{name} ({o})": f"{o}:{name}" for o, name in meant.items()}
                raise self.asking(f"{quoted(self.said(run))} could be two things.", ways, run)
            for option, name in meant.items():
                if (first := taken.setdefault(option, run)) != run and option != "who":
                    ways = {self.said(first): self._with(run, ""), name: self._with(first, "")}
                    raise Ambiguous(f"{quoted(self.typed)}: which {option}?", self.typed, ways)
                self.remove(run)
                self._set(option, name)

    def one_of(self, names: Iterable[str], run: Sequence[Word]) -> str:
        """Of names that differ only in their accents, the one that these words spell."""
        meant = {fold(name): name for name in spelt_like(self.said(run), names)}
        if len(meant) > 1:
            raise self.asking_about(run, meant.values())
        return meant.popitem()[1]

    def take_the_rest(self, vocabularies: Mapping[str, Collection[str]]) -> None:
        """What is left must be the starts of names. It asks about a doubtful one."""
        free = {o: names for o, names in vocabularies.items() if o == "who" or not self.get(o)}
        options = {name: option for option, names in free.items() for name in names}
        for word in [each for each in self.words if fold(each.text) not in _FILLERS]:
            start = unaccented(word.text)
            begun = [name for name in options if starts_a_word(start, unaccented(name))]
            if len(begun) == 1 and not word.text.isdecimal():
                self.remove([word])
                self._set(options[begun[0]], begun[0])
            elif not word.text.isdecimal() and (meant := begun or alike(word.text, options)):
                raise self.asking_about([word], meant)
        self.finish()

    def rest(self, *, bare: bool = True) -> str:
        """All that is left, as one text. If `bare`, without words such as "the" at its ends."""
        words = list(self.words)
        while bare and words and fold(words[0].text) in _FILLERS:
            words.pop(0)
        while bare and words and fold(words[-1].text) in _FILLERS:
            words.pop()
        if words and not self.is_whole(words):
            self.finish()
        self.words = []
        return self.said(words)

    def rest_as(self, option: str, *, bare: bool = True) -> str | None:
        if self.get(option):
            self.finish()
        elif text := self.rest(bare=bare):
            self._set(option, re.sub(r'\A"([^"]+)"\Z', r"\1", text) if option != "skill" else text)
        return self.get(option)

    def finish(self) -> None:
        if left := [word for word in self.words if fold(word.text) not in _FILLERS]:
            strays, without = quoted(" ".join(word.text for word in left)), self.text
            for word in reversed(left):
                without = without[: word.start] + without[word.end :]
            question = f"I cannot tell what {strays} means in {quoted(self.typed)}."
            if any(fold(word.text) in _REVERSING for word in left):
                raise Refusal(question)
            raise Ambiguous(question, self.typed, {f"Ignore {strays}": tidy(without)})

    def asking(
        self, question: str, additions: Mapping[str, str], instead_of: Sequence[Word] = ()
    ) -> Refusal:
        """Each button adds its words to the direction, such as "who:Mara"."""
        rest = self._with(instead_of, "")
        meanings = {label: tidy(f"{rest} {added}") for label, added in additions.items()}
        return Ambiguous(question, self.typed, meanings) if meanings else Refusal(question)

    def asking_for(self, option: str, question: str, names: Iterable[str]) -> Refusal:
        additions = {name: f"{option}:{name}" for name in names}
        return self.asking(f"{quoted(self.typed)}: {question}", additions)

    def asking_about(self, run: Sequence[Word], names: Iterable[str]) -> Refusal:
        meanings = {name: self._with(run, name) for name in names}
        question = f"By {quoted(self.said(run))}, did you mean {listed(list(meanings)[:10], 'or')}?"
        return Ambiguous(question, self.typed, meanings)

    def _with(self, run: Sequence[Word], text: str) -> str:
        return self.text[: run[0].start] + text + self.text[run[-1].end :] if run else self.text


def alike(word: str, names: Iterable[str], cutoff: float = 0.7) -> list[str]:
    """Those that this word may be a slip for, or for a word of."""
    parts = {name: [name, *name.split()] for name in names}
    close = near_miss(word, (part for each in parts.values() for part in each), cutoff)
    return [name for name, each in parts.items() if close and fold(close) in map(fold, each)]
