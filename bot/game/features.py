"""The one list of what the features plug into each other.

It is the only module of this package, outside a game's folder, that imports a game.
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from bot.game.bad_apple import awarding, favours, xp_claims
from bot.game.bricks import directions as spell_directions
from bot.game.bricks import hits
from bot.game.bricks.attacks import Skirmishing
from bot.game.characters import build_approval, changes, creation, resources
from bot.game.core import admission, claims, document_checks, roster
from bot.game.core.hooks import Hooks
from bot.game.core.table import SEALED_EFFORTS
from bot.game.fights import acting, attacks, lineup, pending_attacks, rounds, turns
from bot.game.items import approvals
from bot.game.outcomes import choices, going_down
from bot.game.posts import authors, move_waits, pace, prompts, rhythm
from bot.game.posts.directions import asking, conditions, direction, fighting, items, sheets, story
from bot.game.prep import clocks, kept_clocks, travel
from bot.game.requests import opposed_checks, requests
from bot.game.rolls import checks, consequences, surroundings
from bot.game.seats import agreement, applications
from bot.game.story import days, sessions
from bot.game.waits import (
    breaks,
    deadlines,
    outbox,
    pausing,
    prose_answers,
    reminders,
    stand_ins,
    standing_orders,
)
from bot.rules.bricks.sheet import BricksSheet


def _in_each_feature(name: str) -> list[ModuleType]:
    found = sorted(Path(__file__).parent.glob(f"*/{name}.py"))
    return [import_module(f"{__package__}.{path.parent.name}.{name}") for path in found]


# A document is known to loading and erasure once its class exists, so none is left to chance.
_in_each_feature("documents")
_in_each_feature("second_chances")  # only its route is offered from elsewhere

HOOKS = Hooks(
    deadlines.WAIT_KINDS.set_to(
        [
            requests.WAIT_KIND,
            opposed_checks.WAIT_KIND,
            choices.WAIT_KIND,
            turns.WAIT_KIND,
            prompts.WAIT_KIND,
            rounds.WAIT_KIND,
            pending_attacks.WAIT_KIND,
            hits.WAIT_KIND,
            move_waits.WAIT_KIND,
            applications.WAIT_KIND,
        ]
    ),
    deadlines.AFTER_A_COMMAND.set_to(
        [
            rounds.settle_waits,  # first, since it may put more characters out of play
            opposed_checks.settle_waits,
            requests.settle_waits,
            choices.settle_waits,
            going_down.settle_waits,
            prompts.settle_waits,
            turns.settle_waits,
            breaks.follow_undo,
            pausing.follow_casts,
            rhythm.settle_waits,  # last, since it follows what the others closed
        ]
    ),
    reminders.CHORES.set_to([prose_answers.roll_those_due, pace.check]),
    direction.DIRECTIONS.set_to(
        asking.DIRECTIONS
        | sheets.DIRECTIONS
        | conditions.DIRECTIONS
        | items.DIRECTIONS
        | story.DIRECTIONS
        | fighting.DIRECTIONS
        | awarding.DIRECTIONS
        | spell_directions.DIRECTIONS
    ),
    creation.IF_ABSENT.set_to(stand_ins.for_a_newcomer),
    roster.AGREED.set_to(agreement.for_a_newcomer),
    admission.HAS_HAD_A_SESSION.set_to(sessions.has_had_one),
    claims.KINDS.set_to(
        changes.CLAIM_KINDS
        | build_approval.CLAIM_KINDS
        | approvals.CLAIM_KINDS
        | travel.CLAIM_KINDS
        | xp_claims.CLAIM_KINDS
        | favours.CLAIM_KINDS
    ),
    document_checks.CHECKS.set_to(
        {
            kind: check
            for module in _in_each_feature("import_checks")
            for kind, check in module.CHECKS.items()
        }
    ),
    SEALED_EFFORTS.set_to([opposed_checks.sealed_efforts, pending_attacks.sealed_efforts]),
    checks.BEFORE_A_MOVE.set_to(choices.require_room),
    consequences.OWE_A_CHOICE.set_to(choices.owe),
    surroundings.PUBLIC_CLOCKS.set_to(kept_clocks.public),
    resources.IS_FIGHTING.set_to(lineup.is_fighting),
    changes.IS_UNDER_THREAT.set_to(lineup.is_under_threat),
    changes.BEFORE_HANDING_OVER.set_to(authors.forget_names_of),
    standing_orders.FIGHTING_COPIES.set_to(lineup.copies_of),
    outbox.OPEN_SESSION.set_to(sessions.opening_entry),
    days.FILL_CLOCKS.set_to(clocks.after_days),
    acting.OBSTACLES.set_to([hits.require_settled]),
    attacks.STYLES.set_to({BricksSheet: Skirmishing()}),
)
