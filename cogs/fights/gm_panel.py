"""A GM runs a fight: starting it, its numbers, and all that changes who is in it."""

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.fights import acting, attacks, controls, ending, lineup, moves, sides
from bot.game.fights.attacks import AttackOptions
from bot.game.fights.documents import Fight, Fighter
from bot.rules.board import shown
from bot.rules.display import signed
from bot.rules.errors import Refusal
from bot.ui import fields
from bot.ui.card import MAX_OPTIONS, Card, Option, in_rows
from bot.ui.form import Choice, Field, Question
from bot.ui.game_panels import controls_of
from bot.ui.panel import REDRAW, Answers, Asked, action, back, numbers_in, screen
from cogs.fights import cards, wound_panel
from cogs.fights.attack_panel import Aim, attack
from cogs.play.situation import GM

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


def _number(key: str) -> int:
    return numbers_in(key)[0]


@screen("fight-gm")
async def fight_screen(table: Table, key: str) -> Card:
    table.require_gm(_DEED)
    fight = table.find(Fight, _number(key))
    if fight is None or fight.shelved:
        return Card(title="Fight", body=f"Fight #{key} is over.", rows=[[back(GM)]])
    call, ready = fight.called_by, acting.playable(table, fight)
    attackers = [Option(each.name, str(Aim(call, each.id))) for each in ready]
    buttons = [
        *[send.button("Send them all", str(call), "main")] * (sum(c.npc for c in ready) > 1),
        controls.skip(call).button("Skip who is up"),
        allow.button("Allow an action", key),
        wound_panel.damage.button("Damage"),
        wound_panel.afflict.button("Condition"),
        *wound_panel.cures(table, ""),
        add.button("Add", key),
        remove.button("Take out", key),
        *[place.button("Place", key), wall.button("Wall", key)] * bool(fight.board),
        *controls_of(table).fighting(table),
        end.button("End the fight", key, "danger"),
        fight_screen.button(REDRAW, key),
        back(GM),
    ]
    return Card(
        title=cards.title_of(table, fight),
        body="\n\n".join(cards.sides(table, fight)),
        rows=[*attack.menu("Attack with", attackers), *in_rows(buttons, 3)],
    )


def _free(table: Table) -> list[Character]:
    return [c for c in roster.in_play(table) if not (c.dead or table.find(Fighter, c.id))]


def _foes(answers: Answers) -> str:
    copies = f" x{answers['copies']}" if answers.get("copies") else ""
    return ", ".join(f"{each}{copies}" for each in answers.get("foes", "").splitlines())


def _npcs(table: Table) -> list[Option]:
    made = {each for fight in table.all(Fight) for each in fight.copies}
    return fields.people(table, (c for c in roster.in_play(table) if c.npc and c.id not in made))


@action("fight-start")
async def start(table: Table, key: str, answers: Answers) -> Report:
    order = sides.Sides(
        foes=_foes(answers),
        who=fields.named(answers),
        board=answers.get("board"),
        fixed=answers["order"] == "fixed",
        foes_first=answers["order"] == "foes",
    )
    return await sides.start(table, order)


@start.form
async def _ask_sides(table: Table, key: str) -> Asked:
    table.require_gm("start a fight")
    if not (npcs := _npcs(table)):
        raise Refusal("A foe is an NPC, and there is none yet. Make one under Prep.")
    asked: list[Question] = [
        Choice("foes", "Foes", npcs, MAX_OPTIONS),
        _COPIES,
        fields.who(table, _free(table)),
        Choice("order", "Order", _ORDERS),
    ]
    if table.combat.has_board:
        sizes = [Option(f"{n} × {n} pips", f"{n}x{n}", selected=n == 32) for n in (16, 32, 48)]
        asked.append(Choice("board", "Board", [*sizes, Option("No board", "none")]))
    return "Start a fight", asked


async def _fighters(table: Table, key: str) -> list[Character]:
    return lineup.characters(lineup.of(table, await lineup.for_gm(table, _number(key), _DEED)))


@action("fight-add")
async def add(table: Table, key: str, answers: Answers) -> Report:
    return await sides.add(table, _foes(answers), fields.named(answers), _number(key))


@add.form
async def _ask_joiners(table: Table, key: str) -> Asked:
    await _fighters(table, key)
    return "Add to the fight", [
        Choice("foes", "Foes", _npcs(table), MAX_OPTIONS, False),
        _COPIES,
        Choice(
            "who", "On the party's side", fields.people(table, _free(table)), MAX_OPTIONS, False
        ),
    ]


@action("fight-remove")
async def remove(table: Table, key: str, answers: Answers) -> Report:
    return await sides.remove(table, fields.named(answers) or "", _number(key))


@remove.form
async def _ask_leavers(table: Table, key: str) -> Asked:
    options = fields.people(table, await _fighters(table, key))
    return "Take out of the fight", [Choice("who", "Who", options, MAX_OPTIONS)]


@action("fight-allow")
async def allow(table: Table, key: str, answers: Answers) -> Report:
    return await acting.allow(table, answers["who"])


@allow.form
async def _ask_whom(table: Table, key: str) -> Asked:
    fight = await lineup.for_gm(table, _number(key), _DEED)
    waiting = (
        c for fighter, c in lineup.standing(table, fight) if not lineup.may_act(fight, fighter)
    )
    return "Allow an action out of turn", [Choice("who", "Who", fields.people(table, waiting))]


@action("fight-end")
async def end(table: Table, key: str, answers: Answers) -> Report:
    return await ending.end(table, _number(key))


@action("fight-send")
async def send(table: Table, key: str, answers: Answers) -> Report:
    effort = int(answers["effort"]) if answers.get("effort") else None
    attack_options = AttackOptions(effort=effort, modifier=int(answers.get("modifier") or 0))
    who, at = fields.named(answers), fields.named(answers, "at")
    return await attacks.send(table, _number(key), who, at, attack_options)


@send.form
async def _ask_targets(table: Table, key: str) -> Asked:
    table.require_gm("send NPCs at their targets")
    fight = lineup.called(table, _number(key))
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
async def place(table: Table, key: str, answers: Answers) -> Report:
    return await moves.place(table, answers["who"], answers["to"], _number(key))


@place.form
async def _ask_place(table: Table, key: str) -> Asked:
    options = fields.people(table, await _fighters(table, key))
    spot = Field("to", "Pips across, then down", 20, example="12,20", required=True)
    return "Place a figure", [Choice("who", "Who", options), spot]


@action("fight-wall")
async def wall(table: Table, key: str, answers: Answers) -> Report:
    number = (await lineup.for_gm(table, _number(key), _DEED)).number
    if old := answers.get("old"):
        if answers["start"] or answers["end"]:
            raise Refusal("Build a wall or take one down, but not both at once.")
        start, end = old.split()
        return await moves.wall(table, start, end, True, number)
    return await moves.wall(table, answers["start"], answers["end"], False, number)


@wall.form
async def _ask_wall(table: Table, key: str) -> Asked:
    board = moves.board_of(await lineup.for_gm(table, _number(key), _DEED))
    ends = [(shown(start), shown(end)) for start, end in board.walls]
    walls = [Option(f"{start} to {end}", f"{start} {end}") for start, end in ends]
    return "Walls", [
        Field("start", "Build one from", 20, example="4,16"),
        Field("end", "To", 20, example="20,16"),
        Choice("old", "Or take one down", walls, required=False),
    ]
