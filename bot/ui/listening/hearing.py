"""Acting on one server's messages: commit what each did, and afterwards answer in Discord."""

from collections import OrderedDict
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

import discord

from bot.game.core.caller import Caller
from bot.game.core.referee import Done
from bot.game.core.report import Pings, TooLate
from bot.game.core.server import NoCampaignHere, Server
from bot.game.posts import keeping
from bot.game.posts.message import Message
from bot.rules.errors import Refusal
from bot.ui.card import Card
from bot.ui.incoming.callers import Channel, author_of, the_bot_in
from bot.ui.incoming.services import Desk
from bot.ui.listening.messages import Interpreter, Sender
from bot.ui.listening.proxies import Original, Proxies
from bot.ui.markdown import esc
from bot.ui.outgoing import error_cards
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from db.errors import RepeatedInteractionError

T = TypeVar("T")

_REFUSALS_REMEMBERED = 1000


@dataclass(frozen=True)
class Ears:
    """What is shared by the hearing of all servers."""

    desk: Desk
    interpreter: Interpreter
    proxies: Proxies = field(default_factory=Proxies)
    # By post: the digest of the text that was refused, and the reply that said why.
    refused: OrderedDict[int, tuple[str, int | None]] = field(default_factory=OrderedDict)


class Hearing:
    def __init__(self, ears: Ears, guild: int) -> None:
        self.ears = ears
        self._guild = guild
        self._done: list[Done[Any]] = []
        self._replies: list[Callable[[], Awaitable[None]]] = []

    @property
    def now(self) -> int:
        return self.ears.desk.referee.now()

    async def serve(self, caller: Caller, use_case: Callable[[Server], Awaitable[T]]) -> T:
        done = await self.ears.desk.referee.serve(caller, use_case)
        self._done.append(done)
        return done.result

    async def posted(self, message: discord.Message, channel: Channel, followed: bool) -> None:
        """A message that has just been sent."""
        interpreter, proxies = self.ears.interpreter, self.ears.proxies
        # By Discord's clock, which may differ from ours, it could come before what it answers.
        heard = replace(interpreter.read(message, self.now), at=self.now)
        if interpreter.sender(message) is Sender.WEBHOOK:
            await self._webhook_posted(message, channel, heard)
            return
        caller = author_of(message, channel)
        if followed and not proxies.note(message, caller, self.now):
            return
        if (hint := interpreter.hint(message)) and caller.bot_can_post:
            self._replies.append(partial(self._reply, channel, heard, Card(body=esc(hint)), None))
        elif heard.wants_dice or (followed and not heard.aside):
            await self._hear(caller, channel, heard)

    async def changed(self, message: discord.Message, channel: Channel) -> None:
        """A message that was edited."""
        heard = self.ears.interpreter.read(message, self.now)
        if heard.proxy_name:
            await self.serve(the_bot_in(channel), partial(keeping.revise, message=heard))
        else:
            await self._hear(author_of(message, channel), channel, heard)

    async def found(self, message: discord.Message, channel: Channel, rolls: bool) -> None:
        """A message that was sent while the bot was away."""
        heard = self.ears.interpreter.read(message, self.now)
        if heard.proxy_name:
            await self.serve(the_bot_in(channel), partial(keeping.hear_proxy, message=heard))
        else:
            await self._hear(
                author_of(message, channel), channel, heard if rolls else heard.without_dice()
            )

    async def deleted(self, channel: int, messages: Collection[int]) -> None:
        for message in messages:
            original = self.ears.proxies.deleted(channel, message)
            if original:
                await self._claim_reposts(original)
            if not (original and self._is_proxied(original)):
                self._withdraw_refusal(channel, message)
        caller = Caller(guild=self._guild, channels=(channel,))
        await self.serve(caller, partial(keeping.forget, messages=messages))

    async def _claim_reposts(self, original: Original) -> None:
        for repost in original.waiting:
            rivals = [each for each in self.ears.proxies.candidates(repost) if not each.reposted]
            # A second repost is this message's only if no other message is waiting for one.
            if original.fit(repost) and not (original.reposted and rivals):
                await self._reposted(original, repost)

    def _is_proxied(self, original: Original) -> bool:
        heard = self.ears.interpreter.read(original.message, self.now)
        return original.reposted or heard.tag is not None

    def _withdraw_refusal(self, channel: int, message: int) -> None:
        _, reply = self.ears.refused.pop(message, ("", None))
        if reply:
            self._replies.append(partial(self.ears.desk.courier.delete, channel, reply))

    async def _webhook_posted(
        self, message: discord.Message, channel: Channel, heard: Message
    ) -> None:
        candidates, caller = self.ears.proxies.candidates(message), the_bot_in(channel)
        if len({each.caller.user for each in candidates}) > 1:  # two have written the same
            user = await self.serve(caller, partial(keeping.known_as, name=heard.proxy_name))
            candidates = [each for each in candidates if each.caller.user == user] or candidates
        if not candidates:
            await self.serve(caller, partial(keeping.hear_proxy, message=heard))
        elif candidates[0].deleted:
            await self._reposted(candidates[0], message)
        else:
            for original in candidates:
                original.waiting.append(message)

    async def _reposted(self, original: Original, repost: discord.Message) -> None:
        self.ears.proxies.claim(original, repost)
        heard = replace(self.ears.interpreter.read(repost, self.now), at=self.now)
        hear = partial(keeping.hear_proxy, message=heard, original=original.message.id)
        await self.serve(replace(original.caller, interaction=None), hear)

    async def _hear(self, caller: Caller, channel: Channel, heard: Message) -> None:
        digest, reply = self.ears.refused.get(heard.id, ("", None))
        if (
            heard.digest and heard.digest == digest
        ):  # it has been told why, and has not changed since
            heard, reply = heard.without_dice(), None
        try:
            await self.serve(caller, partial(keeping.hear, message=heard))
        except RepeatedInteractionError:
            return
        except Refusal as refusal:
            with suppress(RepeatedInteractionError):
                await self.serve(caller, partial(keeping.hear, message=heard.without_dice()))
            self._refuse(caller, channel, heard, refusal)
        if reply:
            self._replies.append(partial(self.ears.desk.courier.delete, channel.id, reply))

    def _refuse(self, caller: Caller, channel: Channel, heard: Message, refusal: Refusal) -> None:
        self._remember(heard, None)
        if not caller.bot_can_post:
            return
        card = error_cards.card_for(refusal, "a post")
        can_mend = not isinstance(refusal, TooLate | NoCampaignHere)
        card = replace(
            card,
            footer="Nothing was spent."
            + (" Edit your post, or post the roll again." if can_mend else ""),
            pings=Pings(users=(caller.user,)),
            call="Not rolled",
            private=False,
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
        nonce = f"{heard.id:x}{heard.digest[:6]}"
        try:
            reply = await self.ears.desk.courier.post(channel.id, campaign, card, nonce, heard.id)
        except UNREACHABLE as error:
            log_undelivered(error, f"a reply to post {heard.id}")
        else:
            self._remember(heard, reply)

    async def answer(self) -> None:
        """Send what is owed for all that was heard. With nothing owed, it makes no request."""
        desk = self.ears.desk
        if any(done.due_now for done in self._done):
            await desk.timers.attend(self._guild)
        for reply in self._replies:
            await reply()
        boards = dict.fromkeys(board for done in self._done for board in done.boards)
        await desk.courier.refresh(self._guild, list(boards))
