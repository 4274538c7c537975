"""Telling a speaker's name from their words. A post is stored as "name: words"."""

import re
from collections import defaultdict
from typing import NamedTuple

from bot.game.archive.exporting import Export
from bot.game.core.documents.characters import Character
from db.journal import LAST_NUMBER, Entry

# The journal keeps former names only in the text of these entries.
_NAMED = re.compile(r"(.+?): (?:Joins the story|A new NPC|New [a-z, ]*name)\.")
_RENAMED = re.compile(r" Known until now as (.+)$")


class _Name(NamedTuple):
    text: str
    given: int = 0  # by this entry, or 0 if that is not known
    undone: int = LAST_NUMBER


class Speakers:
    """A name may itself hold ": ", so this looks up what each character was called at the time."""

    def __init__(self, export: Export) -> None:
        self._names: dict[int, list[_Name]] = defaultdict(list)
        for entry in export.snapshot.entries("character"):
            for character in entry.facts.get("about", ())[:1]:
                self._names[character] += _names_in(entry)
        for character in export.all(Character):
            self._names[character.id].append(_Name(character.name))

    def split(self, post: Entry, text: str) -> tuple[str, str]:
        """The name and the words. The name is empty if the post has been erased."""
        if name := self.name_on(post, text):
            return name, text.removeprefix(f"{name}: ")
        speaker, colon, words = text.partition(": ")
        return (speaker, words) if colon else ("", text)

    def names_of(self, character: int) -> list[str]:
        return [name.text for name in self._names[character]]

    def name_on(self, entry: Entry, text: str) -> str:
        """The name of the entry's character, if the text begins with it."""
        known = [name for each in entry.facts.get("about", ())[:1] for name in self._names[each]]
        held = [name for name in known if name.given < entry.number < name.undone]
        likeliest = (*sorted(held, key=lambda name: -name.given), *known)
        return next((name.text for name in likeliest if text.startswith(f"{name.text}: ")), "")


def _names_in(entry: Entry) -> list[_Name]:
    text, names = entry.secret or entry.text, []
    if named := _NAMED.match(text):
        names.append(_Name(named[1], entry.number, entry.undone_by or LAST_NUMBER))
        if former := _RENAMED.search(text):  # its full stop may or may not be part of the name
            names += [_Name(former[1]), _Name(former[1].removesuffix("."))]
    return names
