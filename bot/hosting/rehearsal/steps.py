"""Each kind of request that Arbiter makes of a channel, made through the code that games use."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import discord
from discord.ext import commands

from bot.common.display import Tone
from bot.hosting.rehearsal import samples
from bot.hosting.rehearsal.place import Place
from bot.hosting.rehearsal.props import Props
from bot.hosting.rehearsal.reasons import MismatchError
from bot.ui.card import Card, Menu, parts_of
from bot.ui.incoming.callers import Channel
from bot.ui.outgoing import webhooks
from bot.ui.outgoing.channel_poster import ANOTHERS_MESSAGE, send_message
from bot.ui.outgoing.new_threads import start_forum_post, start_thread
from bot.ui.outgoing.notice_poster import NOTED, ROLLED
from cogs.posts.listening.messages import Interpreter, Sender

_HISTORY = "read_message_history"


@dataclass(frozen=True)
class Step:
    name: str
    place: Place
    needs: tuple[str, ...]  # permissions, by discord.py's names
    run: Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


Steps = Iterator[Step | Skipped]


class Script:
    """Run each step before asking for the next, which may use what that one made."""

    def __init__(self, client: commands.Bot, props: Props) -> None:
        assert client.user
        self._client, self._me, self._props = client, client.user, props
        self._voices = webhooks.Voices(rehearsing=True)
        self._small = samples.small_card(props.tag)

    def steps(self, place: Place) -> Steps:
        if isinstance(place, discord.ForumChannel):
            posts: list[discord.Thread] = []
            yield Step("A forum post", place, ("send_messages",), partial(self._open, place, posts))
            if not posts:
                yield Skipped("Everything else", "It needs that post.")
                return
            place = posts[0]
        yield from self._with_cards(place)
        yield from self._with_a_message(place)
        yield from self._with_a_webhook("A webhook's post", place)
        yield from self._with_threads(place)

    def _with_cards(self, channel: Channel) -> Steps:
        cards = samples.cards(self._props.tag, self._me.id, self._me.display_avatar.url)
        for name, card in cards.items():
            needs = _to_post(channel) + (("attach_files",) if card.picture or card.file else ())
            yield Step(name, channel, needs, partial(self._post_and_edit, channel, card))

    def _with_a_message(self, channel: Channel) -> Steps:
        posted: list[discord.Message] = []
        yield Step(
            "A silent message", channel, _to_post(channel), partial(self._silent, channel, posted)
        )
        if not posted:
            yield Skipped("A reply, reactions, a pin and history", "They need that message.")
            return
        for name, needs, act in (
            ("A note above a card, and its buttons taken off", (), self._strike),
            ("A reply", (_HISTORY,), self._reply),
            ("Reactions", ("add_reactions", _HISTORY), self._react),
            ("A pin", ("pin_messages",), self._pin),
            ("A read of history", (_HISTORY,), self._read),
        ):
            yield Step(name, channel, needs, partial(act, channel, posted[0].id))

    def _with_a_webhook(self, name: str, channel: Channel) -> Steps:
        if home := webhooks.home_of(channel):
            yield Step(name, home, ("manage_webhooks",), partial(self._speak, home, channel))
        else:
            yield Skipped(name, "Arbiter uses no webhook in this kind of channel.")

    def _with_threads(self, channel: Channel) -> Steps:
        if not isinstance(channel, discord.TextChannel):
            yield Skipped("Public and private threads", "Rehearse in a text channel to try them.")
            return
        public: list[discord.Thread] = []
        inside = "send_messages_in_threads", "embed_links"
        make = partial(self._thread, channel, public, private=False)
        yield Step("A public thread", channel, ("create_public_threads", *inside), make)
        in_thread = "A webhook's post in a thread"
        if public:
            yield from self._with_a_webhook(in_thread, public[0])
        else:
            yield Skipped(in_thread, "It needs that thread.")
        name = "A private thread, and adding a member (Arbiter itself)"
        if channel.is_news():
            yield Skipped(name, "An announcement channel has none.")
        else:
            make = partial(self._thread, channel, [], private=True)
            yield Step(name, channel, ("create_private_threads", *inside), make)
        yield Step("The lists of closed threads", channel, (_HISTORY,), partial(_list, channel))

    async def _post(
        self, channel: Channel, card: Card, reply_to: int | None = None
    ) -> discord.Message:
        # Panels and pings are not silent in a game.
        arguments = await card.arguments(None) | {"silent": True}
        self._props.expect_messages(channel)
        nonce = secrets.token_hex(8)
        message = await send_message(self._client, channel.id, arguments, nonce, reply_to)
        self._props.add_message(channel, message.id)
        _require_whole(message, card)
        return message

    async def _post_and_edit(self, channel: Channel, card: Card) -> None:
        for part in card.parts():
            message = channel.get_partial_message((await self._post(channel, part)).id)
            changes = await replace(part, tone=Tone.GOOD).arguments(None, editing=True)
            _require_whole(await message.edit(**changes), part)

    async def _silent(self, channel: Channel, posted: list[discord.Message]) -> None:
        posted.append(await self._post(channel, samples.with_buttons(self._small)))
        _require(posted[0].flags.suppress_notifications, "Discord did not mark it as silent.")

    async def _strike(self, channel: Channel, message: int) -> None:
        target = channel.get_partial_message(message)
        edited = await target.edit(content=samples.filler(500), view=None)
        _require(not edited.components, "Discord left the buttons on.")

    async def _reply(self, channel: Channel, message: int) -> None:
        reply = await self._post(channel, self._small, reply_to=message)
        _require(reply.reference, "Discord posted it, but not as a reply.")

    async def _react(self, channel: Channel, message: int) -> None:
        for emoji in (NOTED, ROLLED):
            await channel.get_partial_message(message).add_reaction(emoji)

    async def _pin(self, channel: Channel, message: int) -> None:
        await channel.get_partial_message(message).pin()

    async def _read(self, channel: Channel, message: int) -> None:
        await channel.fetch_message(message)
        for page in (
            channel.history(limit=1, after=discord.Object(message - 1)),
            channel.history(limit=1, before=discord.Object(message + 1)),
        ):
            found = [each.id async for each in page]
            _require(found == [message], "Discord left out a message that was just sent.")

    async def _speak(self, home: webhooks.Home, channel: Channel) -> None:
        client, portrait = self._client, self._me.display_avatar.url
        # Out of character, in case a running bot should take it for a proxy bot's post.
        text = f"(({samples.filler(webhooks.MAX_CONTENT - 4)}))"
        look = webhooks.look_of(channel, self._props.tag, portrait, hides_links=False)
        self._props.expect_webhook(home)
        self._props.expect_messages(channel)
        message = await self._voices.say(home, text, look, self._small)
        self._props.add_message(channel, message, by_webhook=True)
        await _require_not_editable(channel.get_partial_message(message))
        await webhooks.rewrite(client, channel.id, message, "((Edited.))", rehearsing=True)
        await webhooks.mark(client, channel.id, message, samples.filler(500), rehearsing=True)
        if channel.permissions_for(channel.guild.me).read_message_history:
            # As a bot that has just restarted would see it.
            sender = Interpreter(client, webhooks.Voices()).sender(
                await channel.fetch_message(message)
            )
            _require(sender is Sender.OTHER, "Discord does not say that the post is Arbiter's.")

    async def _thread(
        self, parent: discord.TextChannel, made: list[discord.Thread], *, private: bool
    ) -> None:
        self._props.expect_messages(parent)
        request = start_thread(parent, self._props.tag, private=private)
        made.append(thread := await self._props.make_thread(request))
        if private:
            await thread.add_user(self._me)  # anyone else would be notified
        await self._post_and_edit(thread, self._small)

    async def _open(self, forum: discord.ForumChannel, made: list[discord.Thread]) -> None:
        allowed = [tag for tag in forum.available_tags if not tag.moderated]
        tags = allowed[:1] if forum.flags.require_tag else []
        made.append(await self._props.make_thread(start_forum_post(forum, self._props.tag, tags)))


def _to_post(channel: Channel) -> tuple[str, ...]:
    in_thread = isinstance(channel, discord.Thread)
    return "send_messages_in_threads" if in_thread else "send_messages", "embed_links"


async def _list(channel: discord.TextChannel) -> None:
    await anext(channel.archived_threads(limit=1), None)
    await anext(channel.archived_threads(private=True, joined=True, limit=1), None)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise MismatchError(otherwise)


def _require_whole(message: discord.Message, card: Card) -> None:
    """Discord can take a message and drop a part of it."""
    controls = sum(hasattr(part, "custom_id") for part in parts_of(message.components))
    wanted = sum(1 if isinstance(row, Menu) else len(row) for row in card.rows)
    _require(controls == wanted, f"Discord kept {controls} of its {wanted} controls.")
    _require(card.laid_out or message.embeds, "Discord dropped its card.")
    _require(not card.file or message.attachments, "Discord dropped its file.")


async def _require_not_editable(post: discord.PartialMessage) -> None:
    """This refusal is how Arbiter learns that a message is its webhook's."""
    try:
        await post.edit(content="((Edited.))")
    except discord.Forbidden as error:
        if error.code != ANOTHERS_MESSAGE:
            raise
    else:
        raise MismatchError("Discord let Arbiter edit it without the webhook.")
