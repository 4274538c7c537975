"""The routes of the controls that set a table up."""

from bot.game.core.routing import route


@route("start-campaign-ask")
def start_campaign_ask() -> None:
    """Open the form that starts a campaign."""


START_CAMPAIGN = start_campaign_ask.button("Start a campaign", "main")


@route("table-card")
def table_card() -> None:
    """Put a table card in this channel, or move it down."""


@route("table-card-remove")
def table_card_remove() -> None:
    """Take this channel's table card down."""


@route("adopt")
def adopt() -> None:
    """Take in the default campaign's characters."""
