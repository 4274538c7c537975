"""Matching a proxy bot's repost to the message that it deleted, in whichever order they come.

A repost does not say whose it is. So a post is held in memory for a minute, and a webhook's message
is taken for its repost only if the words agree and the post is then deleted.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

import discord

from bot.game.core.caller import Caller
from bot.game.posts.message import Message

_WITHIN_SECONDS = 60
_UNREAD_WITHIN_SECONDS = 10  # without Message Content, the time is all there is to go by
_SHARED_WORDS = 0.8
_NOT_THEIR_WORDS = re.compile(r"(?m)^> .*$|<[^<>\s]+>")  # a reply's quote, mentions and emoji


@dataclass
class Original:
    message: discord.Message
    caller: Caller
    seen_at: int
    deleted: bool = False
    reposted: bool = False
    waiting: list[discord.Message] = field(default_factory=list)  # reposts, until it is deleted
    held: Message | None = None  # it is not heard until a repost has had time to say who rolls
    made: list[tuple[str, int]] | None = None  # its own rolls that no repost has yet: text, entry
    asked: Counter[str] = field(default_factory=Counter)  # the rolls of its reposts so far

    def share_of(self, repost: Message) -> Message:
        """A repost as it is to be heard. Each roll that the member wrote is made only once."""
        held, self.held = self.held, None
        if self.made is not None:
            return repost.with_made([self._hand_over(roll.typed) for roll in repost.rolls])
        if held and not repost.digest:  # the repost cannot be read, but its name can
            repost = replace(repost, rolls=held.rolls, addressed=held.addressed)
        self.asked.update(roll.typed for roll in repost.rolls)
        is_theirs = all(
            self.asked[r.typed] <= self.message.content.count(r.typed) for r in repost.rolls
        )
        return repost if is_theirs else repost.without_dice()

    def _hand_over(self, typed: str) -> int:
        for at, (text, _) in enumerate(made := self.made or []):
            if text == typed:
                return made.pop(at)[1]
        return 0

    def fit(self, repost: discord.Message) -> float:
        """With no words to go by, a message has only one repost."""
        return 0 if self.reposted and not repost.content else fit(self.message, repost)


def fit(original: discord.Message, repost: discord.Message) -> float:
    """How much of a webhook's message is a member's words, or 0 if it cannot be their repost."""
    delay = (repost.created_at - original.created_at).total_seconds()
    if not 0 <= delay <= _WITHIN_SECONDS:
        return 0
    words = _words(_NOT_THEIR_WORDS.sub("", repost.content))
    if not words:
        return float(delay <= _UNREAD_WITHIN_SECONDS)
    # A prefix may run into the first word, so words are looked for as text.
    text = original.content.casefold()
    share = sum(word in text for word in words) / len(words)
    return share if share >= _SHARED_WORDS else 0


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))


class Proxies:
    def __init__(self) -> None:
        self._recent: dict[int, dict[int, Original]] = {}  # by channel and message

    def note(self, message: discord.Message, caller: Caller, now: int) -> Original | None:
        """None if Discord has sent this message before."""
        recent = self._recent.setdefault(message.channel.id, {})
        new = Original(message, caller, now)
        return new if recent.setdefault(message.id, new) is new else None

    def expects_any(self, channel: int) -> bool:
        return channel in self._recent

    def find(self, channel: int, message: int) -> Original | None:
        return self._recent.get(channel, {}).get(message)

    def candidates(self, repost: discord.Message) -> list[Original]:
        """The likeliest first."""
        recent = self._recent.get(repost.channel.id, {}).values()
        fitting = [(each, share) for each in recent if (share := each.fit(repost))]
        fitting.sort(key=lambda pair: (-pair[1], pair[0].reposted, not pair[0].deleted))
        return [original for original, _ in fitting]

    def deleted(self, channel: int, message: int) -> Original | None:
        if original := self.find(channel, message):
            original.deleted = True
        return original

    def claim(self, original: Original, repost: discord.Message) -> None:
        original.reposted = True
        for each in self._recent.get(repost.channel.id, {}).values():
            each.waiting = [other for other in each.waiting if other.id != repost.id]

    def expire(self, now: int) -> None:
        kept = {
            channel: {key: o for key, o in recent.items() if now - o.seen_at <= _WITHIN_SECONDS}
            for channel, recent in self._recent.items()
        }
        self._recent = {channel: recent for channel, recent in kept.items() if recent}
