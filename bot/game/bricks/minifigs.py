"""Building, equipping and repairing minifigs."""

from bot.game.bricks import hits
from bot.game.core import roster
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, tell
from bot.game.core.report import Report
from bot.game.core.table import Table, sheet_as
from bot.game.documents.characters import Character
from bot.game.party import creation
from bot.rules.bricks import actions, damage, reading
from bot.rules.bricks.figure import Limit
from bot.rules.bricks.gear import names_of
from bot.rules.bricks.ruleset import Bricks, gear_notes
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.display import Tone, listed
from bot.rules.errors import Refusal


def actor(table: Table, query: str | None) -> tuple[Character, BricksSheet]:
    """A figure that the caller controls, and that is in a state to do something."""
    table.require_game(BricksSheet, "check")
    character = roster.controlled(table, query)
    character.sheet.require_able()
    hits.require_settled(table, character)
    return character, sheet_as(character, BricksSheet)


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
    character, house = roster.controlled(table, query), table.house_rules
    hits.require_settled(table, character)
    before = sheet_as(character, BricksSheet)
    added, removed = reading.read_gear(add), reading.find_pieces(remove, before.gear)
    if not added and not removed:
        raise Refusal("Name some gear to put on or to take off.")
    sheet = actions.equipped(before, added, removed)
    if table.is_gm:
        table.require_gm("hand out gear")
    elif character.played:
        before.require_able()
        actions.require_no_refill(sheet, added, house)
    table.save(character := character.replace(sheet=sheet))
    return tell(
        table,
        EntryKind.ITEM,
        "Changes gear",
        f"On: {listed(names_of(added))}" if added else "",
        f"Off: {listed(names_of(removed))}" if removed else "",
        about=[character],
        notes=[sheet.summary(house), *gear_notes(sheet, added)],
    )


async def lift(table: Table, query: str, limit: Limit, skill: str) -> Report:
    table.require_game(BricksSheet, "create")
    table.require_gm("lift a townie's limit")
    character = roster.named(table, query)
    sheet = actions.lifted(sheet_as(character, BricksSheet), limit, skill)
    if sheet == character.sheet:
        raise Refusal(f"That leaves {character.name} just as they were.")
    by = sheet.lifted.get(limit)
    title = f"{by} lifts the limit on {limit}" if by else f"The limit on {limit} is back"
    summary = sheet.summary(table.house_rules)
    report = tell(
        table, EntryKind.CHARACTER, title, about=[table.play(character, sheet)], notes=[summary]
    )
    return report.replace(pings=owners(character))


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
        mended.append(table.play(character, sheet))
        if not character.npc:
            gone = f" · no room now for the {listed(names_of(displaced))}" if displaced else ""
            notes.append(f"{character.name}: {sheet.fighting_text(table.house_rules)}{gone}")
    if not mended:
        raise Refusal(f"{roster.names(characters)}: there is nothing to repair.")
    report = tell(
        table,
        EntryKind.REST,
        "Repaired" if gear else "Stood up",
        roster.names(mended) if len(mended) > 1 else "",
        about=mended,
        tone=Tone.GOOD,
        notes=notes,
        secret=False,
    )
    return report.replace(pings=owners(*mended))
