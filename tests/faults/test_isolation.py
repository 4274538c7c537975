"""One server, campaign or card never holds up another."""

import asyncio
import threading
from itertools import count
from types import SimpleNamespace

import pytest

from bot.client import Arbiter
from bot.common.durations import DAY
from bot.game.campaigns import campaigns
from bot.game.characters import creation
from bot.game.core.unit_of_work import UnitOfWork
from bot.game.fights import turns
from bot.game.fights.documents import Turns
from bot.game.requests import requests
from bot.game.requests.documents import Answer, Request
from bot.game.rolls import checks
from bot.game.waits import standing_orders
from bot.ui.card import Card
from bot.ui.outgoing import timers
from bot.ui.outgoing.pictures import with_picture_drawn
from tests.harness.crew import Crew
from tests.harness.direct import ANA, GM, GUILD

SLOW, QUICK = 10, 20  # channels


class Channels:
    """Discord's channels, of which one makes every edit wait."""

    def __init__(self):
        self.posts, self.edits, self._ids = [], [], count(1000)
        self.waiting, self.released = asyncio.Event(), asyncio.Event()

    def __call__(self, channel):
        async def send(embed, **rest):
            self.posts.append((channel, embed.title))
            return SimpleNamespace(id=next(self._ids))

        async def edit(**changes):
            if channel == SLOW:
                self.waiting.set()
                await self.released.wait()
            self.edits.append(channel)

        return SimpleNamespace(send=send, get_partial_message=lambda _: SimpleNamespace(edit=edit))


@pytest.fixture
async def bot(direct, monkeypatch):
    monkeypatch.setattr(timers, "_TICK_PATIENCE", 0)
    bot = Arbiter(direct.referee)
    await bot.add_cogs()
    bot.get_partial_messageable = bot.channels = Channels()
    yield bot
    bot.channels.released.set()
    await bot.services.timers.drain()


async def request_in(direct, guild, channel, deadline):
    """A campaign whose one request is rolled at its deadline, so that its card is edited."""

    def caller(who):
        return direct.caller(who, guild=guild, channels=(channel,))

    await direct.serve(caller(GM), campaigns.create, f"In {channel}")
    await direct.play(caller(ANA), creation.create, "Mara", "science 8")
    await direct.play(caller(ANA), standing_orders.give, 3)
    asking = requests.Asking(skill="science", deadline=deadline)
    done = await direct.referee.play(caller(GM), lambda table: requests.ask(table, asking))
    await direct.store.link(guild, done.campaign, [done.result.number], channel)


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110 - there is no event to wait for
            await asyncio.sleep(0.005)


@pytest.mark.parametrize("other_guild", [GUILD, GUILD + 1])
async def test_deadlines_fire_while_an_edit_waits(direct, bot, other_guild):
    await request_in(direct, GUILD, SLOW, "1d")
    await request_in(direct, other_guild, QUICK, "9d")
    direct.now += DAY
    await bot.services.timers.tick()
    await bot.channels.waiting.wait()
    direct.now += 8 * DAY
    await bot.services.timers.tick()
    await until(lambda: bot.channels.edits == [QUICK])
    await until(lambda: QUICK in dict(bot.channels.posts))  # the reminder follows the edit
    assert (QUICK, None) in bot.channels.posts
    assert bot.channels.edits == [QUICK]


async def test_changes_during_a_slow_edit_cost_one_more_edit(direct, bot):
    await request_in(direct, GUILD, SLOW, "1d")
    first = asyncio.create_task(bot.services.poster.refresh(GUILD, [(1, 4)]))
    await bot.channels.waiting.wait()
    for _ in range(5):
        await bot.services.poster.refresh(GUILD, [(1, 4)])
    bot.channels.released.set()
    await first
    assert bot.channels.edits == [SLOW, SLOW]


@pytest.mark.logs_errors
async def test_a_bad_timer_stops_no_other_and_the_gm_is_told(direct, bot):
    bot.channels.released.set()
    await request_in(direct, GUILD, SLOW, "1d")
    await request_in(direct, GUILD, QUICK, "1d")
    await direct.play(GM, requests.ask, requests.Asking(skill="crafts", deadline="1d"))

    async def spoil(table):
        request = await table.fetch(Request, 4)
        table.save_without_undo(
            request.replace(challenge=request.challenge.replace(skill="Sience"))
        )

    await direct.play(GM, spoil)
    direct.now += DAY
    await bot.services.timers.attend(GUILD)
    assert set(bot.channels.posts) == {
        (SLOW, "I could not act on the deadline of #4"),
        (SLOW, "Roll Crafts"),
        (QUICK, None),
    }
    assert await direct.store.agenda.due(direct.now + 365 * DAY) == []


async def test_an_empty_order_of_turns_does_not_spin(direct):
    crew = await Crew.seated(direct)
    await crew.play(GM, turns.start)

    async def empty(table):
        table.save_without_undo(table.find(Turns).replace(order=()))

    await crew.play(GM, empty)
    report = await crew.play(GM, turns.skip, 4)
    assert report.title == "Round 2: 0 to act"


async def test_a_check_reads_none_of_the_open_requests(direct, monkeypatch):
    crew = await Crew.seated(direct)
    for _ in range(3):
        await crew.ask()
    read, peek = [], UnitOfWork._peek
    monkeypatch.setattr(UnitOfWork, "_peek", lambda work, ref: read.append(ref) or peek(work, ref))
    await crew.play(ANA, checks.check, checks.CheckOptions(skill="science"))
    assert "character/1" in read
    assert not [ref for ref in read if ref.startswith((Answer.ref_for(), Request.ref_for()))]


async def test_a_servers_picture_waits_for_one_of_anothers_and_not_for_all():
    drawn, may_draw = [], threading.Event()

    def card(guild):
        def draw():
            may_draw.wait(30)
            drawn.append(guild)
            return b"png"

        return with_picture_drawn(Card(picture=draw), guild)

    jobs = [asyncio.create_task(card(guild)) for guild in (1, 1, 1, 1, 2)]
    await asyncio.sleep(0)
    may_draw.set()
    assert [each.picture() for each in await asyncio.gather(*jobs)] == [b"png"] * 5
    assert drawn == [1, 2, 1, 1, 1]
