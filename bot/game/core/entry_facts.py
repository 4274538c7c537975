"""What a journal entry holds beside its text, and the tags that index it."""

from collections.abc import Iterable
from typing import Annotated, Self

from pydantic import Field

from bot.rules.display import Tone
from bot.rules.model import Frozen
from db.journal import WROTE, Entry

Face = Annotated[int, Field(ge=1, le=6)]


class Facts(Frozen):
    about: tuple[int, ...] = ()  # characters, by id
    acted: tuple[int, ...] = ()  # those of them who thereby took part in the session
    dice: tuple[tuple[int, Face, Face], ...] = ()  # each 2d6, after its character's id or 0
    rolled: bool = False  # dice of another kind fell
    by_gm: bool = False
    skill: str | None = None
    chance: Annotated[int, Field(ge=0, le=36)] | None = None
    veiled: Tone | None = None  # a secret roll, and the colour of its card
    revealed_text: str | None = None  # what a reveal shows, if less than the secret
    ledger: dict[int, dict[str, int]] = Field(default_factory=dict)
    post: Annotated[str, Field(pattern=r"^\d+/\d+/\d+$")] | None = None  # guild/channel/message
    heading: Annotated[int, Field(ge=1, le=3)] | None = None  # opens an epic, chapter or session
    undid: tuple[int, ...] = ()  # the entries that an undo reversed

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls.model_validate(entry.facts)

    @property
    def had_dice(self) -> bool:
        return self.rolled or bool(self.dice)

    def stored(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)

    def tags(self, written: Iterable[str] = ()) -> set[str]:
        return {
            *map(about_tag, self.about),
            *map(acted_tag, self.acted),
            *map(ledger_tag, self.ledger),
            *map(wrote_tag, written),
        }


# Tags are stored once for each entry, so they are short.
def about_tag(character: int) -> str:
    return f"c{character}"


def acted_tag(character: int) -> str:
    return f"a{character}"


def ledger_tag(character: int) -> str:
    return f"x{character}"


def wrote_tag(ref: str) -> str:
    return WROTE + ref
