"""An ordinary message, in plain values."""

from dataclasses import dataclass, replace

from bot.game.core.entry_facts import Posted
from bot.game.narrative.speech import Order


@dataclass(frozen=True, kw_only=True)
class Message:
    id: int
    at: int
    words: str = ""  # what the story keeps of it, which is nothing without Message Content
    digest: str = ""  # of all its text. Empty if the bot could not read it
    edited_at: int = 0
    aside: bool = False
    proxy_name: str = ""  # if it came through a proxy bot's webhook
    tag: str | None = None  # what looks like a proxy bot's tag: the "m" of "m: text", or brackets
    addressed: bool = False  # it mentions the bot
    orders: tuple[Order, ...] = ()
    mistake: str = ""  # why the rolls in it cannot be read

    @property
    def wants_dice(self) -> bool:
        return bool(self.orders or self.mistake)

    def without_dice(self) -> "Message":
        return replace(self, orders=(), mistake="", addressed=False)

    def differs_from(self, kept: Posted) -> bool:
        """A post that could not be read when it was made is not read later, unless it is edited."""
        if self.digest and kept.digest:
            return self.digest != kept.digest
        return self.edited_at != kept.edited_at
