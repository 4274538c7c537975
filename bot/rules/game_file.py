"""What every game file has, and how one is read. A mistake is refused with its key."""

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, Field, StrictInt, StrictStr, ValidationError

from bot.rules.display import listed
from bot.rules.errors import Refusal
from bot.rules.model import MAX_NAME, Frozen
from bot.rules.ruleset import Maker, ReadyMade, Ruleset
from bot.rules.text import clean_name, clean_prose, fold, near_miss, quoted, tidy

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

MAX_BYTES = 64 * 1024
MAX_WORD = 40  # with a control's other arguments, it fits Discord's 100 characters
MAX_DIFFICULTIES = 12
_LONGEST_PAGE = 3500
# The marks that a name may hold and still be typed in a list such as "Sly 2, Wise 1".
_WORD_MARKS = " '’-&"
_SPECIALITY = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_FORMS = {
    "string_type": "needs to be text, in quotes",
    "int_type": "needs to be a whole number, with no quotes",
    "tuple_type": "needs to be a list, in [ ]",
    **dict.fromkeys(("dict_type", "model_type"), "needs to be a table of keys and values"),
    "missing": "is missing",
}
_BOUNDS = {
    "greater_than_equal": "is too low: the least is {ge}",
    "less_than_equal": "is too high: the most is {le}",
    "too_long": "has {actual_length} entries, and the limit is {max_length}",
    "too_short": "needs at least {min_length} in it",
    "literal_error": "needs to be {expected}",
}


def _line(limit: int) -> Any:
    return AfterValidator(lambda text: _cleaned(clean_name, text, limit))


def _prose(limit: int) -> Any:
    return AfterValidator(lambda text: _cleaned(clean_prose, text, limit))


def _cleaned(clean: Any, text: str, limit: int) -> str:
    try:
        cleaned: str = clean(text, "text", limit)
    except Refusal as refusal:
        raise ValueError(str(refusal).removeprefix("The text ").rstrip(".")) from None
    return cleaned


def is_typable(name: str) -> bool:
    """Whether it can stand in a list such as "Sly 2, Guns (Pistol) 1"."""
    found = _SPECIALITY.fullmatch(name)
    return all(
        part[:1].isalpha()
        and part[-1] not in "-&"
        and all(c in _WORD_MARKS or unicodedata.category(c)[0] in "LM" for c in part)
        for part in map(tidy, found.groups() if found else [name])
    )


def _word(name: str) -> str:
    if not is_typable(name):
        raise ValueError(
            f"has {quoted(name)}. Players type this name, so use only letters and spaces,"
            " with ' - or & between them"
        )
    found = _SPECIALITY.fullmatch(name)
    return f"{tidy(found[1])} ({tidy(found[2])})" if found else name


Title = Annotated[StrictStr, _line(MAX_NAME)]
Label = Annotated[StrictStr, _line(MAX_WORD)]
Word = Annotated[Label, AfterValidator(_word)]
Note = Annotated[StrictStr, _line(100)]  # it fits a menu
Sentence = Annotated[StrictStr, _line(300)]
Page = Annotated[StrictStr, _prose(1500)]


def whole(lowest: int, highest: int) -> Any:
    return Field(ge=lowest, le=highest, strict=True)


def key(description: str, example: str, **limits: Any) -> Any:
    """A key's help for editors, and a line of TOML to show beside a mistake in it."""
    return Field(description=f"{description}\n\n{example}", **limits)


class Mistake(Refusal):
    """Something wrong with a key of a game file."""

    def __init__(self, where: str, problem: str, example: str = "") -> None:
        shown = f"\nFor example: {example}" if example else ""
        stop = "" if problem.endswith((".", "?")) else "."
        super().__init__(f"In that game file, “{where}” {problem}{stop}{shown}")


class Character(Frozen):
    """A character who is ready to play."""

    name: Annotated[Title, key("What they are called.", 'name = "Wren"')]
    role: Annotated[Label, key("A word or two for the button.", 'role = "scout"')]
    skills: Annotated[
        StrictStr, key("As typed in /character create.", 'skills = "Sly 2, Wise 1"', max_length=500)
    ]
    stats: Annotated[
        StrictStr, key("As typed in /character create.", 'stats = "health 25"', max_length=200)
    ] = ""
    backstory: Annotated[Page, key("Who they are.", 'backstory = "Knows every roof."')] = ""


class GameFile(Frozen):
    """The keys that every kind of game file has."""

    name: Annotated[Title, key("What the game is called.", 'name = "Night Ferry"')]
    about: Annotated[
        Page, key("The opening of /rules.", 'about = "Smugglers on a dark river."')
    ] = ""
    rename: Annotated[
        dict[Word, Word],
        key(
            "New names: for Credits and the like, or for a skill that sheets already have.",
            '[rename] and under it Credits = "Silver"',
            max_length=60,
        ),
    ] = Field(default_factory=dict)
    help: Annotated[
        dict[Label, Page],
        key(
            "More pages for /rules, by topic.",
            '[help] and under it magic = "A spell costs 1 Mana."',
            max_length=8,
        ),
    ] = Field(default_factory=dict)
    characters: Annotated[
        tuple[Character, ...],
        key(
            "Characters who are ready to play.",
            'characters = [{ name = "Wren", role = "scout", skills = "Sly 2" }]',
            max_length=4,
        ),
    ] = ()

    def ready_made(self) -> tuple[ReadyMade, ...]:
        require_distinct("characters", [each.name for each in self.characters])
        return tuple(ReadyMade(**each.model_dump()) for each in self.characters)

    def pages(self) -> dict[str, str]:
        """The file's own pages, as Markdown that shows them as they were written."""
        return {fold(topic): as_text(text) for topic, text in self.help.items() if text}

    def words(self, usual: Iterable[str]) -> dict[str, str]:
        """What the file calls those of the game's usual words that it renames."""
        given = {fold(old): new for old, new in self.rename.items()}
        return {word: given[fold(word)] for word in usual if given.get(fold(word), word) != word}

    def former_names(self, usual: Iterable[str], now: Iterable[str] | None) -> dict[str, str]:
        """The other entries of `rename`. Each leads to a name in `now`, unless any will do."""
        require_distinct("rename", self.rename)
        words, known = list(usual), {fold(name): name for name in now or ()}
        former = {}
        for old, new in self.rename.items():
            if fold(old) in map(fold, words):
                continue
            if now is not None and fold(new) not in known:
                raise Mistake(
                    f"rename.{old}",
                    f"cannot be renamed to {new}. Rename {listed(words, 'or')}, or else give an"
                    " old name and the one that this file has in its place",
                    'Credits = "Silver"',
                )
            if fold(old) in known and fold(old) != fold(new):
                raise Mistake(f"rename.{old}", "is still in the file under its old name")
            former[fold(old)] = known.get(fold(new), new)
        return former


Difficulties = Annotated[
    dict[Label, Annotated[StrictInt, whole(-99, 99)]],
    key(
        "The named difficulties.",
        "difficulties = { Easy = 0, Hard = 2 }",
        max_length=MAX_DIFFICULTIES,
    ),
]
DifficultyNotes = Annotated[
    dict[Label, Note],
    key("What each difficulty means.", 'notes = { Hard = "A locked door, or a wary guard" }'),
]
SkillNotes = Annotated[
    dict[Word, Note], key("What each skill is for.", 'notes = { Sly = "sneak, lie, pick a lock" }')
]


def as_text(text: str) -> str:
    """Markdown that shows a GM's words as they are, with no styling, links or mentions."""
    marked = re.sub(r"[\\*_~|`\[\]<>#]|(?<![^\n])-", r"\\\g<0>", text)
    return re.sub(r"(?m)^( *\d+)\.", r"\1\\.", marked)


def described(things: Mapping[str, str]) -> str:
    """A line of a /rules page for each name, with its note if all of those fit."""
    page = "\n".join(
        f"**{as_text(name)}**" + (f": {as_text(note)}" if note else "")
        for name, note in things.items()
    )
    return page if len(page) <= _LONGEST_PAGE else as_text(", ".join(things))


def text_of(content: bytes) -> str:
    """An uploaded file as it is stored, with one kind of line ending."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal("That game file is not UTF-8 text. Save it as plain text, in UTF-8.")
    return re.sub(r"\r\n?", "\n", text)


def toml_keys(text: str) -> dict[str, Any]:
    try:
        keys = tomllib.loads(text)
    except RecursionError:
        raise Refusal("That game file has brackets nested far too deep.") from None
    except ValueError as error:
        raise Refusal(f"That game file is not valid TOML: {error}.{_advice(text, error)}") from None
    if not keys:
        raise Refusal('That game file is empty. Its first line might be: name = "Night Ferry"')
    return keys


def _advice(text: str, error: ValueError) -> str:
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    if re.search("[“”‘’]", line):
        advice = 'Type straight quotes, ", in place of the curly ones.'
    elif re.search(r"[^\S \t\r]|[−–—]", line):
        advice = "That line has a special space or dash. Type a plain one in its place."
    elif "overwrite" in str(error) or "twice" in str(error):
        advice = "That key or table is there twice. Keep one."
    else:
        advice = (
            'A line is key = "text", key = 3 or [table]. A key with a space in it needs quotes too.'
        )
    return f"\n{quoted(line)}\n{advice}" if line.strip() else f" {advice}"


def validated(model: type[M], keys: Mapping[str, Any]) -> M:
    try:
        return model.model_validate(keys)
    except ValidationError as error:
        problems = error.errors(include_input=False, include_url=False)
    # A misspelt key is also a missing one, and the spelling is what the writer must hear of.
    # Where a key takes text or a number, the complaint about the other of the two is no help.
    first = min(problems, key=lambda p: (p["type"] != "extra_forbidden", p["type"] in _FORMS))
    path = _path_in(keys, first["loc"])
    where = "".join(f" (entry {p + 1})" if isinstance(p, int) else f".{p[:60]}" for p in path)[1:]
    table, example = _described(model, path)
    if first["type"] == "extra_forbidden":
        raise Mistake(where, _unknown(model, table, str(path[-1])))
    if first["type"] in _BOUNDS:
        raise Mistake(where, _BOUNDS[first["type"]].format(**first["ctx"]), example)
    said = first["msg"].removeprefix("Value error, ")
    problem = said if first["type"] == "value_error" else f"is wrong: {said}"
    raise Mistake(where, _FORMS.get(first["type"], problem), example)


def _path_in(value: Any, location: Iterable[str | int]) -> list[str | int]:
    """Pydantic's location, less the steps that it adds beyond the file's own keys."""
    path = []
    for part in location:
        if part == "[key]" or not isinstance(value, dict | list):
            break
        if isinstance(value, list) and not isinstance(part, int):
            break
        path.append(part)
        value = value.get(part) if isinstance(value, dict) else value[int(part)]
    return path


def _described(model: type[BaseModel], path: list[str | int]) -> tuple[type[BaseModel], str]:
    """The innermost table on the way to a key, and the nearest example."""
    example = ""
    for part in path:
        if field := model.model_fields.get(_field_name(model, part)):
            example = (field.description or "").partition("\n\n")[2] or example
            if not (inner := _table_in(field.annotation)):
                break
            model = inner
    return model, example


def _field_name(model: type[BaseModel], part: str | int) -> str:
    return next((n for n, field in model.model_fields.items() if (field.alias or n) == part), "")


def _table_in(annotation: Any) -> type[BaseModel] | None:
    kinds = (annotation, *get_args(annotation))
    return next((k for k in kinds if isinstance(k, type) and issubclass(k, BaseModel)), None)


def _unknown(root: type[BaseModel], table: type[BaseModel], typed: str) -> str:
    known = [field.alias or name for name, field in table.model_fields.items()]
    if table is not root and typed in root.model_fields:
        return "is under the wrong heading. Move it above the file's first [table]"
    for name, field in root.model_fields.items():
        inner = _table_in(field.annotation)
        if inner and typed in inner.model_fields and name != "characters":
            return f"is in the wrong place. Put it under [{name}]"
    if close := near_miss(typed, known):
        return f"is not a key of this kind of game. Did you mean “{close}”?"
    return f"is not a key of this kind of game. The keys there are {listed(known)}"


@contextmanager
def about_key(where: str, example: str = "") -> Iterator[None]:
    """Blame a key for whatever is refused inside."""
    try:
        yield
    except Refusal as refusal:
        raise Mistake(where, f"will not do. {refusal}", example) from None


def require_distinct(where: str, names: Iterable[str], taken: Iterable[str] = ()) -> None:
    seen, reserved = set(), set(map(fold, taken))
    for name in names:
        if fold(name) in seen:
            raise Mistake(where, f"has {quoted(name)} twice. Keep one")
        if fold(name) in reserved:
            raise Mistake(where, f"has {quoted(name)}, which already means something else here")
        seen.add(fold(name))


def notes_for(where: str, notes: Mapping[str, T], names: Iterable[str]) -> dict[str, T]:
    """The notes by the names that they are about, which must be among `names`."""
    known = {fold(name): name for name in names}
    for name in notes:
        if fold(name) not in known:
            close = near_miss(name, known.values())
            advice = f"Did you mean {quoted(close)}?" if close else "Add it there, or remove this"
            raise Mistake(f"{where}.{name}", f"is about a name that is not listed. {advice}")
    return {known[fold(name)]: note for name, note in notes.items()}


def require_difficulties(named: Mapping[str, int]) -> None:
    require_distinct("check.difficulties", named)
    if len(set(named.values())) < len(named):
        raise Mistake("check.difficulties", "gives two names the same number. Keep one")
    if number := next((name for name in named if fold(name).lstrip("-+").isdecimal()), None):
        raise Mistake(f"check.difficulties.{number}", "needs a name in words", "Hard = 2")


def skill_at(where: str, typed: str, skills: Iterable[str]) -> str:
    """The listed skill that a key names in full."""
    known = {fold(name): name for name in skills}
    if fold(typed) not in known:
        example = f'skill = "{near_miss(typed, known.values(), cutoff=0)}"'
        raise Mistake(where, f"is {quoted(typed)}, which is not one of the skills", example)
    return known[fold(typed)]


def require_playable(game: Ruleset) -> None:
    """Each ready character must be one that a player could have made."""
    for place, ready in enumerate(game.ready_made, 1):
        with about_key(f"characters (entry {place})"):
            game.make_ready(ready, Maker.PLAYER, _Middling())


class _Middling:
    def randint(self, a: int, b: int, /) -> int:
        return (a + b) // 2
