"""Calls use cases with no Discord at all: for races, properties and long histories."""

from itertools import count

from bot.game.core.caller import Caller
from bot.game.core.referee import Referee
from db.store import Store, guild_path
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

    def sheet(self, name, campaign=1):
        return stored.sheet(self.file, name, campaign)

    def journal(self, campaign=1):
        return stored.journal(self.file, campaign)
