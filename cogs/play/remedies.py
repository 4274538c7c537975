"""Buttons for a refusal, in place of the commands that it would have someone type."""

import re

from bot.game.campaigns.controls import START_CAMPAIGN
from bot.game.characters import resources
from bot.game.core import controls, roster
from bot.game.core.caller import Caller
from bot.game.core.documents.characters import Character
from bot.game.core.report import Button
from bot.game.core.table import Table
from cogs.fights import turn_panel
from cogs.play import downtime
from cogs.story import panel

_MAX_BUTTONS = 4
_LOOK_UPS = {
    "/waiting": controls.look("waiting").button("Who owes what"),
    "/party": controls.look("party").button("The party"),
    "/macro list": controls.look("macros").button("Macros"),
    "/note show": controls.look("notes").button("Notes"),
    "/item list": controls.look("items").button("Items"),
    "/table show": controls.look("tables").button("Tables"),
    "/clock list": controls.look("clocks").button("Clocks"),
    "/market show": controls.look("market").button("Market"),
    "/travel shows": controls.look("map").button("Map"),
    "/play": controls.PLAY,
}


def for_refusal(table: Table, text: str) -> list[Button]:
    """Only those that the caller could use now."""
    remedies = dict(_LOOK_UPS)
    if table.is_gm and not table.campaign.archived:
        remedies |= {
            "/(session|chapter|epic) (start|end)": panel.session.opener("Session"),
            "/time (advance|downtime)": panel.time.opener("Time"),
            "/turn (start|end)|/minifig repair": turn_panel.fight.opener("Fight"),
        }
    own = table.find(Character, table.acting) if table.acting else roster.active(table)
    if own and not (own.retired or table.campaign.archived):
        if resources.rests(table, own):
            remedies["/rest|rest first"] = downtime.rest.opener("Rest", own.handle)
        if downtime.may_train(table, own):
            remedies["/practice|/study|/advance|/chapter (roll|status)"] = downtime.train.opener(
                "Train", own.handle
            )
    found = (offer for words, offer in remedies.items() if re.search(rf"(?:{words})\b", text))
    return list(found)[:_MAX_BUTTONS]


def for_no_campaign(caller: Caller) -> list[Button]:
    return [START_CAMPAIGN] * (caller.manage_channels or caller.manage_server)
