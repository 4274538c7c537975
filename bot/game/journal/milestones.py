"""The turns of the story in a stretch: chapters, arrivals, fights, deaths and the like.

The journal says what happened only in words, so these are read from an entry's public text.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import about_tag
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.journal import ballots
from bot.game.journal.recap import all_but, own_characters
from bot.game.prep.documents import Place
from bot.game.story import endings, handouts
from bot.game.story.documents import Note
from db.journal import Entry, Holding, Query

_LOOKED_AT = 1000  # of each kind, the latest entries
_MOST_FALLEN = 5
_HARM = (EntryKind.CHECK, EntryKind.COMBAT, EntryKind.FIGHT, EntryKind.ADJUST)
_SCENE, _FIGHT_BEGINS = "The scene. ", ". A fight begins: "
_FIGHT_ENDS = {"The party wins.": "Won a fight with ", "The foes win.": "Lost a fight with "}
_FIGHT_ENDS |= {"The fight is over.": "Fought "}
_JOINED, LEFT = " joined", " left"
_COMINGS = {"Joins the story": _JOINED, "Returns to the story": " came back", "Retires": LEFT}
_GROUPS = {"Arrived from ": _JOINED, "A cast of ": _JOINED, "Moved to ": LEFT}
_SEATS = {" the story.": _JOINED, " the party.": LEFT}
_APART, _BACK = "A scene for ", " back."
_DEAD = " is dead."
_JOURNEY = re.compile(
    r"(?P<who>.+?) (?:reach(?:es)?|(?:is|are) at|(?P<sets_out>sets? out for)) (?P<rest>.+)",
    re.DOTALL,
)
_NOTE = re.compile(r"Note(?P<revealed> revealed| shared with this channel only)?: ")
_COPIES = re.compile(r"(?<![^ ])([^ ,][^,]*?) \d+((?:(?:,| and) \1 \d+)+)")
_STOP = re.compile(r"\.(?= |$)|(?<=[!?…”])(?= )|$")


class Sort(Enum):
    BEGINNING = auto()  # of a chapter or an epic
    ENDING = auto()
    DEATH = auto()
    JOURNEY = auto()
    SCENE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Milestone:
    """It reads as `before`, `name`, `after`. Those that differ only in the name can be folded."""

    entry: Entry
    before: str
    name: str
    after: str = ""
    sort: Sort = Sort.OTHER
    character: int | None = None  # who joined or left


@dataclass(frozen=True)
class Milestones:
    found: list[Milestone]  # oldest first
    is_clipped: bool  # there may be older ones


class _Stretch:
    """Finds the latest few entries of each sort, by the index of kinds."""

    def __init__(self, table: Table, after: int, limit: int) -> None:
        self.table, self.after, self.is_clipped = table, after, False
        self.query = Query(
            limit=limit, among=_LOOKED_AT, after=after, standing=True, sight=table.reader.sight
        )

    async def read(self, query: Query) -> list[Entry]:
        """Oldest first."""
        entries = await self.table.journal.find(query)
        self.is_clipped |= len(entries) == query.limit and entries[-1].number > self.after
        return [entry for entry in reversed(entries) if not entry.facts.get("spoiler")]

    def saying(self, kind: str, *pieces: str) -> Query:
        return replace(self.query, kind=kind, holding=Holding("text", pieces) if pieces else None)

    async def of(self, kind: str, *pieces: str) -> list[Entry]:
        return [entry for entry in await self.read(self.saying(kind, *pieces)) if entry.text]


async def since(table: Table, after: int, of_each: int) -> Milestones:
    stretch = _Stretch(table, after, of_each)
    found = [
        *_arcs(await stretch.of(EntryKind.STORY, "Chapter ", "Epic ")),
        *_journeys(table, await stretch.of(EntryKind.TRAVEL)),
        *await _fights(stretch),
        *_deaths(await stretch.of(EntryKind.CHARACTER, _DEAD)),
        *await _fallen(stretch),
        *_comings(table, await stretch.of(EntryKind.CHARACTER, *_COMINGS, *_GROUPS)),
        *_seats(table, await stretch.of(EntryKind.SEAT, *_SEATS)),
        *await _handouts(stretch),
        *_scenes(await stretch.of(EntryKind.NOTE, _SCENE, _APART, _BACK)),
        *_votes(await stretch.of(EntryKind.PROMPT, "The vote goes to ", " it is.")),
    ]
    return Milestones(sorted(found, key=lambda each: each.entry.number), stretch.is_clipped)


def still_true(table: Table, found: list[Milestone]) -> list[Milestone]:
    """Without the leaving, and the second joining, of someone who is back in the party."""
    party, seen, kept = {each.id for each in roster.party(table)}, set[int](), []
    for each in found:
        is_back = each.after == LEFT and each.character in party
        if not (is_back or (each.after == _JOINED and each.character in seen)):
            kept.append(each)
        if each.character:
            seen.add(each.character)
    return kept


def _up_to_a_stop(text: str, names: Iterable[str] = ()) -> str:
    """The first sentence. A stop within one of these names, as in St. Orrin, does not end it."""
    masked = text
    for name in (name for name in names if "." in name):
        masked = masked.replace(name, name[:-1].replace(".", "_") + name[-1])
    stop = _STOP.search(masked)
    return text[: stop.start()] if stop else text


def _arcs(entries: list[Entry]) -> Iterator[Milestone]:
    for entry in entries:
        if "heading" in entry.facts:
            if entry.text.startswith(("Chapter ", "Epic ")):
                yield Milestone(entry, "", entry.text.removesuffix("."), " began", Sort.BEGINNING)
        elif (ended := endings.ended_by(entry)) and ended.outcome:
            yield Milestone(entry, "", ended.name, f" ended in {ended.outcome}", Sort.ENDING)


def _journeys(table: Table, entries: list[Entry]) -> Iterator[Milestone]:
    places = [place.name for place in table.all(Place)] if entries else []
    moved_since: set[str] = set()  # names, or the party
    goals_since: set[str] = set()
    for entry in reversed(entries):
        if not (journey := _JOURNEY.match(entry.text)):
            continue
        who, goal = journey["who"], _up_to_a_stop(journey["rest"], places)
        verb = "set out for " if journey["sets_out"] else "travelled to "
        # Setting out is news only until they are somewhere.
        names = set(re.split(", | and ", who))
        has_moved = moved_since & {*names, "The party"} or (
            who == "The party" and goal in goals_since
        )
        if not (journey["sets_out"] and has_moved):
            before = verb.capitalize() if who == "The party" else f"{who} {verb}"
            yield Milestone(entry, before, goal, sort=Sort.JOURNEY)
        moved_since |= names
        goals_since.add(goal)


async def _fights(stretch: _Stretch) -> list[Milestone]:
    """It looks before the stretch too, where a fight that ended in it may have begun."""
    query = stretch.saying(EntryKind.FIGHT, _FIGHT_BEGINS, *_FIGHT_ENDS)
    found, running = [], dict[int, Milestone]()
    for entry in await stretch.read(replace(query, after=0)):
        if how := _FIGHT_ENDS.get(entry.text[: entry.text.find(".") + 1]):
            begun = running.pop(entry.channel, None)
            found.append(Milestone(entry, how, begun.name if begun else "their foes"))
        elif entry.text.startswith("Round ") and _FIGHT_BEGINS in entry.text:
            foes = _foes(stretch.table, entry.text.partition(_FIGHT_BEGINS)[2])
            running[entry.channel] = Milestone(entry, "A fight began with ", foes)
    return [each for each in (*found, *running.values()) if each.entry.number > stretch.after]


def _foes(table: Table, sides: str) -> str:
    names = (character.name for character in table.all(Character))
    foes = _up_to_a_stop(sides.partition(" against ")[2], names)
    return _COPIES.sub(lambda same: f"{same[1]} × {same[2].count(f' {same[1]} ') + 1}", foes)


def _deaths(entries: list[Entry]) -> Iterator[Milestone]:
    for entry in entries:
        if entry.text.endswith(_DEAD):
            yield Milestone(entry, "", entry.text.removesuffix(_DEAD), " died", Sort.DEATH)


async def _fallen(stretch: _Stretch) -> list[Milestone]:
    """Those who died of their wounds. No one wording says so, but it was the last harm to them."""
    table, found = stretch.table, []
    dead = [c for c in table.all(Character) if not c.npc and c.sheet.dead and not c.died]
    for character in dead[-_MOST_FALLEN:]:
        last_harm = Query(
            limit=1,
            after=stretch.after,
            tag=about_tag(character.id),
            except_kinds=all_but(*_HARM),
            holding=Holding("facts", [f'"{character.id}":{{']),
            standing=True,
        )
        entry = await table.journal.first(last_harm)
        if entry and table.reader.knows_all_of(entry) and not entry.facts.get("spoiler"):
            found.append(Milestone(entry, "", character.name, " died", Sort.DEATH))
    return found


def _comings(table: Table, entries: list[Entry]) -> Iterator[Milestone]:
    own = {character.id for character in own_characters(table)}
    for entry in entries:
        if entry.actor == table.caller.user and own.intersection(entry.facts.get("about", ())):
            continue
        for deed, did in _COMINGS.items():
            name, has_it, _ = entry.text.partition(f": {deed}.")
            if has_it:
                character = next(iter(entry.facts.get("about", ())), None)
                yield Milestone(entry, "", name, did, character=character)
        for deed, did in _GROUPS.items():
            if entry.text.startswith(deed) and ". " in entry.text:
                about = (table.find(Character, each) for each in entry.facts.get("about", ()))
                names = roster.names(filter(None, about)) or entry.text.rpartition(". ")[2]
                yield Milestone(entry, "", names.removesuffix("."), did)


def _seats(table: Table, entries: list[Entry]) -> Iterator[Milestone]:
    own = own_characters(table)
    for entry in entries:
        about = (table.find(Character, each) for each in entry.facts.get("about", ()))
        did = next((did for end, did in _SEATS.items() if entry.text.endswith(end)), None)
        for each in about:
            if did and each and each not in own:
                yield Milestone(entry, "", each.name, did, character=each.id)


async def _handouts(stretch: _Stretch) -> list[Milestone]:
    """The note says who may read it now. Its entry is closed even to those whom it is for."""
    table, found = stretch.table, dict[str, Milestone]()
    own = [character.id for character in own_characters(table)]
    query = replace(stretch.query, kind=EntryKind.NOTE, sight=None)
    # Apart, so that the notes which a GM prepares do not crowd out those that were revealed.
    added = await table.journal.find(replace(query, holding=Holding("words", ["Note: "])))
    revealing = Holding("words", ["Note revealed: ", "Note shared "])
    for entry in (*added, *await stretch.read(replace(query, holding=revealing))):
        deed, ref = _NOTE.match(entry.secret or entry.text), note_written_by(entry)
        note = await table.fetch_ref(ref) if deed and ref else None
        if not (deed and isinstance(note, Note)) or note.gm_only:
            continue
        is_handout = deed["revealed"] or note.readers or note.has_picture
        if is_handout and handouts.may_read(table.reader, note, own):
            is_seen = entry.channel in table.reader.channels
            linked = entry if is_seen else replace(entry, message=None)
            found[ref] = Milestone(linked, "Handed out: ", f"“{note.title}”")
    return list(found.values())


def note_written_by(entry: Entry) -> str:
    """The ref of the first note that it wrote, or nothing."""
    return next((ref for ref in entry.changes or () if ref.startswith(Note.ref_for())), "")


def _scenes(entries: list[Entry]) -> Iterator[Milestone]:
    for entry in entries:
        if entry.text.startswith(_SCENE):
            yield Milestone(entry, "Scene: ", entry.text.removeprefix(_SCENE), sort=Sort.SCENE)
        elif entry.facts.get("scene"):  # part of the party went apart, or came back
            yield Milestone(entry, "", entry.text, sort=Sort.SCENE)


def _votes(entries: list[Entry]) -> Iterator[Milestone]:
    for entry in entries:
        if winner := ballots.winner(entry):
            yield Milestone(entry, "Voted for ", f"“{winner}”")
