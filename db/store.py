"""The data folder: a lock for each guild, and a bounded set of open files."""

import asyncio
import logging
import sqlite3
import sys
from collections import OrderedDict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from db import people_index
from db.agenda import Agenda
from db.backups import Backups
from db.batch import Batch
from db.channel_index import FOLLOWING, ChannelIndex, followed_by
from db.errors import StorageError, storage_error, translating_errors
from db.folder import guild_path, people_path, remove_database, stored_guilds
from db.guild_file import GuildFile
from db.memberships import Memberships
from db.migrate import MIGRATIONS, copies_of
from db.people import People

log = logging.getLogger(__name__)

# An open file costs a thread and some memory. A low limit on descriptors lowers both numbers.
MAX_OPEN = 160  # idle files, unless the host sets another number
MAX_IN_FLIGHT = 32  # files in use
MAX_PEEKING = 8  # files that are open only to be read
CROWD = 4  # guilds in use at once
_DESCRIPTORS_PER_FILE = 3


def _files_allowed() -> int:
    """Guild files may take half of the process's descriptors. Sockets and backups need the rest."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit // 2 // _DESCRIPTORS_PER_FILE


class Store:
    agenda: Agenda
    followed: ChannelIndex
    with_posts: ChannelIndex  # where deleting a message may take a post out of a story

    def __init__(
        self,
        folder: Path,
        *,
        backup_folder: Path | None = None,
        max_open: int = MAX_OPEN,
        migrations: Sequence[str] = MIGRATIONS,
    ) -> None:
        self.folder = folder
        self.backups = Backups(folder, backup_folder or folder / "backups")
        self.memberships = Memberships(folder / "memberships")
        self.people = People(people_path(folder))
        allowed = _files_allowed()
        in_flight = min(MAX_IN_FLIGHT, allowed // 4 or 1)
        self._max_open = min(max_open, allowed - in_flight)
        self._migrations = migrations
        self._idle: OrderedDict[int, GuildFile] = OrderedDict()  # least recently used first
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._in_flight = asyncio.Semaphore(in_flight)
        self._peeking = asyncio.Semaphore(min(MAX_PEEKING, in_flight))
        self._started = False

    async def start(self) -> None:
        with translating_errors():
            (self.folder / "guilds").mkdir(mode=0o700, parents=True, exist_ok=True)
        self.agenda = await Agenda.open(self.folder / "agenda.db", self.guilds)
        self.followed = await ChannelIndex.load(self.agenda, "followed")
        self.with_posts = await ChannelIndex.load(self.agenda, "with_posts")
        for guild in await self.agenda.guilds_with_people():
            if not self.has(guild):  # the host has deleted its file
                await self.agenda.replace_people(guild, [])
        self._started = True

    async def close(self) -> None:
        """Wait for the work in hand, then close every file."""
        if not self._started:
            return
        self._started = False
        for guild in {*self._locks, *self._idle}:
            async with self._lock(guild):
                await self._close(guild)
        await self.agenda.close()

    def guilds(self) -> list[int]:
        return stored_guilds(self.folder)

    def has(self, guild: int) -> bool:
        return guild_path(self.folder, guild).exists()

    async def guilds_of(self, user: int) -> list[int]:
        """Those where someone may have a game. It may list too many, but never too few."""
        return [guild for guild in await self.agenda.guilds_of(user) if self.has(guild)]

    @asynccontextmanager
    async def peek(self, guild: int) -> AsyncIterator[GuildFile]:
        """A file to read and not write, even if it is busy or another process runs its guild."""
        if guild in self._idle and not self._lock(guild).locked():
            async with self.open(guild) as file:
                yield file
            return
        async with self._peeking:
            with translating_errors():
                path = guild_path(self.folder, guild)
                file = await GuildFile.open_to_read(path, self._migrations)
                try:
                    yield file
                finally:
                    await file.close()

    @asynccontextmanager
    async def open(self, guild: int) -> AsyncIterator[GuildFile]:
        """Hold the guild's lock and its file. Reads take it too, so none sees half a change."""
        async with self._lock(guild), self._in_flight:
            if not self._started:
                raise StorageError("the store is closed")
            file = self._idle.pop(guild, None)
            try:
                if file is None:
                    await self._close(guild)  # waits, if another task is closing it
                    await self._make_room()
                    file = await GuildFile.open(guild_path(self.folder, guild), self._migrations)
                yield file
            except (sqlite3.Error, OSError) as error:
                # The next command starts afresh, and so finds a freed disk or a mended file.
                failed, file = file, None
                if failed:
                    await failed.close()
                raise storage_error(error) from error
            finally:
                if file:
                    self._idle[guild] = file

    async def commit(self, guild: int, file: GuildFile, batch: Batch) -> None:
        # The index is written first. After a crash in between, the bot opens this file, finds no
        # timer due and moves on. In the other order, the timer would never fire.
        if (due := batch.earliest_due) is not None:
            await self.agenda.expect(guild, due)
        follows = {r: d for (_, r), d in batch.documents.items() if r.startswith(FOLLOWING)}
        if follows:
            await self.followed.add(guild, followed_by(r for r, kept in follows.items() if kept))
        if batch.post_channels:
            await self.with_posts.add(guild, batch.post_channels - self.with_posts.channels(guild))
        coming, going = people_index.comings_and_goings(file, batch)
        await self.agenda.add_people(guild, coming)
        await file.commit(batch)
        if going or batch.dropped_campaigns:
            with suppress(StorageError, sqlite3.Error):  # the next `relist` mends it
                await self.agenda.replace_people(guild, await people_index.everyone_in(file))
        if follows or batch.dropped_campaigns:
            with suppress(StorageError):  # the commit stands, and a channel too many does no harm
                await self.followed.replace(guild, followed_by(await file.refs_under(FOLLOWING)))

    async def link(
        self, guild: int, campaign: int, numbers: Sequence[int], message: int, urgent: bool = False
    ) -> None:
        """Note which message shows these entries.

        When many guilds are busy, the write is left for the file's next use, and a crash can lose
        it. An urgent one is always written at once.
        """
        if not urgent and len(self._locks) >= CROWD and (file := self._idle.get(guild)):
            file.link_message_soon(campaign, numbers, message)
            return
        async with self.open(guild) as file:
            await file.link_message(campaign, numbers, message)

    async def reschedule(self, guild: int) -> None:
        """Set the index to the guild's real next time, under its lock so that none is missed."""
        async with self.open(guild) as file:
            await self.agenda.reschedule(guild, min((await file.dues()).values(), default=None))

    async def relist(self, guild: int) -> None:
        """The same for its channels and people, which a restore or a rebuilt index changes."""
        async with self.open(guild) as file:
            await self.followed.replace(guild, followed_by(await file.refs_under(FOLLOWING)))
            await self.with_posts.replace(guild, await file.channels_with_posts())
            await self.agenda.replace_people(guild, await people_index.everyone_in(file))

    async def played_since(self, guild: int, moment: int) -> bool:
        """Whether any of the guild's campaigns has a journal entry later than that."""
        if not self.has(guild):
            return False
        async with self.open(guild) as file:
            return await file.has_entry_after(moment)

    async def restore(self, guild: int, source: Path, aside: Path) -> None:
        """Put a copy in place of the guild's file. No other process may be running the guild."""
        async with self._lock(guild):
            await self._close(guild)
            await self.agenda.expect(guild, 0)  # the copy may hold timers that the index forgot
            await self.backups.restore(guild, source, aside)

    async def delete(self, guild: int) -> None:
        """Delete the guild's file and every copy of it."""
        async with self._lock(guild):
            await self._close(guild)
            with translating_errors():
                path = guild_path(self.folder, guild)
                for copy in copies_of(path):
                    copy.unlink()
                remove_database(path)
                self.backups.forget(guild)
            self.memberships.forget(guild)
            await self.agenda.reschedule(guild, None)
            await self.followed.replace(guild, [])
            await self.with_posts.replace(guild, [])
            await self.agenda.replace_people(guild, [])
            await self.agenda.clear_removal(guild)

    def _lock(self, guild: int) -> asyncio.Lock:
        return self._locks.setdefault(guild, asyncio.Lock())

    async def _make_room(self) -> None:
        # Close idle files even when a command is waiting for them, or a burst could pass the
        # limit on open files.
        while len(self._idle) >= self._max_open:
            await self._close(next(iter(self._idle)))

    async def _close(self, guild: int) -> None:
        """Close the guild's file if it is idle, or wait for whoever is closing it."""
        async with self._closing.setdefault(guild, asyncio.Lock()):
            if file := self._idle.pop(guild, None):
                try:
                    await file.close()
                except sqlite3.Error:
                    log.exception("Could not close the file of guild %s", guild)
