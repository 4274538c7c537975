"""Whether the records of an uploaded campaign fit together, as play would have left them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.common.errors import Refusal
from bot.common.model import MAX_COUNT, MAX_NAME
from bot.common.steps import Steps
from bot.game.archive.campaign_file import MAX_TEXT, Record
from bot.game.core.document_checks import Surroundings, problems_of
from bot.game.core.documents.base import Document, type_of
from bot.game.core.documents.campaign import Bookkeeping, Campaign
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.hooks import Hooks
from bot.game.core.limits import MAX_ENTRIES, Tally
from bot.game.requests.documents import Answer, Request
from db.batch import Stored
from db.journal import Entry
from db.staging import Staging

_LONGEST_FACTS = {"skill": 2 * MAX_NAME + 1, "post": 62, "revealed_text": MAX_TEXT}
_SKILLS_NOTED = 100  # more than any game with fixed skills has, so a wrong one is among them


def stage(records: Iterable[Record], staging: Staging, hooks: Hooks) -> Steps[Campaign]:
    """Put the records in `staging`, and refuse unless they make a campaign that can be played."""
    tally, journal, campaign, books = Tally(), _JournalCheck(), Campaign(), Bookkeeping()
    characters, asked = {}, set()
    for record in records:
        if isinstance(record, Document):
            _stage_document(record, staging, tally)
        else:
            _refuse(journal.problems_of(record[0]), f"#{record[0].number}")
            staging.add_entry(*record)
        match record:
            case Campaign():
                campaign = record
            case Bookkeeping():
                books = record
            case Character():
                characters[record.id] = record
            case Answer(shelved=False):
                asked.add(record.request)
        yield
    around = Surroundings(campaign.game, books.next_id, characters, staging, hooks)
    history = replace(around, any_skill=bool(campaign.rules) or books.rules_changed)
    for ref, body in staging.documents():
        document = type_of(ref).model_validate_json(body)
        is_over = document.shelved and not (isinstance(document, Request) and document.key in asked)
        _refuse(problems_of(document, history if is_over else around), f"“{ref}”")
        yield
    _refuse(journal.problems_at_end(history))
    return campaign


def _stage_document(document: Document, staging: Staging, tally: Tally) -> None:
    body = document.model_dump_json()
    if not staging.add_document(document.ref, Stored(body, document.shelved, document.due)):
        _refuse([f"“{document.ref}” is there twice"])
    if excess := tally.add(document, len(body)):
        _refuse([excess])


def _refuse(problems: Iterable[str], place: str = "") -> None:
    for problem in problems:
        raise Refusal(f"In that file, {f'{place} {problem}'.strip()}. Nothing was imported.")


class _JournalCheck:
    """Checks each entry as it passes, and notes what only the rest of the file can confirm."""

    def __init__(self) -> None:
        # The highest that any entry refers to, and that entry's number.
        self._last_character = (0, 0)
        self._last_undo = (0, 0)
        self._checked_skills: dict[str, int] = {}

    def problems_of(self, entry: Entry) -> Iterator[str]:
        if entry.number > MAX_ENTRIES:
            yield f"is past the limit of {MAX_ENTRIES:,} journal entries"
        if entry.undone_by is not None:
            self._last_undo = max(self._last_undo, (entry.undone_by, entry.number))
            if entry.undone_by <= entry.number:
                yield "is “undone_by” an entry that is not later"
        if entry.facts:
            yield from self._problems_of_facts(entry)
        if entry.kind == EntryKind.CHECK:
            yield from self._problems_of_check(entry)

    def _problems_of_facts(self, entry: Entry) -> Iterator[str]:
        facts = entry.facts
        ledger = facts.get("ledger", {})
        ids = [*facts.get("about", ()), *facts.get("acted", ()), *map(int, ledger)]
        rollers = [
            roller for roller, *_ in (*facts.get("dice", ()), *facts.get("throws", ())) if roller
        ]
        if ids := ids + rollers:
            self._last_character = max(self._last_character, (max(ids), entry.number))
            if min(ids) < 1:
                yield f"names character {min(ids)}, and ids begin at 1"
        if not all(0 < number < entry.number for number in facts.get("undid", ())):
            yield "“undid” an entry that is not earlier"
        if facts.get("brief", {}).get("card", 0) > entry.number:
            yield "has a “brief” for the card of a later entry"
        for key, longest in _LONGEST_FACTS.items():
            if len(facts.get(key, "")) > longest:
                yield f"has a “{key}” of more than {longest:,} characters"
        for key in ("ledger", "figures", "items"):
            moves = (move for each in facts.get(key, {}).values() for move in each.items())
            if any(len(name) > MAX_NAME or abs(by) > MAX_COUNT for name, by in moves):
                yield f"has a name or a number in its “{key}” that no sheet could hold"

    def _problems_of_check(self, entry: Entry) -> Iterator[str]:
        """A trial is claimed for a check, and takes its skill from there."""
        facts = entry.facts
        if "skill" not in facts and "chance" not in facts and not entry.secret:
            return  # /forget-me has emptied it, and it cannot be claimed
        skills = facts.get("skill", "").split("/")
        if len(skills) < len(facts.get("about", ())):
            yield "needs a “skill” for each character that it is “about”"
        for skill in skills:
            if len(self._checked_skills) < _SKILLS_NOTED:
                self._checked_skills.setdefault(skill, entry.number)

    def problems_at_end(self, around: Surroundings) -> Iterator[str]:
        character, number = self._last_character
        if character >= around.next_id:
            yield f"#{number} names a character whose id is not below “bookkeeping.next_id”"
        undo, number = self._last_undo
        if undo > around.staging.last_entry:
            yield f"#{number} is “undone_by” #{undo}, which is missing"
        for skill, number in self._checked_skills.items():
            yield from (f"#{number} {problem}" for problem in around.skills(skill))
