"""Random play of each game, with what must hold whatever is played."""

import random
import re
from collections import Counter
from contextlib import closing

import pytest

from bot.common.errors import Refusal
from bot.game.archive import campaign_file, exporting
from bot.game.campaigns import campaigns, settings
from bot.game.characters import character_files, resources
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.documents.claims import Claim
from bot.game.fights import conditions
from bot.game.fights.documents import Fight, PendingAttack
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.journal.undo import undo
from bot.game.posts import following, keeping
from bot.game.posts.message import Message, WrittenRoll
from bot.game.posts.orders import DiceOptions
from bot.game.story import sessions as story_sessions
from bot.game.waits import deadlines, outbox
from bot.ui.report_card import report_card
from cogs.bricks import cards
from cogs.characters.cards import party_card, sheet_card
from cogs.fights import cards as fight_cards
from cogs.items.cards import described_items
from cogs.posts.prompts import prompt_card
from cogs.requests import cards as request_cards
from cogs.waits import cards as wait_cards
from db.journal import Query
from tests.harness import stored
from tests.harness.direct import CHANNEL, CY, GM, Direct
from tests.random_play import moves

SEEDS, STEPS = range(6), 120
UNJOURNALLED = ("bookkeeping/", "place/", "member/", "timer/", "notice/", "ending/", "buttons/")
UNJOURNALLED += ("poster/", "silence/")
REACHED = {
    "bad-apple": {"checks.check", "requests.answer", "opposed_checks.answer", "claims.settle"},
    "adventurer": {"checks.task", "requests.answer"},
    "bricks": {"attacks.attack", "attacks.hit", "hits.choose"},
}
REACHED_IN_ALL = {
    *("changes.retire", "changes.restore", "inventory.give", "standing_orders.give"),
    *("turns.pass_on", "sessions.start_session", "sessions.end_chapter"),
    *("refusal", "deadline", "paused deadline", "confirmed undo", "redo", "redo at once"),
    *("prompts.ask", "moves.say", "post", "edited post", "deleted post"),
    *("whisper", "a kept secret"),
}
HUSH, ONLOOKER = re.compile(r"Hush\d+"), GM + 50

PRIVATE_THREAD = {"channels": (CHANNEL + 5, CHANNEL), "in_thread": True, "private_thread": True}


class Run:
    def __init__(self, direct, game, seed, reached):
        self.direct, self.game, self.reached = direct, game, reached
        self.draw, self.gm = random.Random(f"{game}/{seed}"), GM
        self.posts = {}  # by message: its author, and its words unless it was deleted

    async def found(self):
        await self.direct.serve(GM, campaigns.create, "Dolphin", self.game)

    async def whole(self, steps):
        await self.found()
        elsewhere = self.direct.caller(GM, channels=(CHANNEL + 1,))
        await self.direct.serve(elsewhere, campaigns.create, "Other")
        for player, name in zip(moves.PLAYERS, moves.NAMES, strict=False):
            assert await self.play(player, *moves.making(self.game, self.draw, name))
            assert await self.play(player, inventory.add, "Rope", 2)
        assert await self.play(GM, story_sessions.start_chapter, "Outset")
        await self.direct.play(self.direct.caller(GM, interaction=1), following.follow, True)
        self.begin()
        kinds = [self.command, self.answer, self.take_back, self.pass_time, self.pause, self.post]
        kinds.append(self.whisper)
        hands_over_at = self.draw.randrange(steps // 3)
        for step in range(steps):
            if step == hands_over_at:
                await self.step_down()
            await self.draw.choices(kinds, weights=(28, 6, 8, 2, 2, 5, 4))[0]()
            await self.direct.play(self.gm, self.every_fight_waits)
            await self.direct.play(self.draw.choice(moves.PLAYERS), self.sees_no_secret)
            if step % 40 == 39:
                await self.travel(guild=2 + step)
        await self.close_everything()
        await self.undo_everything()
        await self.travel(guild=2)

    def begin(self):
        self.start, self.first = self.state(), len(self.direct.journal())

    def state(self):
        """An NPC who has been named stays known, and a post stays an answer, whatever is undone."""
        documents = stored.documents(self.direct.file).items()
        kept = {ref: body for ref, body in documents if not ref.startswith(UNJOURNALLED)}
        unseen = {"introduced": None}
        by_posts = {"outcome": None, "post": None, "reopened": None}
        return {
            r: body | (by_posts if r.startswith("cue/") else unseen) for r, body in kept.items()
        }

    async def play(self, who, use_case, *args):
        """The report, or None after a refusal, which must have changed nothing."""

        async def as_a_reply_does(table):
            report = await use_case(table, *args)
            outbox.owe(table, report)
            return report

        print(
            self.direct.caller(who).user % 10, moves.name_of(use_case), args
        )  # shown if the test fails
        before = stored.everything(self.direct.file), self.direct.dice.rolled
        try:
            report = await self.direct.play(who, as_a_reply_does)
        except Refusal as refusal:
            print("  refused:", refusal)
            assert (stored.everything(self.direct.file), self.direct.dice.rolled) == before
            self.offers = getattr(refusal, "offers", ())
            self.reached["refusal"] += 1
            return None
        print("  ", report.number, report_card(report).title)
        self.reached[moves.name_of(use_case)] += 1
        return report

    async def look(self, table):
        """Draw everything that is open, and note what the next move may choose from."""
        self.cast = table.all(Character)
        self.claimed = [claim.number for claim in table.all(Claim)]
        self.open = []
        for number in [wait.number for wait in await deadlines.all_waits(table)]:
            found, wait = await deadlines.find_wait(table, number)
            kind = found.document.collection
            self.open.append((kind, wait))
            document = await table.fetch(found.document, number)
            match kind:
                case "request":
                    assert (await request_cards.request_card(table, document)).rows
                case "contest":
                    assert request_cards.opposed_card(table, document).rows
                case "prompt":
                    assert (await prompt_card(table, document)).rows
                case "blow":
                    assert (await cards.blow_card(table, document)).rows
        listing = (await wait_cards.waiting_card(table)).body
        assert all(f"#{wait.number}*" in listing for _, wait in self.open)

    async def every_fight_waits(self, table):
        waits = await deadlines.all_waits(table)
        for fight in table.all(Fight):
            ours = {fight.called_by, *(s.number for s in table.all(PendingAttack) if s.declared)}
            assert any(wait.number in ours and (wait.owing or wait.gm_offers) for wait in waits)
            self.reached["a waiting fight"] += 1

    async def whisper(self):
        """A GM changes a sheet in a thread that no player is in."""
        await self.direct.play(self.gm, self.look)
        # No word comes twice, or it could be secret for one character and not for another.
        name, word = self.draw.choice(self.cast).name, f"Hush{len(self.direct.journal())}"
        alone = self.direct.caller(self.gm, **PRIVATE_THREAD)
        move = self.draw.choice(
            [
                (inventory.add, word, self.draw.randint(1, 3), name),
                (conditions.add, name, word, -1, None, self.draw.choice(["1 day", "2 rounds"])),
                (resources.adjust, "credits", self.draw.choice([-7, 70]), name),
            ]
        )
        onlooker = self.direct.caller(ONLOOKER)
        before = await self.direct.play(onlooker, sheets_and_lists)
        self.reached["whisper"] += bool(await self.play(alone, *move))
        assert await self.direct.play(onlooker, sheets_and_lists) == before

    async def sees_no_secret(self, table):
        entries = await table.journal.find(Query(limit=10_000))
        told = " ".join(table.reader.reading(entry) for entry in entries)
        views = await sheets_and_lists(table)
        for fight in table.all(Fight):
            views += fight_cards.sides(table, fight, CHANNEL)
        own = [c for c in table.all(Character) if c.owner == table.caller.user or table.is_gm]
        told += " ".join(sheet_card(table, character).body for character in own)
        hidden = set(HUSH.findall(" ".join(entry.text for entry in entries))) - set(
            HUSH.findall(told)
        )
        assert hidden.isdisjoint(HUSH.findall(" ".join([*views, party_card(table).body])))
        self.reached["a kept secret"] += bool(hidden)

    async def command(self):
        await self.direct.play(self.gm, self.look)
        move = moves.any_move(self.game, self.draw, self.gm, self.cast, self.claimed, self.reached)
        report = await self.play(*move)
        if (
            report
            and report.private
            and move[1] in (story_sessions.end_session, story_sessions.end_chapter)
        ):
            await self.play(move[0], story_sessions.confirm_end, *report.offers[0].args)

    async def answer(self):
        await self.direct.play(self.gm, self.look)
        if self.open:
            kind, wait = self.draw.choice(self.open)
            if not wait.owing:
                return await self.press(wait.gm_offers[0])
            character = self.draw.choice(wait.owing)
            move = moves.own_answer(self.draw, kind, wait, character)
            await self.play(character.owner or self.gm, *move)
        return None

    async def press(self, offer):
        assert await self.play(self.gm, moves.BUTTONS[offer.action], *offer.args)

    async def post(self):
        """Write, edit or delete an ordinary message. The story then has just what Discord has."""
        standing = [key for key, (_, words) in self.posts.items() if words]
        deed = self.draw.choice(["post", "edited post", "deleted post"][: 3 if standing else 1])
        key = 100 + len(self.posts) if deed == "post" else self.draw.choice(standing)
        who = self.draw.choice(moves.PLAYERS) if deed == "post" else self.posts[key][0]
        words, now = f"Words {self.draw.random()} [[d6]]", self.direct.now
        caller = self.direct.caller(who, interaction=key, posting=True)
        if deed == "deleted post":
            words = ""
            await self.direct.serve(caller, keeping.forget, [key])
        else:
            edited_at = 0 if deed == "post" else now
            fields = {
                "words": words,
                "digest": words[8:16],
                "rolls": (WrittenRoll(DiceOptions("d6")),),
            }
            message = Message(id=key, at=now, edited_at=edited_at, **fields)
            await self.direct.serve(caller, keeping.hear, message)
        self.posts[key] = who, words
        self.reached[deed] += 1
        journal = self.direct.journal()
        for entry in (each for each in journal if each["kind"] == "post"):
            assert entry["text"].partition(": ")[2] == self.posts[entry["message"]][1]
        assert sum(
            e["kind"] == "roll" and (e["interaction"] or 0) in self.posts for e in journal
        ) == len(self.posts)

    async def pass_time(self):
        self.direct.now += self.draw.choice([3000, 4000, 200_000])
        for notice in await self.direct.fire_timers():
            print("notice:", report_card(notice.report).title)
            self.reached["deadline"] += not notice.interaction and notice.report.must_be_answered

    async def pause(self):
        """While another campaign has the channel, no deadline draws nearer."""

        async def time_left():
            await self.direct.play(self.gm, self.look)
            left = {w.number: (w.deadline or 0) - self.direct.now for _, w in self.open}
            return {number: seconds for number, seconds in left.items() if seconds > 0}

        async def bind(name, gm):
            caller = self.direct.caller(gm, manage_server=True)
            await self.direct.serve(caller, campaigns.bind, (CHANNEL,), name, True)

        before = await time_left()
        await bind("Other", GM)
        await self.pass_time()
        await bind("Dolphin", self.gm)
        assert await time_left() == before
        self.reached["paused deadline"] += len(before)

    async def step_down(self):
        """That can never be undone, so the way back now ends here."""
        assert await self.play(GM, settings.appoint, CY, False)
        assert await self.play(GM, settings.appoint, GM, False, True)
        self.gm = CY
        self.begin()

    async def undo(self, who, number):
        if report := await self.play(who, undo, number):
            return report
        for offer in self.offers:
            self.reached["confirmed undo"] += 1
            return await self.play(who, undo, *offer.args)
        return None

    async def take_back(self):
        """Undo a recent entry, which may itself be an undo, and sometimes think again."""
        entries = self.direct.journal()[self.first :][-self.draw.choice([3, 8, 30]) :]
        if not self.draw.randrange(3):
            entries = [e for e in entries if e["kind"] == "undo" and not e["undone_by"]] or entries
        if not entries:
            return
        entry, before = self.draw.choice(entries), self.state()
        who = entry["actor"] if entry["actor"] and not self.draw.randrange(4) else self.gm
        report = await self.undo(who, entry["number"])
        if report and entry["kind"] == "undo":
            self.reached["redo"] += 1
        elif report and entry["kind"] != "say" and not self.draw.randrange(3):
            assert await self.play(self.gm, undo, report.number)
            assert self.state() == before
            self.reached["redo at once"] += 1

    async def close_everything(self):
        """Whatever is open, one of the buttons that /waiting gives a GM deals with it."""
        await self.direct.play(self.gm, self.look)
        for number in [wait.number for _, wait in self.open]:
            if found := await self.direct.play(self.gm, deadlines.find_wait, number):
                await self.press(self.draw.choice(found[1].gm_offers))

    async def undo_everything(self):
        for index in reversed(range(self.first, len(self.direct.journal()))):
            entry = self.direct.journal()[index]  # afresh, as one undo may take several
            is_final = entry["kind"] == "campaign" and entry["changes"] is None
            if not (entry["kind"] in ("undo", "post") or is_final or entry["undone_by"]):
                assert await self.undo(self.gm, entry["number"]), entry
        assert self.state() == self.start

    async def travel(self, guild):
        abroad = self.direct.caller(self.gm, guild=guild, channels=(20,), manage_server=True)
        await self.direct.import_campaign(abroad, await exported(self.direct, self.gm))


async def sheets_and_lists(table):
    views = []
    for each in roster.party(table):
        character = roster.readable(table, each.handle)
        views.append(sheet_card(table, character).body)
        views += described_items(Holder(table, each).as_seen())
        views.append((await character_files.export(table, each.handle))[1].decode())
    return views


async def exported(direct, caller):
    export = await direct.serve(caller, exporting.prepare, True)
    with closing(export.snapshot):
        return "".join(campaign_file.write(export)).encode()


@pytest.mark.parametrize("game", moves.GAMES)
async def test_random_play(game, tmp_path):
    reached, wanted = Counter(), REACHED[game] | REACHED_IN_ALL
    for seed in SEEDS:
        async with Direct(tmp_path / str(seed)) as direct:
            await Run(direct, game, seed, reached).whole(STEPS)
        if seed and wanted <= set(+reached):
            break
    # The invariants say little unless the sequences reached these.
    assert wanted - set(+reached) == set()
