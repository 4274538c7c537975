"""Keeps a refused form's answers for a while, so that nobody has to fill it in twice."""

import asyncio
from collections.abc import Mapping
from typing import Any

import discord

from bot.common.durations import MINUTE

Answers = Mapping[str, str]
_KEPT_FOR = 15 * MINUTE
_Form = tuple[int | None, int, str, str]  # the channel, the member, and the action's name and key


class RefusedAnswers:
    """In memory, because a refusal stores nothing. After a restart the form opens empty."""

    def __init__(self) -> None:
        self._kept: dict[_Form, tuple[Answers, asyncio.TimerHandle]] = {}

    def keep(
        self, interaction: discord.Interaction[Any], name: str, key: str, answers: Answers
    ) -> None:
        form = interaction.channel_id, interaction.user.id, name, key
        if form in self._kept:
            self._kept[form][1].cancel()
        expiry = asyncio.get_running_loop().call_later(_KEPT_FOR, self._kept.pop, form)
        self._kept[form] = answers, expiry

    def recall(self, interaction: discord.Interaction[Any], name: str, key: str) -> Answers:
        kept = self._kept.get((interaction.channel_id, interaction.user.id, name, key))
        return kept[0] if kept else {}
