"""What a use case says happened, as data. All text is plain; the UI escapes and draws it."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from bot.common.display import Gauge, Tone
from bot.common.errors import Refusal, Remedy
from bot.common.model import Aliased, Frozen
from bot.game.core.documents.base import MemberId


class Mark(Frozen):
    """Something in a line that the client draws for itself, such as a time in the reader's zone."""

    kind: Literal["time", "user", "role", "channel", "post", "markdown", "small"]
    value: int | str


Line = str | tuple[str | Mark, ...]
Style = Literal["plain", "main", "good", "danger"]


def small(text: str) -> Line:
    """A whole line in small type, for working that few will read."""
    return text and (Mark(kind="small", value=text),)


class Button(Frozen):
    """A next step, shown as a button. `action` and `args` stay valid for as long as it does."""

    label: str
    action: str
    args: tuple[int | str, ...] = ()
    style: Style = "plain"
    wait: int | None = None  # the wait that it answers. The button is removed when that ends


class Pings(Frozen):
    users: tuple[MemberId, ...] = ()
    roles: tuple[int, ...] = ()

    @property
    def rings(self) -> bool:
        return bool(self.users or self.roles)

    def __or__(self, other: "Pings") -> "Pings":
        return Pings(
            users=tuple(dict.fromkeys(self.users + other.users)),
            roles=tuple(dict.fromkeys(self.roles + other.roles)),
        )


class Report(Aliased):
    title: str
    lines: Sequence[Line] = ()
    arithmetic: str = ""  # a roll's sum, which is among the lines too, for summaries
    tone: Tone = Tone.PLAIN
    number: int | None = None
    who: str = ""
    portrait: str = ""
    by: str = ""  # the GM, when they acted for someone else's character
    gauges: Sequence[Gauge] = ()
    hints: Sequence[str] = ()
    offers: Sequence[Button] = ()
    pings: Pings = Pings()  # only those who have something to do. With none, it is sent silently
    call: str = ""  # the text of the notification for those who are pinged
    private: bool = False
    bookkeeping: bool = False  # no part of the story, so a followed channel is spared it
    # A live card shows it too, so whoever acted needs only a private receipt, or a reaction.
    in_card: bool = False
    spoiler: bool = False  # all that it says is covered until it is tapped
    settles: int | None = None  # the wait whose end it tells, which may yet open again
    # For the channel, when the reply is private. A public reply would expose its options.
    public_copy: "Report | None" = Field(default=None, alias="aside")
    # The entry opened something that has a live card, which is shown to the channel.
    opens_live_card: bool = Field(default=False, alias="opens_board")
    warning: str = ""  # for the caller alone, in a message that follows the card
    warning_offers: Sequence[Button] = Field(default=(), exclude=True)  # that message's buttons
    picture: bytes = Field(default=b"", exclude=True, repr=False)  # a WebP. No notice stores it

    @property
    def must_be_answered(self) -> bool:
        return self.opens_live_card or any(offer.wait for offer in self.offers)

    @property
    def for_the_channel(self) -> "Report | None":
        """What everyone is shown of it, in a form that can be stored."""
        if self.opens_live_card:  # that is drawn when it is sent, and the report may hold a secret
            kept = {"number", "pings", "call", "bookkeeping", "opens_live_card"}
            return Report(title="", **{name: getattr(self, name) for name in kept})
        public = self.public_copy if self.private else self
        return public.replace(warning="") if public and public.warning else public

    def as_private(self) -> "Report":
        """A receipt for whoever acted, when the channel is told in some other way."""
        return self.replace(private=True, public_copy=None, opens_live_card=False)

    def with_in_card(self, in_card: bool) -> "Report":
        """Its public copy must agree."""
        public = self.public_copy and self.public_copy.replace(in_card=in_card)
        return self.replace(in_card=in_card, public_copy=public)

    def sparing(self, user: int) -> "Report":
        others = [each for each in self.pings.users if each != user]
        return self.replace(pings=self.pings.replace(users=others))


class TooLate(Refusal):
    """Nobody else could do it either. A one-use button that asked for it is taken off its card."""


class RefusalWithButtons(Refusal):
    MAX_BUTTONS = 10  # five rows of two buttons

    def __init__(
        self, message: str, *offers: Button, title: str = "", remedies: Sequence[Remedy] = ()
    ) -> None:
        """The remedies are shown only if there are no other buttons."""
        super().__init__(message, *remedies)
        self.offers = offers
        self.title = title
