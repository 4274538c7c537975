"""Random play of each game, with what must hold whatever is played."""

import json
import random
import re
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count
from typing import ClassVar

import pytest

from bot.common.errors import Refusal
from bot.game.archive import campaign_file, exporting
from bot.game.campaigns import campaigns, settings
from bot.game.characters import character_files, resources
from bot.game.core import roster
from bot.game.core.caller import NOBODY, Caller
from bot.game.core.documents.characters import Character, Missed, Orders
from bot.game.core.documents.claims import Claim
from bot.game.core.journalling import owners
from bot.game.fights import conditions
from bot.game.fights.documents import Fight, PendingAttack
from bot.game.items import inventory
from bot.game.items.holders import Holder
from bot.game.journal.undo import undo
from bot.game.people import absences, my_games
from bot.game.posts import following, keeping, move_waits, unclear
from bot.game.posts.message import Message, WrittenRoll
from bot.game.posts.orders import DiceOptions
from bot.game.posts.questions import Unclear
from bot.game.requests.documents import Answer
from bot.game.story import sessions as story_sessions
from bot.game.waits import breaks, deadlines, outbox, waiting
from bot.ui.report_card import report_card
from cogs.bricks import cards
from cogs.characters.cards import party_card, sheet_card
from cogs.fights import cards as fight_cards
from cogs.items.cards import described_items
from cogs.posts.prompts import prompt_card
from cogs.requests import cards as request_cards
from cogs.rolls.inline_rolls import read_options
from cogs.waits import cards as wait_cards
from db.errors import RepeatedInteractionError
from db.folder import guild_path
from db.journal import Query
from db.people import Whereabouts
from tests.harness import stored
from tests.harness.direct import CHANNEL, CY, GM, GUILD, Direct
from tests.random_play import moves, writing

SEEDS, STEPS = range(6), 120
UNJOURNALLED = ("bookkeeping/", "place/", "member/", "timer/", "notice/", "ending/", "buttons/")
UNJOURNALLED += ("reminder/", "lives/")
UNJOURNALLED += ("poster/", "silence/", "move/", "prose/", "missed/")
# An import keeps these exactly as they were.
PORTABLE = ("prompt/", "cue/", "request/", "answer/", "break/", "prose/", "missed/", "orders/")
PORTABLE += ("fighter/", "character/", "campaign/", "choice/", "ownclocks/", "party", "lives/")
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
    *("whisper", "a kept secret", "a listed game"),
}
HUSH, ONLOOKER = re.compile(r"Hush\d+"), GM + 50

AT_THE_LAST = re.compile("is paused|seat|is for the players|not taking new")
PRIVATE_THREAD = {"channels": (CHANNEL + 5, CHANNEL), "in_thread": True, "private_thread": True}


class Run:
    weights: ClassVar = {
        "command": 28,
        "answer": 6,
        "take_back": 8,
        "pass_time": 2,
        "pause": 2,
        "post": 4,
        "whisper": 4,
        "write": 4,
        "pace": 2,
        "go_everywhere": 1,
    }

    def __init__(self, direct, game, seed, reached):
        self.direct, self.game, self.reached = direct, game, reached
        self.draw, self.gm = random.Random(f"{game}/{seed}"), GM
        self.posts = {}  # by message: its author, and its words unless it was deleted
        self.written = count(10_000)  # the ids of the messages that `write` makes
        self.checked, self.never = 0, set()  # the last entry, and who is never to be rolled for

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
        kinds = [getattr(self, name) for name in self.weights]
        hands_over_at = self.draw.randrange(steps // 3)
        for step in range(steps):
            if step == hands_over_at:
                await self.step_down()
            await self.draw.choices(kinds, weights=self.weights.values())[0]()
            await self.peek(self.gm, self.holds_after_a_step)
            await self.peek(self.draw.choice(moves.PLAYERS), self.sees_no_secret)
            await self.lists_the_game(moves.PLAYERS[step % len(moves.PLAYERS)])
            if step % 40 == 39:
                await self.travel(guild=2 + step)
        await self.close_everything()
        await self.undo_everything()
        await self.travel(guild=2)

    async def peek(self, who, look, *args):
        """Through a member's eyes, but with no press of theirs, which would end their absence."""

        async def as_them(table):
            table.caller = self.direct.caller(who)
            return await look(table, *args)

        return await self.direct.play(ONLOOKER, as_them)

    def all_but_presence(self, who):
        """Even a refused press shows that a member is back."""
        documents, journal = stored.everything(self.direct.file)
        theirs = f"missed/{self.direct.caller(who).user}"
        return [row for row in documents if row["ref"] != theirs], journal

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
        before = self.all_but_presence(who), self.direct.dice.rolled
        try:
            if use_case is settings.change:
                report = await self.direct.serve(who, use_case, *args)
            else:
                report = await self.direct.play(who, as_a_reply_does)
        except Refusal as refusal:
            print("  refused:", refusal)
            assert self.all_but_presence(who) == before[0]
            # The door and a pause refuse an entry as it is written, and nobody sees its dice.
            is_late = AT_THE_LAST.search(str(refusal))
            assert self.direct.dice.rolled == before[1] or is_late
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
        self.skill = next(iter(table.ruleset.fixed_skills), "science")
        self.informal = await move_waits.waits(table)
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
                case "prompt" if document.tied:  # its buttons are on the count's own card
                    assert "tied" in (await prompt_card(table, document)).footer
                    assert not wait.owing
                    assert len(wait.gm_offers) == len(document.tied) > 1
                case "prompt":
                    assert (await prompt_card(table, document)).rows
                case "blow":
                    assert (await cards.blow_card(table, document)).rows
        listing = (await wait_cards.waiting_card(table)).body
        assert all(f"#{wait.number}*" in listing for _, wait in self.open)

    async def holds_after_a_step(self, table):
        waits = await deadlines.all_waits(table)
        self.every_fight_waits(table, waits)
        await self.nobody_is_chased_twice(table, waits)
        never = {each.character for each in table.all(Orders) if each.effort == 0}
        since, said_never = self.checked, self.never & never  # both before the step and after
        self.checked, self.never = table.next_number - 1, never
        for entry in await table.journal.find(Query(limit=1000, after=since, kind="check")):
            text, (roller, *_) = entry.secret or entry.text, entry.facts["about"]
            if "For request #" in text and (entry.actor == NOBODY or "Rolled" in text):
                assert roller not in said_never, text
                assert not table.ruleset.efforts or re.search("effort [1-9]", text), text
                self.reached[
                    "a roll for a post" if "post" in text else "a roll for the absent"
                ] += 1
        asked = {each.character for each in table.all(Answer)}
        self.reached["a request to one who said never"] += bool(asked & said_never)
        self.reached["a missed deadline"] += bool(table.all(Missed))

    async def nobody_is_chased_twice(self, table, formal):
        for move in await move_waits.waits(table):
            assert table.campaign.rhythm
            home = await waiting.home_of(table, move.number)
            here = [wait for wait in formal if await waiting.home_of(table, wait.number) == home]
            busy = {character.owner for wait in here for character in wait.owing}
            assert busy.isdisjoint(owners(*move.owing).users)
            assert move.owing or not here, "it is the GM's move, while something else is asked"
            self.reached["an informal move"] += 1

    def every_fight_waits(self, table, waits):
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
        for entry in (e for e in journal if e["kind"] == "post" and e["message"] < 10_000):
            assert entry["text"].partition(": ")[2] == self.posts[entry["message"]][1]
        assert sum(
            e["kind"] == "roll" and (e["interaction"] or 0) in self.posts for e in journal
        ) == len(self.posts)

    async def write(self, who=None):
        """Prose, a mention, an aside or directions, which may not be the author's to give."""
        await self.direct.play(self.gm, self.look)
        draw, npcs = self.draw, [each for each in self.cast if each.npc]
        who = who or draw.choice([self.gm, self.gm, *moves.PLAYERS])
        words = self.skill, draw.choice(self.cast).name, draw.choice(npcs or self.cast).name
        as_gm = (who == self.gm) == bool(draw.randrange(8))
        directions = (writing.of_a_gm if as_gm else writing.of_a_player)(draw, *words)
        match draw.choice(["prose"] * 4 + ["directions"] * 6 + ["mention", "aside", "say"]):
            case "prose":
                await self.hear(who, next(self.written), draw.choice(writing.PROSE))
            case "directions":
                await self.direct_by_post(who, directions)
            case "mention":
                await self.mention(who, draw.choice(moves.PLAYERS))
            case "aside":
                before = self.whose_move()
                await self.hear(who, next(self.written), "((Back on Friday.))")
                assert self.whose_move() == before
            case "say":
                await self.play(who, moves.say_typed, f"So. [[{draw.choice(directions)}]]")

    def whose_move(self):
        documents = stored.documents(self.direct.file).items()
        return {r: body for r, body in documents if r.startswith(("move/", "prose/", "cue/"))}

    async def mention(self, who, player):
        await self.hear(who, next(self.written), f"Over to you, <@{player}>.")
        move = self.whose_move().get(f"move/{CHANNEL}")
        players = {each.owner for each in self.cast if not each.retired}
        if move and player in players - {who} and who in players | {self.gm}:
            assert player in move["asked"]
            self.reached["a mention"] += 1

    async def direct_by_post(self, who, directions):
        key, text = next(self.written), writing.with_directions(self.draw, directions)
        before, refusal = self.state(), await self.hear(who, key, text)
        if refusal is None:
            self.reached["a GM's direction" if who == self.gm else "a player's direction"] += 1
            return
        assert self.state() == before  # though the post itself is kept
        self.reached["a direction refused after another"] += text.count("[[") > 1
        if isinstance(refusal, Unclear) and self.draw.randrange(4):
            await self.say_what_was_meant(who, key, text, refusal)
        elif self.draw.randrange(2):
            text = writing.with_directions(self.draw, directions)
            self.reached["a mended post"] += not await self.hear(who, key, text, self.direct.now)

    async def say_what_was_meant(self, who, key, text, question):
        message = writing.message(key, text, self.direct.now)
        while isinstance(question, Unclear):
            unmet = {each.name for each in self.cast if each.npc and not each.introduced}
            assert all(o.label in text for o in question.offers if o.label in unmet), question
            self.reached["a question"] += 1
            code, typed = self.draw.choice(list(question.texts.items()))
            rolls, place = list(message.rolls), question.place
            rolls[place] = replace(rolls[place], typed=typed, order=read_options(typed))
            message = replace(message, rolls=tuple(rolls), answers=message.answers + code)
            print("  meant:", typed)
            question = await self.all_or_none(who, unclear.carry_on, None, message, who)
        if question is None:
            assert await self.all_or_none(who, unclear.carry_on, None, message, who), "done twice"
            self.reached["an answered question"] += 1

    async def hear(self, who, key, text, edited_at=0):
        """As the listener does. It returns the refusal, if there was one."""
        print(who % 10, "edits to" if edited_at else "posts", text)
        message = writing.message(key, text, self.direct.now, edited_at)
        caller = self.direct.caller(who, interaction=key, posting=True)
        if refusal := await self.all_or_none(caller, keeping.hear, message):
            await self.direct.serve(caller, keeping.hear, message.refused())
        elif message.rolls:  # Discord may send it twice
            before = self.all_but_presence(who)
            with suppress(RepeatedInteractionError):
                await self.direct.serve(caller, keeping.hear, message)
            assert self.all_but_presence(who) == before
        return refusal

    async def all_or_none(self, who, use_case, *args):
        before = self.all_but_presence(who)
        try:
            await self.direct.serve(who, use_case, *args)
        except Refusal as refusal:
            print("  refused:", refusal)
            assert self.all_but_presence(who) == before
            return refusal
        known = {entry["id"] for entry in before[1]}
        for entry in (each for each in self.direct.journal() if each["id"] not in known):
            print("  ", entry["number"], entry["text"])
            by_gm = json.loads(entry["facts"]).get("by_gm")
            assert not by_gm or self.direct.caller(who).user == self.gm
            self.reached["a post as a turn"] += "Does something else" in entry["text"]
        return None

    async def pace(self):
        await self.direct.play(self.gm, self.look)
        draw, one = self.draw, self.draw.choice(self.cast)
        choices = moves.of_pace(draw, self.gm, one.owner or self.gm, one.name)
        for wait in self.informal:
            choices += [(each.owner, move_waits.let_pass, wait.number) for each in wait.owing]
            choices.append((self.gm, move_waits.let_rest, wait.number))
        who, *move = draw.choice(choices)
        before = self.deadlines()
        report = await self.play(who if draw.randrange(12) else draw.choice(moves.PLAYERS), *move)
        if report and move[0] is breaks.call and draw.randrange(2):
            assert await self.play(self.gm, undo, report.number)
            assert self.deadlines() == before
            self.reached["an undone break"] += 1

    def deadlines(self):
        documents = stored.documents(self.direct.file).items()
        return {ref: body for ref, body in documents if ref.startswith("timer/")}

    async def pass_time(self):
        self.direct.now += self.draw.choice([3000, 4000, 200_000])
        print("time passes, to", self.direct.now)
        documents, before = stored.documents(self.direct.file), self.direct.journal()
        notices = await self.direct.fire_timers()
        is_break = documents.get("break/", {}).get("until", 0) > self.direct.now
        # Play goes on in a break, so a post is still rolled for.
        if is_break and not any(ref.startswith("prose/") for ref in documents):
            assert self.direct.journal() == before
            assert [notice for notice in notices if notice.ref not in documents] == []
            assert self.deadlines().keys() == {r for r in documents if r.startswith("timer/")}
            self.reached["time in a break"] += bool(self.deadlines())
        await self.check_reminders()
        for notice in notices:
            print("notice:", report_card(notice.report).title)
            self.reached["deadline"] += not notice.interaction and notice.report.must_be_answered

    async def check_reminders(self):
        """None that stands lists anything that is over, but for results that await their asker."""
        waits = await self.direct.play(self.direct.caller(NOBODY), deadlines.all_that_is_awaited)
        documents = stored.documents(self.direct.file)
        for ref, body in documents.items():
            if ref.startswith("reminder/") and body["send_at"] is None:
                claims = {n for n in body["lists"] if f"claim/{n}" in documents}
                known = {wait.number for wait in waits} | claims | set(map(int, body["ended"]))
                assert set() < set(body["lists"]) <= known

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

    async def go_everywhere(self):
        """Word from My games that a player is away, or back."""
        who, away = self.draw.choice(moves.PLAYERS), not self.draw.randrange(3)
        word = Whereabouts(1, GUILD, who, away, self.direct.now + 7200 if away else None)
        await self.direct.serve(Caller(guild=GUILD), absences.take_word, word)
        assert all(game.away == away for game in await self.games_of(who) if game.characters)

    async def games_of(self, who):
        return await self.direct.referee.glance(Caller(guild=GUILD, user=who), my_games.of_caller)

    async def lists_the_game(self, who):
        if await self.games_of(who):
            assert GUILD in await self.direct.store.guilds_of(who)
            self.reached["a listed game"] += 1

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
            is_final = entry["kind"] in ("campaign", "character") and entry["changes"] is None
            if not (entry["kind"] in ("undo", "post") or is_final or entry["undone_by"]):
                assert await self.undo(self.gm, entry["number"]), entry
        assert self.state() == self.start

    async def travel(self, guild):
        abroad = self.direct.caller(self.gm, guild=guild, channels=(20,), manage_server=True)
        await self.direct.import_campaign(abroad, await exported(self.direct, self.gm))
        here, there = (
            {ref: body for ref, body in stored.documents(file).items() if ref.startswith(PORTABLE)}
            for file in (self.direct.file, guild_path(self.direct.folder, guild))
        )
        assert there == here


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
