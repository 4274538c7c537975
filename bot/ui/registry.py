"""Joins the games' own drawings and controls to the shared cards.

It is the only module of this package, outside a game's folder, that imports a game.
"""

from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.custom.sheet import CustomSheet
from bot.ui._panel.building import BuilderControls
from bot.ui._panel.games import GAMES
from bot.ui.bad_apple import trials
from bot.ui.bad_apple._panel import BadAppleControls
from bot.ui.bricks._panel import BricksControls
from bot.ui.cards import claims

claims.EVIDENCE["trial"] = trials.show_evidence
GAMES[CustomSheet] = BuilderControls()
GAMES[BadAppleSheet] = BadAppleControls()
GAMES[BricksSheet] = BricksControls()
