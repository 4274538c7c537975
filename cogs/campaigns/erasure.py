"""Erasing a member's data: from one server's games, and the settings that hold on every server."""

from contextlib import suppress

from discord import app_commands as slash
from discord.ext import commands

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.campaigns import erasure
from bot.game.campaigns.traces import NothingHeld
from bot.game.core.report import Report
from bot.ui.card import Card
from bot.ui.controls import control
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.people.settings_file import reading_settings

_SETTINGS = "Your reminder settings and quiet hours"
_GAMES_STAY = "To erase yourself from a server's games, use /forget-me in that server."


class Privacy(commands.Cog):
    @slash.command(
        name="forget-me", description="Erase your characters, words and id from this server's games"
    )
    @slash.allowed_contexts(guilds=True, dms=True)
    async def forget_me(self, interaction: Interaction) -> None:
        reply = respond(interaction, private=True)
        await reply.report(await _question(reply))


async def _question(reply: Reply) -> Report:
    has_settings = False
    with suppress(Refusal), reading_settings():
        people = reply.services.referee.store.people
        has_settings = await people.settings(reply.interaction.user.id) is not None
    also = [f"{_SETTINGS} go, for every server."] if has_settings else []
    if reply.interaction.guild_id:
        try:
            return await reply.run_on_server(erasure.ask, also)
        except NothingHeld:
            if not has_settings:
                raise
    if not has_settings:
        raise Refusal(f"I hold no settings of yours. {_GAMES_STAY}")
    return Report(
        title="Erase your settings?",
        lines=[*also, _GAMES_STAY],
        tone=Tone.BAD,
        offers=[erase_settings.button("Erase my settings", "danger")],
        private=True,
    )


@control(erasure.confirm)
async def erase(reply: Reply) -> None:
    report = await reply.run_on_server(erasure.erase)
    try:
        await _forget_settings(reply)
    except Refusal:
        report = report.replace(warning=f"{_SETTINGS} could not be erased. Use /forget-me again.")
    await reply.report(report)


@control("forget-settings")
async def erase_settings(reply: Reply) -> None:
    await _forget_settings(reply)
    await reply.update(Card(title="Your settings are erased", body=_GAMES_STAY, private=True))


async def _forget_settings(reply: Reply) -> None:
    people, interaction = reply.services.referee.store.people, reply.interaction
    with reading_settings():
        await people.forget(interaction.user.id, interaction.guild_id)
