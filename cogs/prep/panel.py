"""A GM gets ready: the scene, NPCs, shared macros, the channel, and the way to the rest."""

from bot.common.display import counted
from bot.common.model import MAX_NAME
from bot.game.campaigns import routes as campaign_routes
from bot.game.characters import creation
from bot.game.core import roster, routes
from bot.game.core.report import Button, Report
from bot.game.core.routing import Named
from bot.game.core.table import Table
from bot.game.game_files.routes import GAME_FILE
from bot.game.posts import following
from bot.game.posts import routes as post_routes
from bot.game.rolls import free_dice, saved_rolls
from bot.game.rolls.documents import MAX_MACRO
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.card import MAX_OPTIONS, Card, Option, paragraphs
from bot.ui.controls import Asked
from bot.ui.folding import folded
from bot.ui.form import LONGEST_FORM, Field
from bot.ui.game_panels import panel_of
from bot.ui.pages import GM, back, page, turn_to
from cogs.prep import maps, markets, packs
from cogs.rolls.inline_rolls import check_in
from cogs.story import note_pages
from cogs.story.situation import scene_line


def new_npc_button(table: Table) -> Button:
    return (panel_of(table).creation(npc=True) or npc).to("npc").button("New NPC")


@page("prep", on_panel=True)
async def prep(table: Table) -> Card:
    table.require_gm("prepare the game")
    npcs = sum(character.npc for character in roster.in_play(table))
    is_followed = following.here(table) is not None
    buttons = [
        *([campaign_routes.START_CAMPAIGN.replace(style="plain")] if table.is_default else []),
        note_pages.set_scene.button("Set the scene"),
        new_npc_button(table),
        *panel_of(table).preparing(table),
        note_pages.add.button("New note"),
        routes.look.to("notes").button("Read the notes"),
        turn_to("tables", "Tables"),
        turn_to("clocks", "Clocks"),
        turn_to("map", "Places and markets", maps.WHOLE),
        *([] if is_followed else [post_routes.follow.button("Follow this channel")]),
        note_pages.add_handout.button("New handout"),
        markets.fund.button("Fund the purse"),
        packs.upload.button("Load a pack"),
        packs.hand_back.button("Download as a pack"),
        macros.button("Macros"),
        GAME_FILE,
        campaign_routes.table_card.button("Pin a table card"),
        *([] if roster.active(table) else [routes.build_new.button("My own character")]),
    ]
    lines = [
        scene_line(table),
        f"{counted(npcs, 'NPC')} in play.",
        f"Posts here {'are' if is_followed else 'are not'} part of the story.",
    ]
    card = Card(title="Prepare", body=paragraphs(lines))
    return folded(card, prep.address(), others=buttons, exits=[back(GM)])


@action("npc")
async def npc(
    table: Table, key: str = "", *, name: str = "", skills: str = "", stats: str = ""
) -> Report:
    return await creation.create(table, name, skills, stats, True)


@npc.form
async def _ask_npc(table: Table, key: str) -> Asked:
    table.require_gm("make an NPC")
    game = table.ruleset
    example = game.ready_made[0].skills if game.ready_made else ""
    label = "Skills, or a whole stat block" if game.reads_stat_blocks else "Skills"
    return "A new NPC", [
        Field("name", "Name", MAX_NAME, required=True),
        Field("skills", label, LONGEST_FORM, example=example, lines=True),
        Field("stats", "Stats (leave empty to roll them)", LONGEST_FORM, lines=True),
    ]


@page("macros", on_panel=True)
async def macros(table: Table) -> Card:
    table.require_gm("share a macro with the table")
    known = saved_rolls.alphabetical(table)
    shared, own = ([m for m in known if m.shared is flag][:MAX_OPTIONS] for flag in (True, False))
    lines = [f"{md.bold(m.name)} {md.esc(md.clip(m.dice, 60))}" for m in shared]
    intro = "Everyone finds a shared macro under Roll, and can write it as [[name]] in a post."
    return Card(
        title="The table's macros",
        body=paragraphs([md.esc(intro)], lines),
        rows=[
            *share.menu(
                "Share one of yours", [Option(m.name, share.key(True, m.name), m.dice) for m in own]
            ),
            *share.menu(
                "Stop sharing", [Option(m.name, share.key(False, m.name), m.dice) for m in shared]
            ),
            [new_macro.button("New macro"), macros.redraw_button(), back(GM)],
        ],
    )


@action("macro-share")
async def share(table: Table, shared: bool, name: Named) -> Report:
    return await saved_rolls.share(table, name, shared)


@action("macro-new")
async def new_macro(table: Table, *, name: str = "", dice: str = "") -> Report:
    if check := check_in(dice):
        return await free_dice.save_check(table, name, check, shared=True)
    return await free_dice.save_macro(table, name, dice, shared=True)


@new_macro.form
async def _ask_macro(table: Table) -> Asked:
    table.require_gm("share a macro with the table")
    check = table.ruleset.commands["check"].removeprefix("/")
    example = f"2d6+1, or {check} and its options" if table.ruleset.has_checks else "2d6+1"
    return "A macro for the table", [
        Field("name", "Name", MAX_NAME, required=True),
        Field("dice", "What it rolls", MAX_MACRO, example=example, required=True),
    ]


def gm_buttons(table: Table) -> list[Button]:
    return [prep.button("Prepare")]
