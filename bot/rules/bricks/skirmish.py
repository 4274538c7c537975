"""What a fight asks of Bricks & Basilisks: damage, states, moves and the board."""

from collections.abc import Callable, Sequence

from bot.rules.board import Board
from bot.rules.bricks import actions, combat, damage, rating, reading, spells
from bot.rules.bricks.figure import State
from bot.rules.bricks.gear import SINGLE_USE
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.combat import Combat, Hurt, Standee
from bot.rules.sheet import Sheet


def _figure(sheet: Sheet) -> BricksSheet:
    assert isinstance(sheet, BricksSheet)
    return sheet


class Skirmish(Combat):
    has_items_as_arms = False
    has_board = True
    has_damage_rules = True

    def needs_approval(self, item: str) -> bool:
        piece = reading.as_gear(item)
        return piece is not None and piece.kind in SINGLE_USE

    def casts_a_spell(self, text: str) -> bool:
        return spells.are_cast_in(text)

    def harmed(self, sheet: Sheet, amount: int) -> Sheet:
        hits = min(amount, damage.MAX_HITS)
        return damage.Damage(_figure(sheet), self.house, hits).by_default().sheet

    def healed(self, sheet: Sheet, amount: int) -> Sheet:
        return damage.mended(_figure(sheet), self.house, amount)

    def hurt(self, sheet: Sheet) -> Hurt:
        figure = _figure(sheet)
        if figure.state is not State.STANDING:
            return Hurt.DOWN
        if not (figure.damaged or figure.grazes):
            return Hurt.UNHURT
        return Hurt.HURT if rating.blocks(figure, self.house) else Hurt.BADLY

    def status(self, sheet: Sheet) -> str:
        figure = _figure(sheet)
        return figure.state.label if figure.state else figure.fighting_text(self.house)

    def pace(self, sheet: Sheet) -> int:
        return _figure(sheet).pace(self.house)

    def reach(self, sheet: Sheet, weapon: str | None = None) -> tuple[int, int]:
        figure = _figure(sheet)
        if (spell := spells.called(weapon or "")) and spell in spells.attacks_of(figure):
            return (combat.reach(figure, spell.range, self.house),) * 2
        usual = combat.reach(figure, combat.usual_range(figure), self.house)
        return usual, max(combat.reach(figure, at, self.house) for at in combat.ranges(figure))

    def after_moving(self, sheet: Sheet) -> Sheet:
        return actions.moved(_figure(sheet), self.house)

    def picture(self, board: Board, standees: Sequence[Standee]) -> Callable[[], bytes]:
        def draw() -> bytes:
            from bot.rules.bricks.baseplate import png  # Pillow is loaded only once it is wanted

            return png(board, standees)

        return draw
