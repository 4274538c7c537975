"""The one list of what features and games add to the cards and panels of those below them.

It is the only module of this package, outside a game's folder, that imports a game.
"""

from bot.rules.adventurer.sheet import AdventurerSheet
from bot.rules.bad_apple.sheet import BadAppleSheet
from bot.rules.bricks.sheet import BricksSheet
from bot.rules.custom.sheet import CustomSheet
from bot.ui.game_panels import GAMES
from cogs.adventurer.panel import AdventurerPanel
from cogs.bad_apple import trials
from cogs.bad_apple.panel import BadApplePanel
from cogs.bricks.panel import BricksPanel
from cogs.game_files.panel import OwnGamePanel
from cogs.prep import maps
from cogs.waits import claims


def plug_in() -> None:
    claims.EVIDENCE.update(trial=trials.show_evidence, travel=maps.show_route)
    GAMES[CustomSheet] = OwnGamePanel()
    GAMES[AdventurerSheet] = AdventurerPanel()
    GAMES[BadAppleSheet] = BadApplePanel()
    GAMES[BricksSheet] = BricksPanel()
