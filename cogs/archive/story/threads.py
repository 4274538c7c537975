"""Keeping together what was played in one channel or thread while others went on beside it."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from bot.common.durations import DAY
from bot.game.core.caller import EVERYWHERE
from cogs.archive.story.passages import Deed, Post, Scene, Thread, Told

_LONG_SILENCE = 7 * DAY
_BLANK = Scene("")
_FIRST_STOP = re.compile(r"\.(?:\s|$)|\n")


class Placed(NamedTuple):
    passage: Told | Deed
    channel: int  # EVERYWHERE if it has no place of its own
    at: int
    character: int | None


def untangled(
    stretch: Sequence[Placed], parents: Mapping[int, int], name_of: Callable[[int], str]
) -> Iterator[Told | Deed | Thread]:
    """The passages of one session, a strand at a time."""
    strands, previous = _strands(_strays_moved(stretch), parents), None
    strands = [told for strand in strands if (told := [e for e in strand if e.passage != _BLANK])]
    used = {strand[0].channel for strand in strands}
    channels = {each for each in used if parents.get(each, each) == each}
    # A story that has one channel needs no name for it, but only for its threads.
    unnamed = used if len(used) == 1 else channels if len(channels) == 1 else set()
    for strand in strands:
        first = strand[0]
        if previous is None or previous.channel != first.channel:
            if first.channel not in unnamed:
                meanwhile = previous is not None and first.at < previous.at
                name = name_of(first.channel) or "Elsewhere"
                yield Thread(name, meanwhile)
                strand[0] = first._replace(passage=_under(name, first.passage))
            elif previous:
                yield Thread("", meanwhile=False)
        yield from (each.passage for each in strand if each.passage != _BLANK)
        previous = strand[-1]


def _under(heading: str, passage: Told | Deed) -> Told | Deed:
    """A scene's thread is named after its first sentence, which need not be read twice."""
    if not isinstance(passage, Scene):
        return passage
    opening, *rest = _FIRST_STOP.split(passage.words, maxsplit=1)
    is_repeat = heading == opening or heading.endswith(f": {opening}")
    return Scene("".join(rest).strip()) if is_repeat else passage


def _strays_moved(stretch: Sequence[Placed]) -> list[Placed]:
    """What is done in a channel with no prose, such as one for dice, goes where the story is."""
    told_in = [each.channel for each in stretch if isinstance(each.passage, Post | Scene)]
    told_in = told_in or [each.channel for each in stretch if each.channel != EVERYWHERE]
    if not told_in:
        return list(stretch)
    has_prose, latest, last_seen, moved = set(told_in), told_in[0], dict[int | None, int](), []
    for each in stretch:
        if isinstance(each.passage, Post | Scene):
            latest = last_seen[each.character] = each.channel
        home = each.channel if each.channel in has_prose else last_seen.get(each.character, latest)
        moved.append(each._replace(channel=home))
    return moved


def _strands(stretch: Sequence[Placed], parents: Mapping[int, int]) -> list[list[Placed]]:
    """Runs of one channel's passages, in the order in which they began."""
    last_in = {each.channel: each for each in stretch}
    strands: list[list[Placed]] = []
    current: dict[int, list[Placed]] = {}
    is_fighting: dict[int, bool] = {}
    for each in stretch:
        strand = current.get(each.channel)
        parent = parents.get(each.channel, each.channel)
        ends_thread = parent != each.channel and each is last_in[each.channel]
        is_new_scene = isinstance(each.passage, Scene) and not ends_thread
        is_break = strand and (is_new_scene or each.at - strand[-1].at > _LONG_SILENCE)
        if not strand or (is_break and not is_fighting.get(each.channel)):
            strands.append(strand := [])
            current[each.channel] = strand
        strand.append(each)
        if isinstance(each.passage, Deed):
            is_fighting[each.channel] = each.passage.edge != "end"
        # What its channel says after a thread has finished is likely to be the reunion.
        if ends_thread:
            current.pop(parent, None)
    return strands
