"""A set of each guild's channels, held in memory so that what happens elsewhere opens no file."""

from collections.abc import Collection, Iterable, KeysView
from typing import Self

from db.agenda import Agenda, ChannelList

FOLLOWING = "following/"  # with a channel's id, the ref of the document that follows it


class ChannelIndex:
    """It may list a channel that no longer belongs, but never lacks one that does."""

    def __init__(self, agenda: Agenda, name: ChannelList) -> None:
        self._agenda = agenda
        self._name = name
        self._channels: dict[int, frozenset[int]] = {}

    @classmethod
    async def load(cls, agenda: Agenda, name: ChannelList) -> Self:
        index = cls(agenda, name)
        index._channels = await agenda.channels(name)
        return index

    @property
    def guilds(self) -> KeysView[int]:
        return self._channels.keys()

    def channels(self, guild: int) -> frozenset[int]:
        return self._channels.get(guild, frozenset())

    async def add(self, guild: int, channels: Collection[int]) -> None:
        if channels:
            await self._agenda.add_channels(self._name, guild, channels)
            self._channels[guild] = self.channels(guild).union(channels)

    async def replace(self, guild: int, channels: Collection[int]) -> None:
        await self.add(guild, channels)  # even those in memory, in case the agenda has been rebuilt
        if gone := self.channels(guild).difference(channels):
            await self._agenda.drop_channels(self._name, guild, gone)
            self._channels[guild] -= gone
        if not self.channels(guild):
            self._channels.pop(guild, None)


def followed_by(refs: Iterable[str]) -> list[int]:
    return [int(ref.removeprefix(FOLLOWING)) for ref in refs]
