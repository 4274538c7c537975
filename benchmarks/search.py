"""Searching a new campaign and a long one, in each kind of script."""

import random
from itertools import accumulate
from statistics import median

from benchmarks.long_story import IN_A_SESSION, write_story
from benchmarks.loopback import Bot
from benchmarks.measures import guild_ids
from db.folder import guild_path

POSTS, WORDS_IN_A_POST, VOCABULARY, ROUNDS = 30_000, 80, 5000, 15


def _letters(first, last):
    return [chr(code) for code in range(first, last + 1)]


# The letters of each, the sizes of its words, and what stands between them.
SCRIPTS = {
    "Latin": (_letters(0x61, 0x7A), (2, 8), " "),
    "Cyrillic": (_letters(0x430, 0x44F), (2, 8), " "),
    "Arabic": (_letters(0x628, 0x63A), (3, 6), " "),
    "Japanese": (_letters(0x4E00, 0x55FF) + _letters(0x3042, 0x3093) * 25, (1, 4), ""),
    "Thai": (_letters(0xE01, 0xE2E), (3, 6), ""),
}


def _language(letters, sizes, space):
    """Made-up words, commonest first, and a writer of posts who uses them by Zipf's law."""
    chance = random.Random(0)
    words = ["".join(chance.choices(letters, k=chance.randint(*sizes))) for _ in range(VOCABULARY)]
    weights = list(accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))

    def sentence():
        return space.join(chance.choices(words, cum_weights=weights, k=10))

    return words, lambda: ". ".join(sentence() for _ in range(WORDS_IN_A_POST // 10))


async def search(folder):
    for name, script in SCRIPTS.items():
        words, prose = _language(*script)
        guilds = new, long = guild_ids(2)
        await write_story(folder / name, new, IN_A_SESSION, prose)
        await write_story(folder / name, long, POSTS, prose)
        searches = {"common": words[0], "rarer": words[100], "absent": words[100] + words[-1] * 2}
        async with Bot("arbiter", folder / name, guilds) as bot:
            for label, word in searches.items():
                times = {guild: [] for guild in guilds}
                for guild in guilds * ROUNDS:
                    answer = await bot.ask(guild, "log", "Mara|Nothing", search=word)
                    times[guild].append(answer.seconds * 1000)
                few, many = (median(times[guild]) for guild in guilds)
                yield f"{name}, {label} word", f"{few:.1f} ms; {many:.1f} ms with {POSTS:,} posts"
        size = guild_path(folder / name, long).stat().st_size
        yield f"{name}, file size", f"{size / POSTS:,.0f} bytes a post"
