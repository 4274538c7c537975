"""The journal in the order of a story: by chapter and session, without its bookkeeping."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from itertools import count, takewhile
from math import inf
from zoneinfo import ZoneInfo

from bot.common.steps import Steps
from bot.game.archive.exporting import Export
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.campaign import Calendar, ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.documents.veils import Seen, Veil
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.journal import ballots
from bot.game.posts.words import posted_of
from bot.game.story import documents as story_documents
from bot.game.story.documents import Note, Premise
from bot.game.story.endings import ended_by
from bot.game.story.sessions import CHAPTER, SESSION
from cogs.archive.story import handouts
from cogs.archive.story.entries import Entries
from cogs.archive.story.fights import Fights
from cogs.archive.story.journeys import Journeys
from cogs.archive.story.names import Names
from cogs.archive.story.passages import Deed, Ending, Handout, Heading, Passage, Told
from cogs.archive.story.rounds import in_rounds
from cogs.archive.story.scenes import Scenes, is_scene
from cogs.archive.story.threads import Placed, untangled
from db.journal import Entry

_LONGEST_STRETCH = 2000  # passages held in memory to be untangled


class Story:
    """Run `survey` first. Like it, `passages` yields None wherever it can be interrupted."""

    def __init__(self, export: Export) -> None:
        self.export = export
        self.entries = Entries(export)
        self.zone = ZoneInfo(next(iter(export.all(Calendar)), Calendar()).timezone)
        members = {f"@{user}": name for user, name in self.entries.members.items()}
        self.names = Names({**members, **export.mentions}, self.zone)
        self._parents = {place.channel: place.parent for place in export.all(ChannelInfo)}
        self._chapters = next(
            iter(export.all(story_documents.Story)), story_documents.Story()
        ).chapters_begun
        self._fights, self._journeys = Fights(self.entries), Journeys(self.entries)
        self._scenes = Scenes(self.entries)
        self._notes: list[Note] = []
        self._handouts: dict[int, Note] = {}  # by the entry that gave each to the players
        self._beside_posts: set[int] = set()
        self._seen: set[int] = set()

    def survey(self, *watchers: Callable[[Entry, str], None]) -> Steps[None]:
        """Find who appears, what is told where, and show watchers each entry."""
        user = self.export.reader.user
        own = [c.id for c in self.entries.characters.values() if c.owner and c.owner == user]
        notes, fights = self.export.all(Note), Fights(self.entries)
        self._notes = [note for note in notes if handouts.is_readable(self.export, note, own)]
        given = yield from handouts.last_given_by(self.export, notes)
        self._handouts = {given[n.id]: n for n in self._notes if n.id in given and not n.gm_only}
        for entry in self._journal():
            if entry and (text := self.entries.text_of(entry)):
                if fights.deed(entry, text):
                    self.entries.in_fights.add(entry.number)
                self._beside_posts.update(roll.number for roll in self.entries.rolls_beside(entry))
                for each in map(self.entries.characters.get, entry.facts.get("about", ())):
                    if each and (not each.npc or each.name in text):
                        self._seen.add(each.id)
                for watch in watchers:
                    watch(entry, text)
            yield

    def cast(self) -> list[Character]:
        """The players' characters, and the NPCs whom this reader has seen named."""
        veils = {veil.character: veil for veil in self.export.all(Veil)}
        return [
            self._as_seen(each, veils.get(each.id))
            for each in self.entries.characters.values()
            if each.id in self._seen or not (each.npc or self.export.chapter)
            if not each.npc or each.introduced or self.export.reader.is_gm
        ]

    def _as_seen(self, character: Character, veil: Veil | None) -> Character:
        reader = self.export.reader
        if veil is None:
            return character
        if reader.is_gm or character.owner == reader.user:
            hidden = veil.hidden(lambda channel: channel in self.export.whispers)
        else:
            hidden = veil.hidden(lambda channel: channel not in reader.channels)
        return Seen(character, Inventory(holder=character.id)).without(hidden).character

    def notes(self) -> list[Note]:
        """Those that have no place in the story."""
        placed = {note.id for note in self._handouts.values()}
        return [] if self.export.chapter else [n for n in self._notes if n.id not in placed]

    def illustrated(self) -> set[int]:
        """The notes whose pictures this edition shows."""
        first, last = (e.number for e in self.export.chapter) if self.export.chapter else (0, inf)
        handed_out = (note for number, note in self._handouts.items() if first <= number <= last)
        return {note.id for note in (*handed_out, *self.notes()) if note.has_picture}

    def premise(self) -> str:
        return next((premise.text for premise in self.export.all(Premise)), "")

    def day(self, at: int) -> date:
        return datetime.fromtimestamp(at, self.zone).date()

    def passages(self) -> Iterator[Passage | None]:
        outline, stretch = _Outline(self._chapters), list[Placed]()
        for entry in self._with_causes_first():
            yield None
            if entry is None or entry.undone_by:
                continue
            headings: list[Heading | Ending] = []
            passage = self._passage(entry)
            if passage:
                headings += outline.before_passage(self.day(entry.at))
            elif heading := self.entries.heading(entry):
                headings += outline.begin(heading)
            elif ending := ended_by(entry):
                headings += outline.end(
                    ending.noun, ending.outcome, known=bool(self.entries.text_of(entry))
                )
            if headings or len(stretch) >= _LONGEST_STRETCH:
                yield from self._untangled(stretch)
                yield from headings
                stretch = []
            if passage:
                stretch.append(self._placed(passage, entry))
        yield from self._untangled(stretch)
        yield from outline.finish()

    def _passage(self, entry: Entry) -> Told | Deed | None:
        if note := self._handouts.get(entry.number):
            return Handout(note)
        if not (text := self.entries.text_of(entry)):
            return None
        if entry.kind == EntryKind.TRAVEL:
            return self._journeys.passage(entry, text)
        if is_scene(entry, text):
            return self._scenes.passage(entry, text)
        if deed := self._fights.deed(entry, text):
            return deed
        return None if entry.number in self._beside_posts else self.entries.passage(entry, text)

    def _placed(self, passage: Told | Deed, entry: Entry) -> Placed:
        # A GM may reveal a handout from a channel that its readers cannot see.
        is_unseen = isinstance(passage, Handout) and not self.entries.text_of(entry)
        # A fight stays in one piece, wherever each fighter last posted.
        about = () if isinstance(passage, Deed) else entry.facts.get("about", ())
        channel = EVERYWHERE if is_unseen else entry.channel
        return Placed(passage, channel, entry.at, next(iter(about), None))

    def _with_causes_first(self) -> Iterator[Entry | None]:
        """A post is journalled after what it directs, such as a fight, a vote or an ending."""
        early: set[int] = set()
        for entry in self._journal():
            post = entry and self._cause_of(entry)
            if post and post.number not in early:
                early.add(post.number)
                yield post
            yield None if entry and entry.number in early else entry

    def _cause_of(self, entry: Entry) -> Entry | None:
        """The post that made an entry, if the journal has yet to reach it."""
        if not (
            entry.number in self.entries.in_fights or ballots.choices(entry) or ended_by(entry)
        ):
            return None
        later = map(self.export.snapshot.entry, count(entry.number + 1))
        together = takewhile(lambda e: e and e.interaction is None and e.at <= entry.at, later)
        post = next((each for each in together if each and each.kind in POSTS), None)
        if post is None or (post.actor, post.at) != (entry.actor, entry.at):
            return None
        # An import keeps no interactions, so a plain post could seem to belong with a command.
        return post if post.kind == EntryKind.SAY or posted_of(post).rolls else None

    def _untangled(self, stretch: list[Placed]) -> Iterator[Passage]:
        mentions = self.export.mentions
        return in_rounds(untangled(stretch, self._parents, lambda c: mentions.get(f"#{c}", "")))

    def _journal(self) -> Iterator[Entry | None]:
        """None stands for an entry from before the chapter that was asked for."""
        entries = self.export.snapshot.entries_by_time()
        if self.export.chapter is None:
            yield from entries
            return
        first, last = ((entry.at, entry.number) for entry in self.export.chapter)
        for entry in entries:
            if (entry.at, entry.number) > last:
                return
            yield entry if (entry.at, entry.number) >= first else None


class _Outline:
    """Gives every passage a heading, and leaves out the sessions that have nothing in them."""

    def __init__(self, chapters: int) -> None:
        self._chapters_to_come = chapters
        # These two wait for a passage.
        self._part: Heading | None = Heading(CHAPTER, "Prologue" if chapters else "The story")
        self._session: Heading | None = None
        self._has_headings = False
        self._month = self._last_session = ""

    def begin(self, heading: Heading) -> list[Heading]:
        self._has_headings = True
        if heading.level == SESSION:
            # One that took over the last, and gave it no title, needs no second heading.
            if heading.title or heading.label != self._last_session or self._session:
                self._session, self._last_session = heading, heading.label
            return []
        if heading.level == CHAPTER:
            self._part = None
            self._chapters_to_come -= 1
        return [heading]

    def end(self, noun: str, outcome: str, known: bool) -> list[Ending]:
        if noun != "Epic":
            self._session = None
        if noun == "Chapter":
            self._part = Heading(
                CHAPTER, "Interlude" if self._chapters_to_come > 0 else "Afterwards"
            )
        return [Ending(f"The {noun.lower()} ends in {outcome}")] if outcome and known else []

    def before_passage(self, day: date) -> list[Heading]:
        headings = self._waiting()
        # Until a game has chapters or sessions, its months give the contents something to list.
        if not self._has_headings and self._month != (month := f"{day:%B %Y}"):
            self._month = month
            headings.append(Heading(SESSION, month))
        return headings

    def finish(self) -> list[Heading]:
        """A session that has only just begun is still shown."""
        return self._waiting() if self._session else []

    def _waiting(self) -> list[Heading]:
        headings = [each for each in (self._part, self._session) if each]
        self._part = self._session = None
        return headings
