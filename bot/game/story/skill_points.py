"""Paying skill points."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.common.display import Tone, counted
from bot.game.core import roster, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import may_not_see, record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.rules.chapters import can_advance_now


@dataclass
class Payroll:
    """The points that one command pays, so that each character gets one line."""

    table: Table
    paid: dict[int, int] = field(default_factory=dict)

    def pay(self, cast: Iterable[int], points: int) -> None:
        """Pay those of the cast who are still in play."""
        if not self.table.ruleset.has_chapter_advances:
            points = 0
        for character in filter(None, (self.table.find(Character, each) for each in cast)):
            if character.retired:
                continue
            sheet = character.sheet
            if points:
                self.table.save_sheet(
                    character, sheet.replace(skill_points=sheet.skill_points + points)
                )
            self.paid[character.id] = self.paid.get(character.id, 0) + points

    @property
    def points_paid(self) -> int:
        return sum(self.paid.values())

    @property
    def characters(self) -> list[Character]:
        return [self.table.character(each) for each in sorted(self.paid)]

    def lines(self, remarks: Mapping[int, str] | None = None) -> list[str]:
        """A line for each character, with any remark that there is for their id."""
        remarks = remarks or {}
        if self.paid and not self.points_paid:
            return [f"{roster.names(self.characters)} took part"]
        return [
            f"{c.name} +{self.paid[c.id]}"
            + (f", now {held}" if (held := points_held(self.table, c)) else "")
            + (f" ({remarks[c.id]})" if c.id in remarks else "")
            for c in self.characters
        ]

    def tell(
        self, title: str, lines: Sequence[str], tone: Tone, notes: Sequence[str] = ()
    ) -> Report:
        """Journal the payment, and warn the GM if it is news for someone who may not see it."""
        table, paid = self.table, self.characters
        report = record_and_report(
            table, EntryKind.STORY, title, *lines, about=paid, named=False, notes=notes, tone=tone
        )
        concerned = [
            c for c in roster.party(table) if self.paid.get(c.id) or can_advance_now(c.sheet)
        ]
        advice = "Tell them to look at /chapter status, which shows their points and advances."
        return report.replace(warning=may_not_see(table, concerned, advice))


def points_held(table: Table, character: Character) -> str:
    """Such as "3 skill points". Nothing, if the channel does not know of them all."""
    is_known = veiling.may_say(table, character, lambda sheet: sheet.skill_points)
    return counted(character.sheet.skill_points, "skill point") if is_known else ""
