"""Calls use cases with no Discord at all: for races, properties and long histories."""

from functools import partial
from itertools import count
from types import SimpleNamespace

from bot.game.archive import importing
from bot.game.core.caller import Caller
from bot.game.core.documents.notices import Notice
from bot.game.core.worker import Worker
from bot.game.features import HOOKS
from bot.game.referee import Referee
from bot.game.waits import outbox, reminding
from bot.game.waits.documents import Sent
from bot.ui.outgoing.timers import Timers
from db.folder import guild_path
from db.store import Store
from tests.harness import stored
from tests.harness.dice import LoadedDice

GUILD, CHANNEL = 1, 10
GM, ANA, BO, CY = 900_000_000_000_000_001, *range(800_000_000_000_000_001, 800_000_000_000_000_004)
NAMES = {GM: "gm", ANA: "ana", BO: "bo", CY: "cy"}


class Direct:
    """`await direct.play(ANA, checks.check, order)`. Set `now` to move the clock."""

    def __init__(self, folder):
        self.now = 1_800_000_000
        self.dice = LoadedDice()
        self.store = Store(folder)
        self.referee = Referee(self.store, self.dice, lambda: self.now)
        self.folder = folder
        self.file = guild_path(folder, GUILD)
        self._interactions = count(1_500_000_000_000_000_000)

    async def __aenter__(self):
        await self.store.start()
        return self

    async def __aexit__(self, *error):
        await self.store.close()

    def caller(self, who, **differences):
        if isinstance(who, Caller):
            return who
        usual = {
            "guild": GUILD,
            "user": who,
            "name": NAMES.get(who, "someone"),
            "channels": (CHANNEL,),
            "interaction": next(self._interactions),
            "manage_server": who == GM,
        }
        return Caller(**usual | differences)

    async def play(self, who, use_case, *args, **options):
        """A use case that takes a table. `who` is a user's id or a `Caller`."""
        done = await self.referee.play(self.caller(who), lambda t: use_case(t, *args, **options))
        return done.result

    async def serve(self, who, use_case, *args, **options):
        """A use case that takes the server."""
        done = await self.referee.serve(self.caller(who), lambda s: use_case(s, *args, **options))
        return done.result

    async def fire_timers(self):
        """The notices and new reminders that fall due, which then count as sent."""
        no_discord, sent = SimpleNamespace(get_guild=lambda guild: None), []
        for errands in await Timers(no_discord, self.referee, poster=None).fire(GUILD):
            for notice in errands.notices:
                strike_off = partial(outbox.note_sent, notice=notice, sent=None)
                await self.referee.look_after(Caller(guild=GUILD), errands.campaign, strike_off)
            sent += errands.notices
            for reminder in errands.reminders:
                write = partial(reminding.draft_of, reminder=reminder)
                done = await self.referee.look_after(Caller(guild=GUILD), errands.campaign, write)
                draft = done.result
                message = Sent(channel=draft.channel, message=1) if draft.debts else None
                shown = partial(reminding.note_shown, draft=draft, sent=message)
                await self.referee.look_after(Caller(guild=GUILD), errands.campaign, shown)
                if draft.lead:
                    report = draft.reminder.unsent
                    sent.append(Notice(id=0, channel=draft.channel, report=report, send_at=0))
        return sent

    async def import_campaign(self, who, content):
        return await importing.import_file(partial(self.serve, who), HOOKS, Worker(), [content])

    def sheet(self, name, campaign=1):
        return stored.sheet(self.file, name, campaign)

    def journal(self, campaign=1):
        return stored.journal(self.file, campaign)
