"""Starting a campaign and setting its channel up, in one step."""

from dataclasses import dataclass

from bot.common.errors import Refusal
from bot.game.campaigns import campaigns, table_cards
from bot.game.campaigns.starter import has_starter
from bot.game.core.journalling import queue_notice
from bot.game.core.server import Server
from bot.game.posts import following
from bot.rules.registry import CHOICES


@dataclass(frozen=True, kw_only=True)
class Plan:
    name: str
    ruleset: str
    follow: bool = False
    starter: bool = False  # if the game has one


async def start(server: Server, plan: Plan, reads_words: bool) -> str:
    """Returns its name. Its cards are notices, since the form may be in another channel."""
    if plan.ruleset not in CHOICES:
        raise Refusal("I do not know that game. Open the form again, and pick one.")
    starter = plan.starter and has_starter(CHOICES[plan.ruleset])
    begun = await campaigns.create(server, plan.name, plan.ruleset, starter)
    table, channel = await server.table_here(), server.caller.channel
    taken = [table_cards.OFFER, *([following.FOLLOW] if plan.follow else [])]
    offers = [offer for offer in begun.offers if offer not in taken]
    queue_notice(
        table, channel, begun.replace(offers=offers), [entry.number for entry in table.recorded]
    )
    if plan.follow:
        followed = await following.follow(table, reads_words)
        queue_notice(table, channel, followed, [table.recorded[-1].number])
    await table_cards.put_up(server)
    return table.campaign.name
