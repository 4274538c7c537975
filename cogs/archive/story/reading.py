"""The journal in the order of a story: by chapter and session, without its bookkeeping."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from itertools import count, takewhile
from zoneinfo import ZoneInfo

from bot.game.archive.editions import ending_in
from bot.game.archive.exporting import Export
from bot.game.core.documents.campaign import Calendar, ChannelInfo
from bot.game.core.documents.characters import Character
from bot.game.core.documents.items import Inventory
from bot.game.core.documents.veils import Seen, Veil
from bot.game.core.entry_kinds import POSTS
from bot.game.core.steps import Steps
from bot.game.story import documents as story_documents
from bot.game.story import handouts
from bot.game.story.documents import Note
from bot.game.story.sessions import CHAPTER, SESSION
from cogs.archive.story.entries import Entries
from cogs.archive.story.names import Names
from cogs.archive.story.passages import Ending, Heading, Passage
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
        self._beside_posts: set[int] = set()
        self._seen: set[int] = set()

    def survey(self, *watchers: Callable[[Entry, str], None]) -> Steps[None]:
        """Find who appears and which rolls belong to posts, and show watchers each entry."""
        for entry in self._journal():
            if entry and (text := self.entries.text_of(entry)):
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
        if veil is None or reader.is_gm or character.owner == reader.user:
            return character
        hidden = veil.hidden(lambda channel: channel not in reader.channels)
        return Seen(character, Inventory(holder=character.id)).without(hidden).character

    def notes(self) -> list[Note]:
        reader = self.export.reader
        notes = [] if self.export.chapter else self.export.all(Note)
        own = [c.id for c in self.entries.characters.values() if c.owner and c.owner == reader.user]
        return [note for note in notes if handouts.may_read(reader, note, own)]

    def day(self, at: int) -> date:
        return datetime.fromtimestamp(at, self.zone).date()

    def passages(self) -> Iterator[Passage | None]:
        outline, stretch = _Outline(self._chapters), list[Placed]()
        for entry in self._with_last_words_first():
            yield None
            if entry is None or entry.undone_by or entry.number in self._beside_posts:
                continue
            headings: list[Heading | Ending] = []
            passage = self.entries.passage(entry)
            if passage:
                headings += outline.before_passage(self.day(entry.at))
            elif heading := self.entries.heading(entry):
                headings += outline.begin(heading)
            elif ending := ending_in(entry):
                headings += outline.end(*ending, known=bool(self.entries.text_of(entry)))
            if headings or len(stretch) >= _LONGEST_STRETCH:
                yield from self._untangled(stretch)
                yield from headings
                stretch = []
            if passage:
                character = next(iter(entry.facts.get("about", ())), None)
                stretch.append(Placed(passage, entry.channel, entry.at, character))
        yield from self._untangled(stretch)
        yield from outline.finish()

    def _with_last_words_first(self) -> Iterator[Entry | None]:
        """A post that ends a session or a chapter is journalled after that ending."""
        early = 0
        for entry in self._journal():
            if entry and ending_in(entry) and (post := self._post_behind(entry)):
                yield post if post.number != early else None
                early = post.number
            yield None if entry and entry.number == early else entry

    def _post_behind(self, ending: Entry) -> Entry | None:
        later = map(self.export.snapshot.entry, count(ending.number + 1))
        together = takewhile(lambda e: e and e.interaction is None and e.at <= ending.at, later)
        post = next((each for each in together if each and each.kind in POSTS), None)
        return post if post and post.actor == ending.actor else None

    def _untangled(self, stretch: list[Placed]) -> Iterator[Passage]:
        return untangled(stretch, self._parents, lambda c: self.export.mentions.get(f"#{c}", ""))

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
