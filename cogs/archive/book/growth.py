"""How each character grew, as the numbers that a chart needs."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.common.durations import MINUTE
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.story.sessions import CHAPTER
from cogs.archive.story.entries import is_roll
from cogs.archive.story.reading import Story
from db.journal import Entry

# The plot, in the units of the chart's viewBox.
LEFT, RIGHT, TOP, BOTTOM = 5, 250, 12, 110
_ROLLS = "Rolls made"  # for a game in which nothing is earned
_MOST_ADVANCES = 60
_MOST_CHAPTERS = 24


class Chart(NamedTuple):
    measure: str
    total: int
    line: str  # an SVG path
    end: tuple[int, int]
    advances: list[tuple[int, int]]
    chapters: list[int]


class Growth(NamedTuple):
    character: Character
    charts: list[Chart]
    advances: list[str]


@dataclass
class _Series:
    totals: list[tuple[int, int]] = field(default_factory=list)  # by time
    spent: list[tuple[int, int]] = field(default_factory=list)
    highest: int = 0

    @property
    def total(self) -> int:
        return self.totals[-1][1] if self.totals else 0

    def add(self, at: int, amount: int) -> None:
        total = max(self.total + amount, 0)
        if self.totals and at - self.totals[-1][0] < MINUTE:
            at, _ = self.totals.pop()
        self.totals.append((at, total))
        self.highest = max(self.highest, total)


class GrowthWatcher:
    def __init__(self, story: Story) -> None:
        self._story = story
        self._players = [each.id for each in story.entries.characters.values() if not each.npc]
        self._counts_rolls = not story.export.campaign.game.has_chapter_advances
        self._series: dict[int, dict[str, _Series]] = defaultdict(lambda: defaultdict(_Series))
        self._advances: dict[int, list[str]] = defaultdict(list)
        self._chapters: list[int] = []
        self.first = self.last = 0

    def watch(self, entry: Entry, text: str) -> None:
        self.first, self.last = self.first or entry.at, entry.at
        if entry.facts.get("heading") == CHAPTER:
            self._chapters.append(entry.at)
        if self._counts_rolls and is_roll(entry) and entry.facts.get("rolled"):
            for character in entry.facts.get("acted", ()):
                self._series[character][_ROLLS].add(entry.at, 1)
        if entry.kind == EntryKind.CHARACTER:  # what they began with was not earned
            return
        for character, moves in entry.facts.get("ledger", {}).items():
            net = Counter[str]()
            for balance, change in moves.items():
                net["XP earned" if balance.endswith("XP") else f"{balance} earned"] += change
            if entry.kind == EntryKind.ADVANCE:
                self._advance(int(character), entry, text, list(net))
            else:
                for measure, change in net.items():
                    self._series[int(character)][measure].add(entry.at, change)

    def _advance(self, character: int, entry: Entry, text: str, paid_from: list[str]) -> None:
        result = self._story.entries.roll(entry, text)
        if result.outcome != "failure":
            self._advances[character].append(result.result.removeprefix("Success: ").rstrip("."))
            for series in (self._series[character][measure] for measure in paid_from):
                series.spent.append((entry.at, series.total))

    def of(self, character: Character) -> Growth | None:
        measures = sorted(self._series[character.id].items(), reverse=True)
        charts = [self._chart(name, series) for name, series in measures if series.total]
        advances = self._advances[character.id][-_MOST_ADVANCES:]
        return Growth(character, charts, advances) if charts or advances else None

    def _chart(self, measure: str, series: _Series) -> Chart:
        # One scale for everyone, so that their charts can be compared.
        highest = max(self._series[each][measure].highest for each in self._players)

        def point(at: int, total: int) -> tuple[int, int]:
            return self._x(at), BOTTOM - round((BOTTOM - TOP) * total / highest)

        steps = dict(point(*each) for each in series.totals)  # at most one for each x
        line = f"M{LEFT} {BOTTOM}{''.join(f'H{x}V{y}' for x, y in steps.items())}H{RIGHT}"
        advances = sorted({point(*each) for each in series.spent[-_MOST_ADVANCES:]})
        chapters = self._chapters if 1 < len(self._chapters) <= _MOST_CHAPTERS else []
        end = point(self.last, series.total)
        return Chart(measure, series.total, line, end, advances, list(map(self._x, chapters)))

    def _x(self, at: int) -> int:
        return RIGHT - round((RIGHT - LEFT) * (self.last - at) / max(self.last - self.first, 1))
