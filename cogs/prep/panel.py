"""A GM gets ready: the scene, NPCs, shared macros, the channel, and the way to the rest."""

from bot.game.campaigns import controls as admin_controls
from bot.game.characters import creation
from bot.game.core import controls, roster
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.game.game_files.controls import GAME_FILE
from bot.game.posts import controls as post_controls
from bot.game.posts import following
from bot.game.prep import controls as prep_controls
from bot.game.rolls import free_dice, saved_rolls
from bot.game.rolls.documents import MAX_MACRO
from bot.game.story import controls as story_controls
from bot.rules.display import counted
from bot.rules.model import MAX_NAME
from bot.ui import markdown as md
from bot.ui.card import MAX_OPTIONS, Card, Option, in_rows
from bot.ui.form import Field
from bot.ui.game_panels import controls_of
from bot.ui.panel import REDRAW, Answers, Asked, action, back, paragraphs, screen
from cogs.play.situation import GM, scene_line
from cogs.posts.speech_cards import LONGEST_FORM
from cogs.prep import maps, markets
from cogs.prep.pages import turn_to
from cogs.rolls.inline_rolls import check_in
from cogs.story import note_panel


@screen("prep")
async def prep(table: Table, key: str) -> Card:
    table.require_gm("prepare the game")
    npcs = sum(character.npc for character in roster.in_play(table))
    is_followed = following.here(table) is not None
    buttons = [
        story_controls.scene_ask().button("Set the scene"),
        (controls_of(table).creation(npc=True) or npc).button("New NPC", "npc"),
        note_panel.add.button("New note"),
        controls.look("notes").button("Read the notes"),
        story_controls.handout_ask().button("New handout"),
        turn_to("tables", "Tables"),
        turn_to("clocks", "Clocks"),
        turn_to("map", "Places and markets", maps.WHOLE),
        markets.fund.button("Fund the purse"),
        prep_controls.pack_ask().button("Load a pack"),
        prep_controls.pack_download().button("Download as a pack"),
        macros.button("Macros"),
        GAME_FILE,
        admin_controls.table_card().button("Table card"),
        *[post_controls.follow().button("Follow this channel")] * (not is_followed),
        *[controls.build_new().button("My own character")] * (not roster.active(table)),
        *[admin_controls.START_CAMPAIGN.replace(style="plain")] * table.is_default,
    ]
    lines = [
        scene_line(table),
        f"{counted(npcs, 'NPC')} in play.",
        f"Posts here {'are' if is_followed else 'are not'} part of the story.",
    ]
    return Card(title="Prep", body=paragraphs(lines), rows=in_rows([*buttons, back(GM)], 3))


@action("npc")
async def npc(table: Table, key: str, answers: Answers) -> Report:
    return await creation.create(table, answers["name"], answers["skills"], answers["stats"], True)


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


@screen("macros")
async def macros(table: Table, key: str) -> Card:
    table.require_gm("share a macro with the table")
    known = saved_rolls.alphabetical(table)
    shared, own = ([m for m in known if m.shared is flag][:MAX_OPTIONS] for flag in (True, False))
    lines = [f"{md.bold(m.name)} {md.esc(md.clip(m.dice, 60))}" for m in shared]
    intro = "Everyone finds a shared macro under Roll, and can write it as [[name]] in a post."
    return Card(
        title="The table's macros",
        body=paragraphs([md.esc(intro)], lines),
        rows=[
            *share.menu("Share one of yours", [Option(m.name, f"1:{m.name}", m.dice) for m in own]),
            *share.menu("Stop sharing", [Option(m.name, f"0:{m.name}", m.dice) for m in shared]),
            [new_macro.button("New macro"), macros.button(REDRAW), back(GM)],
        ],
    )


@action("macro-share")
async def share(table: Table, key: str, answers: Answers) -> Report:
    shared, _, name = key.partition(":")
    return await saved_rolls.share(table, name, shared == "1")


@action("macro-new")
async def new_macro(table: Table, key: str, answers: Answers) -> Report:
    if order := check_in(answers["dice"]):
        return await free_dice.save_check(table, answers["name"], order, shared=True)
    return await free_dice.save_macro(table, answers["name"], answers["dice"], shared=True)


@new_macro.form
async def _ask_macro(table: Table, key: str) -> Asked:
    table.require_gm("share a macro with the table")
    check = table.ruleset.commands["check"].removeprefix("/")
    example = f"2d6+1, or {check} and its options" if table.ruleset.has_checks else "2d6+1"
    return "A macro for the table", [
        Field("name", "Name", MAX_NAME, required=True),
        Field("dice", "What it rolls", MAX_MACRO, example=example, required=True),
    ]
