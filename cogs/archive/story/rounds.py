"""Telling a fight's deeds in a few plain words for each round."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from bot.common.display import listed
from bot.game.core.journalling import sentences
from cogs.archive.story.passages import Blow, Deed, Passage, Round

_PLURALS = {"hits": "hit", "grazes": "graze", "misses": "miss", "takes a blow": "take a blow"}


def in_rounds(passages: Iterable[Passage | Deed]) -> Iterator[Passage]:
    """Deeds that follow each other become one paragraph, until a new round begins."""
    run: list[Deed] = []
    for each in passages:
        if run and (not isinstance(each, Deed) or each.round or each.edge or run[0].edge):
            yield _round(run)
            run = []
        if isinstance(each, Deed):
            run.append(each)
        else:
            yield each
    if run:
        yield _round(run)


def _round(run: list[Deed]) -> Round:
    """Misses are told only where nothing else happened."""
    events = [deed.event for deed in run if deed.event]
    misses = [each for each in events if isinstance(each, Blow) and each.verb == "misses"]
    told = [each for each in events if each not in misses] or [m._replace(whom="") for m in misses]
    text = sentences(*(_in_words(list(alike)) for _, alike in groupby(told, _likeness)))
    return Round(run[0].round, text, tuple(deed.roll for deed in run if deed.roll), run[0].edge)


def _likeness(event: Blow | str) -> object:
    return (event.verb, event.whom) if isinstance(event, Blow) and event.verb in _PLURALS else event


def _in_words(alike: list[Blow | str]) -> str:
    """Such as "Mara and Jun hit Raider 1, who is badly hurt"."""
    blows = [each for each in alike if isinstance(each, Blow)]
    if not blows:
        return str(alike[0])
    who, (_, verb, whom, _) = list(dict.fromkeys(blow.who for blow in blows)), blows[0]
    words = f"{listed(who)} {_PLURALS[verb] if who[1:] else verb} {whom}".rstrip()
    states = {whom or blow.who: blow.state for blow in blows if blow.state}
    if whom and states:
        return f"{words}, who is {states[whom]}"
    return sentences(words, *(f"{name} is {state}" for name, state in states.items()))
