"""Acting on one server's messages: commit what each did, and afterwards answer in Discord."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.core import remembering
from bot.game.core.admission import Removed
from bot.game.core.caller import Caller
from bot.game.core.report import Pings, TooLate
from bot.game.core.server import NoCampaignHere, Server
from bot.game.posts import keeping, unclear
from bot.game.posts.directions.verbs import verb_of
from bot.game.posts.message import Message
from bot.game.posts.questions import Unclear
from bot.game.posts.rollers import AwaitsRepost, WhoRolls
from bot.game.referee import Done
from bot.ui.card import Card, in_rows
from bot.ui.incoming.callers import Channel, author_of, presumed_author, the_bot_in
from bot.ui.incoming.services import Services
from bot.ui.markdown import esc, spoiler
from bot.ui.outgoing import error_cards
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from cogs.posts.listening.messages import Interpreter
from cogs.posts.listening.proxies import Original, Proxies
from db.errors import RepeatedInteractionError

T = TypeVar("T")

_REFUSALS_REMEMBERED = 1000


@dataclass(frozen=True)
class Ears:
    """What is shared by the hearing of all servers."""

    services: Services
    interpreter: Interpreter
    proxies: Proxies = field(default_factory=Proxies)
    # By post: the digest of the text that was refused, and the reply that said why.
    refused: OrderedDict[int, tuple[str, int | None]] = field(default_factory=OrderedDict)


def question_card(question: Unclear) -> Card:
    return Card(
        body=esc(str(question)),
        tone=Tone.MIXED,
        footer="Nothing in that post has happened yet. Press what you meant, or edit it.",
        rows=in_rows(question.offers, 4 if len(question.offers) > 10 else 2),
    )


class Hearing:
    def __init__(self, ears: Ears, guild: int) -> None:
        self.ears = ears
        self._guild = guild
        self.holding: Original | None = None  # a post that waits for a proxy bot's repost
        self._done: list[Done[Any]] = []
        self._replies: list[Callable[[], Awaitable[None]]] = []

    @property
    def now(self) -> int:
        return self.ears.services.referee.now()

    async def serve(self, caller: Caller, use_case: Callable[[Server], Awaitable[T]]) -> T:
        done = await self.ears.services.referee.serve(caller, use_case)
        self._done.append(done)
        return done.result

    async def posted(self, message: discord.Message, channel: Channel, followed: bool) -> None:
        """A message that has just been sent."""
        interpreter, heard = self.ears.interpreter, self._just_sent(message)
        if heard.proxy_name:
            await self._webhook_posted(message, channel, heard, followed)
            return
        caller = author_of(message, channel)
        if not (followed or heard.wants_dice or interpreter.hint(message)):
            return
        if not (original := self.ears.proxies.note(message, caller, self.now)):
            return
        if (hint := interpreter.hint(message)) and caller.bot_can_post:
            self._replies.append(partial(self._reply, channel, heard, Card(body=esc(hint)), None))
        elif heard.wants_dice or not heard.aside:
            try:
                await self._hear_original(original, channel, replace(heard, may_be_reposted=True))
            except AwaitsRepost:
                original.held, self.holding = heard, original

    def _just_sent(self, message: discord.Message) -> Message:
        """By Discord's clock, which may differ from ours, it could come before what it answers."""
        return replace(self.ears.interpreter.read(message, self.now), at=self.now)

    async def _hear_original(self, original: Original, channel: Channel, heard: Message) -> None:
        if entries := await self._hear(original.caller, channel, heard):
            original.made = [(r.typed, n) for r, n in zip(heard.rolls, entries, strict=False)]

    async def stop_holding(self, original: Original, channel: Channel) -> None:
        """A repost has had its moment. One that has come need not have deleted the post yet."""
        if original.held:
            await self._claim_reposts(original, channel)
        heard, original.held = original.held, None
        if heard and not original.deleted:
            await self._hear_original(original, channel, heard)

    async def changed(self, message: discord.Message, channel: Channel, rolls: bool = True) -> None:
        """A message that was edited."""
        heard = self.ears.interpreter.read(message, self.now)
        original = self.ears.proxies.find(channel.id, message.id)
        if original and original.held:
            original.message, original.held = message, replace(heard, at=original.held.at)
        elif not rolls or (heard.proxy_name and not heard.wants_dice):
            revise = partial(keeping.revise, message=heard.without_dice())
            await self.serve(the_bot_in(channel), revise)
        elif not heard.proxy_name:
            await self._hear(author_of(message, channel), channel, heard)
        elif user := await self._author_of_repost(channel, heard):
            await self._hear(presumed_author(channel, user, heard.id), channel, heard)

    async def found(
        self, heard: Message, caller: Caller, channel: Channel, original: int = 0
    ) -> None:
        """A message that was sent while the bot was away."""
        await self._hear(caller, channel, heard, original)

    async def _author_of_repost(self, channel: Channel, heard: Message) -> int | None:
        whose = partial(unclear.author_of_repost, message=heard)
        return await self.serve(the_bot_in(channel), whose)

    async def deleted(self, where: int, messages: Collection[int]) -> None:
        for message in messages:
            original = self.ears.proxies.deleted(where, message)
            if original and isinstance(channel := original.message.channel, Channel):
                await self._claim_reposts(original, channel)
            self._withdraw_refusal(where, message)
        caller = Caller(guild=self._guild, channels=(where,))
        await self.serve(caller, partial(keeping.forget, messages=messages))

    async def removed(self, notice: discord.Message) -> None:
        """Discord's own message that someone was removed from a thread."""
        caller = Caller(guild=self._guild, channels=(notice.channel.id,))
        users = [each.id for each in notice.mentions]
        await self.serve(caller, partial(remembering.shut_out, users=users))

    async def _claim_reposts(self, original: Original, channel: Channel) -> None:
        for repost in original.waiting:
            rivals = [each for each in self.ears.proxies.candidates(repost) if not each.reposted]
            # A second repost is this message's only if no other message is waiting for one.
            if original.fit(repost) and not (original.reposted and rivals):
                await self._reposted(original, repost, channel)

    def _withdraw_refusal(self, channel: int, message: int) -> None:
        _, reply = self.ears.refused.pop(message, ("", None))
        if reply:
            self._replies.append(partial(self.ears.services.poster.delete, channel, reply))

    async def _webhook_posted(
        self, message: discord.Message, channel: Channel, heard: Message, followed: bool
    ) -> None:
        candidates = self.ears.proxies.candidates(message)
        if len({each.caller.user for each in candidates}) > 1:  # two have written the same
            user = await self._author_of_repost(channel, heard)
            candidates = [each for each in candidates if each.caller.user == user] or candidates
        if candidates and candidates[0].deleted:
            await self._reposted(candidates[0], message, channel)
        elif candidates:
            for original in candidates:
                original.waiting.append(message)
        elif followed and (user := await self._author_of_repost(channel, heard)):
            # No member wrote it just now, so it does not roll. It may have changed its name.
            await self._hear(
                presumed_author(channel, user, heard.id), channel, heard.without_dice()
            )

    async def _reposted(
        self, original: Original, repost: discord.Message, channel: Channel
    ) -> None:
        self.ears.proxies.claim(original, repost)
        self._withdraw_refusal(channel.id, original.message.id)
        heard = original.share_of(self._just_sent(repost))
        await self._hear(
            replace(original.caller, interaction=repost.id), channel, heard, original.message.id
        )

    async def _hear(
        self, caller: Caller, channel: Channel, heard: Message, original: int = 0
    ) -> tuple[int, ...]:
        """Returns the entries of the rolls that it made."""
        digest, _ = self.ears.refused.get(heard.id, ("", None))
        if heard.digest and heard.digest == digest:  # it has been told why, and is as it was
            return ()
        self._withdraw_refusal(channel.id, heard.id)
        hear = partial(keeping.hear, original=original)
        with suppress(RepeatedInteractionError):
            try:
                return await self.serve(caller, partial(hear, message=heard))
            except Refusal as refusal:
                await self.serve(caller, partial(hear, message=heard.refused()))
                self._refuse(caller, channel, heard, refusal)
        return ()

    def _refuse(self, caller: Caller, channel: Channel, heard: Message, refusal: Refusal) -> None:
        self._remember(heard, None)
        if not caller.bot_can_post or isinstance(refusal, Removed):
            return
        card = error_cards.card_for(refusal, "a post")
        card = replace(card, pings=Pings(users=(caller.user,)), private=False)
        if isinstance(refusal, Unclear):
            card = replace(question_card(refusal), pings=card.pings, call="What did you mean?")
        elif isinstance(refusal, WhoRolls):
            card = replace(card, title="", call=card.title)
        else:
            can_mend = not isinstance(refusal, TooLate | NoCampaignHere)
            card = replace(
                card,
                body=spoiler(card.body) if any(r.covered for r in heard.rolls) else card.body,
                footer="Nothing was spent."
                + (" Edit your post, or post again." if can_mend else ""),
                call="Not done" if any(verb_of(r.typed) for r in heard.rolls) else "Not rolled",
            )
        campaign = self._done[-1].campaign if self._done else None
        self._replies.append(partial(self._reply, channel, heard, card, campaign))

    def _remember(self, heard: Message, reply: int | None) -> None:
        self.ears.refused[heard.id] = heard.digest, reply
        if len(self.ears.refused) > _REFUSALS_REMEMBERED:
            self.ears.refused.popitem(last=False)

    async def _reply(
        self, channel: Channel, heard: Message, card: Card, campaign: int | None
    ) -> None:
        if heard.id not in self.ears.refused and card.pings.users:
            return  # its post has been mended, reposted or deleted already
        nonce = f"{heard.id:x}{heard.digest[:6]}"
        try:
            reply = await self.ears.services.poster.post(
                channel.id, campaign, card, nonce, heard.id
            )
        except UNREACHABLE as error:
            log_undelivered(error, f"a reply to post {heard.id}")
            return
        if heard.id in self.ears.refused or not card.pings.users:
            self._remember(heard, reply)
        else:
            await self.ears.services.poster.delete(channel.id, reply)

    async def answer(self) -> None:
        """Send what is owed for all that was heard. With nothing owed, it makes no request."""
        services = self.ears.services
        if any(done.due_now for done in self._done):
            await services.timers.attend(self._guild)
        for reply in self._replies:
            await reply()
        live_cards = dict.fromkeys(
            live_card for done in self._done for live_card in done.live_cards
        )
        await services.poster.refresh(self._guild, list(live_cards))
