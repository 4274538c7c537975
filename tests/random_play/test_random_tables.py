"""Random play while people join and leave, and the party splits, pauses and comes back."""

from collections import Counter
from contextlib import suppress
from itertools import count
from typing import ClassVar

import pytest

from bot.common.errors import Refusal
from bot.game.campaigns import settings
from bot.game.core import admission, presence, roster
from bot.game.core.documents.applications import Application
from bot.game.core.documents.characters import Character, Seat
from bot.game.core.documents.scenes import Cast, Pause
from bot.game.prep import packs, travel
from bot.game.scenes import pauses, splitting, whispers
from bot.game.scenes.splitting import Split
from bot.game.seats import applications, leaving
from bot.game.waits import waiting
from bot.game.waits.documents import Timer
from tests.harness.direct import CHANNEL, GM, Direct
from tests.prep.moves import PACK
from tests.random_play import moves
from tests.random_play.test_random_games import Run

DEE = moves.PLAYERS[-1] + 1
REACHED = {
    *("applications.apply", "applications.accept", "applications.decline", "applications.give"),
    *("leaving.remove", "leaving.leave", "leaving.make_npcs", "leaving.hand_on"),
    *("splitting.open_in", "splitting.close", "whispers.send", "pauses.pause", "pauses.resume"),
    *("travel.go", "a benched character", "a paused timer", "confirmed undo"),
}


class ComingsAndGoings(Run):
    weights: ClassVar = {
        "command": 10,
        "answer": 3,
        "take_back": 4,
        "pass_time": 1,
        "seating": 8,
        "scenes": 8,
    }
    threads = count(CHANNEL + 100)

    async def step_down(self):
        assert await self.play(GM, packs.load, PACK, False, True, True)
        self.begin()

    async def serve(self, who, use_case, *args):
        print(self.direct.caller(who).user % 10, moves.name_of(use_case), args)
        self.reached[moves.name_of(use_case)] += not await self.all_or_none(who, use_case, *args)

    async def look(self, table):
        await super().look(table)
        self.applications = [each.number for each in table.all(Application)]
        self.benched = [each.owner for each in table.all(Character) if each.benched]
        self.casts = [each.channel for each in table.all(Cast)]
        self.paused = [each.channel for each in table.all(Pause) if each.until is None]

    async def seating(self):
        await self.direct.play(GM, self.look)
        draw, one = self.draw, self.draw.choice([*moves.PLAYERS, DEE])
        door = settings.Changes(joining=draw.choice(["open", "ask"]), seats=draw.choice([0, 3]))
        choices = [
            *[(one, applications.apply, 1)] * 3,
            (one, applications.withdraw, 1),
            (one, leaving.leave, 1),
            (GM, leaving.remove, 1, one),
            *[(GM, applications.give, one, True)] * 2,
            (GM, settings.change, door),
            *((GM, applications.accept, 1, each, True) for each in self.applications * 2),
            *((GM, applications.decline, 1, each) for each in self.applications * 2),
        ]
        if self.benched and not draw.randrange(3):
            fate, *heir = draw.choice(
                [[leaving.retire], [leaving.make_npcs], [leaving.hand_on, one]]
            )
            await self.play(GM, fate, draw.choice(self.benched), *heir)
        elif not draw.randrange(5):
            await self.play(one, *moves.making(self.game, draw, draw.choice(moves.NAMES)))
        else:
            await self.serve(*draw.choice(choices))

    async def scenes(self):
        await self.direct.play(GM, self.look)
        draw, channel = self.draw, self.draw.choice([CHANNEL, *self.casts])
        where = {"channels": (channel, CHANNEL), "in_thread": True} if channel != CHANNEL else {}
        gm, player = (self.direct.caller(who, **where) for who in (GM, draw.choice(moves.PLAYERS)))
        split = Split(
            "A cellar", ", ".join(each.name for each in draw.sample(self.cast, draw.randint(1, 2)))
        )
        match draw.choice(["split"] * 3 + ["close", "whisper", "pause", "travel", "travel"]):
            case _ if self.paused and draw.randrange(2):
                await self.play(GM, pauses.resume, draw.choice(self.paused))
            case "split":
                if wanted := await self.plan(
                    gm, splitting.thread_wanted, split, not draw.randrange(3)
                ):
                    thread = wanted.earlier or next(self.threads)
                    await self.serve(gm, splitting.open_in, 1, split, wanted, thread)
            case "whisper":
                if wanted := await self.plan(player, whispers.thread_wanted, None, "Psst"):
                    thread = wanted.earlier or next(self.threads)
                    await self.serve(player, whispers.send, 1, wanted, thread, "Psst")
            case "close":
                await self.serve(gm, splitting.close, 1, 0, "They found little.")
            case "pause":
                await self.serve(player, pauses.pause, 1)
            case "travel":
                await self.play(
                    gm, draw.choice([travel.go, travel.jump]), draw.choice(["Quay", "Pass"])
                )

    async def plan(self, who, use_case, *args):
        with suppress(Refusal):
            return await self.direct.play(who, use_case, *args)
        return None

    async def holds_after_a_step(self, table):
        await super().holds_after_a_step(table)
        for character in (each for each in table.all(Character) if each.owner):
            is_seated = admission.has_seat(table, character.owner)
            assert character.retired or is_seated, character.name
            assert not (character.benched and is_seated), character.name
            self.reached["a benched character"] += character.benched
        for seat in table.all(Seat):
            assert seat.active is None or not table.character(seat.active).retired
            assert seat.standing == "outside" or not admission.application_of(table, seat.user)
        scenes = [CHANNEL, *(cast.channel for cast in table.all(Cast))]
        placed = [c.id for each in scenes for c in presence.among(table, roster.party(table), each)]
        assert sorted(placed) == [each.id for each in roster.party(table)]
        for timer in table.all(Timer):
            if timer.paused_at:
                assert await waiting.is_paused(table, timer.number)
                self.reached["a paused timer"] += 1

    async def close_everything(self):
        await self.direct.play(GM, self.look)
        for channel in self.paused:
            assert await self.play(GM, pauses.resume, channel)
        await super().close_everything()

    def state(self):
        unjournalled = ("pause/", "whisper/")
        return {r: body for r, body in super().state().items() if not r.startswith(unjournalled)}

    async def undo_everything(self):
        for index in reversed(range(self.first, len(self.direct.journal()))):
            entry = self.direct.journal()[index]
            if entry["changes"] and not (entry["kind"] == "undo" or entry["undone_by"]):
                assert await self.undo(self.gm, entry["number"]), entry
        assert self.state() == self.start


@pytest.mark.parametrize("game", moves.GAMES)
async def test_random_comings_and_goings(game, tmp_path):
    reached = Counter()
    for seed in range(8):
        async with Direct(tmp_path / str(seed)) as direct:
            await ComingsAndGoings(direct, game, seed, reached).whole(120)
        if seed and set(+reached) >= REACHED:
            break
    assert REACHED - set(+reached) == set()
