"""Cards for a sheet, the party and a list of characters."""

from bot.game import roster
from bot.game.documents.belongings import Inventory
from bot.game.documents.characters import Character
from bot.game.goods import amount_of
from bot.game.table import Table
from bot.rules.display import Section, Tone, counted
from bot.ui import markdown as md
from bot.ui.card import Card, button


def section(part: Section) -> str:
    return "\n".join([*([md.bold(part.title)] if part.title else []), *map(md.esc, part.lines)])


def sheet_card(table: Table, character: Character) -> Card:
    sheet, inventory = character.sheet, table.find(Inventory, character.id)
    first, *others = sheet.sections(table.house_rules)
    is_open = sheet.window_open
    points = f"Skill points {sheet.skill_points}" + " · can advance now: /chapter status" * is_open
    head = [
        f"⚠️ {md.esc(sheet.incapacity())}" if sheet.incapacity() else "",
        *map(md.gauge, sheet.gauges()),
        section(first),
        points if sheet.skill_points or is_open else "",
    ]
    blocks = ["\n".join(filter(None, head)), *map(section, others)]
    if inventory and inventory.items:
        blocks.append(section(Section("Carries", [", ".join(item_lines(inventory))])))
    if character.backstory:
        blocks.append(section(Section("Backstory", [character.backstory])))
    may_rebuild = not character.played and (roster.owns(table, character) or table.is_gm)
    builder = button("Open the builder", "build-edit", character.id)
    return Card(
        title=md.esc(character.name) + " (NPC)" * character.npc + " (retired)" * character.retired,
        body="\n\n".join(blocks),
        tone=Tone.BAD if sheet.incapacity() else Tone.PLAIN,
        thumbnail=character.portrait,
        picture=sheet.picture(),
        footer=f"{table.ruleset.title} · {table.campaign.name}",
        rows=[[builder]] if may_rebuild and table.ruleset.has_builder else [],
    )


def item_lines(inventory: Inventory) -> list[str]:
    items = sorted(inventory.items.items(), key=lambda item: item[0].casefold())
    return [amount_of(name, count) for name, count in items]


def party_card(table: Table) -> Card:
    party, blocks = roster.party(table), []
    for character in party:
        sheet = character.sheet
        lines = [
            f"{md.bold(character.name)} · {md.user(character.owner or 0)}"
            + " · away" * roster.is_away(table, character),
            md.esc(sheet.summary(table.house_rules)),
            *map(md.gauge, sheet.gauges()),
            f"⚠️ {md.esc(sheet.incapacity().partition('.')[0])}" if sheet.incapacity() else "",
        ]
        blocks.append("\n".join(filter(None, lines)))
    nobody = f"Nobody yet. Be the first, with `{table.ruleset.commands['create']}`."
    return Card(
        title="The party",
        body="\n\n".join(blocks) or nobody,
        footer=counted(len(party), "character"),
    )


def list_card(table: Table) -> Card:
    characters, active = roster.known(table), roster.active(table)
    groups: dict[str, list[str]] = {"Yours": [], "Other players'": [], "NPCs": []}
    for character in characters:
        mine = roster.owns(table, character) and not table.for_everyone
        marks = [
            md.bold(character.name),
            md.user(character.owner) if character.owner and not mine else "",
            "active" if mine and character == active else "",
            "retired" if character.retired else "",
        ]
        group = "NPCs" if character.npc else "Yours" if mine else "Other players'"
        groups[group].append(" · ".join(filter(None, marks)))
    blocks = [f"__{name}__\n" + "\n".join(lines) for name, lines in groups.items() if lines]
    nobody = f"None yet. Make one with `{table.ruleset.commands['create']}`."
    return Card(title="Characters", body="\n\n".join(blocks) or nobody)
