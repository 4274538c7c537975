"""Paying skill points."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.game.documents.characters import Character
from bot.game.table import Table
from bot.rules.display import counted


@dataclass
class Payroll:
    """The points that one command pays, so that each character gets one line."""

    table: Table
    paid: dict[int, int] = field(default_factory=dict)

    def pay(self, cast: Iterable[int], points: int) -> None:
        for character in filter(None, (self.table.find(Character, each) for each in cast)):
            sheet = character.sheet
            self.table.play(character, sheet.replace(skill_points=sheet.skill_points + points))
            self.paid[character.id] = self.paid.get(character.id, 0) + points

    @property
    def characters(self) -> list[Character]:
        return [self.table.character(each) for each in sorted(self.paid)]

    def lines(self) -> list[str]:
        return [
            f"{c.name} +{self.paid[c.id]}, now {counted(c.sheet.skill_points, 'skill point')}"
            for c in self.characters
        ]
