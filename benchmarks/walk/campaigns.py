"""The walk's campaigns. Whatever their size, they have the names that `weeks/` uses."""

import random
from typing import NamedTuple

from benchmarks.long_story import add_posts, add_talk, english, made_up_words
from benchmarks.loopback import PLAYER
from tests.harness.direct import Direct

PEOPLE = {name: PLAYER + place for place, name in enumerate(("gm", "ana", "bo", "cy", "di"))}
AUTHORS = [PEOPLE[name] for name in ("ana", "bo", "cy")]


class Size(NamedTuple):
    posts: int
    npcs: int
    notes: int
    clocks: int
    tables: int
    rows: int  # in each table
    places: int
    wares: int  # in each place's market


NEW = Size(posts=30, npcs=3, notes=3, clocks=2, tables=2, rows=10, places=3, wares=10)
LARGE = Size(posts=50_000, npcs=97, notes=300, clocks=20, tables=150, rows=50, places=100, wares=50)


def pack(size, npc_keys="", haggle=""):
    chance = random.Random(32)
    words = made_up_words(chance)

    def names(count, *first):
        pairs = (" ".join(chance.sample(words, 2)).title() for _ in range(count - len(first)))
        return [*first, *pairs]

    def text(length=12):
        return " ".join(chance.choices(words, k=length))

    places, wares = names(size.places, "Port", "Drift"), names(size.wares, "Rope")
    parts = ['start = "Port"\npurse = 500']
    parts += [
        f'[[npcs]]\nname = "{name}"\nbackstory = "{text(60)}"\nmet = true\n{npc_keys}'
        for name in names(size.npcs, "Raider", "Captain")
    ]
    parts += [
        f"[[notes]]\ntitle = \"{name}\"\ntext = '''{english(chance, words)}'''"
        for name in names(size.notes, "Chart")
    ]
    parts += [f'[[clocks]]\nname = "{name}"\nsize = 12' for name in names(size.clocks, "Alarm")]
    for name in names(size.tables, "Rumours"):
        rows = [text() for _ in range(size.rows)]
        parts.append(f'[[tables]]\nname = "{name}"\nshared = true\nrows = {rows}')
    for name in places:
        market = (f'"{ware}" = {{ buy = 2, sell = 1, text = "{text(6)}" }}' for ware in wares)
        parts += [
            f'[[places]]\nname = "{name}"\ntext = "{text(30)}"',
            haggle,
            "[places.market]",
            *market,
        ]
    for one, other in zip(places, places[1:] + places[:1], strict=True):
        parts.append(f'[[routes]]\nfrom = "{one}"\nto = "{other}"')
    return "\n".join(parts).encode()


async def write_posts(folder, guild, size, now, only_talk):
    """They end at about `now`."""
    async with Direct(folder) as direct:
        direct.now = now - size.posts // 10 * 3600
        await (add_talk if only_talk else add_posts)(direct, guild, size.posts, authors=AUTHORS)
