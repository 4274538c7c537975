"""What an import checks of every document. Each feature's `import_checks` adds its own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.common.text import fold, quoted
from bot.game.core.documents.base import Document
from bot.game.core.documents.characters import Character
from bot.game.core.documents.references import characters_in, other_characters_in
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hook, Hooks
from bot.rules.ruleset import Ruleset
from db.staging import Staging

# Both are far below what can be stored, so that play has room to go on from them.
_MAX_COUNTER = 100_000_000
_LATEST = 32_503_680_000  # the start of the year 3000
_MOMENTS = ("since", "deadline", "nudge", "paused_at", "until", "last_post", "written", "roll_at")

Problems = Iterator[str]  # each continues a sentence that begins with the document's ref


@dataclass(frozen=True)
class Surroundings:
    """The rest of the file that a document came in."""

    game: Ruleset
    next_id: int
    characters: dict[int, Character]
    staging: Staging
    hooks: Hooks
    any_skill: bool = False  # the game has a file, so history may name skills that are not in it

    @cached_property
    def names(self) -> Counter[str]:
        return Counter(fold(character.name) for character in self.characters.values())

    def entry(self, number: int, *kinds: str) -> Problems:
        if (entry := self.staging.entry(number)) is None:
            yield f"needs journal entry #{number}, which is missing"
        elif kinds and entry.kind not in kinds:
            yield f"needs #{number} to be of the kind “{kinds[0]}”, and it is “{entry.kind}”"

    def check_by(self, number: int, character: int) -> Problems:
        yield from self.entry(number, EntryKind.CHECK)
        check = self.staging.entry(number)
        if check and character not in check.facts.get("about", ()):
            yield f"needs #{number} to be a check by character {character}"

    def ids(self, ids: Iterable[int]) -> Problems:
        """A new character or note must not be given an id that something already refers to."""
        for each in ids:
            if not 0 < each < self.next_id:
                yield f"has the id {each}, which is not between 0 and “bookkeeping.next_id”"

    def skills(self, *skills: str) -> Problems:
        for skill in skills:
            if self.game.fixed_skills and not (self.any_skill or skill in self.game.fixed_skills):
                yield f"has the unknown skill {quoted(skill)}"

    def only_if(self, in_this_game: bool) -> Problems:
        if not in_this_game:
            yield f"has no place in a game of {self.game.title}"


Checks = dict[type[Document], Callable[[Any, Surroundings], Problems]]
CHECKS = Hook[Checks]()


def problems_of(document: Document, around: Surroundings) -> Problems:
    named = characters_in(document)
    if not document.shelved and (missing := named - around.characters.keys()):
        yield f"needs character {min(missing)}, who is missing"
    yield from around.ids(named | other_characters_in(document))
    for field in _MOMENTS:
        if (vars(document).get(field) or 0) > _LATEST:
            yield f"has a “{field}” after the year 3000"
    if check := around.hooks[CHECKS].get(type(document)):
        yield from check(document, around)


def counters(**counters: int) -> Problems:
    for name, count in counters.items():
        if count > _MAX_COUNTER:
            yield f"has “{name}” above {_MAX_COUNTER:,}, which is the limit"


def blank_names(names: Iterable[str]) -> Problems:
    if not all(map(fold, names)):
        yield "has a blank name"
