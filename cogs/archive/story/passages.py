"""The pieces of a story. `words` are in Discord's Markdown, and all other text is plain."""

from dataclasses import dataclass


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


Passage = Heading | Ending | Thread | Scene | Roll | Post
