"""Three players at a table with no Discord, and short ways to run a story there."""

from bot.game.characters import creation
from bot.game.requests import requests
from bot.game.requests.requests import Asking
from bot.game.story import sessions
from tests.harness import stored
from tests.harness.direct import ANA, BO, CY, GM

NAMES = {ANA: "Mara", BO: "Jun", CY: "Kit"}


class Crew:
    """ana plays Mara, bo plays Jun and cy plays Kit. Each has Science 8 and Fighting 2."""

    def __init__(self, direct):
        self.direct, self.play, self.dice = direct, direct.play, direct.dice

    @classmethod
    async def seated(cls, direct):
        for player, name in NAMES.items():
            await direct.play(player, creation.create, name, "science 8, fighting 2")
        return cls(direct)

    def each(self, key):
        """One number from each sheet, in the order Mara, Jun, Kit."""
        return [self.direct.sheet(name)[key] for name in NAMES.values()]

    def checks(self):
        return [entry["text"] for entry in self.direct.journal() if entry["kind"] == "check"]

    def state(self):
        """The documents that undo answers for."""
        outside = ("bookkeeping/", "place/", "member/", "timer/", "notice/", "ending/")
        documents = stored.documents(self.direct.file)
        return {ref: body for ref, body in documents.items() if not ref.startswith(outside)}

    async def session(self, *players, side=False):
        opened = await self.play(GM, sessions.start_session, side=side)
        for player in players:
            await self.play(player, sessions.attend, opened.number)
        report = await self.play(GM, sessions.end_session)
        if report.private:
            return await self.play(GM, sessions.confirm_end, *report.offers[0].args)
        return report

    async def chapter(self, length, *players, success=True):
        await self.play(GM, sessions.start_chapter, "Onward")
        for _ in range(length):
            await self.session(*players)
        return await self.play(GM, sessions.end_chapter, success)

    async def ask(self, **options):
        asking = Asking(**{"skill": "science", "diff": "20"} | options)
        return (await self.play(GM, requests.ask, asking)).number

    async def notices(self, seconds=0):
        """What the bot posts once this much time has passed."""
        self.direct.now += seconds
        return [notice.report for notice in await self.direct.fire_timers()]
