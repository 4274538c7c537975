"""What an import checks of the campaign's settings."""

from bot.common.text import quoted
from bot.game.campaigns.settings import MAX_GMS
from bot.game.core.caller import NOBODY
from bot.game.core.document_checks import Checks, Problems, Surroundings, counters
from bot.game.core.documents.campaign import Bookkeeping, Campaign


def _campaign(campaign: Campaign, around: Surroundings) -> Problems:
    # One over the limit is allowed, since an earlier import may have added its importer.
    if len(campaign.gm_users) > MAX_GMS + 1 or len(campaign.gm_roles) > MAX_GMS:
        yield f"names more than {MAX_GMS} GMs, which is the limit"
    for gms in (campaign.gm_users, campaign.gm_roles):
        if NOBODY in gms or len(set(gms)) < len(gms):
            yield "names a GM twice, or one whose id is 0"
    for name, value in campaign.house_rules.items():
        if (rule := around.game.house_rules.get(name)) is None:
            yield f"has the house rule {quoted(name)}, which {around.game.title} does not know"
        elif not rule.lowest <= value <= rule.highest:
            yield f"needs the house rule “{name}” to be {rule.lowest} to {rule.highest}"


def _bookkeeping(books: Bookkeeping, around: Surroundings) -> Problems:
    if not books.next_id:
        yield "needs a “next_id” of at least 1"
    yield from counters(next_id=books.next_id)


CHECKS: Checks = {Campaign: _campaign, Bookkeeping: _bookkeeping}
