"""Whether the documents of an uploaded campaign fit together, as play would have left them."""

from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from bot.game.campaign_file import Contents
from bot.game.creation import MAX_CHARACTERS
from bot.game.deadlines import SUBJECTS
from bot.game.documents.base import Document
from bot.game.documents.belongings import MAX_NOTES, Note
from bot.game.documents.campaign import Bookkeeping
from bot.game.documents.characters import Character, Seat
from bot.game.documents.pending import Answer, Request, Timer
from bot.game.documents.references import characters_in
from bot.rules.errors import Refusal
from bot.rules.registry import RULESETS
from bot.rules.text import fold

D = TypeVar("D", bound=Document)

MAX_IN_USE = 20_000  # documents that are not shelved, and so are kept in memory


def require_consistent(contents: Contents) -> None:
    for check in (_counts, _characters, _references):
        for problem in check(contents):
            raise Refusal(f"In that file, {problem}. Nothing was imported.")


def _all(contents: Contents, kind: type[D]) -> list[D]:
    return [document for document in contents.documents if isinstance(document, kind)]


def _counts(contents: Contents) -> Iterator[str]:
    refs = Counter(document.ref for document in contents.documents)
    yield from (f"“{ref}” is there twice" for ref, count in refs.items() if count > 1)
    limits = {
        "characters": (len(_all(contents, Character)), MAX_CHARACTERS),
        "notes": (len(_all(contents, Note)), MAX_NOTES),
        "documents in use": (sum(not d.shelved for d in contents.documents), MAX_IN_USE),
    }
    for noun, (count, limit) in limits.items():
        if count > limit:
            yield f"there are {count:,} {noun}, and the limit is {limit:,}"


def _characters(contents: Contents) -> Iterator[str]:
    game, characters = RULESETS[contents.campaign.ruleset], _all(contents, Character)
    names = Counter(fold(character.name) for character in characters)
    for character in characters:
        if not isinstance(character.sheet, game.sheet_type):
            yield f"{character.name}'s sheet is not for {game.title}"
        if names[fold(character.name)] > 1:
            yield f"two characters are called {character.name}"
    next_id = next(iter(_all(contents, Bookkeeping)), Bookkeeping()).next_id
    numbered: list[Character | Note] = [*characters, *_all(contents, Note)]
    for document in numbered:
        if not 0 < document.id < next_id:
            yield f"the id of “{document.ref}” is not between 0 and “bookkeeping.next_id”"
    owners = {character.id: character.owner for character in characters}
    for seat in _all(contents, Seat):
        if seat.active and owners.get(seat.active) != seat.user:
            yield f"the active character of “{seat.ref}” is not that player's"


def _references(contents: Contents) -> Iterator[str]:
    present = {character.id for character in _all(contents, Character)}
    requests = {request.number for request in _all(contents, Request)}
    for document in contents.documents:
        if not document.shelved and (missing := characters_in(document) - present):
            yield f"“{document.ref}” needs character {min(missing)}, who is missing"
        if (document.board or 0) > len(contents.journal):
            yield f"“{document.ref}” needs journal entry #{document.board}, which is missing"
        if isinstance(document, Answer) and document.request not in requests:
            yield f"“{document.ref}” needs request {document.request}, which is missing"
        if isinstance(document, Timer) and document.subject not in SUBJECTS:
            yield f"“{document.ref}” has an unknown “subject”"
