"""Whose post a message is, and under which name the story keeps it."""

import re
from dataclasses import dataclass

from bot.game.core import roster
from bot.game.core.entry_facts import Posted
from bot.game.core.table import Table
from bot.game.documents.characters import Character
from bot.game.documents.posts import Poster
from bot.game.narrative.speech import Voice
from bot.game.posts.message import Message
from bot.game.posts.words import NARRATOR
from bot.rules.text import fold


@dataclass(frozen=True)
class Author:
    user: int
    voice: Voice
    is_gm: bool

    @property
    def about(self) -> list[Character]:
        return [self.voice.character] if self.voice.character else []

    def posted(self, message: Message) -> Posted:
        return Posted(
            speaker=self.voice.name,
            narrated=self.voice.narrates,
            by_gm=self.is_gm,
            digest=message.digest,
            edited_at=message.edited_at,
        )


def characters_of(table: Table, user: int) -> list[Character]:
    """Those in play, with the active one first."""
    active = roster.active(table, user)
    return sorted((c for c in roster.party(table) if c.owner == user), key=lambda c: c != active)


def author(table: Table, user: int, proxy_name: str = "") -> Author | None:
    """None for a member who is no GM and has no character."""
    is_gm = table.is_gm if user == table.caller.user else table.has_gm_rights(user)
    own = characters_of(table, user)
    if not (own or is_gm):
        return None
    if not proxy_name:
        return Author(user, Voice(own[0].name, own[0]) if own else Voice(NARRATOR), is_gm)
    npcs = [character for character in roster.in_play(table) if character.npc and is_gm]
    if meant := called(proxy_name, [*own, *npcs]):
        return Author(user, Voice(meant.name, meant), is_gm)
    return Author(user, Voice(proxy_name, None if is_gm else own[0]), is_gm)


def called(proxy_name: str, characters: list[Character]) -> Character | None:
    """PluralKit may put a tag after a name, as in "Mara | The Crew"."""
    name = fold(proxy_name)
    found = [c for c in characters if re.match(rf"{re.escape(fold(c.name))}($| [^\w\s])", name)]
    return max(found, key=lambda character: len(character.name), default=None)


def behind(table: Table, proxy_name: str) -> int | None:
    """The one member who is known to post under this name, or who plays a character of it."""
    users = [poster.user for poster in table.all(Poster) if proxy_name in poster.proxy_names]
    if users:
        return users[0] if len(users) == 1 else None
    character = called(proxy_name, roster.party(table))
    return character.owner if character else None
