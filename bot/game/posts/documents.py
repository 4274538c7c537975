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


class Prompt(Numbered):
    collection = "prompt"
    always_shelved = True
    text: AskersWords
    asked_by: AskerId
    since: Moment
    deadline: Moment | None


Outcome = Literal["posted", "passed", "away", "cannot act", "not waited for"]


class OwedPost(Document):
    """The post that one character owes a prompt."""

    collection = "cue"
    prompt: Serial
    character: CharacterId
    outcome: Outcome | None = None
    post: Serial | None = None  # the entry that answered it, even if that has since been deleted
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
