"""Cards for a sheet, the party and a list of characters."""

from bot.common.display import Section, Tone, counted, number
from bot.game.characters import own_clocks, resources, revealing
from bot.game.core import roster, routes, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.table import Table
from bot.game.fights import conditions
from bot.game.items.holders import Holder
from bot.game.rolls import surroundings
from bot.rules import chapters
from bot.ui import markdown as md
from bot.ui.card import Card, in_rows
from bot.ui.party import party_lines
from cogs.characters import tracks
from cogs.items.cards import item_lines


def section(part: Section) -> str:
    return "\n".join([*([md.bold(part.title)] if part.title else []), *map(md.esc, part.lines)])


def conditions_line(table: Table, character: Character) -> str:
    texts = [conditions.in_words(table, condition) for condition in character.sheet.conditions]
    return f"🌀 {md.esc(', '.join(texts))}" if texts else ""


def sheet_card(table: Table, character: Character) -> Card:
    sheet, holder = character.sheet, Holder(table, character).as_seen()
    inventory, derived = holder.inventory, sheet.derived(surroundings.of(table, character, holder))
    first, *others = sheet.sections(table.house_rules)
    remedy, points = resources.recovery(table, character), f"Skill points {sheet.skill_points}"
    if chapters.can_advance_now(sheet) and not character.retired:
        points += " · can advance now"
    head = [
        f"⚠️ {md.esc(remedy.line)}" if remedy.line else "",
        *map(md.short_gauge, sheet.gauges()),
        conditions_line(table, character),
        section(first),
        md.esc(" · ".join(f"{name} {number(value)}" for name, value in derived.items())),
        *([] if character.npc else party_lines(table)),
        points if sheet.skill_points else "",
    ]
    blocks = ["\n".join(filter(None, head)), *map(section, others)]
    if kept := own_clocks.of(table, character):
        blocks.append(
            section(Section("Clocks", [f"{n} {c.filled}/{c.size}" for n, c in kept.items()]))
        )
    if inventory.items:
        blocks.append(section(Section("Carries", [", ".join(item_lines(inventory))])))
    may_act = roster.owns(table, character) or table.is_gm
    secrets = revealing.secrets_of(table, character) if may_act and not table.for_everyone else []
    if secrets:
        blocks.append(md.esc(f"🔒 Not every player sees: {md.clip(', '.join(secrets), 300)}"))
    if character.backstory:
        blocks.append(section(Section("Backstory", [character.backstory])))
    buttons = list(remedy.offers)
    if table.ruleset.has_builder and not (
        character.played or (character.retired and not character.benched)
    ):
        buttons.append(routes.build_edit.to(character.id).button("Change skills"))
    if secrets and not (character.retired or table.campaign.archived):
        buttons.append(revealing.reveal.to(character.handle).button("Reveal to everyone"))
    marks = [" (NPC)" if character.npc else "", character.fate and f" ({character.fate})"]
    return Card(
        title=md.esc(character.name) + "".join(marks),
        body="\n\n".join(blocks),
        tone=Tone.BAD if sheet.incapacity() else Tone.PLAIN,
        thumbnail=character.portrait,
        picture=sheet.picture(character.name),
        footer=f"{table.ruleset.title} · {table.campaign.name}",
        rows=[buttons] if buttons and may_act else [],
    )


def party_card(table: Table) -> Card:
    party, blocks = [veiling.seen(table, each).character for each in roster.party(table)], []
    for character in party:
        sheet, away = character.sheet, " · away" if roster.is_away(table, character) else ""
        lines = [
            f"{md.bold(character.name)} · {md.esc(table.name_of(character.owner))}{away}",
            md.esc(sheet.summary(table.house_rules)),
            *map(md.gauge, sheet.gauges()),
            conditions_line(table, character),
            f"⚠️ {md.esc(sheet.incapacity().partition('.')[0])}" if sheet.incapacity() else "",
        ]
        blocks.append("\n".join(filter(None, lines)))
    nobody = "Nobody yet. Press Play to be the first."
    shared = tracks.party_block(table)
    return Card(
        title="The party",
        body="\n\n".join(filter(None, [shared, *(blocks or [nobody])])),
        footer=counted(len(party), "character"),
        rows=in_rows(tracks.party_buttons(table)) if party else [[routes.PLAY]],
    )


def list_card(table: Table) -> Card:
    characters, active = roster.known(table), roster.active(table)
    groups: dict[str, list[str]] = {"Yours": [], "Other players'": [], "NPCs": []}
    for character in characters:
        mine = roster.owns(table, character) and not table.for_everyone
        marks = [
            md.bold(character.name),
            md.esc(table.name_of(character.owner)) if character.owner and not mine else "",
            "active" if mine and character == active else "",
            character.fate,
        ]
        group = "NPCs" if character.npc else "Yours" if mine else "Other players'"
        groups[group].append(" · ".join(filter(None, marks)))
    blocks = [f"__{name}__\n" + "\n".join(lines) for name, lines in groups.items() if lines]
    nobody = "None yet. Press Play to make one."
    return Card(
        title="Characters",
        body="\n\n".join(blocks) or nobody,
        rows=[] if blocks else [[routes.PLAY]],
    )
