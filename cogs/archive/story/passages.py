"""The pieces of a story. `words` are in Discord's Markdown, and all other text is plain."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.game.story.documents import Note


@dataclass(frozen=True, slots=True)
class Heading:
    level: int  # EPIC, CHAPTER or SESSION
    label: str  # such as "Chapter 2"
    title: str = ""
    at: int | None = None

    def __str__(self) -> str:
        return f"{self.label}: {self.title}" if self.title else self.label


@dataclass(frozen=True, slots=True)
class Ending:
    text: str


@dataclass(frozen=True, slots=True)
class Thread:
    """What follows was played in another channel or thread."""

    name: str  # empty for the return from a thread to the one channel of the story
    meanwhile: bool


@dataclass(frozen=True, slots=True)
class Scene:
    words: str


@dataclass(frozen=True, slots=True)
class Roll:
    who: str
    result: str
    working: str
    secret: bool
    spoiler: bool = False

    @property
    def outcome(self) -> str:
        return next((word for word in ("success", "failure") if word in self.result.lower()), "")


@dataclass(frozen=True, slots=True)
class Post:
    speaker: str  # empty for narration
    words: str  # each roll in them stands as [[a label]]
    rolls: tuple[Roll, ...] = ()
    character: int | None = None


@dataclass(frozen=True, slots=True)
class Journey:
    title: str
    when: str  # such as "3 days from Quay · day 4"
    text: str
    secret: str


@dataclass(frozen=True, slots=True)
class Handout:
    note: Note


Edge = Literal["", "start", "end"]


class Blow(NamedTuple):
    who: str
    verb: str
    whom: str
    state: str  # the victim's, if that is news


@dataclass(frozen=True, slots=True)
class Deed:
    """One thing that happened in a fight."""

    event: Blow | str
    roll: Roll | None = None
    round: int = 0  # if it is the first to be told of that round
    edge: Edge = ""


@dataclass(frozen=True, slots=True)
class Round:
    """A paragraph of a fight: its start, its end, or a round up to the next post."""

    number: int  # 0 unless a round begins here
    text: str
    rolls: tuple[Roll, ...]
    edge: Edge


Told = Scene | Roll | Post | Journey | Handout
Passage = Heading | Ending | Thread | Round | Told
