"""The services that every reply uses, created once for the client."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

import discord

from bot.common.errors import Remedy
from bot.game.core.caller import Caller
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.referee import Referee
from bot.ui.incoming.refused_answers import RefusedAnswers
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.timers import Timers
from bot.ui.outgoing.webhooks import Voices

Remedies = Callable[[Caller, Table | None], Mapping[Remedy, Button]]


@dataclass(frozen=True)
class Services:
    referee: Referee
    poster: ChannelPoster
    timers: Timers
    remedies: Remedies
    voices: Voices = field(default_factory=Voices)
    refused: RefusedAnswers = field(default_factory=RefusedAnswers)

    @classmethod
    def for_client(cls, client: discord.Client, referee: Referee, remedies: Remedies) -> Self:
        poster = ChannelPoster(client, referee)
        return cls(referee, poster, Timers(client, referee, poster), remedies)
