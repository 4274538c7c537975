"""What conditions do by themselves as turns, rounds and days go by."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.common.display import listed, signed
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.table import Table
from bot.game.fights import lineup, results
from bot.game.fights.conditions import has_acted
from bot.game.fights.documents import Fight, Fighter
from bot.rules import conditions
from bot.rules.arms import Weapon
from bot.rules.combat import Hurt
from bot.rules.conditions import Condition, Period
from bot.rules.sheet import Sheet


class News(NamedTuple):
    """For the entry that must follow."""

    lines: list[str]
    rolled: bool = False


class Effect(NamedTuple):
    """One condition's change, made once."""

    condition: Condition
    amount: int  # with its sign
    dice: str  # such as "1d4 (3)", if any fell

    def __str__(self) -> str:
        """Such as "Health −3 from Poisoned, 1d4 (3)"."""
        assert self.condition.each
        what = f"heals {self.amount}" if self.amount > 0 else f"{-self.amount} damage"
        if stat := self.condition.each.stat:
            what = f"{stat} {signed(self.amount)}"
        cause = "" if self.condition.secret else f" from {self.condition.name}"
        return what + cause + (f", {self.dice}" if self.dice else "")

    def on_top_of(self, earlier: "Effect | None") -> "Effect":
        return Effect(self.condition, earlier.amount + self.amount, "") if earlier else self


def take_effect(
    table: Table, character: Character, sheet: Sheet, period: Period
) -> tuple[Sheet, list[Effect]]:
    """A roll counts as at least 1. Nobody is asked where damage goes, since nobody is attacking."""
    effects = []
    for condition in (each for each in sheet.conditions if each.acts_each(period)):
        change = condition.each
        assert change
        if sheet.dead or _changed(table, sheet, change.stat, 1 if change.is_gain else -1) == sheet:
            continue
        if character.npc and not change.is_gain and table.combat.hurt(sheet) is Hurt.DOWN:
            continue  # nobody needs to read that a fallen foe still bleeds
        size, dice = Weapon("", change.size).roll(table.dice)
        amount = max(size, 1) * (1 if change.is_gain else -1)
        sheet = _changed(table, sheet, change.stat, amount)
        effects.append(Effect(condition, amount, "" if change.size.isdecimal() else dice.strip()))
    return sheet, effects


def _changed(table: Table, sheet: Sheet, name: str | None, amount: int) -> Sheet:
    if name is None:
        combat = table.combat
        return combat.healed(sheet, amount) if amount > 0 else combat.harmed(sheet, -amount)
    stat = sheet.adjustable(name)
    if stat is None or stat.within(stat.value + amount) == stat.value:
        return sheet
    return sheet.with_stat(name, stat.within(stat.value + amount))


def new_round(table: Table, characters: Iterable[Character]) -> News:
    """End a round for these characters, and begin the next."""
    lines, rolled = list[str](), False
    for character in characters:
        held, sheet, effects = character.sheet.conditions, character.sheet, list[Effect]()
        if held and not character.retired:
            sheet, effects = take_effect(table, character, sheet, "round")
        sheet = sheet.in_new_round().under(conditions.after_round(held))
        if sheet == character.sheet:
            continue
        table.save(after := character.replace(sheet=sheet))
        rolled |= any(each.dice for each in effects)
        if _is_in_view(table, character):
            lines += [_changes_told(table, after, effects), _ends_told(table, character, sheet)]
    return News(list(filter(None, lines)), rolled)


def _is_in_view(table: Table, character: Character) -> bool:
    return not character.npc or table.find(Fighter, character.id) is not None


def _changes_told(table: Table, character: Character, effects: list[Effect]) -> str:
    told = [str(each) for each in effects if is_public(character, each.condition)]
    is_down = table.combat.hurt(character.sheet) is Hurt.DOWN
    state = f" ({lineup.state_of(table, character)})" if character.npc or is_down else ""
    return f"{character.name}{state}: {'; '.join(told)}" if told else ""


def is_public(character: Character, condition: Condition) -> bool:
    """Whether all can see its change. They see a player's pools, and damage to anyone."""
    assert condition.each
    stat, sheet = condition.each.stat, character.sheet
    if character.npc:
        return stat is None or ((harm := sheet.harm()) is not None and harm[0].label == stat)
    return not condition.secret or stat is None or any(g.label == stat for g in sheet.gauges())


def _ends_told(table: Table, before: Character, after: Sheet) -> str:
    over = conditions.ended(before.sheet.conditions, after.conditions)
    is_past_caring = after.dead or (before.npc and table.combat.hurt(after) is Hurt.DOWN)
    return f"{before.name} is no longer {listed(over)}" if over and not is_past_caring else ""


def after_turns(table: Table, characters: Iterable[Character]) -> News:
    """End the conditions that were to last until a turn which is now over."""
    lines = []
    for character in characters:
        held = character.sheet.conditions
        if over := [each for each in held if _turn_is_over(table, character, each)]:
            sheet = character.sheet.replace(conditions=[e for e in held if e not in over])
            table.save(character.replace(sheet=sheet))
            lines += [_ends_told(table, character, sheet)] if _is_in_view(table, character) else []
    return News(list(filter(None, lines)))


def _turn_is_over(table: Table, bearer: Character, condition: Condition) -> bool:
    if condition.turn_of is None or condition.from_next_round:
        return False
    whose = table.find(Character, condition.turn_of or bearer.id)
    return whose is not None and has_acted(table, whose)


def after_the_last_turn(table: Table, characters: Iterable[Character]) -> None:
    """An order of turns has ended, so no turn that a condition waits for will come."""
    for character in characters:
        kept = tuple(each for each in character.sheet.conditions if each.turn_of is None)
        if kept != character.sheet.conditions:
            table.save(character.replace(sheet=character.sheet.under(kept)))


def end_with_turns(table: Table, fight: Fight, home: int, part_of: int | None = None) -> None:
    """The same in the middle of a side's turn, as a line on its card."""
    everyone = lineup.characters(lineup.of(table, fight))
    bearers = [c for c in everyone if any(_turn_is_over(table, c, e) for e in c.sheet.conditions)]
    if not bearers:
        return
    for character in everyone:  # so that undoing the turn brings the conditions back
        table.touch(Fighter.ref_for(character.id))
    told = sentences(*after_turns(table, bearers).lines)
    table.record(
        EntryKind.CONDITION,
        told,
        about=bearers,
        automatic=True,
        channel=home,
        part_of=part_of,
        brief=results.brief(table, fight.called_by, told.removesuffix(".")) if told else None,
    )
