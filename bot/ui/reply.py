"""The one place that answers an interaction: run, commit, and only then send."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord

from bot.game.referee import Done
from bot.game.report import Pings, Report
from bot.game.server import Server
from bot.game.table import Table
from bot.rules.errors import Refusal
from bot.rules.files import check_size
from bot.ui import failures, form, markdown
from bot.ui.callers import caller_of
from bot.ui.card import Card, button
from bot.ui.cards.report import report_card
from bot.ui.desk import Desk
from bot.ui.drafts import handing_back
from bot.ui.failures import UNREACHABLE, log_undelivered
from bot.ui.routes import Look
from db.errors import RepeatedInteractionError

P = ParamSpec("P")
T = TypeVar("T")
Interaction = discord.Interaction[Any]

DEFER_AFTER = 1.5
_EXPIRED = 10062
_ALREADY_ANSWERED = 40060  # to a retry, when Discord took the first try but reported a fault


def respond(interaction: Interaction, *, private: bool = False) -> "Reply":
    """The interaction's reply. `private` is the visibility that a slow success is deferred with."""
    reply: Reply = interaction.extras["reply"]
    reply.private = private
    return reply


class Reply:
    def __init__(self, desk: Desk, interaction: Interaction, campaign: int | None = None) -> None:
        self.desk = desk
        self.interaction = interaction
        self.campaign = campaign
        self.private = False
        self._expected = campaign
        self._done: Done[Any] = Done(None)
        self._taken_unawares = False
        self._deferring: asyncio.Task[None] | None = None
        self._placeholder: bool | None = None  # whether a waiting "thinking…" is private
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._start_deferring)
        interaction.extras["reply"] = self

    @property
    def choice(self) -> str:
        """What was picked from the menu."""
        data: Any = self.interaction.data
        return str(data["values"][0])

    @property
    def typed(self) -> dict[str, str]:
        """What was typed into the form."""
        return form.submitted(self.interaction.data or {})

    async def download(self, attachment: discord.Attachment, max_bytes: int) -> bytes:
        check_size(attachment.size, max_bytes)
        try:
            return await attachment.read()
        except UNREACHABLE:
            raise Refusal("I could not fetch that file from Discord. Upload it again.") from None

    async def run(
        self,
        use_case: Callable[Concatenate[Table, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run a use case at this channel's table, and commit it."""

        async def at_table(table: Table) -> T:
            self.campaign = table.id
            return await use_case(table, *args, **kwargs)

        done = await self.desk.referee.play(caller_of(self.interaction), at_table, self._expected)
        self._done = done
        return done.result

    async def run_on_server(
        self,
        use_case: Callable[Concatenate[Server, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        done = await self.desk.referee.serve(
            caller_of(self.interaction), lambda server: use_case(server, *args, **kwargs)
        )
        self._done, self.campaign = done, done.campaign
        return done.result

    async def play(
        self,
        use_case: Callable[Concatenate[Table, P], Awaitable[Report]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self.report(await self.run(use_case, *args, **kwargs))

    async def play_on_server(
        self,
        use_case: Callable[Concatenate[Server, P], Awaitable[Report]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        await self.report(await self.run_on_server(use_case, *args, **kwargs))

    async def report(self, report: Report) -> None:
        """Show what the last use case did."""
        card, public = report_card(report), report.aside and report_card(report.aside)
        board = None
        if report.opens_board and self.campaign and report.number:
            board = self.campaign, report.number
            live, _ = await self.desk.courier.draw(self._guild, *board)
            public = replace(live, pings=report.pings)
        if not report.private:
            message = await self.send(self._sparing_caller(public or card))
        else:
            await self.send(card)
            message = await self.post(self._sparing_caller(public)) if public else None
        await self.finish(message, live=board is not None)
        if board and public:  # a press that came before the link could not redraw the card
            await self.desk.courier.refresh(self._guild, [board], unless=public.body)

    async def finish(self, message: int | None, live: bool = False) -> None:
        """Link the new entries to the message that shows them, and bring the rest up to date."""
        done, courier = self._done, self.desk.courier
        if message and self.campaign in done.entries:
            await courier.link(
                self._guild, self.campaign, done.entries[self.campaign], message, live
            )
        await courier.refresh(self._guild, done.boards)
        if done.due_now:
            await self.desk.timers.attend(self._guild)

    async def show(self, name: str, key: str = "", page: int = 0, *, share: bool = False) -> None:
        """A page of a look-up: private, or redrawn for the channel with what everyone may see."""
        self.private = not share

        async def draw(table: Table) -> Look:
            table.for_everyone = share
            return await self.desk.routes.lookups[name](table, key)

        look = await self.run(draw)
        await self.send(self._paged(look, name, page, share))

    async def turn_page(self, name: str, key: str, page: int) -> None:
        look = await self.run(lambda table: self.desk.routes.lookups[name](table, key))
        await self.update(self._paged(look, name, page, share=False))

    def _paged(self, look: Look, name: str, page: int, share: bool) -> Card:
        bodies = markdown.pages(look.card.body, look.page_length)
        page = min(max(page, 0), len(bodies) - 1)
        turns = [("◀ Back", page - 1), ("More ▶", page + 1)]
        controls = [
            button(text, "page", name, to, look.key) for text, to in turns if 0 <= to < len(bodies)
        ]
        if look.shareable and not share:
            controls.append(button("Share", "share", name, page, look.key))
        footer = [
            look.card.footer,
            f"Page {page + 1} of {len(bodies)}" * (len(bodies) > 1),
            f"Shared by {self.interaction.user.display_name}" * share,
        ]
        return replace(
            look.card,
            body=bodies[page],
            footer=" · ".join(filter(None, footer)),
            rows=[row for row in (*(() if share else look.card.rows), controls) if row],
            private=not share,
        )

    async def send(self, card: Card) -> int | None:
        """Answer with a new message, and return its id. What was committed stands regardless."""
        await self._stop_deferring()
        try:
            sent = [await self._send(part) for part in card.parts()]
        except UNREACHABLE as error:
            log_undelivered(error, f"the reply to interaction {self.interaction.id}")
            # Only when it surely did not arrive. Seeing nothing, a player would roll again.
            expired = isinstance(error, discord.NotFound) and error.code == _EXPIRED
            return await self.post(card) if expired and not card.private else None
        return sent[0]

    async def _send(self, card: Card) -> int | None:
        interaction, placeholder = self.interaction, self._placeholder
        self._placeholder = None
        arguments = await card.arguments(self.campaign)
        if not self._answered:
            sent = await self._answer(
                interaction.response.send_message(ephemeral=card.private, **arguments)
            )
            return sent.message_id if sent else (await interaction.original_response()).id
        if placeholder is not None and (placeholder != card.private or "content" in arguments):
            # A defer fixes visibility, and an edit pings nobody. The placeholder is completed
            # first, or Discord would take the follow-up for its content.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        elif placeholder is not None:
            arguments["attachments"] = arguments.pop("files", [])
            return (await interaction.edit_original_response(**arguments)).id
        followed: discord.WebhookMessage = await interaction.followup.send(
            ephemeral=card.private, wait=True, **arguments
        )
        return followed.id

    async def update(self, card: Card) -> None:
        """Redraw the private card whose control was used. A public one gets a private answer."""
        source = self.interaction.message
        if source is None or not source.flags.ephemeral:
            await self.send(replace(card, private=True))
            return
        await self._stop_deferring()
        arguments = await card.arguments(self.campaign, editing=True)
        try:
            if self._answered:
                await self.interaction.edit_original_response(**arguments)
            else:
                await self.interaction.response.edit_message(**arguments)
        except UNREACHABLE as error:
            log_undelivered(error, f"the reply to interaction {self.interaction.id}")

    async def ask(self, questions: form.Form) -> None:
        await self._stop_deferring()
        if self._answered:
            raise Refusal("That took too long for Discord to open a form. Try again.")
        await self.interaction.response.send_modal(questions.modal(self.campaign))

    async def post(self, card: Card) -> int | None:
        """A channel message of its own, which shows nothing of the command behind it."""
        channel, nonce = self.interaction.channel_id or 0, f"{self.interaction.id:x}"
        try:
            return await self.desk.courier.post(channel, self.campaign, card, nonce)
        except UNREACHABLE as error:
            log_undelivered(error, f"a card in channel {channel}")
        if self._answered:
            notice = "I could not post the card here, but it stands: see `/log` and `/waiting`."
            await self.send(Card(body=notice, private=True))
        return None

    async def fail(self, error: BaseException, doing: str) -> None:
        if isinstance(error, RepeatedInteractionError):
            await self._stop_deferring()
            return
        card = failures.card_for(error, f"{doing} in guild {self.interaction.guild_id}")
        await self.send(handing_back(card, self.interaction))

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

    def _sparing_caller(self, card: Card) -> Card:
        others = tuple(user for user in card.pings.users if user != self.interaction.user.id)
        if others == card.pings.users:
            return card
        return replace(card, pings=Pings(users=others, roles=card.pings.roles))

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
