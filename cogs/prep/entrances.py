"""The buttons by which a panel leads to what a GM has prepared."""

from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.prep import clocks, places
from bot.game.prep.documents import RandomTable
from bot.ui.pages import turn_to


def in_play(table: Table) -> list[Button]:
    """Only those that have something behind them. The map shows the clocks too."""
    here = places.here(table)
    has_map = bool(here and places.routes_from(table, here))
    buttons = [
        (turn_to("market", "Market"), here and here.market),
        (turn_to("map", "Map"), has_map),
        (turn_to("clocks", "Clocks"), not has_map and clocks.visible(table)),
        (turn_to("tables", "Tables"), table.all(RandomTable)),
    ]
    return [button for button, applies in buttons if applies]
