"""A guild file with a long story: posts with Markdown and rolls, in chapters and threads."""

import random
import string
from dataclasses import replace
from functools import partial
from itertools import cycle

from benchmarks.loopback import PLAYER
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


def made_up_words(chance, count=2000):
    letters = string.ascii_lowercase
    return ["".join(chance.choices(letters, k=chance.randint(2, 8))) for _ in range(count)]


def english(chance, words):
    text = ""
    while len(text) < LENGTH:
        text += chance.choice(STYLES).format(" ".join(chance.choices(words, k=9))) + " "
    return text[:LENGTH]


def _caller(direct, guild, user=PLAYER, thread=0):
    caller = direct.caller(user, guild=guild, channels=(guild + 1,), manage_server=user == PLAYER)
    if thread:
        return replace(caller, channels=(guild + 1 + thread, guild + 1), in_thread=True)
    return caller


async def write_story(folder, guild, posts=POSTS, prose=None):
    async with Direct(folder) as direct:
        direct.now = 1_700_000_000
        await direct.play(_caller(direct, guild), creation.create, "Mara", "science 8")
        for stat in ("Max Effort", "Effort"):
            await direct.play(_caller(direct, guild), resources.adjust, stat, 9000)
        await add_posts(direct, guild, posts, prose)


async def add_posts(direct, guild, posts, prose=None, authors=(PLAYER,)):
    """The authors take ten posts each, in turn."""
    chance = random.Random(0)
    words, turns = made_up_words(chance), cycle(authors)
    prose = prose or partial(english, chance, words)
    for session in range(-(-posts // IN_A_SESSION)):
        if session % SESSIONS_IN_A_CHAPTER == 0:
            await direct.play(_caller(direct, guild), sessions.start_chapter, chance.choice(words))
        await direct.play(_caller(direct, guild), sessions.start_session)
        for turn in range(min(posts, IN_A_SESSION) // 10):
            direct.now += 3600
            author = _caller(direct, guild, next(turns), thread=turn % 3)
            await direct.play(author, _ten_posts, [prose() for _ in range(10)])
        ends_chapter = (session + 1) % SESSIONS_IN_A_CHAPTER == 0 or posts < IN_A_SESSION
        await direct.play(_caller(direct, guild), _end, ends_chapter)


async def add_talk(direct, guild, posts, authors):
    """Posts and nothing else: no roll, session or chapter comes between them."""
    chance = random.Random(0)
    words, turns = made_up_words(chance), cycle(authors)
    for _ in range(posts // 10):
        direct.now += 3600
        texts = [english(chance, words) for _ in range(10)]
        await direct.play(_caller(direct, guild, next(turns)), _posts, texts)


async def _ten_posts(table, texts):
    """The first has a roll."""
    rolls = (table.next_number,)
    order = checks.CheckOptions(skill="science", effort=1, diff="15")
    if table.ruleset.named_moves:
        order = checks.CheckOptions(skill=table.ruleset.fixed_skills[0])
    has_checks = Move.CHECK in table.ruleset.moves
    await (
        checks.check(table, order) if has_checks else free_dice.roll_here(table, "2d6", None, False)
    )
    await _posts(table, texts, rolls)


async def _posts(table, texts, rolls=()):
    speaker = active(table)
    for text in texts:
        typed = "[[check science effort:1 diff:15]] " if rolls else ""
        table.record(
            EntryKind.POST,
            entry_text(speaker.name, typed + text[len(typed) :]),
            about=[speaker],
            final=True,
            posted=Posted(speaker=speaker.name, rolls=rolls),
            origin=Origin((1 << 60) + table.next_number, table.caller.user, table.now),
        )
        rolls = ()


async def _end(table, chapter):
    report = await (sessions.end_chapter(table) if chapter else sessions.end_session(table))
    if report.private:  # a warning that Mara could still advance
        await sessions.confirm_end(table, *report.offers[0].args)
