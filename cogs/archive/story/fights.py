"""Reading a fight's entries as deeds, with their sums kept for a note.

The words come from an entry's public text alone, which is all that formats 1 and 2 have.
"""

import re
from dataclasses import dataclass, field, replace

from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from cogs.archive.story.entries import Entries
from cogs.archive.story.passages import Blow, Deed, Roll
from db.journal import Entry

_CALL = re.compile(r"Round (\d+): ")
_END = re.compile(r"(The party wins|The foes win|The fight is over)\. After (\d+ rounds?)\.")
_COMING_OR_GOING = re.compile(r".+ (?:joins?|leaves?) the fight\.")
_GRAVE = "badly hurt|down|dead|knocked out|broken"
_STATES = f"{_GRAVE}|hurt|unhurt|still standing"
_STATE = re.compile(rf"(?P<who>.+?)(?: is|:) (?P<state>{_STATES})(?:: .*|\.)", re.IGNORECASE)
_PLACING = re.compile(
    rf".+: (?:{_STATES}|\d+ more to place|\d+ hits? still to block)\.", re.IGNORECASE
)
_FELLING_HIT = re.compile(r"A hit gets through: (knocked out|broken)!")
_NUMBERS = re.compile(r" [+−]\d+(?: to [^(]+?)?(?= \(|\.$)| \([^()]*\)(?=\.$)")
# How a blow's entry begins, and the verb for it where that has none that will do.
_BLOWS = {
    re.compile(rf"(?P<who>.+){title}\.?"): verb
    for title, verb in {
        r" lands \d+ hits? on (?P<whom>.+?)": "hits",
        r" strikes back: \d+ hits? on (?P<whom>.+?)": "strikes back at",
        r" (?P<verb>hits|grazes|drops|kills|misses) (?P<whom>.+?)": "",
        r" and (?P<whom>.+) tie": "misses",
        r" gives (?P<whom>.+) first aid": "gives first aid to",
        r" takes \d+ (?:damage|hits?)": "takes a blow",
        r": Charges \d+ pips?": "charges",
    }.items()
}
_ROLLED = (EntryKind.CHECK, EntryKind.COMBAT, EntryKind.ADJUST)
_KINDS = frozenset({EntryKind.FIGHT, EntryKind.CONDITION, *_ROLLED})


@dataclass
class _Fight:
    round: int = 0
    round_told: int = 0
    states: dict[str, str] = field(default_factory=dict)  # by name, as last told


class Fights:
    """Show it every entry that the reader may read, in order."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._by_fighter: dict[int, _Fight] = {}
        self._by_channel: dict[int, _Fight] = {}  # for those who join later

    def deed(self, entry: Entry, text: str) -> Deed | None:
        """None for moves, turns and other bookkeeping, and for what is no part of a fight."""
        is_covered = entry.facts.get("veiled") or entry.facts.get("spoiler") or not entry.text
        if entry.kind not in _KINDS or is_covered:  # a covered roll keeps a note of its own
            return None
        if entry.kind == EntryKind.FIGHT and (call := _CALL.match(entry.text)):
            return self._call(entry, int(call[1]))
        if entry.kind == EntryKind.FIGHT and (end := _END.match(entry.text)):
            return self._end(entry, end)
        if entry.kind == EntryKind.FIGHT and entry.channel in self._by_channel:
            self._enlist(entry, self._by_channel[entry.channel])
        fight = self._fight_of(entry)
        deed = fight and self._in_round(fight, entry, text)
        if not (fight and deed):
            return None
        opens, fight.round_told = fight.round != fight.round_told, fight.round
        return replace(deed, round=fight.round) if opens else deed

    def _fight_of(self, entry: Entry) -> _Fight | None:
        return next(filter(None, map(self._by_fighter.get, entry.facts.get("about", ()))), None)

    def _enlist(self, entry: Entry, fight: _Fight) -> None:
        self._by_fighter.update(dict.fromkeys(entry.facts.get("about", ()), fight))

    def _call(self, entry: Entry, number: int) -> Deed | None:
        """Any call will do to take up a fight, whose start may be erased or in another chapter."""
        said = self._entries.sentences.of(entry.text)
        sides = next((each for each in said if each.startswith("A fight begins: ")), "")
        fight = (None if sides else self._fight_of(entry)) or _Fight()
        fight.round = number
        self._by_channel[entry.channel] = fight
        self._enlist(entry, fight)
        return Deed(sides, _initiative(said), edge="start") if sides else None

    def _end(self, entry: Entry, end: re.Match[str]) -> Deed:
        over = self._by_channel.pop(entry.channel, None) or self._fight_of(entry)
        self._by_fighter = {c: each for c, each in self._by_fighter.items() if each is not over}
        fallen = entry.text[end.end() :].removeprefix(" Down: ").removesuffix(".")
        down = f" {fallen} {'are' if ' and ' in fallen else 'is'} down." if fallen else ""
        return Deed(f"{end[1]} after {end[2]}.{down}", edge="end")

    def _in_round(self, fight: _Fight, entry: Entry, text: str) -> Deed | None:
        said = self._entries.sentences.of(entry.text)
        if entry.kind == EntryKind.CONDITION:
            return Deed(_NUMBERS.sub("", entry.text))
        if entry.kind == EntryKind.FIGHT and _COMING_OR_GOING.fullmatch(said[0]):
            return Deed(said[0], _initiative(said))
        if entry.kind in _ROLLED and (blow := self._blow(fight, entry, said)):
            return Deed(blow, self._sums(entry, text))
        if entry.kind in (EntryKind.FIGHT, EntryKind.COMBAT) and _PLACING.fullmatch(said[0]):
            news = " ".join(f"{who} is {state}." for who, state in _news(fight, said[:1]))
            return Deed(news, self._sums(entry, text))
        return None

    def _blow(self, fight: _Fight, entry: Entry, said: list[str]) -> Blow | None:
        subject, _ = self._entries.subject(entry, entry.text)
        if subject and entry.kind != EntryKind.COMBAT:  # an ordinary check, or a change to a sheet
            return None
        matches = ((title.fullmatch(said[0]), verb) for title, verb in _BLOWS.items())
        found, verb = next((each for each in matches if each[0]), (None, ""))
        if found is None or (subject and found["who"] != subject):
            return None
        who, whom, verb = found["who"], found.groupdict().get("whom", ""), verb or found["verb"]
        if f"{who} is left open" in entry.text:
            verb, whom = f"{verb} {whom}, and takes a blow in return", ""
        victim = who if whom in ("", "themselves") else whom
        said = [_FELLING_HIT.sub(lambda hit: f"{victim} is {hit[1]}.", each) for each in said]
        state = dict(_news(fight, said[1:])).get(victim, "")
        if verb in ("drops", "kills") or (verb, state) == ("hits", "down"):
            verb, state = verb.replace("hits", "drops"), ""
        return Blow(who, verb, whom, state)

    def _sums(self, entry: Entry, text: str) -> Roll:
        """The card's short form, unless this reader may know more."""
        roll, brief = self._entries.roll(entry, text), entry.facts.get("brief", {})
        if roll.secret or not brief.get("line"):
            return roll
        result, working = (sentences(brief.get(part, "")) for part in ("line", "working"))
        return replace(roll, who="", result=result, working=working)


def _initiative(said: list[str]) -> Roll | None:
    totals = next((each for each in said if each.startswith("Initiative: ")), "")
    return Roll("", "Initiative:", totals.partition(" ")[2], secret=False) if totals else None


def _news(fight: _Fight, said: list[str]) -> list[tuple[str, str]]:
    """Who is now in a grave state that has not been told yet."""
    news = []
    for found in filter(None, map(_STATE.fullmatch, said)):
        who, state = found["who"], found["state"].lower()
        if re.fullmatch(_GRAVE, state) and fight.states.get(who) != state:
            news.append((who, state))
        fight.states[who] = state
    return news
