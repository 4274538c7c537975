"""An ordinary message, in plain values."""

from dataclasses import dataclass, replace

from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Posted
from bot.game.posts import marks, names
from bot.game.posts.orders import RollOptions


@dataclass(frozen=True)
class WrittenRoll:
    order: RollOptions
    typed: str = ""
    mark: int = 0  # which [[roll]] of the words it is, from 1. It is 0 in an aside
    label: str = ""  # the nearest "Mara:" that opens its line or one above
    covered: bool = False  # by a spoiler
    made: int = 0  # its entry, if the message that this one reposts has rolled it


@dataclass(frozen=True, kw_only=True)
class Post:
    """A post of the story, as far as it bears on what the table waits for."""

    number: int
    user: int
    at: int
    by_gm: bool  # as the GM, and not as a character of their own
    character: int | None = None  # who speaks
    is_signed: bool = False  # it went out under their name
    words: str = ""
    mentions: tuple[int, ...] = ()
    has_prose: bool = True  # or may have, where its words cannot be read
    is_unfinished: bool = False  # its rolls were refused, so it may yet be mended
    has_acted: bool = False  # one of its rolls or directions answered something


def mentioned_in(words: str) -> tuple[int, ...]:
    """One inside a direction is only a way to name a character."""
    found = roster.MENTION.findall(marks.TYPED_ROLL.sub("", words)) if "<@" in words else ()
    return tuple(dict.fromkeys(map(int, found)))


@dataclass(frozen=True, kw_only=True)
class Message:
    id: int
    at: int
    words: str = ""  # what the story keeps of it
    readable: bool = True  # false without Message Content, when `words` is empty whatever it says
    digest: str = ""  # of all its text. Empty if the bot could not read it
    edited_at: int = 0
    aside: bool = False
    label: str = ""  # the "Mara" of "Mara: I kneel."
    proxy_name: str = ""  # if it came through a proxy bot's webhook
    may_be_reposted: bool = False  # it was sent just now, so a proxy bot has not had its turn
    speaker: int = 0  # the character, once its author has been asked
    answers: str = ""  # the codes of what they have said that its directions meant
    addressed: bool = False  # it mentions the bot
    mentions: tuple[int, ...] = ()  # members, leaving out any in an aside
    only_rolls: bool = False  # it has no words beside them
    was_refused: bool = False
    rolls: tuple[WrittenRoll, ...] = ()
    mistake: str = ""  # why the rolls in it cannot be read

    @property
    def wants_dice(self) -> bool:
        return bool(self.mistake) or any(not roll.made for roll in self.rolls)

    def without_dice(self) -> "Message":
        return replace(self, rolls=(), mistake="", addressed=False)

    def refused(self) -> "Message":
        return replace(self.without_dice(), was_refused=True)

    def as_post(self, number: int, user: int, speaker: Character | None, *, by_gm: bool) -> Post:
        own_words = self.words_of(speaker.name) if speaker else self.words
        is_bare = self.rolls and self.words and not marks.TYPED_ROLL.sub("", own_words).strip()
        return Post(
            number=number,
            user=user,
            at=self.at,
            by_gm=by_gm,
            character=speaker.id if speaker else None,
            is_signed=bool(self.proxy_name),
            words=self.words,
            mentions=self.mentions,
            has_prose=not (self.only_rolls or is_bare),
            is_unfinished=self.was_refused,
        )

    def with_made(self, entries: list[int]) -> "Message":
        """With only those of its rolls that have been made. One that has not has 0 as its entry."""
        pairs = zip(self.rolls, entries, strict=False)
        made = tuple(replace(roll, made=entry) for roll, entry in pairs if entry)
        return replace(self.without_dice(), rolls=made)

    def words_of(self, speaker: str) -> str:
        return names.without_label(self.words, speaker)

    def marked(self, posted: Posted, entries: tuple[int, ...]) -> Posted:
        """A post with the entries of this message's rolls."""
        is_same = len(entries) == len(self.rolls)
        marks = [roll.mark for roll in self.rolls] if is_same else [0] * len(entries)
        return posted.replace(rolls=entries, marks=marks)

    def differs_from(self, kept: Posted) -> bool:
        """A post that could not be read when it was made is not read later, unless it is edited."""
        if self.digest and kept.digest:
            return self.digest != kept.digest
        return self.edited_at != kept.edited_at
