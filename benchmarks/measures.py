"""Each measure takes a scratch folder and yields a name and a figure at a time."""

import asyncio
import time
from statistics import median

from benchmarks import meter
from benchmarks.full_table import write_table
from benchmarks.history import write_history
from benchmarks.long_story import POSTS, write_story
from benchmarks.loopback import PLAYER, Bot, guild_ids
from db.folder import guild_path, stored_guilds

IN_FLIGHT = 32
SHORT, LONG = 1000, 1_000_000


def check(bot, guild):
    return bot.ask(guild, "check", "Success|Failure", skill="science", effort=1, diff="20")


async def at_once(jobs):
    """Run them with a fixed number in flight. Their answers, and how many there were a second."""
    started, answers, jobs = time.perf_counter(), [], iter(jobs)

    async def worker():
        for job in jobs:
            answers.append(await job)  # noqa: PERF401 - the workers share the list

    await asyncio.gather(*(worker() for _ in range(IN_FLIGHT)))
    return answers, len(answers) / (time.perf_counter() - started)


def create(bot, guild):
    return bot.ask(guild, "character create", "Joins", name="Mara", skills="science 8")


async def speed(folder):
    guilds = guild_ids(1000)
    async with (
        Bot("arbiter", folder / "arbiter", guilds) as bot,
        Bot("empty_bot", folder / "empty", guilds) as empty,
        Bot("one_write", folder / "writing", guilds) as writing,
    ):
        await at_once(create(bot, guild) for guild in guilds)
        times, rates = {bot: [], empty: [], writing: []}, {bot: [], empty: []}
        for turn in range(400):
            for each, seen in times.items():
                seen.append((await check(each, guilds[turn % 10])).seconds * 1000)
                await asyncio.sleep(0.005)  # so that one bot's tidying up is not timed as the other
        for _ in range(3):
            for each, seen in rates.items():
                seen.append((await at_once(check(each, guild) for guild in guilds))[1])
        ours, floor = median(times[bot]), median(times[empty])
        yield "Warm /check, median", f"{ours / floor:.2f}x ({ours:.2f} ms against {floor:.2f} ms)"
        yield "The empty bot with one synced write", f"{median(times[writing]) / floor:.2f}x"
        ours, floor = median(rates[bot]), median(rates[empty])
        yield (
            "Checks a second, 1,000 cold guilds",
            f"{ours / floor:.2f} ({ours:.0f} of {floor:.0f})",
        )
        ours, floor = bot.megabytes("VmHWM"), empty.megabytes("VmHWM")
        yield "Peak memory there", f"{ours:.0f} MB (empty bot {floor:.0f} MB)"


async def links(folder):
    """What postponing links gains. The two bots take turns to go first."""
    guilds = guild_ids(500)
    async with (
        Bot("arbiter", folder / "arbiter", guilds) as bot,
        Bot("never_postponing", folder / "direct", guilds) as direct,
    ):
        rates = {bot: [], direct: []}
        for each in rates:
            await at_once(create(each, guild) for guild in guilds)
        for each in (bot, direct, direct, bot) * 3:
            rates[each].append((await at_once(check(each, guild) for guild in guilds))[1])
    ours, without = median(rates[bot]), median(rates[direct])
    figure = f"{ours / without:.2f}x ({ours:.0f} against {without:.0f})"
    yield "Checks a second with postponed links, against without", figure


async def crowd(folder):
    guilds = guild_ids(10_000)
    async with Bot("arbiter", folder, guilds) as bot:
        made, _ = await at_once(create(bot, guild) for guild in guilds)
        checked, _ = await at_once(check(bot, guild) for guild in guilds)
        spike = await asyncio.gather(*(check(bot, guild) for guild in guilds[:250] * 2))
        for name, answers in (("32 in flight", made + checked), ("500 at once", spike)):
            slowest = max(answer.acknowledged for answer in answers)
            yield f"10,000 guilds, {name}: slowest acknowledgement", f"{slowest:.2f} s"
        yield "Errors there, with 1,024 descriptors", bot.errors
        yield "Peak memory there", f"{bot.megabytes('VmHWM'):.0f} MB"


async def history(folder):
    short, long = guilds = guild_ids(2)
    await write_history(folder, short, SHORT)
    await write_history(folder, long, LONG)
    yield "File size", f"{guild_path(folder, long).stat().st_size / LONG:.0f} bytes an entry"
    jobs = {
        "/check": check,
        "/sheet": lambda bot, guild: bot.ask(guild, "sheet", "Science 8"),
        "/log": lambda bot, guild: bot.ask(guild, "log", "Older"),
        "/log character": lambda bot, guild: bot.ask(guild, "log", "Older", character="Mara"),
        "search": lambda bot, guild: bot.ask(guild, "log", "Older", search="goblin's riddle"),
        "search, no match": lambda bot, guild: bot.ask(guild, "log", "Nothing", search="zebra"),
        "skill autocomplete": lambda bot, guild: bot.ask(
            guild, "check", "8", focus="skill", skill=""
        ),
        "undo autocomplete": lambda bot, guild: bot.ask(
            guild, "undo", "Mara", focus="entry", entry=""
        ),
    }
    async with Bot("arbiter", folder, guilds) as bot:
        for name, job in jobs.items():
            times = {short: [], long: []}
            for _ in range(60):
                for guild, seen in times.items():
                    seen.append((await job(bot, guild)).seconds)
            ratio = median(times[long]) / median(times[short])
            yield f"{name} at {LONG:,} entries, against {SHORT:,}", f"{ratio:.2f}x"
        async for line in _during_export(bot, long, guilds):
            yield line


async def _during_export(bot, exporting, guilds):
    export = asyncio.create_task(bot.ask(exporting, "campaign export", r"\.gz", format="json"))
    slowest = 0
    while not export.done():
        for guild in guilds:
            slowest = max(slowest, (await check(bot, guild)).acknowledged)
        await asyncio.sleep(0.5)
    yield f"Export of {LONG:,} entries", f"{export.result().seconds:.0f} s"
    yield "Slowest /check meanwhile, in any guild", f"{slowest:.2f} s"


async def book(folder):
    long, other = guilds = guild_ids(2)
    await write_story(folder, long)
    await write_history(folder, other, SHORT)
    for form in ("html", "epub", "markdown"):
        async with Bot("arbiter", folder, guilds) as bot:  # a new process, for its peak memory
            for guild in guilds:
                await check(bot, guild)
            before, slowest = bot.megabytes("VmRSS"), 0
            asked = bot.ask(long, "campaign export", until="The story", format=form)
            export = asyncio.create_task(asked)
            while not export.done():
                for guild in guilds:
                    slowest = max(slowest, (await check(bot, guild)).seconds)
                await asyncio.sleep(0.1)
            answer, extra = export.result(), bot.megabytes("VmHWM") - before
        sizes = " + ".join(f"{size / 2**20:.1f}" for size in answer.sizes)
        yield f"{POSTS:,} posts as {form}", f"{answer.seconds:.1f} s, in uploads of {sizes} MB"
        yield "Peak memory there, above the bot's before it", f"{extra:.0f} MB"
        yield "Slowest /check meanwhile, in any guild", f"{slowest:.2f} s"


async def cards(folder):
    (guild,) = guild_ids(1)
    async with Bot("arbiter", folder, [guild]) as bot:
        await create(bot, guild)
        readings = []
        for _ in range(5):
            # Many members, since one alone would meet the rate limit.
            members = (PLAYER + number % 500 for number in range(10_000))
            await at_once(
                bot.ask(guild, "sheet", "Share", user=m, character="Mara") for m in members
            )
            readings.append(f"{bot.megabytes('VmRSS'):.1f}")
        yield "Memory after each 10,000 cards with buttons", f"{', '.join(readings)} MB"


async def limits(folder):
    small, full = guilds = guild_ids(2)
    await write_table(folder, small, full=False)
    await write_table(folder, full, full=True)
    readings = meter.readings_in(folder)

    async def metered(job):
        """In milliseconds: the longest that a job held the event loop, and all that it used."""
        readings[meter.LONGEST] = readings[meter.TOTAL] = 0
        await job
        await asyncio.sleep(0.05)  # for what follows the answer
        return readings[meter.LONGEST] * 1000, readings[meter.TOTAL] * 1000

    jobs = {
        "/check": check,
        "/waiting": lambda bot, guild: bot.ask(guild, "waiting", "Traveller 30"),
        "/play": lambda bot, guild: bot.ask(guild, "play", "GM's screen"),
        "/xp": lambda bot, guild: bot.ask(guild, "xp", "manifest"),
        "/luck": lambda bot, guild: bot.ask(guild, "luck", "500 rolls"),
    }
    for name, job in jobs.items():
        async with Bot("metered", folder, guilds) as bot:  # a new process, which has read nothing
            cold, *warm = [await metered(job(bot, full)) for _ in range(6)]
        held = f"{cold[0]:.0f} ms cold, {max(longest for longest, _ in warm):.0f} ms warm"
        used = f"{median(total for _, total in warm):.0f} ms in all"
        yield f"{name} at the limits: longest hold of the event loop", f"{held} ({used})"
    async with Bot("metered", folder, guilds) as bot:
        costs = {small: [], full: []}
        for _ in range(40):
            for guild, seen in costs.items():
                seen.append((await metered(check(bot, guild)))[1])
    ours, floor = median(costs[full]), median(costs[small])
    figure = f"{ours / floor:.2f}x ({ours:.2f} ms against {floor:.2f} ms)"
    yield "Warm /check there, against a table of one", figure


async def posts(folder):
    """Processor time, since a post gets no answer to wait for."""
    guilds, text = guild_ids(300), "She lays her palm on the coil, and it is quite cold. " * 15
    followed, others = guilds[:10], guilds[10:]

    async def cost(bot, act, places, count):
        before = await bot.processor_seconds()
        for turn in range(count):
            await act(bot, places[turn % len(places)])
        return (await bot.processor_seconds() - before) / count * 1000

    async def chat(bot, guild):
        await bot.post(guild, text)

    async def post(bot, guild):
        await bot.post(guild, text)
        await asyncio.sleep(0.01)  # one at a time, as the checks are

    async with (
        Bot("arbiter", folder / "arbiter", guilds) as bot,
        Bot("bare_listener", folder / "bare", guilds) as bare,
    ):
        for guild in followed:
            await create(bot, guild)
            await bot.ask(guild, "story follow", "the story")
        costs = {bot: [], bare: []}
        for each in (bot, bare) * 5:
            costs[each].append(await cost(each, chat, others, 2000))
        ours, floor = median(costs[bot]), median(costs[bare])
        yield (
            "Chat that is not followed",
            f"{ours / floor:.2f}x ({ours:.3f} ms against {floor:.3f} ms)",
        )
        yield "Files that it opened", len(stored_guilds(bot.folder)) - len(followed)
        costs, requests = {post: [], check: []}, bot.other_requests
        for act in (post, check) * 4:
            costs[act].append(await cost(bot, act, followed, 100))
        await bot.ask(followed[0], "log", "palm", search="palm")
        ours, floor = median(costs[post]), median(costs[check])
        yield (
            "A followed post, against a /check",
            f"{ours / floor:.2f}x ({ours:.2f} ms against {floor:.2f} ms)",
        )
        yield "Requests to Discord for those posts", bot.other_requests - requests
