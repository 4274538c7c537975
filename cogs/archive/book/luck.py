"""The best and the worst that the dice did to the players' characters."""

import re
from bisect import insort
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bot.game.core.entry_kinds import EntryKind
from bot.rules.dice import ways_to_roll
from cogs.archive.story.entries import is_roll
from cogs.archive.story.passages import Roll
from cogs.archive.story.reading import Story
from db.journal import Entry

_KEPT = 3
_REMARKABLE = Fraction(1, 3)  # dice that fall so well or badly more often are not worth a line
# A minifig's die is only in its entry's text, where it comes before its opponent's.
_ONE_DIE = re.compile(r"\b1d([1-9]\d?) \((\d\d?)\)")
_PLAIN_DIE = re.compile(r"1d([1-9]\d{0,2})")
_AT_LEAST = {n: Fraction(sum(map(ways_to_roll, range(n, 13))), 36) for n in range(2, 13)}


class Fluke(NamedTuple):
    rarity: Fraction  # how often dice fall at least this well, or this badly
    odds: Fraction  # of the success or failure that followed, or 1 if they are not known
    number: int
    at: int
    who: str
    faces: tuple[int, ...]
    sides: int
    roll: Roll


class LuckWatcher:
    def __init__(self, story: Story) -> None:
        self._story = story
        self.best: list[Fluke] = []
        self.worst: list[Fluke] = []

    def watch(self, entry: Entry, text: str) -> None:
        privy = self._story.export.reader.privy_to(entry)
        is_covered = entry.facts.get("spoiler") or (entry.facts.get("veiled") and not privy)
        if not is_roll(entry) or is_covered:
            return
        for character, faces, sides in _throws(entry, text):
            roller = self._story.entries.characters.get(character)
            if roller is None or roller.npc:
                continue
            rarities = zip((self.best, self.worst), _rarities(faces, sides), strict=True)
            for kept, rarity in rarities:
                if rarity > (kept[-1].rarity if len(kept) == _KEPT else _REMARKABLE):
                    continue
                roll = self._story.entries.roll(entry, text)
                outcome = "success" if kept is self.best else "failure"
                if roll.outcome not in (outcome, ""):  # good dice that did no good, or the reverse
                    continue
                if not roll.outcome and entry.facts.get("throws"):  # low may be good in its game
                    continue
                odds = self._odds(entry, roll, outcome)
                who = roll.who or roller.name
                insort(kept, Fluke(rarity, odds, entry.number, entry.at, who, faces, sides, roll))
                del kept[_KEPT:]

    def _odds(self, entry: Entry, roll: Roll, outcome: str) -> Fraction:
        """The odds would give away a hidden difficulty, and an opposed check's are one side's."""
        chance = entry.facts.get("chance")
        known = self._story.export.reader.knows_all_of(entry) and len(entry.facts["about"]) == 1
        if chance is None or not known or roll.outcome != outcome:
            return Fraction(1)
        return Fraction(chance if outcome == "success" else 36 - chance, 36)


def _throws(entry: Entry, text: str) -> Iterator[tuple[int, tuple[int, ...], int]]:
    """Each character who rolled, the faces and the sides. Of a bare /roll, high may be bad."""
    pairs, about = entry.facts.get("dice", ()), entry.facts.get("about", ())
    if entry.kind == EntryKind.CHECK and about:
        yield from ((character, tuple(faces), 6) for character, *faces in pairs)
        for character, throw in entry.facts.get("throws", ()):
            die, faces = _PLAIN_DIE.fullmatch(throw["notation"]), tuple(throw["faces"])
            if die and len(faces) == 1 and 1 <= faces[0] <= int(die[1]):
                yield character, faces, int(die[1])
    elif entry.kind == EntryKind.COMBAT and about and entry.facts.get("rolled"):
        die = _ONE_DIE.search(text.rpartition("”")[2])  # after the reason that was typed
        if die and 1 <= int(die[2]) <= int(die[1]):
            yield from ((c, (int(die[2]),), int(die[1])) for c in entry.facts.get("acted", ())[:1])


def _rarities(faces: tuple[int, ...], sides: int) -> tuple[Fraction, Fraction]:
    """The chances of at least this total, and of at most this total."""
    total = sum(faces)
    if len(faces) == 1:
        return Fraction(sides - total + 1, sides), Fraction(total, sides)
    return _AT_LEAST[total], _AT_LEAST[14 - total]
