"""Setting the cast, the story and the appendices, a piece at a time."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.common.steps import Steps
from bot.game.story.documents import Note
from bot.game.story.sessions import CHAPTER
from cogs.archive.book import growth, pictures
from cogs.archive.book.luck import LuckWatcher
from cogs.archive.book.pictures import Plate
from cogs.archive.book.prose import curled, prose
from cogs.archive.story.names import written
from cogs.archive.story.passages import (
    Ending,
    Handout,
    Heading,
    Journey,
    Passage,
    Post,
    Roll,
    Round,
    Scene,
    Thread,
    Told,
)
from cogs.archive.story.reading import Story

_INKS = 8  # the colours that book.css has for speakers
_TAKES_AN_INITIAL = re.compile(r"[*_\"“]{0,3}[^\W\d_].{80}")  # a letter, and two lines to hold it
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Piece(NamedTuple):
    """Whole elements, so that a file or a volume may end after any piece."""

    html: bytes
    heading: Heading | None = None
    anchor: str = ""
    words: int = 0
    plate: Plate | None = None  # a picture that needs a file beside the page


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters["curled"] = curled
    return environment


def encoded(markup: str) -> bytes:
    """Without the characters that XML forbids, which any user's text may hold."""
    return _NOT_XML.sub("", markup).encode()


class Pages:
    def __init__(self, story: Story, epub: bool) -> None:
        self.story = story
        self._epub = epub
        self._plates: dict[int, Plate] = {}  # by note, until each is set
        self.growth = growth.GrowthWatcher(story)
        self.luck = LuckWatcher(story)
        players = (c for c in story.entries.characters.values() if not c.npc)
        self._inks = {character.id: f"ink{n % _INKS}" for n, character in enumerate(players)}
        self._headings = 0
        helpers = {
            "prose": lambda words: prose(words, story.names),
            "plain": story.names.plain,
            "day": lambda at: written(story.day(at)),
            "ink": lambda character: self._inks.get(character, "extra"),
            "plot": growth,
        }
        self._set: Any = templates().get_template("pieces.html").make_module(helpers)

    def survey(self) -> Steps[None]:
        yield from self.story.survey(self.growth.watch, self.luck.watch)
        self._plates = yield from pictures.of_notes(self.story.export, self.story.illustrated())

    def pieces(self) -> Iterator[Piece | None]:
        """Run `survey` first. None marks a point at which to interrupt the work."""
        yield from self._premise()
        yield from self._cast()
        yield from self._story()
        yield from self._map()
        yield from self._notes()
        yield from self._growth()
        yield from self._luck()

    def _heading(self, heading: Heading) -> Piece:
        self._headings += 1
        anchor = f"part{self._headings}"
        return Piece(encoded(self._set.heading(heading, anchor)), heading, anchor)

    def _illustrated(self, macro: Any, subject: object, plate: Plate | None) -> Piece:
        if plate and self._epub:
            return Piece(encoded(macro(subject, plate.name)), plate=plate)
        return Piece(encoded(macro(subject, plate and plate.inline)))

    def _note(self, macro: Any, note: Note) -> Piece:
        return self._illustrated(macro, note, self._plates.pop(note.id, None))

    def _premise(self) -> Iterator[Piece]:
        if premise := self.story.premise():
            yield self._heading(Heading(CHAPTER, "The premise"))
            yield Piece(encoded(self._set.premise(premise)), words=len(premise.split()))

    def _cast(self) -> Iterator[Piece]:
        export, cast = self.story.export, self.story.cast()
        house = export.campaign.game.rule_values(export.campaign.house_rules)
        if cast:
            yield self._heading(Heading(CHAPTER, "The cast"))
        # An NPC's sheet and backstory are the GMs', so players get only the name.
        for character in sorted(cast, key=lambda character: character.npc):
            if not character.npc or export.reader.is_gm:
                player = self.story.entries.members.get(character.owner or 0, "")
                summary = character.sheet.summary(house)
                yield Piece(encoded(self._set.cast_member(character, player, summary)))
        if not export.reader.is_gm and (met := [each.name for each in cast if each.npc]):
            yield Piece(encoded(self._set.met(met)))

    def _story(self) -> Iterator[Piece | None]:
        previous: Passage | None = None
        opening = False  # the first prose of a chapter gets a large initial
        for passage in self.story.passages():
            if passage is None:
                yield None
                continue
            if isinstance(passage, Heading):
                opening = opening or passage.level == CHAPTER
                yield self._heading(passage)
            elif isinstance(passage, Handout):
                yield self._note(self._set.handout, passage.note)
            else:
                words = passage.words if isinstance(passage, Post | Scene) else ""
                initial = opening and _TAKES_AN_INITIAL.match(words) is not None
                html = encoded(self._passage(passage, previous, initial))
                yield Piece(html, words=len(words.split()))
                opening = opening and not words
            previous = passage
        if previous is None:
            yield self._heading(Heading(CHAPTER, "The story"))
            yield Piece(encoded(self._set.untold()))

    def _passage(self, passage: Passage, previous: Passage | None, opening: bool) -> Any:
        match passage:
            case Post():
                goes_on = isinstance(previous, Post) and previous.speaker == passage.speaker
                return self._set.post(passage, goes_on, opening)
            case Scene():
                return self._set.scene(passage, isinstance(previous, Told | Round), opening)
            case Roll():
                return self._set.lone_roll(passage)
            case Journey():
                return self._set.journey(passage)
            case Round():
                return self._set.fight(passage)
            case Thread():
                return self._set.thread(passage) if passage.name else self._set.pause()
            case Ending():
                return self._set.ending(passage)

    def _map(self) -> Iterator[Piece]:
        if known := self.story.export.known_map:
            yield self._heading(Heading(CHAPTER, "The map"))
            yield self._illustrated(self._set.chart, known, pictures.of_map(known))
            yield from (Piece(encoded(self._set.place(place))) for place in known.places)

    def _notes(self) -> Iterator[Piece]:
        if notes := self.story.notes():
            yield self._heading(Heading(CHAPTER, "Notes"))
        yield from (self._note(self._set.note, note) for note in notes)

    def _growth(self) -> Iterator[Piece]:
        grown = [each for c in self.story.cast() if not c.npc and (each := self.growth.of(c))]
        if grown:
            yield self._heading(Heading(CHAPTER, "How they grew"))
        if any(chart.advances or chart.chapters for each in grown for chart in each.charts):
            yield Piece(encoded(self._set.legend()))
        for each in grown:
            yield Piece(encoded(self._set.growth(each, self.growth.first, self.growth.last)))

    def _luck(self) -> Iterator[Piece]:
        lists = {"The luckiest rolls": self.luck.best, "The worst rolls": self.luck.worst}
        if any(lists.values()):
            yield self._heading(Heading(CHAPTER, "The dice"))
        for title, flukes in lists.items():
            if flukes:
                yield Piece(encoded(self._set.flukes(title, flukes, flukes is self.luck.best)))
