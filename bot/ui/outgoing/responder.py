"""Discord's rules for answering one interaction: in time, once, and as privately as it began."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.common.errors import Refusal
from bot.game.core import routes
from bot.ui import form, pages
from bot.ui.card import Card
from bot.ui.invite import invite_link
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from bot.ui.outgoing.pictures import even_without_picture, with_picture_drawn
from bot.ui.outgoing.used_controls import put_back

T = TypeVar("T")

_NO_FILE = "Discord would not take the file. Try again, or see that I have Attach Files here."
_LIGHT_PICTURE = 32 * 1024  # bytes, which go as fast as the card itself
_EXPIRED = 10062
_ALREADY_ANSWERED = 40060  # Discord took the first try, though it reported a fault


class Responder:
    def __init__(
        self,
        interaction: discord.Interaction[Any],
        poster: ChannelPoster,
        campaign: int | None,
        defer_after: float,
    ) -> None:
        self.interaction = interaction
        self.campaign = campaign
        self.private = False
        self.public_messages: list[int] = []  # those that it has sent, in order
        self._poster = poster
        self._taken_unawares = False
        self._source_is_current = False
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder: bool | None = None  # whether a waiting "thinking…" is private
        self._timer = asyncio.get_running_loop().call_later(defer_after, self._start_deferring)

    async def send(self, card: Card) -> int | None:
        """Answer with a new message, and return its id. What was committed stands regardless."""
        card = await with_picture_drawn(card, self._guild)  # first, so that a slow one is deferred
        if not self._source_is_current and (changes := put_back(self.interaction)):
            await self._edit_source(changes)  # which only a first answer can do
        await self._make_time_for(card)
        try:
            parts = self._with_invitation(card).parts()
            sent = [await self._even_without_picture(part, self._send) for part in parts]
        except UNREACHABLE as error:
            log_undelivered(error, f"the reply to interaction {self.interaction.id}")
            if card.file:  # its buttons go too, since they may rely on the file having arrived
                await self.send(Card(title=card.title, body=_NO_FILE, private=True))
                return None
            # Post it only if it surely did not arrive. A player who sees nothing rolls again.
            expired = isinstance(error, discord.NotFound) and error.code == _EXPIRED
            return await self.post(card) if expired and not card.private else None
        if not card.private:
            self.public_messages += filter(None, sent)
        return sent[0]

    async def _make_time_for(self, card: Card) -> None:
        """An upload can take longer than Discord waits for a first answer."""
        await self._stop_deferring()
        is_heavy = card.file or (card.picture and len(card.picture()) > _LIGHT_PICTURE)
        if is_heavy and not self._answered:
            await self._defer(card.private)

    async def _even_without_picture(self, card: Card, send: Callable[[Card], Awaitable[T]]) -> T:
        result, lacks_permission = await even_without_picture(card, send)
        if lacks_permission:
            await self._poster.ask_to_attach_files(self.interaction.channel_id or 0, self.campaign)
        return result

    def _with_invitation(self, card: Card) -> Card:
        """Add a warning if the app was added with its commands only, so that the bot is not a
        member.
        """
        if not self._guild or self.interaction.client.get_guild(self._guild):
            return card
        warning = (
            "⚠️ I have not joined this server, so I cannot update cards or keep deadlines."
            " Someone with Manage Server can"
            f" [invite me]({invite_link(self.interaction.application_id)})."
        )
        return replace(card, body=f"{card.body}\n\n{warning}".strip())

    async def _send(self, card: Card) -> int | None:
        interaction, placeholder = self.interaction, self._placeholder
        arguments = await card.arguments(self.campaign)
        if not self._answered:
            sent = await self._answer(
                interaction.response.send_message(ephemeral=card.private, **arguments)
            )
            return sent.message_id if sent else (await interaction.original_response()).id
        if placeholder is not None and (placeholder != card.private or "content" in arguments):
            # "Thinking…" cannot change its visibility or ping anyone, so it is deleted. Edit it
            # first, or Discord would put the follow-up in its place.
            self._placeholder = None
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        elif placeholder is not None:
            arguments["attachments"] = arguments.pop("files", [])
            arguments.pop("silent", None)  # an edit notifies nobody
            filled = await interaction.edit_original_response(**arguments)
            self._placeholder = None
            return filled.id
        followed: discord.WebhookMessage = await interaction.followup.send(
            ephemeral=card.private, wait=True, **arguments
        )
        return followed.id

    async def update(self, card: Card) -> None:
        """Redraw the private card whose control was used. A public one gets a private answer."""
        if not self._source_is_private:
            await self.send(replace(card, private=True))
            return
        card = await with_picture_drawn(self._like_source(card), self._guild)
        await self._make_time_for(card)

        async def redraw(drawn: Card) -> None:
            await self._change_source(await drawn.arguments(self.campaign, editing=True))

        try:
            await self._even_without_picture(card, redraw)
        except UNREACHABLE as error:
            log_undelivered(error, f"the reply to interaction {self.interaction.id}")

    async def update_in_place(self, card: Card) -> None:
        """Redraw the card whose control was used, even a public one."""
        await self._edit_source(await card.arguments(self.campaign, editing=True))

    def _like_source(self, card: Card) -> Card:
        """Discord never lets a laid-out message hold an embed again."""
        if card.laid_out or not self._source_is_laid_out:
            return card
        way_back = pages.back("", "◀ Play")
        rows = [row for row in card.rows if row and row != [routes.PLAY]]
        return replace(card, laid_out=True, rows=[*rows, [way_back]])

    async def open(self, card: Card) -> None:
        """Show a private card in place of the panel that asked for it, or else as a new message."""
        in_panel = self._source_is_laid_out and self._source_is_private
        await (self.update(card) if in_panel else self.send(card))

    @property
    def _source_is_laid_out(self) -> bool:
        source = self.interaction.message
        return source is not None and source.flags.components_v2

    @property
    def _source_is_private(self) -> bool:
        source = self.interaction.message
        return source is not None and source.flags.ephemeral

    async def _edit_source(self, changes: dict[str, Any]) -> None:
        await self._stop_deferring()
        try:
            await self._change_source(changes)
        except UNREACHABLE as error:
            log_undelivered(error, f"the reply to interaction {self.interaction.id}")

    async def _change_source(self, changes: dict[str, Any]) -> None:
        self._source_is_current = True
        if self._answered:
            await self.interaction.edit_original_response(**changes)
        else:
            await self._answer(self.interaction.response.edit_message(**changes))

    async def rewrite(self, message: int | None, card: Card) -> bool:
        """Redraw a message that this interaction sent, or with None the card that it came from.

        False once Discord no longer allows that, which is after 15 minutes.
        """
        card = card if message else self._like_source(card)
        changes = await card.arguments(self.campaign, editing=True)
        try:
            if message is None:
                await self.interaction.edit_original_response(**changes)
            else:
                await self.interaction.followup.edit_message(message, **changes)
        except UNREACHABLE as error:
            log_undelivered(error, f"a new state of interaction {self.interaction.id}'s reply")
            return False
        return True

    async def ask(self, questions: form.Form) -> None:
        await self._stop_deferring()
        if self._answered:
            raise Refusal("That took too long for Discord to open a form. Try again.")
        await self.interaction.response.send_modal(questions.modal(self.campaign))
        if (source := self.interaction.message) and (changes := put_back(self.interaction)):
            with suppress(*UNREACHABLE):  # the menu is also put back when the form is sent
                await self.interaction.followup.edit_message(source.id, **changes)

    async def post(self, card: Card) -> int | None:
        """A channel message of its own, which shows nothing of the command behind it."""
        channel, nonce = self.interaction.channel_id or 0, f"{self.interaction.id:x}"
        try:
            sent = await self._poster.post_parts(channel, self.campaign, card, nonce)
            self.public_messages += sent
            return sent[0]
        except UNREACHABLE as error:
            log_undelivered(error, f"a card in channel {channel}")
            shut_out = isinstance(error, discord.Forbidden)
        if not self._answered:
            return None
        # Where the bot is not let in, a follow-up still arrives.
        if shut_out and (message := await self.send(card)):
            return message
        notice = (
            "I could not post the card here just now, but it stands: see `/log` and `/waiting`."
        )
        await self.send(Card(body=notice, private=True))
        return None

    async def dismiss(self) -> None:
        """Answer with nothing, when the result is a message of its own."""
        await self._stop_deferring()
        if not self._answered:
            await self._defer(private=True)
        if self._placeholder is not None:
            self._placeholder = None
            with suppress(*UNREACHABLE):
                await self.interaction.delete_original_response()

    @property
    def _answered(self) -> bool:
        return self._taken_unawares or self.interaction.response.is_done()

    async def _answer(self, first_response: Awaitable[T]) -> T | None:
        try:
            return await first_response
        except discord.HTTPException as error:
            if error.code != _ALREADY_ANSWERED:
                raise
            self._taken_unawares = True
            return None

    @property
    def _guild(self) -> int:
        return self.interaction.guild_id or 0

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._defer(self.private))

    async def _defer(self, private: bool) -> None:
        thinking = self.interaction.message is None
        try:
            await self._answer(
                self.interaction.response.defer(ephemeral=private, thinking=thinking)
            )
        except UNREACHABLE as error:
            log_undelivered(error, f"the deferral of interaction {self.interaction.id}")
        else:
            self._placeholder = private if thinking else None

    async def _stop_deferring(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
