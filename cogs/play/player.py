"""The front of a player's panel."""

from bot.common.display import Tone
from bot.game.characters import changes as character_changes
from bot.game.characters import resources
from bot.game.core import roster, routes
from bot.game.core.documents.campaign import Calendar
from bot.game.core.documents.characters import Character
from bot.game.core.report import Report
from bot.game.core.routes import PANEL
from bot.game.core.table import Table
from bot.game.journal import undo
from bot.game.outcomes import second_chances
from bot.game.posts.documents import Poster
from bot.game.waits import deadlines
from bot.game.waits.waiting import can_act
from bot.rules import chapters
from bot.ui import fields, pages
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import Card, Row, paragraphs
from bot.ui.folding import Control, controls_in, folded
from bot.ui.game_panels import panel_of
from bot.ui.pages import GM, back
from bot.ui.party import party_lines
from cogs.characters import panel as character_panel
from cogs.characters.cards import conditions_line
from cogs.fights.cards import fight_line
from cogs.journal import panel as journal_panel
from cogs.journal import recap
from cogs.play import offered
from cogs.posts import panel as post_panel
from cogs.prep import pages as prep_pages
from cogs.rolls import repeats
from cogs.scenes.panel import WHISPER
from cogs.scenes.pauses import PAUSE
from cogs.story.situation import scene_line, where_we_are
from cogs.waits.cards import break_line
from cogs.waits.panel import MAX_BUTTONS, asked_by, others_move, owed_by

_CATCH_UP = recap.catch_up.button("Catch up")


async def front(table: Table, character: Character) -> Card:
    sheet, remedy, key = character.sheet, resources.recovery(table, character), character.handle
    state = [
        *map(md.short_gauge, sheet.gauges()),
        md.small(sheet.summary(table.house_rules)),
        *([] if character.npc else party_lines(table)),
        md.esc(panel_of(table).status(table, character)),
        conditions_line(table, character),
        remedy.line and f"⚠️ {md.esc(remedy.line)}",
        (needs := table.combat.needs(sheet)) and f"⚠️ {md.esc(needs)}",
        "💤 Away, so nobody waits for you." if roster.is_away(table, character) else "",
        "⭐ You may make an advance: press Train." if chapters.can_advance_now(sheet) else "",
    ]
    waits = await deadlines.all_that_is_awaited(table)
    context = [
        scene_line(table),
        await fight_line(table, character),
        others_move(table, waits),
        break_line(table),
        _why_limited(table),
    ]
    debts, asked = await owed_by(table, character, waits), await asked_by(table, character, waits)
    posts, is_new = await post_panel.first(table), _is_new_to_the_story(table, character)
    if is_new and not debts.lines:
        context.append(md.esc(f"👋 Press Catch up, and then post what {character.name} does."))
    card = Card(
        author=where_we_are(table),
        title=md.esc(character.name),
        body=paragraphs(state, context, debts.lines, asked.lines, posts.lines),
        tone=Tone.BAD if remedy.line else Tone.PLAIN,
        thumbnail=character.portrait,
        picture=sheet.picture(character.name),
    )
    successors = [*roster.rolling_a_life(table), character_panel.NEW_CHARACTER]
    pressing = [
        *controls_in([*debts.rows, *posts.rows, *asked.rows]),
        *await second_chances.open_to(table, character),
        *([_CATCH_UP] if is_new else []),
        *(successors if character.dead and not character.npc else []),
        *(offered.orders(table, character) if roster.is_away(table, character) else []),
    ]
    others = [
        *offered.main_moves(table, character),
        *pressing[MAX_BUTTONS:],
        *(each for each in await _other_controls(table, character) if each not in pressing),
    ]
    exits = [back(GM, "GM's screen")] if table.is_gm else []
    return folded(card, (PANEL, key), pressing=pressing[:MAX_BUTTONS], others=others, exits=exits)


async def _other_controls(table: Table, character: Character) -> list[Control]:
    """With the most needed first. A GM's own screen has the notes and the places."""
    key, places = character.handle, [] if table.is_gm else prep_pages.in_play(table)
    return [
        *(await repeats.again_button(table, character) if can_act(table, character) else []),
        *(each for each in places if each == prep_pages.MARKET),
        *controls_in(_switching(table, character)),
        *([] if character.npc else [_CATCH_UP]),
        *offered.belongings(table, character),
        pages.turn_to("sheet", "Sheet", key),
        *(each for each in places if each != prep_pages.MARKET),
        *(
            [pages.turn_to("party", md.clip(table.ruleset.party.name, 30))]
            if table.ruleset.party.fields
            else []
        ),
        *([] if table.is_gm else [routes.NOTES]),
        *([] if table.is_gm or table.campaign.archived else [WHISPER, PAUSE, routes.AGREEMENT]),
        *([journal_panel.undo.to(key).button("Undo")] if await undo.suggestions(table, 3) else []),
        *offered.orders(table, character),
        routes.MY_GAMES,
    ]


def _is_new_to_the_story(table: Table, character: Character) -> bool:
    """Others have posted, and this player has yet to post or to roll."""
    has_begun = character.played or table.find(Poster, table.caller.user) or table.is_gm
    return not (has_begun or table.campaign.archived) and bool(table.all(Poster))


def _why_limited(table: Table) -> str:
    if table.campaign.archived:
        return "⏸️ This campaign is archived, so it can be read but not played."
    if table.ruleset.has_routines and not table.one(Calendar).downtime:
        return "⏳ Downtime is closed, so there is no resting or practice."
    return ""


def _switching(table: Table, character: Character) -> list[Row]:
    own = [c for c in roster.party(table) if roster.owns(table, c) and c.id != character.id]
    return switch.menu("Play another of your characters", fields.people(table, own))


@action("switch", returns_to=PANEL, keeps_key=True)
async def switch(table: Table, key: str) -> Report:
    return await character_changes.switch(table, key)
