"""/story: the summary, the agreement, pauses, the table card and following posts."""

from discord import app_commands as slash
from discord.ext import commands

from bot.common.errors import Refusal
from bot.game.campaigns.side_channel import Picked
from bot.game.posts import following
from bot.game.scenes import pauses
from bot.game.story import summary
from bot.game.waits import breaks
from bot.ui.channel_options import Postable, chain_of
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.outgoing.reply import Interaction, respond
from cogs.campaigns.table_card import put_card_up, take_card_down
from cogs.posts.following import follow_here, survey
from cogs.scenes.pauses import pause as pause_scene
from cogs.seats.agreement import as_commanded


class Story(commands.GroupCog, group_name="story", group_description="The story, as it is posted"):
    @slash.command(
        name="summary", description="See where things stand. A GM writes it", extras=PROSE
    )
    @slash.describe(text="For a GM: where things stand, which heads every recap; none clears it")
    async def show_summary(self, interaction: Interaction, text: str | None = None) -> None:
        reply = respond(interaction)
        await (reply.show("summary") if text is None else reply.play(summary.write, text))

    @slash.command(description="GM: pin a card here that shows the scene and who is awaited")
    @slash.describe(on="False takes it down")
    async def card(self, interaction: Interaction, on: bool = True) -> None:
        reply = respond(interaction, private=True)
        await (put_card_up(reply) if on else take_card_down(reply))

    @slash.command(name="break", description="GM: hold every deadline until a day")
    @slash.describe(until="Such as 14 January, Monday or 10 days; now ends the break")
    async def call_break(self, interaction: Interaction, until: str) -> None:
        await respond(interaction).play(breaks.call, until)

    @slash.command(description="Stop this scene until a GM resumes it. Nobody is told who asked")
    async def pause(self, interaction: Interaction) -> None:
        await pause_scene(respond(interaction, private=True))

    @slash.command(description="GM: go on with a scene that was paused")
    async def resume(self, interaction: Interaction) -> None:
        await respond(interaction).play(pauses.resume)

    @slash.command(description="See the premise, the pace, and the lines and veils", extras=PROSE)
    @slash.describe(
        line="Add something that must never be in the story. Nobody is told who added it",
        veil="Add something that may happen only off screen. Nobody is told who added it",
        premise="GM: what the game is about, for anyone who thinks of joining; none clears it",
    )
    async def agreement(
        self, interaction: Interaction, line: str = "", veil: str = "", premise: str | None = None
    ) -> None:
        await as_commanded(respond(interaction, private=True), premise, line, veil)

    @slash.command(description="GM: make the posts in this channel and its threads the story")
    @slash.describe(
        on="False stops following",
        history="Also take in the earlier posts",
        bookkeeping="A channel for trades, claims and reminders (a thread of mine if left out)",
    )
    async def follow(
        self,
        interaction: Interaction,
        on: bool = True,
        history: bool = False,
        bookkeeping: Postable | None = None,
    ) -> None:
        reply = respond(interaction)
        if not on and (history or bookkeeping):
            raise Refusal("That option is for a channel that I follow. Leave out on:False.")
        if not on:
            await reply.play(following.stop)
            return
        picked = None
        if bookkeeping:
            chain, may_manage = chain_of(interaction, bookkeeping)
            picked = Picked(chain, isinstance(bookkeeping, slash.AppCommandThread), may_manage)
        await follow_here(reply, warn=not history, picked=picked)
        if history:
            await survey(reply)
