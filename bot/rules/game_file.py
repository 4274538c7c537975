"""What every game file has, and the checks that its keys share."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, Field, StrictInt, StrictStr

from bot.common.display import listed
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME, Frozen
from bot.common.text import clean_name, clean_prose, fold, near_miss, quoted, tidy
from bot.rules.arms import Arms
from bot.rules.game_reading import Mistake, about_key
from bot.rules.ruleset import Maker, ReadyMade, Ruleset

T = TypeVar("T")

MAX_WORD = 40  # with a control's other arguments, it fits Discord's 100 characters
MAX_DIFFICULTIES = 12
_LONGEST_PAGE = 3500
# The marks that a name may hold and still be typed in a list such as "Sly 2, Wise 1".
_WORD_MARKS = " '’-&"
_SPECIALITY = re.compile(r"([^()]+?) ?\(([^()]+)\)")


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
Story = Annotated[StrictStr, _line(200)]
Sentence = Annotated[StrictStr, _line(300)]
Passage = Annotated[StrictStr, _prose(600)]
Page = Annotated[StrictStr, _prose(1500)]


def whole(lowest: int, highest: int) -> Any:
    return Field(ge=lowest, le=highest, strict=True)


def key(description: str, example: str, **limits: Any) -> Any:
    """A key's help for editors, and a line of TOML to show beside a mistake in it."""
    return Field(description=f"{description}\n\n{example}", **limits)


class Character(Frozen):
    """A character who is ready to play."""

    name: Annotated[Title, key("What they are called.", 'name = "Wren"')]
    role: Annotated[Label, key("A word or two for the button.", 'role = "scout"')]
    skills: Annotated[
        StrictStr, key("As typed in /character create.", 'skills = "Sly 2, Wise 1"', max_length=500)
    ]
    kind: Annotated[StrictStr, key("If the game has kinds.", 'kind = "Scout"', max_length=40)] = ""
    stats: Annotated[
        StrictStr, key("As typed in /character create.", 'stats = "health 25"', max_length=200)
    ] = ""
    arms: Annotated[
        dict[Label, Arms],
        key("Their weapons and armour.", 'arms = { Bow = { damage = "1d6" } }', max_length=5),
    ] = Field(default_factory=dict)
    backstory: Annotated[Page, key("Who they are.", 'backstory = "Knows every roof."')] = ""


class GameFile(Frozen):
    """The keys that every kind of game file has."""

    name: Annotated[Title, key("What the game is called.", 'name = "Night Ferry"')]
    about: Annotated[
        Page, key("The opening of /rules.", 'about = "Smugglers on a dark river."')
    ] = ""
    rename: Annotated[
        dict[Label, Label],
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
        return tuple(
            ReadyMade(
                **each.model_dump(exclude={"kind", "stats", "arms"}),
                arms=each.arms,
                stats=", ".join(filter(None, (each.kind, each.stats))),
            )
            for each in self.characters
        )

    def pages(self) -> dict[str, str]:
        """The file's own pages, as Markdown that shows them as they were written."""
        return {fold(topic): as_text(text) for topic, text in self.help.items() if text}

    def words(self, usual: Iterable[str]) -> dict[str, str]:
        """What the file calls those of the game's usual words that it renames."""
        given = {fold(old): new for old, new in self.rename.items()}
        words = {word: given[fold(word)] for word in usual if given.get(fold(word), word) != word}
        if odd := next((word for word, new in words.items() if not is_typable(new)), None):
            raise Mistake(f"rename.{odd}", "needs a name of only letters and spaces")
        return {word: _word(new) for word, new in words.items()}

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


def require_difficulties(named: Mapping[str, int], where: str = "check.difficulties") -> None:
    require_distinct(where, named)
    if len(set(named.values())) < len(named):
        raise Mistake(
            where,
            "gives two names the same number. Give each its own",
            "difficulties = { Easy = 0, Hard = 2 }",
        )
    if number := next((name for name in named if fold(name).lstrip("-+").isdecimal()), None):
        raise Mistake(f"{where}.{number}", "needs a name in words", "Hard = 2")


def skill_at(where: str, typed: str, skills: Iterable[str]) -> str:
    """The listed skill that a key names in full."""
    known = {fold(name): name for name in skills}
    if fold(typed) not in known:
        example = f'{where.rpartition(".")[2]} = "{near_miss(typed, known.values(), cutoff=0)}"'
        raise Mistake(where, f"is {quoted(typed)}, which is not one of the skills", example)
    return known[fold(typed)]


def require_playable(game: Ruleset) -> None:
    """Each ready character must be one that a player could have made."""
    for place, ready in enumerate(game.ready_made, 1):
        example = f'skills = "{game.builder().example}"' if game.has_builder else ""
        with about_key(f"characters (entry {place})", example):
            game.make_ready(ready, Maker.PLAYER, _Middling())
        for skill in (each.skill for each in ready.arms.values() if each.skill):
            where = f"characters (entry {place}).arms.skill"
            if game.fixed_skills and skill != (meant := skill_at(where, skill, game.fixed_skills)):
                raise Mistake(where, "needs the skill's own spelling", f'skill = "{meant}"')


class _Middling:
    def randint(self, a: int, b: int, /) -> int:
        return (a + b) // 2
