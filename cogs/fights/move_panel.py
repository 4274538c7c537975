"""The screen on which a fighter moves on a board."""

from typing import NamedTuple, Self

from bot.common.display import counted
from bot.game.core.documents.characters import handle_of
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import acting, lineup, moves
from bot.rules.board import DIRECTIONS, shown
from bot.ui.actions import action
from bot.ui.card import Card, Option, in_rows
from bot.ui.controls import Asked
from bot.ui.form import Field
from bot.ui.pages import page
from cogs.fights import cards
from cogs.fights.attack_panel import Aim, actor, attack, way_back


class Step(NamedTuple):
    """A move: "toward" or "away" from the aim's target, or in one of the `DIRECTIONS`."""

    aim: Aim
    way: str

    def __str__(self) -> str:
        return f"{self.aim} {self.way}"

    @classmethod
    def read(cls, key: str) -> Self:
        aim, _, way = key.partition(" ")
        return cls(Aim.read(aim), way)


@page("move", on_panel=True)
async def move(table: Table, aim: Aim) -> Card:
    """Once the move is made, this is the attack's screen."""
    fight, character = actor(table, aim)
    aim, start = Aim(fight.called_by, character.id), moves.spot_of(table, character)
    moves.board_of(fight)
    if not (start and (pace := moves.pace_left(table, character))):
        return await attack.card(table, aim)
    others = [c for _, c in lineup.standing(table, fight) if c.id != character.id]
    others.sort(key=lambda each: each not in lineup.enemies(table, character))

    def options(way: str) -> list[Option]:
        pips = ((c, counted(moves.pips_apart(table, character, c) or 0, "pip")) for c in others)
        return [Option(c.name, step.key(Step(aim.but(target=c.id), way)), note) for c, note in pips]

    ready = acting.playable(table, fight)
    actors = [Option(c.name, str(aim.but(character=c.id)), selected=c == character) for c in ready]
    arrows = [step.to(Step(aim, arrow)).button(arrow) for arrow in DIRECTIONS]
    return Card(
        author=character.name,
        title="Move",
        body=f"You are at {shown(start)}, and can move {counted(pace, 'pip')}."
        " An arrow goes as far as you can.",
        picture=cards.picture_of(table, fight),
        picture_name="board.png",
        wide_picture=True,
        rows=[
            *move.menu("Who moves", actors if len(actors) > 1 else []),
            *step.menu("Toward", options("toward")),
            *step.menu("Away from", options("away")),
            *in_rows([*arrows[:4], to_spot.to(aim).button("To a spot"), *arrows[4:]], 3),
            [move.redraw_button(aim), way_back(table, character)],
        ],
    )


@action("fight-move")
async def step(table: Table, chosen: Step) -> Report:
    aim, way = chosen
    other = handle_of(aim.target)
    going = moves.Going(
        toward=other if way == "toward" else None,
        away=other if way == "away" else None,
        direction=way if way in DIRECTIONS else None,
        character=handle_of(aim.character),
        call=aim.call,
    )
    return await moves.move(table, going)


@action("fight-move-to")
async def to_spot(table: Table, aim: Aim, *, to: str = "") -> Report:
    going = moves.Going(to=to, character=handle_of(aim.character), call=aim.call)
    return await moves.move(table, going)


@to_spot.form
async def _ask_spot(table: Table, aim: Aim) -> Asked:
    _, character = actor(table, aim)
    here = shown(moves.spot_of(table, character) or (1, 1))
    question = Field(
        "to", "Pips across, then down", 20, example=f"You are at {here}", required=True
    )
    return f"{character.name} moves", [question]
