"""Folding a stretch's milestones into a few lines."""

from collections.abc import Iterable

from bot.game.journal.milestones import Milestone, Milestones, Sort

Run = list[Milestone]  # told in one line, oldest first

_ROOM = 8  # lines
_MOST_ARCS = 3
_ARCS = (Sort.BEGINNING, Sort.ENDING)


def outline(milestones: Milestones) -> list[Run]:
    """Chapter by chapter if that fits, and otherwise the stretch as a whole, in no order."""
    runs: list[Run] = []
    chapter: list[Milestone] = []
    for each in milestones.found:
        if each.sort in _ARCS:
            runs += [*_folded(chapter), [each]]
            chapter = []
        else:
            chapter.append(each)
    runs += _folded(chapter)
    # Where older ones were not read, an early chapter would seem to have had none.
    return runs if len(runs) <= _ROOM and not milestones.is_clipped else _whole(milestones.found)


def _folded(milestones: Iterable[Milestone]) -> list[Run]:
    runs: dict[tuple[str, str], Run] = {}
    for each in milestones:
        runs.setdefault((each.before, each.after), []).append(each)
    return list(runs.values())


def _whole(found: list[Milestone]) -> list[Run]:
    ended = {each.name for each in found if each.sort is Sort.ENDING}
    arcs = [
        [each]
        for each in found
        if each.sort is Sort.ENDING or (each.sort is Sort.BEGINNING and each.name not in ended)
    ]
    runs = [*arcs[-_MOST_ARCS:], *_folded(each for each in found if each.sort not in _ARCS)]
    return sorted(runs, key=lambda run: (_rank(run[0]), run[-1].entry.number))[-_ROOM:]


def _rank(milestone: Milestone) -> int:
    return {Sort.SCENE: 0, Sort.OTHER: 1, Sort.JOURNEY: 2}.get(milestone.sort, 3)
