"""A guild file with a long story: posts with Markdown and rolls, in chapters and threads."""

import random
import string
from dataclasses import replace

from benchmarks.loopback import PLAYER
from bot.game.campaigns import campaigns
from bot.game.characters import creation, resources
from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.roster import active
from bot.game.core.table import Origin
from bot.game.posts.words import entry_text
from bot.game.rolls import checks, free_dice
from bot.game.story import sessions
from bot.rules.ruleset import Move
from tests.harness.direct import Direct

POSTS, LENGTH = 20_000, 800
IN_A_SESSION, SESSIONS_IN_A_CHAPTER = 200, 5
STYLES = ("{}.", "{}.", '"{}," she says.', "*{}.*", "**{}!**", "||{}.||", "{}.\n\n", "{}.\n")


async def write_story(folder, guild, posts=POSTS, prose=None, game=None):
    """`game` is a ready one, in place of Bad Apple."""
    chance = random.Random(0)
    letters = string.ascii_lowercase
    words = ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(2000)]

    def english():
        text = ""
        while len(text) < LENGTH:
            text += chance.choice(STYLES).format(" ".join(chance.choices(words, k=9))) + " "
        return text[:LENGTH]

    async with Direct(folder) as direct:
        direct.now = 1_700_000_000

        async def play(use_case, *args, thread=0):
            caller = direct.caller(PLAYER, guild=guild, channels=(guild + 1,), manage_server=True)
            if thread:
                caller = replace(caller, channels=(guild + 1 + thread, guild + 1), in_thread=True)
            await direct.play(caller, use_case, *args)

        if game:
            founder = direct.caller(PLAYER, guild=guild, channels=(guild + 1,), manage_server=True)
            await direct.serve(founder, campaigns.create, "Ours", game.key)
            ready = game.ready_made[0]
            await play(
                creation.create, "Mara", ready.skills, "" if game.has_builder else ready.stats
            )
        else:
            await play(creation.create, "Mara", "science 8")
            await play(resources.adjust, "Max Effort", 9000)
            await play(resources.adjust, "Effort", 9000)
        for session in range(posts // IN_A_SESSION):
            if session % SESSIONS_IN_A_CHAPTER == 0:
                await play(sessions.start_chapter, chance.choice(words))
            await play(sessions.start_session)
            for turn in range(IN_A_SESSION // 10):
                direct.now += 3600
                await play(_ten_posts, [(prose or english)() for _ in range(10)], thread=turn % 3)
            await play(_end, (session + 1) % SESSIONS_IN_A_CHAPTER == 0)


async def _ten_posts(table, texts):
    """The first has a roll."""
    mara, rolls = active(table), (table.next_number,)
    order = checks.CheckOptions(skill="science", effort=1, diff="15")
    if table.ruleset.named_moves:
        order = checks.CheckOptions(skill=table.ruleset.fixed_skills[0])
    has_checks = Move.CHECK in table.ruleset.moves
    await (
        checks.check(table, order) if has_checks else free_dice.roll_here(table, "2d6", None, False)
    )
    for text in texts:
        typed = "[[check science effort:1 diff:15]] " if rolls else ""
        table.record(
            EntryKind.POST,
            entry_text("Mara", typed + text[len(typed) :]),
            about=[mara],
            final=True,
            posted=Posted(speaker="Mara", rolls=rolls),
            origin=Origin((1 << 60) + table.next_number, PLAYER, table.now),
        )
        rolls = ()


async def _end(table, chapter):
    report = await (sessions.end_chapter(table) if chapter else sessions.end_session(table))
    if report.private:  # a warning that Mara could still advance
        await sessions.confirm_end(table, *report.offers[0].args)
