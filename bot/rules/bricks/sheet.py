"""The minifig's sheet, which is its gear list."""

from collections import Counter
from collections.abc import Callable
from typing import Any, Literal, Self

from bot.common.display import Section, counted, signed
from bot.common.errors import Refusal, Remedy
from bot.common.text import fold, pick_word
from bot.rules.bricks import rating, spells, work
from bot.rules.bricks.figure import Figure, State, Type
from bot.rules.bricks.gear import Kind, Piece, names_of, without
from bot.rules.bricks.house import MAX_POINTS
from bot.rules.bricks.reading import as_typed
from bot.rules.sheet import CREDITS, HouseRules, Stat

WOUNDS = "Wounds"
POINTS_SPENT = "Points spent"


class BricksSheet(Figure):
    ruleset: Literal["bricks"] = "bricks"

    def levels(self) -> dict[str, int]:
        return {}

    def skills_as_typed(self) -> str:
        return ", ".join(self.skills)

    def summary(self, house: HouseRules) -> str:
        parts = (self.type.title(), self.move_text(house), self.fighting_text(house))
        return " · ".join(parts)

    def move_text(self, house: HouseRules) -> str:
        mounted = f" ({self.pace(house)} mounted)" if self.has(Kind.HORSE) else ""
        return f"Move {self.move(house)}{mounted}"

    def fighting_text(self, house: HouseRules) -> str:
        blocks = counted(rating.blocks(self, house), "hit")
        return f"CR {signed(rating.rating(self, house))} · Blocks {blocks}"

    def gear_text(self) -> str:
        return ", ".join(names_of(self.gear)) or "empty-handed"

    def points_text(self, house: HouseRules) -> str:
        left = f"Activation points {self.points_left(house)}/{self.points_a_round(house)}"
        gem = f" · {counted(self.gem_points, 'spell')} paid for by gem" if self.gem_points else ""
        return left + gem + (" · paid to move" if self.moved else "")

    def sections(self, house: HouseRules) -> list[Section]:
        parts = [f"{label} {signed(value)}" for label, value in rating.rating_terms(self, house)]
        blockers = [self._blocker_text(piece, house) for piece in rating.blockers(self, house)]
        status = [
            self.points_text(house) if self.type is Type.WIZARD else "",
            f"Has taken {counted(self.grazes, 'hit')}" if self.grazes else "",
            f"Credits {self.credits}" if self.credits else "",
        ]
        lifts = [f"{skill} lifts the limit on {limit}" for limit, skill in self.lifted.items()]
        lost = f"Lost: {', '.join(names_of(self.lost))}" if self.lost else ""
        rogue = "+1 more attacking at punching or throwing range" if self.type is Type.ROGUE else ""
        if self.monster:
            scored = counted(self.monster.hits, "hit")
            parts = [f"Scores {scored}, at up to {self.monster.reach} pips"]
        blocks = counted(rating.blocks(self, house), "hit")
        sections = {
            f"{self.type.title()} · {self.move_text(house)}": status,
            f"CR {signed(rating.rating(self, house))}": [", ".join(parts), rogue],
            f"Blocks {blocks}": [", ".join(blockers)],
            "Gear": [self.gear_text(), lost],
            "Skills": [self.skills_as_typed() or "None yet", *lifts],
        }
        if known := spells.known_to(self):
            sections["Spells"] = [f"{each.name}: {each.text}" for each in known]
        return [Section(title, list(filter(None, lines))) for title, lines in sections.items()]

    def _blocker_text(self, piece: Piece, house: HouseRules) -> str:
        left = rating.blocks_left(self, piece, house)
        return piece.name if left == 1 else f"{piece.name} ({left} hits)"

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        return (Remedy.FIGHT,) if self.incapacity() else ()

    def incapacity(self) -> str:
        if self.state is State.STANDING:
            return ""
        return f"{self.state.label.capitalize()}. A GM can repair them."

    def traits_for(self, skill: str) -> dict[str, int]:
        return work.tools(self)

    def level_note(self, skill: str) -> str:
        return "a work roll"

    def worn_items(self) -> dict[str, int]:
        return dict(Counter(piece.name for piece in self.gear if not piece.hits))

    def without_item(self, name: str) -> Self:
        piece = next(p for p in self.gear if p.name == name and not p.hits)
        return self.replace(gear=without(self.gear, piece))

    def picture(self, name: str) -> Callable[[], bytes]:
        def draw() -> bytes:
            from bot.rules.bricks.picture import png  # Pillow is loaded only once it is wanted

            return png(self, name)

        return draw

    def experience(self) -> list[Section]:
        return [Section("", ["Minifigs earn no XP. They grow by finding gear."])]

    def to_file(self) -> dict[str, Any]:
        return {
            "type": self.type.value,
            "gear": [as_typed(piece) for piece in self.gear],
            "skills": list(self.skills),
            "lifted": dict(sorted(self.lifted.items())),
            "damaged": {as_typed(piece): piece.hits for piece in self.gear if piece.hits},
            "lost": [as_typed(piece) for piece in self.lost],
            "state": self.state.label,
            "grazes": self.grazes,
            "points": self.allowance,
            "credits": self.credits,
            "skill_points": self.skill_points,
            **({"monster": self.monster.model_dump(exclude_none=True)} if self.monster else {}),
        }

    def adjustable_stats(self) -> dict[str, Stat]:
        adjustable_stats = {
            WOUNDS: Stat(self.state, highest=State.BROKEN, more_is_worse=True),
            CREDITS: Stat(self.credits),
        }
        if self.type is Type.WIZARD:
            adjustable_stats[POINTS_SPENT] = Stat(
                self.spent, highest=MAX_POINTS, more_is_worse=True
            )
        return adjustable_stats

    def figures(self) -> dict[str, int]:
        gear = Counter(piece.name for piece in self.gear)
        return {**gear, **super().figures(), "Hits taken": self.grazes}

    def stat_named(self, query: str) -> str:
        advice = "Hits are dealt with /minifig hit, and CR follows from /minifig equip."
        if fold(query) == "cr":  # which is not the start of Credits here
            raise Refusal(f"CR cannot be adjusted. {advice}")
        return pick_word(
            query, self.adjustable_stats(), "stat", f"Pick one of the suggestions. {advice}"
        )

    def with_stat(self, name: str, value: int) -> Self:
        if name == WOUNDS:
            return self.replace(state=value, grazes=0)
        if name == POINTS_SPENT:
            return self.replace(spent=value)
        return super().with_stat(name, value)
