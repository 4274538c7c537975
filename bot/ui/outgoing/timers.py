"""Fires what is due and delivers what the bot owes. The timers themselves are stored data."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import discord

from bot.game import referee as game_referee
from bot.game.core.documents.notices import Notice
from bot.game.core.table import Table
from bot.game.referee import CampaignGone, Done, Referee
from bot.game.waits import outbox, reminders, reminding
from bot.game.waits.documents import Reminder
from bot.sharding import shard_of
from bot.ui.in_hand import InHand
from bot.ui.incoming.callers import the_bot
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.notice_poster import NoticePoster
from bot.ui.outgoing.reminder_poster import ReminderPoster
from bot.ui.outgoing.side_poster import SidePoster
from db.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")
_Chore = Callable[[Table], Awaitable[T]]

TICK_SECONDS = 15
GUILDS_PER_TICK = 500
GUILDS_AT_ONCE = 8
RETRY_FAILED_GUILD = 300
_TICK_PATIENCE = 5  # seconds, after which a slow guild carries on by itself


def runs_guild(client: discord.Client, guild: int) -> bool:
    """Whether the guild is on one of this process's shards."""
    shards = getattr(client, "shard_ids", None)
    return shards is None or shard_of(guild, client.shard_count) in shards


class Errands(NamedTuple):
    """What Discord must be told once a campaign's timers have fired."""

    campaign: int
    notices: list[Notice]
    reminders: list[Reminder]
    live_cards: list[tuple[int, int]]


class Timers:
    """Each guild, campaign, timer and channel has its own task, so none holds up another."""

    def __init__(self, client: discord.Client, referee: Referee, poster: ChannelPoster) -> None:
        self._client = client
        self._referee = referee
        self._poster = poster
        aside = SidePoster(client, poster)
        self._notices = NoticePoster(client, poster, aside)
        self._reminders = ReminderPoster(referee, poster, aside)
        self._firing = asyncio.Semaphore(GUILDS_AT_ONCE)
        self._queued: set[int] = set()
        self._in_hand = InHand()
        self._sending: set[tuple[int, int, str]] = set()
        self._broken_until: dict[tuple[int, int], int] = {}
        self._closing = False
        # Whether no post of a guild's is still to be read. The client sets it.
        self.has_heard_all: Callable[[int], bool] = lambda guild: True
        # What else falls due in a guild. The client sets it too.
        self.afterwards: Callable[[int], Awaitable[None]] = lambda guild: asyncio.sleep(0)

    async def tick(self) -> None:
        due = await self._referee.store.agenda.due(self._referee.now())
        ours = [g for g in due if runs_guild(self._client, g) and g not in self._queued]
        started = [asyncio.create_task(self._attend_in_turn(g)) for g in ours[:GUILDS_PER_TICK]]
        self._in_hand.add(*started)
        if started:
            await asyncio.wait(started, timeout=_TICK_PATIENCE)

    async def _attend_in_turn(self, guild: int) -> None:
        try:
            self._queued.add(guild)
            try:
                async with self._firing:
                    if not self._closing:
                        await self._referee.store.relist(guild)
                    work = await self.fire(guild)
            finally:
                self._queued.discard(guild)
            await self._follow_up(guild, work)
            if not self._closing:
                await self.afterwards(guild)  # last, so that it links to what was just sent
        except Exception:
            log.exception("The timers of guild %s failed; trying again later", guild)
            with suppress(StorageError):
                retry_at = self._referee.now() + RETRY_FAILED_GUILD
                await self._referee.store.agenda.reschedule(guild, retry_at)

    async def attend(self, guild: int) -> None:
        await self._follow_up(guild, await self.fire(guild))

    def leave_to_caller(self, guild: int, campaign: int, unsent: Notice | Reminder) -> bool:
        """Keep everything else from sending it until the running task ends.

        False if another task has it already.
        """
        key, task = (guild, campaign, unsent.ref), asyncio.current_task()
        if key in self._sending or task is None:
            return False
        self._sending.add(key)
        task.add_done_callback(lambda _: self._sending.discard(key))
        return True

    async def drain(self) -> None:
        self._closing = True
        await self._in_hand.finished()

    async def fire(self, guild: int) -> list[Errands]:
        """Commit all that is due. Nothing here waits for Discord."""
        if self._closing:
            return []
        work, now = [], self._referee.now()
        self._broken_until = {key: at for key, at in self._broken_until.items() if at > now}
        due = await self._referee.serve(the_bot(self._client, guild), game_referee.due_campaigns)
        for campaign in (each for each in due.result if (guild, each) not in self._broken_until):
            try:
                work.append(await self._fire_campaign(guild, campaign))
            except CampaignGone:
                continue
            except StorageError:
                raise
            except Exception:
                log.exception("The timers of campaign %s in guild %s failed", campaign, guild)
                self._broken_until[guild, campaign] = now + RETRY_FAILED_GUILD
        await self._referee.store.reschedule(guild)
        return work

    async def _fire_campaign(self, guild: int, campaign: int) -> Errands:
        # A post that has not been read yet may answer whatever is due.
        live_cards = await self._ring(guild, campaign) if self.has_heard_all(guild) else []

        async def take(table: Table) -> Errands:
            in_hand = {ref for *place, ref in self._sending if place == [guild, campaign]}
            notices = await outbox.take_notices(table, in_hand)
            return Errands(campaign, notices, reminding.take(table, in_hand), live_cards)

        return (await self._run(guild, campaign, take)).result

    async def _ring(self, guild: int, campaign: int) -> list[tuple[int, int]]:
        """Returns the live cards that are now out of date."""
        chores = reminders.due_timers, reminders.due_timers_alone
        first = await self._run_or(guild, campaign, *chores, "A chore")
        live_cards = first.live_cards
        for n in first.result:
            ring, give_up = partial(reminders.ring, number=n), partial(reminders.give_up, number=n)
            done = await self._run_or(guild, campaign, ring, give_up, f"Timer #{n}")
            live_cards += done.live_cards
        return live_cards

    async def _run_or(
        self, guild: int, campaign: int, chore: _Chore[T], instead: _Chore[T], name: str
    ) -> Done[T]:
        """So that one that always fails holds up nothing else."""
        try:
            return await self._run(guild, campaign, chore)
        except (StorageError, CampaignGone):
            raise
        except Exception:
            log.exception("%s of campaign %s in guild %s failed", name, campaign, guild)
            return await self._run(guild, campaign, instead)

    async def _follow_up(self, guild: int, work: Sequence[Errands]) -> None:
        await asyncio.gather(*(self._run_errands(guild, each) for each in work))
        if any(each.notices or each.reminders for each in work):
            await self._referee.store.reschedule(guild)

    async def _run_errands(self, guild: int, errands: Errands) -> None:
        by_channel = defaultdict(list)
        for notice in errands.notices:
            by_channel[notice.channel].append(notice)
        # Posts go first: a post reopens an archived thread, which allows the edits.
        sending = (self._deliver_all(guild, errands.campaign, each) for each in by_channel.values())
        outdated = [
            live_card for live_cards in await asyncio.gather(*sending) for live_card in live_cards
        ]
        await self._poster.refresh(guild, list(dict.fromkeys([*errands.live_cards, *outdated])))
        await asyncio.gather(
            *(self._remind(guild, errands.campaign, each) for each in errands.reminders)
        )

    async def _deliver_all(
        self, guild: int, campaign: int, notices: Sequence[Notice]
    ) -> list[tuple[int, int]]:
        outdated = []
        with suppress(CampaignGone):
            for notice in [each for each in notices if self.leave_to_caller(guild, campaign, each)]:
                outdated += await self._notices.deliver(guild, campaign, notice)
        return outdated

    async def _remind(self, guild: int, campaign: int, reminder: Reminder) -> None:
        if self.leave_to_caller(guild, campaign, reminder):
            with suppress(CampaignGone):
                await self._reminders.deliver(guild, campaign, reminder)

    async def _run(self, guild: int, campaign: int, chore: _Chore[T]) -> Done[T]:
        return await self._referee.look_after(the_bot(self._client, guild), campaign, chore)
