"""The button for each remedy that a refusal can carry."""

from bot.common.errors import Remedy
from bot.game.campaigns.routes import START_CAMPAIGN
from bot.game.characters import resources
from bot.game.core import roster, routes
from bot.game.core.caller import Caller
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from cogs.characters.panel import NEW_CHARACTER, adjust, rest
from cogs.fights.turn_panel import fight
from cogs.journal.panel import undo
from cogs.play.awards import award
from cogs.prep.panel import new_npc_button
from cogs.story import training
from cogs.story.panel import session, time

_FOR_ANYONE = {
    Remedy.WAITING: routes.WAITING,
    Remedy.PARTY: routes.look.to("party").button("The party"),
    Remedy.MACROS: routes.look.to("macros").button("Macros"),
    Remedy.NOTES: routes.NOTES,
    Remedy.ITEMS: routes.look.to("items").button("Items"),
    Remedy.TABLES: routes.look.to("tables").button("Tables"),
    Remedy.CLOCKS: routes.look.to("clocks").button("Clocks"),
    Remedy.MARKET: routes.look.to("market").button("Market"),
    Remedy.MAP: routes.look.to("map").button("Map"),
    Remedy.PLAY: routes.PLAY,
    Remedy.LOG: routes.look.to("log").button("Read the log"),
    Remedy.CHARACTERS: routes.look.to("characters").button("All characters"),
}
_FOR_A_GM = {
    Remedy.SESSION: session.opened().button("Sessions", "main"),
    Remedy.TIME: time.opened().button("Pass time", "main"),
    Remedy.FIGHT: fight.opened().button("Fight", "main"),
    Remedy.CORRECT: adjust.button("Correct a sheet", "main"),
    Remedy.AWARD: award.opened().button("Award", "main"),
}


def usable(caller: Caller, table: Table | None) -> dict[Remedy, Button]:
    """Those that the caller could use now. There is no table if it was never reached."""
    if table is None:
        may_start = caller.manage_channels or caller.manage_server
        return _FOR_ANYONE | ({Remedy.START_CAMPAIGN: START_CAMPAIGN} if may_start else {})
    if table.campaign.archived:
        return _FOR_ANYONE
    buttons = _FOR_ANYONE | (_FOR_A_GM if table.is_gm else {})
    if table.is_gm:
        buttons[Remedy.NEW_NPC] = new_npc_button(table)
    buttons[Remedy.NEW_CHARACTER] = NEW_CHARACTER
    buttons[Remedy.UNDO] = undo.opened("").button("Undo")
    own = table.find(Character, table.acting) if table.acting else roster.active(table)
    if own and not own.retired:
        buttons[Remedy.SHEET] = routes.look.to("sheet", own.handle).button("Sheet")
        if resources.rests(table, own):
            buttons[Remedy.REST] = rest.opened(own.handle).button("Rest", "main")
        if training.may_train(table, own):
            buttons[Remedy.TRAIN] = training.train.opened(own.handle).button("Train", "main")
    return buttons
