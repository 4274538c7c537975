"""Joins the games' own drawings to the shared cards.

It is the only module of this package, outside a game's folder, that imports a game.
"""

from bot.ui.bad_apple import trials
from bot.ui.cards import claims

claims.EVIDENCE["trial"] = trials.show_evidence
