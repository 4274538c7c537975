"""What all documents share."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import Field

from bot.common.model import Aliased

Id = Annotated[int, Field(ge=0, lt=2**63)]  # of a Discord user, role, channel or message
Serial = Annotated[int, Field(ge=0, lt=2**31)]  # a journal number, or a character's id
Moment = Annotated[int, Field(ge=0, lt=2**37)]  # seconds since 1970
Reason = Annotated[str, Field(max_length=1000)]


class Refers(Enum):
    """Marks a field that holds a character's or a member's id.

    Erasure, import and undo look for these.
    """

    NEEDED_CHARACTER = auto()
    OTHER_CHARACTER = auto()
    OWNER = auto()
    ASKER = auto()
    OTHER_MEMBER = auto()
    ASKERS_WORDS = auto()


CharacterId = Annotated[Serial, Refers.NEEDED_CHARACTER]  # the document cannot do without them
AnyCharacterId = Annotated[Serial, Refers.OTHER_CHARACTER]  # who may since have left the campaign
OwnerId = Annotated[Id, Refers.OWNER]  # /forget-me deletes the member's document
MemberId = Annotated[Id, Refers.OTHER_MEMBER]  # /forget-me removes just the id
# Whoever opened a wait, and the reason that they typed. /forget-me removes both.
AskerId = Annotated[Id, Refers.ASKER]
AskersWords = Annotated[Reason, Refers.ASKERS_WORDS]

COLLECTIONS: dict[str, type["Document"]] = {}


class Share(NamedTuple):
    limit: int
    noun: str
    amount: int = 1
    of_wait: int | None = None  # all the documents of one wait count as one


class Document(Aliased):
    """A stored record.

    Keep it small: entries that write the same document are undone newest first, unless it is
    `undone_in_parts`.
    """

    collection: ClassVar[str]
    keyed_by: ClassVar[str] = ""  # the field that is its key. With none, a campaign has only one
    # True if it is long or seldom wanted, and so never kept in memory.
    always_shelved: ClassVar[bool] = False
    # How many a campaign may hold, shelved or not, and what a refusal calls them.
    limit: ClassVar[tuple[int, str] | None] = None
    # True if its key is a character's id, and it is moved and deleted with that character.
    goes_with_character: ClassVar[bool] = False
    # True if entries that change different fields of it, or different keys of one, undo apart.
    undone_in_parts: ClassVar[bool] = False

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "collection" in vars(cls):
            COLLECTIONS[cls.collection] = cls

    @classmethod
    def ref_for(cls, key: int | str = "") -> str:
        return f"{cls.collection}/{key}"

    @classmethod
    def blank(cls, key: str) -> Self | None:
        """The empty document that stands for a missing one.

        Define it to let undo treat each part separately.
        """
        return None

    @property
    def is_blank(self) -> bool:
        blank = self.blank(str(self.key))
        return blank is not None and self == blank

    @property
    def key(self) -> int | str:
        key: int | str = getattr(self, self.keyed_by) if self.keyed_by else ""
        return key

    @property
    def ref(self) -> str:
        return self.ref_for(self.key)

    @property
    def shelved(self) -> bool:
        """Whether it is finished with. It is then kept in the file, but read only by `fetch`."""
        return self.always_shelved

    @property
    def due(self) -> int | None:
        return None

    @property
    def live_card(self) -> int | None:
        """The number of the entry whose live card shows this document."""
        return None

    def shares(self) -> Iterator[Share]:
        """The limits that it counts toward. Import, undo and packs all keep to them."""
        if self.limit:
            yield Share(*self.limit)


class Numbered(Document):
    """One that an entry opened. It has that entry's number, and its card is the live one."""

    keyed_by = "number"
    number: Serial

    @property
    def live_card(self) -> int:
        return self.number


def type_of(ref: str) -> type[Document]:
    return COLLECTIONS[ref.partition("/")[0]]


def blank_for(ref: str) -> Document | None:
    collection, _, key = ref.partition("/")
    kind = COLLECTIONS.get(collection)
    return kind.blank(key) if kind else None
