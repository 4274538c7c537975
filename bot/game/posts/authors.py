"""Whose post a message is, and under which name the story keeps it."""

from dataclasses import dataclass

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Posted
from bot.game.core.table import Table
from bot.game.posts import names, pace
from bot.game.posts.documents import MAX_PROXY_NAMES, Poster
from bot.game.posts.message import Message
from bot.game.posts.speech import Voice
from bot.game.posts.words import NARRATOR


@dataclass(frozen=True)
class Author:
    user: int
    voice: Voice
    is_gm: bool

    @property
    def about(self) -> list[Character]:
        return [self.voice.character] if self.voice.character else []

    def narrates(self, message: Message) -> bool:
        """Whether it is a GM's post, and not plainly by their own character."""
        own = self.voice.character
        is_named = own and (message.proxy_name or names.labels(message.label, own.name))
        return self.is_gm and not (own and is_named and not own.npc)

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


def author(table: Table, user: int, proxy_name: str = "", label: str = "") -> Author | None:
    """None for a member who is no GM and has no character."""
    is_gm = table.is_gm if user == table.caller.user else table.has_gm_rights(user)
    own = characters_of(table, user)
    if not (own or is_gm):
        return None
    if not proxy_name:
        speaker = (label and names.labelled(label, own)) or next(iter(own), None)
        return Author(user, Voice(speaker.name, speaker) if speaker else Voice(NARRATOR), is_gm)
    if told := told_to_be(table, user, proxy_name):
        return Author(user, Voice(proxy_name, told), is_gm)
    npcs = [character for character in roster.in_play(table) if character.npc and is_gm]
    if meant := names.reposted_as(proxy_name, [*own, *npcs]):
        return Author(user, Voice(meant.name, meant), is_gm)
    return Author(user, Voice(proxy_name, None if is_gm else own[0]), is_gm)


def told_to_be(table: Table, user: int, proxy_name: str) -> Character | None:
    """The character of theirs that somebody has said this name to be."""
    poster, wanted = table.find(Poster, user), names.key(proxy_name)
    told = poster.proxy_characters.items() if poster else ()
    ids = {character for name, character in told if names.key(name) == wanted}
    own = characters_of(table, user) if ids else []
    has_namesake = any(names.key(each.name) == wanted for each in own)  # made since it was said
    return None if has_namesake else next((each for each in own if each.id in ids), None)


def uses_a_proxy(table: Table, user: int) -> bool:
    poster = table.find(Poster, user)
    return bool(poster and poster.proxy_names)


def behind(table: Table, proxy_name: str) -> int | None:
    """The one member who is known to post under this name, or who plays a character of it."""
    users = {poster.user for poster in table.all(Poster) if proxy_name in poster.proxy_names}
    character = names.reposted_as(proxy_name, roster.party(table), by_anyone=True)
    if character and character.owner:
        # Another player may have used the name before handing the character over.
        users = {character.owner, *filter(table.has_gm_rights, users)}
    return users.pop() if len(users) == 1 else None


def forget_names_of(table: Table, character: Character) -> None:
    """Its player is handing it over, so a repost under its name is no longer theirs."""
    if known := table.find(Poster, character.owner or 0):
        told = known.proxy_characters
        used = [
            name
            for name in known.proxy_names
            if told.get(name) != character.id and not names.reposted_as(name, [character])
        ]
        told = {name: each for name, each in told.items() if name in used}
        table.save_without_undo(known.replace(proxy_names=used, proxy_characters=told))


def note_name(table: Table, user: int, proxy_name: str, character: int = 0) -> None:
    """A proxy bot reposts for this member under this name."""
    known = pace.poster_of(table, user)
    used, told = known.proxy_names, known.proxy_characters
    if proxy_name not in used:
        used = (*used, proxy_name)[-MAX_PROXY_NAMES:]
    told = told | {proxy_name: character} if character else told
    told = {name: each for name, each in told.items() if name in used}
    if (used, told) != (known.proxy_names, known.proxy_characters):
        table.save_without_undo(known.replace(proxy_names=used, proxy_characters=told))
