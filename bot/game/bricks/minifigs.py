"""Building, equipping and repairing minifigs."""

from collections.abc import Mapping, Sequence

from bot.common.display import Tone, listed
from bot.common.errors import Refusal
from bot.common.text import fold
from bot.game.bricks import hits, routes
from bot.game.characters import creation
from bot.game.core import roster, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.fights import acting, lineup
from bot.game.items.holders import Holder
from bot.rules.bricks import actions, damage, monsters, reading
from bot.rules.bricks.figure import Limit, Monster
from bot.rules.bricks.gear import Piece, names_of
from bot.rules.bricks.ruleset import Bricks, gear_notes
from bot.rules.bricks.sheet import BricksSheet


def actor(
    table: Table, query: str | None, *, out_of_turn: bool = False
) -> tuple[Character, BricksSheet]:
    """A figure that the caller controls, and that is in a state to do something."""
    table.require_game(BricksSheet, "check")
    character = roster.controlled(table, query)
    character.sheet.require_able()
    if not out_of_turn:
        acting.require_turn(table, character)
        acting.require_an_action_left(table, character)
    hits.require_settled(table, character)
    return character, sheet_as(character, BricksSheet)


def carried(table: Table, character: Character) -> dict[str, Piece]:
    """Those of its items that are pieces of gear, and that no GM has yet to approve."""
    held = Holder(table, character).inventory
    found = {name: reading.as_gear(name) for name in held.items if held.approved(name)}
    return {name: piece for name, piece in found.items() if piece}


def in_hand(table: Table, character: Character, piece: Piece) -> BricksSheet:
    """The figure with one of its items taken out, ready to be used up."""
    name = next(name for name, each in carried(table, character).items() if each == piece)
    Holder(table, character).take(name, 1, approved=True)
    sheet = sheet_as(character, BricksSheet)
    reading.require_room(gear := (*sheet.gear, piece))
    return sheet.replace(gear=gear)


async def breed(
    table: Table, name: str, numbers: Mapping[str, int], look: str | None = None
) -> Report:
    """Make a monster or, if one has this name, change it."""
    table.require_game(BricksSheet, "create")
    maker, known = creation.maker_for(table, npc=True), roster.exactly(table, name)
    own = sheet_as(known, BricksSheet).monster if known else None
    monster = monsters.changed(own or Monster(), numbers)
    monster = monster.replace(look=monsters.look_named(look)) if look else monster
    if not (known and own):
        made = Bricks(table.house_rules).breed(monster, "", maker)
        report = creation.announce(table, known := creation.enrol(table, name, made, None), made)
    elif monster == own:
        raise Refusal(
            f"That leaves {known.name} just as it was. Give a number or a look to change."
        )
    else:
        report = _change_monster(
            table, known, monster, "Has new numbers" if numbers else "Has a new look"
        )
    return report.replace(
        offers=[*report.offers, routes.look.to(known.id).button("Change its look")]
    )


def _change_monster(table: Table, pattern: Character, monster: Monster, title: str) -> Report:
    """Its copies that are in a fight take its look, but keep their numbers."""
    table.save(changed := pattern.replace(sheet=pattern.sheet.replace(monster=monster)))
    for copy in map(table.character, lineup.copies_of(table, pattern)):
        if (own := sheet_as(copy, BricksSheet).monster) and own.look != monster.look:
            sheet = copy.sheet.replace(monster=own.replace(look=monster.look))
            table.save(copy.replace(sheet=sheet))
    summary = changed.sheet.summary(table.house_rules)
    return record_and_report(table, EntryKind.CHARACTER, title, summary, about=[changed])


async def create(
    table: Table, name: str, figure_type: str, gear: str = "", skills: str = "", npc: bool = False
) -> Report:
    try:
        table.require_game(BricksSheet, "create")
    except Refusal as refusal:
        start = f"For minifigs, start a campaign with /campaign create ruleset:{Bricks.key}."
        raise Refusal(f"{refusal} {start}") from None
    maker = creation.maker_for(table, npc)
    made = Bricks(table.house_rules).build(figure_type, gear, skills, maker)
    character = creation.enrol(table, name, made, None if npc else table.caller.user)
    return creation.announce(table, character, made)


async def equip(table: Table, add: str = "", remove: str = "", query: str | None = None) -> Report:
    table.require_game(BricksSheet, "create")
    character, house = roster.editable(table, query), table.house_rules
    hits.require_settled(table, character)
    before = sheet_as(character, BricksSheet)
    added, removed = reading.read_gear(add), reading.find_pieces(remove, before.gear)
    if not added and not removed:
        raise Refusal("Name some gear to put on or to take off.")
    sheet, new = actions.equipped(before, added, removed), _unpacked(table, character, added)
    if table.is_gm:
        table.require_gm("hand out gear")
    elif character.played:
        before.require_able()
        actions.require_no_refill(sheet, new, house)
    table.save(character := character.replace(sheet=sheet))
    is_known = veiling.may_say(table, character, lambda each: each.summary(house))
    return record_and_report(
        table,
        EntryKind.CHARACTER if character.benched else EntryKind.ITEM,
        "Changes gear",
        f"On: {listed(names_of(added))}" if added else "",
        f"Off: {listed(names_of(removed))}" if removed else "",
        about=[character],
        notes=[sheet.summary(house) * is_known, *gear_notes(sheet, added)],
        **creation.audience(character),
    )


def _unpacked(table: Table, character: Character, added: Sequence[Piece]) -> tuple[Piece, ...]:
    """Take these pieces out of the figure's items. Returns those that were not there."""
    missing = []
    for piece in added:
        held = carried(table, character).items()
        if item := next((name for name, p in held if fold(p.name) == fold(piece.name)), None):
            Holder(table, character).take(item, 1, approved=True)
        else:
            missing.append(piece)
    return tuple(missing)


async def lift(table: Table, query: str, limit: Limit, skill: str) -> Report:
    table.require_game(BricksSheet, "create")
    table.require_gm("lift a figure's limit")
    character = roster.named(table, query)
    sheet = actions.lifted(sheet_as(character, BricksSheet), limit, skill)
    if sheet == character.sheet:
        raise Refusal(f"That leaves {character.name} just as they were.")
    by = sheet.lifted.get(limit)
    title = f"{by} lifts the limit on {limit}" if by else f"The limit on {limit} is back"
    summary = sheet.summary(table.house_rules)
    return record_and_report(
        table,
        EntryKind.CHARACTER,
        title,
        about=[table.save_sheet(character, sheet)],
        notes=[summary],
    )


async def repair(table: Table, who: str, gear: bool = True) -> Report:
    table.require_game(BricksSheet, "recover")
    table.require_gm("repair a figure")
    characters, mended, notes = roster.several(table, who), [], []
    hits.require_settled(table, *characters)
    for character in characters:
        before = sheet_as(character, BricksSheet)
        sheet, displaced = damage.repaired(before) if gear else (damage.stood_up(before), [])
        if sheet == before:
            continue
        mended.append(table.save_sheet(character, sheet))
        if not character.npc:
            gone = f" · no room now for the {listed(names_of(displaced))}" if displaced else ""
            notes.append(f"{character.name}: {sheet.fighting_text(table.house_rules)}{gone}")
    if not mended:
        raise Refusal(f"{roster.names(characters)}: there is nothing to repair.")
    return record_and_report(
        table,
        EntryKind.REST,
        "Repaired" if gear else "Stood up",
        roster.names(mended) if len(mended) > 1 else "",
        about=mended,
        tone=Tone.GOOD,
        notes=notes,
        secret=False,
    )
