"""Which channels are followed, who posts in them, and who is asked to."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from bot.common.model import Count
from bot.game.core.documents.base import (
    AnyCharacterId,
    AskerId,
    AskersWords,
    CharacterId,
    Document,
    Id,
    MemberId,
    Moment,
    Numbered,
    OwnerId,
    Serial,
    Share,
)
from db.channel_index import FOLLOWING

MAX_PROXY_NAMES = 100
MAX_OUTDATED = 25
ProxyName = Annotated[str, Field(min_length=1, max_length=100)]

MAX_ASKED = 30
MAX_PROMPTS = 100
MAX_CHOICES = 10


class Following(Document):
    """Posts in this channel and its threads are the story."""

    collection = FOLLOWING.removesuffix("/")
    keyed_by = "channel"
    channel: Id
    since: Id  # messages with a higher id are heard


class LeftOut(Document):
    """A thread that is not followed, even while its channel is."""

    collection = "leftout"
    keyed_by = "thread"
    thread: Id


class SideChannel(Document):
    """The channel or thread that a GM picked for the bookkeeping, in place of a `SideThread`."""

    collection = "sidechannel"
    channel: Id
    parent: Id  # whose permissions apply to it


class Poster(Document):
    collection = "poster"
    keyed_by = "user"
    user: OwnerId
    last_post: Moment
    # Those under which a proxy bot has reposted for them, newest last.
    proxy_names: Annotated[tuple[ProxyName, ...], Field(max_length=MAX_PROXY_NAMES)] = ()
    # Which of their characters such a name is, where somebody was asked.
    proxy_characters: dict[ProxyName, Serial] = Field(
        default_factory=dict, max_length=MAX_PROXY_NAMES
    )
    # Their posts whose messages were edited into words that the bot may not read.
    outdated: Annotated[tuple[Serial, ...], Field(max_length=MAX_OUTDATED)] = ()


class LostChannel(Document):
    """A deleted channel or thread that has posts in the story."""

    collection = "lostchannel"
    keyed_by = "channel"
    channel: Id
    places: tuple[Id, ...]  # it and its threads
    kept: bool = False  # a GM has said that its posts stay

    @property
    def shelved(self) -> bool:
        return self.kept


class Silence(Document):
    """When to look whether the game has gone quiet. There is none once the GM has been told."""

    collection = "silence"
    check_at: Moment

    @property
    def due(self) -> int:
        return self.check_at


class StoryMove(Document):
    """Whose move it is in a channel. Posts change it, so like them it is outside the journal."""

    collection = "move"
    keyed_by = "channel"

    channel: Id
    post: Serial  # the entry of the post that handed the move on. Its timer has that number
    asked_by: MemberId = 0  # the GM who last posted here
    asked: tuple[MemberId, ...] = ()
    answered: tuple[MemberId, ...] = ()
    reminded: tuple[MemberId, ...] = ()
    with_gm: bool = False
    gm_reminded: bool = False
    since: Moment = 0
    deadline: Moment | None = None


Need = Literal["all", "most", "one"]
Pick = Annotated[int, Field(ge=0, lt=MAX_CHOICES)]  # a place among a vote's choices


class Prompt(Numbered):
    collection = "prompt"
    text: AskersWords
    asked_by: AskerId
    since: Moment
    deadline: Moment | None
    need: Need = "all"
    post: Annotated[str, Field(pattern=r"^$|^\d+/\d+/\d+$")] = ""  # the message that asks it
    choices: AskersWords = ""  # of a vote, one to a line
    chosen: Pick | None = None
    tied: tuple[Pick, ...] = ()  # until a GM picks one of them

    @property
    def options(self) -> list[str]:
        return self.choices.splitlines()

    @property
    def shelved(self) -> bool:
        return not self.tied


Outcome = Literal["posted", "voted", "passed", "away", "cannot act", "not waited for", "not needed"]


class OwedPost(Document):
    """The post that one character owes a prompt."""

    collection = "cue"
    prompt: Serial
    character: CharacterId
    outcome: Outcome | None = None
    post: Serial | None = None  # the entry that answered it, even if that has since been deleted
    vote: Pick | None = None
    reopened: bool = False  # the prompt was complete when that happened

    @property
    def key(self) -> str:
        return f"{self.prompt}.{self.character}"

    @property
    def shelved(self) -> bool:
        return self.outcome is not None

    @property
    def live_card(self) -> int:
        return self.prompt

    def shares(self) -> Iterator[Share]:
        if not self.shelved:
            yield Share(MAX_ASKED, f"posts owed to prompt {self.prompt}")
            yield Share(MAX_PROMPTS, "open prompts", of_wait=self.prompt)


class Survey(Document):
    """How far back a channel's history was read, while the GM chooses whose posts to keep."""

    collection = "survey"
    always_shelved = True
    id: Serial
    channel: Id
    oldest: dict[Id, Id]  # the oldest message read, in the channel and in each thread
    until: Id
    messages: Count


class PastAuthor(Document):
    """A member or a proxy's name that was found in a channel's history, and who they are to be."""

    collection = "pastauthor"
    keyed_by = "id"
    always_shelved = True
    id: Serial
    user: OwnerId | None  # a proxy's name has none
    name: ProxyName
    posts: Count  # in the latest survey
    keep_as: Literal["nobody", "narrator", "themselves", "character"] = "nobody"
    character: AnyCharacterId | None = None
    chosen: bool = False  # by the GM, and not merely proposed
