"""Joins the games' own waits, claims and documents to the shared mechanisms.

It is the only module of this package, outside a game's folder, that imports a game.
"""

from bot.game.bad_apple import favours, xp_claims
from bot.game.bricks import hits
from bot.game.bricks.attacks import Skirmishing
from bot.game.bricks.documents import Blow
from bot.game.bricks.import_checks import problems_of_blow
from bot.game.core import claims
from bot.game.core import import_checks as document_checks
from bot.game.fights import acting, attacks, import_checks
from bot.game.items import approvals
from bot.game.prep import travel
from bot.game.waits import deadlines
from bot.rules.bricks.sheet import BricksSheet

claims.KINDS.update(xp_claims.KINDS | favours.KINDS | approvals.KINDS | travel.KINDS)
deadlines.SUBJECTS[Blow.collection] = hits
document_checks.of_its_kind.register(problems_of_blow)
acting.OBSTACLES.append(hits.require_settled)
attacks.STYLES[BricksSheet] = Skirmishing()
for check in import_checks.CHECKS:
    document_checks.of_its_kind.register(check)
