"""Rolling a life, a choice at a time, and saving it as a character."""

from dataclasses import dataclass, replace
from itertools import chain, count

from bot.common.errors import Refusal, Remedy
from bot.common.model import MAX_NAME
from bot.common.text import clipped, fold
from bot.game.adventurer.documents import MAX_LISTED, Lives
from bot.game.characters import creation
from bot.game.core import routes
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.characters import MAX_BACKSTORY, Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.report import Report, TooLate
from bot.game.core.table import Table
from bot.game.items.holders import Holder, Lot
from bot.rules.adventurer.careers import choices, living, outcome
from bot.rules.adventurer.careers.choices import Choice
from bot.rules.adventurer.careers.life import Life, Stage
from bot.rules.adventurer.careers.rules import Rules
from bot.rules.adventurer.ruleset import Adventurer

ROLLS_PAGE = "life-rolls"


@dataclass(frozen=True)
class Rolling:
    """A member's life as it stands."""

    life: Life
    rules: Rules
    begun: int

    @property
    def is_outdated(self) -> bool:
        return not self.rules.fits(self.life)

    @property
    def choices(self) -> list[Choice]:
        return [] if self.is_outdated else choices.open_now(self.life, self.rules)


def _game(table: Table) -> Adventurer:
    game = table.creation_rules
    if not (isinstance(game, Adventurer) and game.has_careers):
        raise Refusal(f"{game.title} has no careers.", Remedy.NEW_CHARACTER)
    return game


def rules_of(table: Table) -> Rules:
    return _game(table).life_rules()


async def _own(table: Table) -> Lives:
    table.require_unarchived()
    creation.maker_for(table, npc=False)
    return await table.fetch(Lives, table.caller.user) or Lives(user=table.caller.user)


async def current(table: Table) -> Rolling:
    rules, lives = rules_of(table), await _own(table)
    if lives.life is None:
        raise TooLate("That life has been saved.", Remedy.PLAY)
    return Rolling(lives.life, rules, lives.begun)


async def begin_or_carry_on(table: Table) -> Rolling:
    rules, lives = rules_of(table), await _own(table)
    if lives.life is None:
        creation.require_room(table, table.caller.user)
        table.remember(table.caller.user, table.caller.name)
        life = living.born(rules, table.dice)
        table.save_without_undo(lives.replace(life=life, begun=lives.begun + 1))
    return await current(table)


async def choose(table: Table, choice: Choice) -> Rolling:
    now = await current(table)
    life = choices.made(now.life, choice, now.rules, table.dice)
    table.save_without_undo((await _own(table)).replace(life=life))
    return replace(now, life=life)


async def start_again(table: Table, begun: int) -> Rolling:
    """`begun` says which life is given up, so that a second press loses no other."""
    now = await current(table)
    if now.begun == begun:
        await _close(table, now, "given up")
    return await begin_or_carry_on(table)


async def _close(table: Table, rolling: Rolling, fate: str) -> int:
    """Journal all its rolls, for the GMs and its player."""
    heading = f"{table.caller.name}'s life {rolling.begun}, {fate}."
    number = table.record(
        EntryKind.CHARACTER,
        "",
        secret="\n".join([heading, *outcome.rolls_of(rolling.life)]),
        confidant=table.caller.user,
        final=True,
        channel=EVERYWHERE,  # or a closed channel could keep them from a GM
        rolled=True,
    )
    lives = await _own(table)
    table.save_without_undo(lives.replace(life=None, ended=(*lives.ended, number)[-MAX_LISTED:]))
    return number


async def save(table: Table, begun: int, name: str) -> Report:
    now = await current(table)
    if now.begun != begun or now.is_outdated or now.life.stage is not Stage.OVER:
        raise TooLate("That life is not the one that is ready to be saved.", Remedy.PLAY)
    name = creation.free_name(table, name)
    rolls = await _close(table, now, f"saved as {name}")
    report = _enrol(table, name, now.life, table.caller.user)
    seeing = routes.look.to(ROLLS_PAGE, str(rolls)).button("GM: the rolls")
    return report.replace(offers=[*report.offers, seeing])


async def roll_an_npc(table: Table, career: str) -> Report:
    creation.maker_for(table, npc=True)
    rules = rules_of(table)
    if career not in rules.careers.by_name:
        raise Refusal("This game no longer has that career.")
    life = outcome.of_an_npc(rules.careers.by_name[career], rules, table.dice)
    return _enrol(table, free_name(table, career, table.dice.randint(0, 999)), life, None)


def free_name(table: Table, career: str, place: int) -> str:
    """One of the game's names, from about that place in its list, or else a number."""
    names, taken = rules_of(table).careers.lives.names, {fold(c.name) for c in table.all(Character)}
    place %= len(names) or 1
    numbered = (f"{career[: MAX_NAME - 4]} {n}" for n in count(1))
    return next(n for n in chain(names[place:], names[:place], numbered) if fold(n) not in taken)


def _enrol(table: Table, name: str, life: Life, owner: int | None) -> Report:
    game = _game(table)
    rules = game.life_rules()
    heading = f"{outcome.title_of(life, rules)}: {outcome.record_of(life)}."
    story = clipped("\n".join([heading, *outcome.story_of(life)]), MAX_BACKSTORY - 200)
    lots = [Lot(item, n, arms=rules.careers.arms_of(item)) for item, n in life.items.items()]
    made = game.from_life(life)
    character = creation.enrol(table, name, made, owner, backstory=story)
    for lot in lots:
        Holder(table, character).put(lot)
    has = ", ".join([*map(str, lots), game.cash(life.credits)])
    return creation.announce(table, character, replace(made, notes=[story, f"Has: {has}"]))


async def everyones(table: Table) -> list[Lives]:
    table.require_gm("see the lives that players have rolled")
    return await table.fetch_all(Lives)
