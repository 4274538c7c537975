"""The card that describes a campaign."""

from bot.common.display import counted
from bot.game.campaigns import campaigns, settings, table_cards
from bot.game.core import roster
from bot.game.core.documents.campaign import Campaign, SideThread
from bot.game.core.server import NoCampaignHere, Server
from bot.game.core.table import Table
from bot.game.posts.documents import Following, LeftOut, SideChannel
from bot.ui import markdown as md
from bot.ui.card import Card
from cogs.journal.cards import with_hidden_channels


async def info_card(server: Server) -> Card:
    run = [table for table in await server.all_tables() if campaigns.may_run(table)]
    try:
        here = await server.table_here()
        lines = _describe(server, here)
    except NoCampaignHere as refusal:
        here, lines = None, [md.esc(str(refusal))]
    if others := [table.campaign for table in run if table is not here]:
        lines.append(f"\n**Other campaigns that you can manage** {', '.join(map(_name, others))}")
    card = Card(title=_name(here.campaign) if here else "", body="\n".join(lines), private=True)
    return with_hidden_channels(card, here) if here else card


def _name(campaign: Campaign) -> str:
    return md.esc(campaign.name) + (" (archived)" if campaign.archived else "")


def _describe(server: Server, table: Table) -> list[str]:
    campaign, directory = table.campaign, server.directory
    gms = [md.esc(table.name_of(user)) for user in campaign.gm_users]
    gms += [f"<@&{role}>" for role in campaign.gm_roles]
    bound = [channel for channel, each in directory.bindings.items() if each == table.id]
    places = [f"<#{channel}>" for channel in bound]
    if directory.default in (table.id, None) and (directory.default or not directory.campaigns):
        places.append("any channel with no campaign of its own")
    followed = [f"<#{each.channel}>" for each in table.all(Following)]
    made = [each.thread for each in table.all(SideThread)]
    left_out = [f"<#{each.thread}>" for each in table.all(LeftOut) if each.thread not in made]
    picked = table.find(SideChannel)
    aside = ", ".join(f"<#{each}>" for each in ([picked.channel] if picked else made[-20:]))
    if followed and left_out:
        followed.append(f"but not {', '.join(left_out[-20:])}")
    cards = [f"<#{card.channel}>" for card in table_cards.of_campaign(server, table.id)]
    apart = {name.capitalize() for name in table.house_rules} | {"Name"}
    return [
        md.esc(table.ruleset.title)
        + (" · its file is in `/campaign rules`" if campaign.rules else ""),
        f"{counted(len(roster.party(table)), 'player character')}"
        f" · {counted(table.next_number - 1, 'journal entry', 'journal entries')}",
        f"**GMs** {', '.join(gms) or 'none named, so members with Manage Server'}",
        f"**Played in** {', '.join(places)}",
        f"**Posts followed in** {', '.join(followed) or 'no channel. See `/story follow`'}",
        *([f"**Bookkeeping in** {aside}"] if aside else []),
        f"**Table card in** {', '.join(cards) or 'no channel. See `/story card`'}",
        *(f"**{k}** {md.esc(v)}" for k, v in settings.summary(table).items() if k not in apart),
        *_house_rules(table),
    ]


def _house_rules(table: Table) -> list[str]:
    """Only those that were changed, since the whole list would bury the rest of the card."""
    rules = table.ruleset.house_rules
    changed = [
        f"**{name.capitalize()}** {value} · {rules[name].meaning} (default {rules[name].default})"
        for name, value in table.house_rules.items()
        if value != rules[name].default
    ]
    rest = f"**{'Other house' if changed else 'House'} rules** as in `/rules topic:house rules`"
    return [*changed, rest] if rules else []
