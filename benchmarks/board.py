"""A fight of 20 minifigs on a board: drawing it, and what that costs the event loop."""

import asyncio
import statistics
import time

from bot.game.bricks import minifigs
from bot.game.core.caller import Caller
from bot.game.core.referee import Referee
from bot.game.admin import campaigns
from bot.game.documents.fights import Fight
from bot.game.fights import moves, muster
from bot.rules.bricks import picture
from bot.ui.cards import fights
from bot.ui.outgoing.pictures import with_picture_drawn
from db.store import Store

_KINDS = {
    "fighter": "printed armour, lance, horse",
    "wizard": "wizard's hat, staff, cape",
    "rogue": "hood, bow",
    "townie": "hat, hammer",
}
_COLOURS = ("red", "blue", "green", "black", "white")
