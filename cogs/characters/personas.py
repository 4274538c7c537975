"""Picking from the names in a Tupperbox or PluralKit export."""

from dataclasses import replace

from bot.common.display import counted
from bot.common.model import MAX_NAME
from bot.common.text import MAX_LIST, tidy
from bot.game.characters import personas
from bot.game.characters.documents import Personas
from bot.game.characters.personas import Pick
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.ui import markdown as md
from bot.ui.card import Card, Menu, Option, Row
from bot.ui.controls import Asked, control
from bot.ui.form import Field
from bot.ui.outgoing.reply import Reply
from cogs.characters import builder


@control("persona-page")
async def persona_page(reply: Reply, upload: int, page: int) -> None:
    await reply.update(list_card(await reply.run(personas.current, upload), page))


@control("persona-pick")
async def persona_pick(reply: Reply, upload: int, menu: int) -> None:
    place = int(reply.choice)
    offered, picked = await reply.run(personas.pick, upload, place)
    await reply.update(pick_card(offered, place, picked))


@control("persona-make")
async def persona_make(
    reply: Reply, upload: int, place: int, *, name: str = "", skills: str = "", stats: str = ""
) -> None:
    unbuilt = []

    async def create(table: Table) -> Report:
        character, report = await personas.create(table, upload, place, name, skills, stats)
        if table.ruleset.has_builder and not skills:
            unbuilt.append(character.handle)
        return report

    await reply.play(create)
    for character in unbuilt:
        await builder.reopen(reply, character)


@control("persona-portrait")
async def persona_portrait(reply: Reply, upload: int, place: int) -> None:
    offered = await reply.run(personas.current, upload)
    report = await reply.run(personas.lend_portrait, upload, place)
    await reply.update(list_card(offered, page_of(place)))
    await reply.report(report)


@control("persona-discard")
async def persona_discard(reply: Reply, upload: int) -> None:
    await reply.run(personas.discard, upload)
    await reply.update(Card(title="The list is discarded", body="Characters that you made stay."))


_PER_MENU = 25
_PER_PAGE = 4 * _PER_MENU  # the fifth row is for buttons


def page_of(place: int) -> int:
    return place // _PER_PAGE


def list_card(offered: Personas, page: int = 0, nameless: int = 0) -> Card:
    count = len(offered.personas)
    last = (count - 1) // _PER_PAGE
    page = min(max(page, 0), last)
    lines = [
        f"Pick one to see the portrait and make {'an NPC' if offered.npc else 'a character'}.",
        f"Passed over: {counted(nameless, 'entry', 'entries')} with no name." if nameless else "",
        "I keep these names, portraits and descriptions for you until you discard the list.",
    ]
    turns = [("◀ Previous page", page - 1), ("Next page ▶", page + 1)]
    buttons = [
        persona_page.to(offered.id, to).button(text) for text, to in turns if 0 <= to <= last
    ]
    buttons.append(persona_discard.to(offered.id).button("Discard the list"))
    starts = range(page * _PER_PAGE, min(count, (page + 1) * _PER_PAGE), _PER_MENU)
    rows: list[Row] = [_menu(offered, start) for start in starts]
    return Card(
        title=f"{counted(count, 'name')} to pick from",
        body="\n".join(filter(None, lines)),
        footer=f"Page {page + 1} of {last + 1}" if last else "",
        rows=[*rows, buttons],
        private=True,
    )


def _menu(offered: Personas, start: int) -> Menu:
    shown = offered.personas[start : start + _PER_MENU]
    options = [
        Option(each.name, place, tidy(each.backstory[:200]))
        for place, each in enumerate(shown, start)
    ]
    ends = dict.fromkeys(md.clip(each.name, 30) for each in (shown[0], shown[-1]))
    return Menu(" to ".join(ends), persona_pick.to(offered.id, start), options)


def pick_card(offered: Personas, place: int, picked: Pick) -> Card:
    persona, card = picked.persona, list_card(offered, page_of(place))
    notes = [*persona.notes, picked.problem]
    if not persona.portrait and not persona.notes:
        notes.append("The export has no portrait for them.")
    label = "Make under another name" if picked.problem else "Make this character"
    buttons = [persona_make.to(offered.id, place).button(label, "main")]
    if picked.namesake and persona.portrait:
        target = persona_portrait.to(offered.id, place)
        buttons.insert(0, target.button(f"Use the portrait for {picked.namesake.name}", "main"))
    *menus, others = card.rows
    assert not isinstance(others, Menu)
    lines = [md.esc(md.clip(persona.backstory, 600)), *(f"*{md.esc(n)}*" for n in notes if n)]
    return replace(
        card,
        title=md.esc(persona.name),
        body="\n".join(filter(None, lines)),
        thumbnail=persona.portrait,
        rows=[*menus, [*buttons, *others]],
    )


@persona_make.form_opened_by("persona-ask")
async def _ask_character(table: Table, upload: int, place: int) -> Asked:
    _, picked = await personas.pick(table, upload, place)
    game, name = table.ruleset, picked.persona.name
    example = game.ready_made[0] if game.ready_made else None
    skills, stats = (example.skills, example.stats) if example else ("", "")
    label = "Skills (leave empty for the builder)" if game.has_builder else "Skills"
    fields = [
        Field("name", "Name", MAX_NAME, name[:MAX_NAME], required=True),
        Field("skills", label, MAX_LIST, example=md.clip(skills, 100), lines=True),
    ]
    if game.check_stats:
        fields.append(Field("stats", "Stats (leave empty to roll them)", 200, example=stats))
    elif stats and not game.has_builder:
        fields.append(Field("stats", "Type, then gear", MAX_LIST, example=stats, required=True))
    return "A new character", fields
