"""The services that every reply uses, created once for the client."""

from dataclasses import dataclass, field
from typing import Self

import discord

from bot.game.referee import Referee
from bot.ui.incoming.routes import Routes
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.timers import Timers
from bot.ui.outgoing.webhooks import Voices


@dataclass(frozen=True)
class Services:
    referee: Referee
    routes: Routes
    poster: ChannelPoster
    timers: Timers
    voices: Voices = field(default_factory=Voices)

    @classmethod
    def for_client(cls, client: discord.Client, referee: Referee) -> Self:
        routes = Routes()
        poster = ChannelPoster(client, referee, routes)
        return cls(referee, routes, poster, Timers(client, referee, poster))
