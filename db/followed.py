"""Which channels are followed, held in memory so that chat elsewhere opens no file."""

from collections.abc import Iterable, KeysView
from typing import Self

from db.agenda import Agenda

FOLLOWING = "following/"  # with a channel's id, the ref of the document that follows it


class Followed:
    """It may list a channel that is no longer followed, but never lacks one that is."""

    def __init__(self, agenda: Agenda) -> None:
        self._agenda = agenda
        self._channels: dict[int, frozenset[int]] = {}

    @classmethod
    async def load(cls, agenda: Agenda) -> Self:
        followed = cls(agenda)
        for guild, channel in await agenda.followed():
            followed._channels[guild] = followed.channels(guild) | {channel}
        return followed

    @property
    def guilds(self) -> KeysView[int]:
        return self._channels.keys()

    def channels(self, guild: int) -> frozenset[int]:
        return self._channels.get(guild, frozenset())

    async def add(self, guild: int, refs: Iterable[str]) -> None:
        for channel in map(_channel_of, refs):
            await self._agenda.follow(guild, channel)
            self._channels[guild] = self.channels(guild) | {channel}

    async def replace(self, guild: int, refs: list[str]) -> None:
        await self.add(guild, refs)  # even those in memory, in case the agenda has been rebuilt
        for channel in self.channels(guild) - set(map(_channel_of, refs)):
            await self._agenda.unfollow(guild, channel)
            self._channels[guild] -= {channel}
        if not self.channels(guild):
            self._channels.pop(guild, None)


def _channel_of(ref: str) -> int:
    return int(ref.removeprefix(FOLLOWING))
