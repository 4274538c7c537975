"""Carrying on with a command once its user has said what they meant."""

from typing import Any

import discord
from discord import AppCommandOptionType as Type
from discord.app_commands import Command, Parameter

from bot.common.errors import Refusal
from bot.game.core import routes
from bot.ui.ambiguity import command_in
from bot.ui.controls import control
from bot.ui.incoming import pasted_options
from bot.ui.incoming.callers import ANSWERS
from bot.ui.outgoing.reply import Reply
from db.errors import RepeatedInteractionError


async def _argument(reply: Reply, parameter: Parameter, value: Any) -> object:
    guild = reply.interaction.guild
    if parameter.type is not Type.user or guild is None:
        return value
    try:
        return await guild.fetch_member(int(value))
    except discord.NotFound:
        raise Refusal("That member is not in this server. Type the command again.") from None


@control(routes.meant)
async def meant(reply: Reply, option: int, start: int, end: int, text: str = "") -> None:
    interaction, card = reply.interaction, reply.interaction.message
    assert card is not None
    shown = command_in("".join(embed.description or "" for embed in card.embeds))
    reply.command = typed = shown.edited(option, start, end, text)
    tree = interaction.client.tree
    command: Command[Any, ..., None] = next(
        each for each in tree.walk_commands() if each.qualified_name == typed.name
    )
    options = pasted_options.read(command, typed.options)
    arguments = {
        each.name: await _argument(reply, each, options[each.display_name])
        for each in command.parameters
        if each.display_name in options
    }
    interaction.extras[ANSWERS] = card.id
    callback: Any = command.callback
    try:
        await callback(command.binding, interaction, **arguments)
    except RepeatedInteractionError:
        raise Refusal("You have answered that question already.") from None
