"""What hits do to a figure, and putting it together again."""

from dataclasses import dataclass, replace

from bot.common.errors import Refusal
from bot.rules.bricks import legality, rating
from bot.rules.bricks.figure import State
from bot.rules.bricks.gear import MAX_GEAR, PROTECTION, Kind, Piece, without
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.sheet import HouseRules

MAX_HITS = 20


@dataclass(frozen=True)
class Damage:
    """A figure part of the way through some hits."""

    sheet: BricksSheet
    house: HouseRules
    left: int
    events: tuple[str, ...] = ()

    @property
    def choices(self) -> list[Piece]:
        """One piece of each kind that can block, in the default order."""
        pieces = rating.blockers(self.sheet, self.house)
        return [next(p for p in pieces if p.kind is k) for k in {p.kind: 0 for p in pieces}]

    def blocked_with(self, kind: str) -> "Damage":
        piece = next((each for each in self.choices if each.kind == kind), None)
        if piece is None:
            raise Refusal(f"The figure has no {kind} that can still block. Pick something else.")
        sheet = self.sheet
        if piece.kind is Kind.ARMOUR or rating.blocks_left(sheet, piece, self.house) > 1:
            dented = piece.replace(hits=piece.hits + 1)
            gear = [dented if each is piece else each for each in sheet.gear]
            fate = "is spent" if piece.kind is Kind.ARMOUR else "is damaged"
            return self._after(
                sheet.replace(gear=gear), f"The {piece.name} blocks a hit and {fate}."
            )
        return self._after(knocked_off(sheet, piece), f"The {piece.name} blocks a hit and is lost.")

    def taken(self) -> "Damage":
        """After one hit that nothing blocks."""
        sheet = self.sheet
        if sheet.state is State.BROKEN:
            return replace(self, left=0)
        if (monster := sheet.monster) and monster.blocks_left:
            scarred = sheet.replace(monster=monster.replace(blocked=monster.blocked + 1))
            return self._after(scarred, "Its hide blocks a hit.")
        needed = self.house["breaking hits" if sheet.state else "knockout hits"]
        if sheet.grazes + 1 < needed:
            grazed = sheet.replace(grazes=sheet.grazes + 1)
            return self._after(grazed, "A hit gets through.")
        state = State(sheet.state + 1)
        worse = sheet.replace(state=state, grazes=0)
        return self._after(worse, f"A hit gets through: {state.label}!")

    def by_default(self) -> "Damage":
        damage = self
        while damage.left:
            damage = damage._next_by_default()
        return damage

    def up_to_a_choice(self) -> "Damage":
        """Go on for as long as the defender has nothing to decide."""
        damage = self
        while damage.left and not damage._needs_choice():
            damage = damage._next_by_default()
        return damage

    def _needs_choice(self) -> bool:
        kinds = {piece.kind for piece in self.choices}
        if self.sheet.state is not State.STANDING or Kind.ARMOUR in kinds:
            return False
        # Discarding is optional. A helmet or a shield just blocks, so only which one is a choice.
        some_is_spared = self.left < rating.blocks(self.sheet, self.house)
        return bool(kinds - PROTECTION) or (len(kinds) > 1 and some_is_spared)

    def _next_by_default(self) -> "Damage":
        choices = self.choices if self.sheet.state is not State.BROKEN else []
        return self.blocked_with(choices[0].kind) if choices else self.taken()

    def _after(self, sheet: BricksSheet, event: str) -> "Damage":
        return replace(self, sheet=sheet, left=self.left - 1, events=(*self.events, event))


def knocked_off(sheet: BricksSheet, piece: Piece) -> BricksSheet:
    lost = (*sheet.lost, piece.replace(hits=0))[-MAX_GEAR:]
    return sheet.replace(gear=without(sheet.gear, piece), lost=lost)


def stood_up(sheet: BricksSheet) -> BricksSheet:
    return sheet.replace(state=State.STANDING, grazes=0)


def repaired(sheet: BricksSheet) -> tuple[BricksSheet, list[Piece]]:
    """The figure as good as new, and the lost pieces whose place something else has taken."""
    whole = stood_up(sheet).replace(gear=[piece.replace(hits=0) for piece in sheet.gear], lost=())
    if sheet.monster:
        whole = whole.replace(monster=sheet.monster.replace(blocked=0))
    displaced = []
    for piece in sheet.lost:
        fitted = whole.replace(gear=(*whole.gear, piece)) if len(whole.gear) < MAX_GEAR else None
        if fitted and not legality.problem(fitted):
            whole = fitted
        else:
            displaced.append(piece)
    return whole, displaced


def mended(sheet: BricksSheet, house: HouseRules, hits: int) -> BricksSheet:
    """With some hits taken back, the worst first."""
    for _ in range(min(hits, MAX_HITS)):
        sheet = _less_one_hit(sheet, house)
    return sheet


def _less_one_hit(sheet: BricksSheet, house: HouseRules) -> BricksSheet:
    if sheet.grazes:
        return sheet.replace(grazes=sheet.grazes - 1)
    if sheet.state:
        needed = house["breaking hits" if sheet.state is State.BROKEN else "knockout hits"]
        return sheet.replace(state=State(sheet.state - 1), grazes=needed - 1)
    if (monster := sheet.monster) and monster.blocked:
        return sheet.replace(monster=monster.replace(blocked=monster.blocked - 1))
    for piece in reversed(sheet.lost if len(sheet.gear) < MAX_GEAR else ()):
        worn = piece.replace(hits=max(0, rating.blocks_left(sheet, piece, house) - 1))
        fitted = sheet.replace(gear=(*sheet.gear, worn), lost=without(sheet.lost, piece))
        if not legality.problem(fitted):
            return fitted
    dented = sorted((p for p in sheet.gear if p.hits), key=lambda p: p.kind is Kind.ARMOUR)
    for piece in dented[:1]:
        better = piece.replace(hits=piece.hits - 1)
        return sheet.replace(gear=[better if each is piece else each for each in sheet.gear])
    return sheet
