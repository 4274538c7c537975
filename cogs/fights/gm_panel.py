"""A GM runs a fight: starting it, its numbers, and all that changes who is in it."""

from bot.common.display import signed
from bot.common.errors import Refusal, Remedy
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import acting, ending, lineup, moves, results, routes, sending, sides
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.documents import Fight, Fighter
from bot.game.journal import undo
from bot.rules.board import shown
from bot.ui import fields
from bot.ui.actions import action
from bot.ui.answers import Chosen, Names
from bot.ui.card import MAX_OPTIONS, Card, Option, Row
from bot.ui.controls import Asked
from bot.ui.folding import controls_in, folded
from bot.ui.form import Choice, Field, Question
from bot.ui.game_panels import panel_of
from bot.ui.pages import GM, back, page
from cogs.fights import cards, wound_panel
from cogs.fights.attack_panel import Aim, attack

_DEED = "run a fight"
_ORDERS = [
    Option("The party first", "party", "Within a side, in any order", True),
    Option("The foes first", "foes", "Within a side, in any order"),
    Option("One at a time", "fixed", "By initiative, if the game has it"),
]
_COPIES = Choice(
    "copies",
    "Copies of each foe",
    [Option(f"{n} of each", n) for n in range(1, 11)],
    required=False,
    hint="Copies leave when the fight ends. With none, the NPCs themselves fight",
)


@page("fight-gm", on_panel=True)
async def fight_screen(table: Table, number: int) -> Card:
    table.require_gm(_DEED)
    fight = await table.fetch(Fight, number)
    if fight is None:
        return Card(title="Fight", body="That fight was undone.", rows=[[back(GM)]])
    undoing = await _undo_menu(table, fight)
    if fight.ended_by:
        reopen = routes.undo.to(fight.ended_by).button("Reopen the fight")
        return Card(title="Fight", body="That fight is over.", rows=[*undoing, [reopen, back(GM)]])
    call, ready = fight.called_by, acting.playable(table, fight)
    attackers = [Option(each.name, str(Aim(call, each.id))) for each in ready]
    walls = [place.to(number).button("Place a figure"), wall.to(number).button("Walls")]
    buttons = [
        *([send.to(call).button("Send them all", "main")] if sum(c.npc for c in ready) > 1 else []),
        acting.skip.to(call).button("Skip who is up"),
        wound_panel.damage.button("Change damage"),
        end.to(number).button("End the fight", "danger"),
        wound_panel.afflict.button("Add a condition"),
        add.to(number).button("Add fighters"),
        remove.to(number).button("Take someone out"),
        allow.to(number).button("Allow an action"),
        *wound_panel.cures(table, ""),
        *(walls if fight.board else []),
        *panel_of(table).fighting(table),
    ]
    card = Card(title=cards.title_of(table, fight), body="\n\n".join(cards.sides(table, fight)))
    menus = controls_in([*attack.menu("Attack with", attackers), *undoing])
    address = fight_screen.address(number)
    return folded(card, address, pressing=menus, others=buttons, exits=[back(GM)])


async def _undo_menu(table: Table, fight: Fight) -> list[Row]:
    """The results of this turn and the two before it, newest first."""
    calls = [*fight.earlier_calls, *([] if fight.ended_by else [fight.called_by])]
    found = await results.on_cards(table, calls)
    leaders = {each.part_of for each in found if each.part_of != each.number}
    options = [
        Option(
            f"Undo: {each.lines[0]}",
            undo_result.key(each.number),
            "With all the attacks that were sent with it" if each.number in leaders else "",
        )
        for each in reversed(found)
        if each.lines
    ]
    return undo_result.menu("Undo a result", options)


@action("fight-undo")
async def undo_result(table: Table, number: int) -> Report:
    return await undo.undo_attack(table, number)


def _free(table: Table) -> list[Character]:
    return [c for c in roster.in_play(table) if not (c.dead or table.find(Fighter, c.id))]


def _foes(foes: Chosen, copies: int) -> str:
    return ", ".join(f"{each} x{copies}" if copies else each for each in foes)


def _npcs(table: Table) -> list[Option]:
    made = {each for fight in table.all(Fight) for each in fight.copies}
    return fields.people(table, (c for c in roster.in_play(table) if c.npc and c.id not in made))


@action("fight-start")
async def start(
    table: Table,
    *,
    foes: Chosen = (),
    copies: int = 0,
    who: Names = None,
    order: str = "party",
    board: str | None = None,
) -> Report:
    chosen = sides.Sides(
        foes=_foes(foes, copies),
        who=who,
        board=board,
        fixed=order == "fixed",
        foes_first=order == "foes",
    )
    return await sides.start(table, chosen)


@start.form
async def _ask_sides(table: Table) -> Asked:
    table.require_gm("start a fight")
    if not (npcs := _npcs(table)):
        raise Refusal("A foe is an NPC, and there is none yet. Make one first.", Remedy.NEW_NPC)
    asked: list[Question] = [
        Choice("foes", "Foes", npcs, MAX_OPTIONS),
        _COPIES,
        fields.who(table, _free(table), here=True),
        Choice("order", "Order", _ORDERS),
    ]
    if table.combat.has_board:
        sizes = [Option(f"{n} × {n} pips", f"{n}x{n}", selected=n == 32) for n in (16, 32, 48)]
        asked.append(Choice("board", "Board", [*sizes, Option("No board", "none")]))
    return "Start a fight", asked


async def _fighters(table: Table, number: int) -> list[Character]:
    return lineup.characters(lineup.of(table, await lineup.for_gm(table, number, _DEED)))


@action("fight-add")
async def add(
    table: Table, number: int, *, foes: Chosen = (), copies: int = 0, who: Names = None
) -> Report:
    return await sides.add(table, _foes(foes, copies), who, number)


@add.form
async def _ask_joiners(table: Table, number: int) -> Asked:
    await _fighters(table, number)
    return "Add to the fight", [
        Choice("foes", "Foes", _npcs(table), MAX_OPTIONS, False),
        _COPIES,
        Choice(
            "who", "On the party's side", fields.people(table, _free(table)), MAX_OPTIONS, False
        ),
    ]


@action("fight-remove")
async def remove(table: Table, number: int, *, who: Names = None) -> Report:
    return await sides.remove(table, who or "", number)


@remove.form
async def _ask_leavers(table: Table, number: int) -> Asked:
    options = fields.people(table, await _fighters(table, number))
    return "Take out of the fight", [Choice("who", "Who", options, MAX_OPTIONS)]


@action("fight-allow")
async def allow(table: Table, number: int, *, who: str = "") -> Report:
    return await acting.allow(table, who)


@allow.form
async def _ask_whom(table: Table, number: int) -> Asked:
    fight = await lineup.for_gm(table, number, _DEED)
    waiting = (
        c for fighter, c in lineup.standing(table, fight) if not lineup.may_act(fight, fighter)
    )
    return "Allow an action out of turn", [Choice("who", "Who", fields.people(table, waiting))]


@action("fight-end")
async def end(table: Table, number: int) -> Report:
    return await ending.end(table, number)


@action("fight-send")
async def send(
    table: Table,
    call: int,
    *,
    who: Names = None,
    at: Names = None,
    effort: int | None = None,
    modifier: int = 0,
) -> Report:
    return await sending.send(table, call, who, at, AttackOptions(effort=effort, modifier=modifier))


@send.form
async def _ask_targets(table: Table, number: int) -> Asked:
    table.require_gm("send NPCs at their targets")
    fight = lineup.called(table, number)
    if not (ready := [each for each in acting.playable(table, fight) if each.npc]):
        raise Refusal("No NPC is up.")
    how = "Each goes for the nearest" if fight.board else "They share out the targets"
    targets = fields.people(table, lineup.enemies(table, ready[0]))
    efforts = [Option(str(n), n) for n in table.ruleset.efforts]
    modifiers = [Option(signed(n), n) for n in (1, 2, 3, -1, -2, -3)]
    return "Send them at their targets", [
        Choice(
            "who",
            "Who",
            fields.people(table, ready),
            MAX_OPTIONS,
            False,
            "All, if you pick none",
        ),
        Choice("at", "At", targets, MAX_OPTIONS, False, f"{how}. Anyone, if you pick none"),
        Choice("effort", "Effort", efforts, 1, False, "Their usual, if you pick none"),
        Choice("modifier", "Modifier", modifiers, required=False),
    ]


@action("fight-place")
async def place(table: Table, number: int, *, who: str = "", to: str = "") -> Report:
    return await moves.place(table, who, to, number)


@place.form
async def _ask_place(table: Table, number: int) -> Asked:
    options = fields.people(table, await _fighters(table, number))
    spot = Field("to", "Pips across, then down", 20, example="12,20", required=True)
    return "Place a figure", [Choice("who", "Who", options), spot]


@action("fight-wall")
async def wall(
    table: Table, number: int, *, start: str = "", end: str = "", old: str = ""
) -> Report:
    number = (await lineup.for_gm(table, number, _DEED)).number
    if old:
        if start or end:
            raise Refusal("Build a wall or take one down, but not both at once.")
        start, end = old.split()
    return await moves.wall(table, start, end, bool(old), number)


@wall.form
async def _ask_wall(table: Table, number: int) -> Asked:
    board = moves.board_of(await lineup.for_gm(table, number, _DEED))
    ends = [(shown(start), shown(end)) for start, end in board.walls]
    walls = [Option(f"{start} to {end}", f"{start} {end}") for start, end in ends]
    return "Walls", [
        Field("start", "Build one from", 20, example="4,16"),
        Field("end", "To", 20, example="20,16"),
        Choice("old", "Or take one down", walls, required=False),
    ]
