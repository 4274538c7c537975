"""What every interaction passes through on its way to a cog."""

from collections import OrderedDict
from time import monotonic

import discord
from discord import app_commands

from bot.common.errors import Refusal
from bot.ui import form
from bot.ui.controls import Control
from bot.ui.in_hand import InHand
from bot.ui.incoming import pasted_options
from bot.ui.incoming.double_taps import DoubleTaps
from bot.ui.incoming.rate_limit import RateLimiter
from bot.ui.incoming.services import Services
from bot.ui.outgoing.reply import Interaction, Reply

_REMEMBERED = 4096
_USER_OPTION = discord.AppCommandOptionType.user


class Gate:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._limiter = RateLimiter()
        self._taps = DoubleTaps()
        self._recent: OrderedDict[int, None] = OrderedDict()
        self._in_hand = InHand()
        self._closing = False
        self.controls: dict[str, Control[...]] = {}  # the client fills it once the cogs are loaded

    async def admit_command(self, interaction: Interaction) -> bool:
        interaction.extras["services"] = self._services
        if interaction.type is discord.InteractionType.autocomplete:
            self._in_hand.add_current()
            return not self._closing
        if self._is_repeat(interaction):
            return False
        self._taps.forget(interaction)
        reply = Reply(self._services, interaction)
        try:
            self._admit(interaction)
            pasted_options.unpack(interaction)
        except Exception as error:  # noqa: BLE001 - `fail` answers and logs every kind
            await reply.fail(error, "reading a command")
            return False
        return True

    async def on_command_error(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        cause: BaseException = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif isinstance(error, app_commands.TransformerError) and error.type is _USER_OPTION:
            # Discord lets a member option name any user, such as one who has left.
            cause = Refusal(f"{error.value.name} is not in this server. Pick one of its members.")
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            cause = Refusal(
                "Your Discord app has an old list of my commands. Restart it and retry."
            )
        name = interaction.command.qualified_name if interaction.command else "an unknown command"
        if reply := interaction.extras.get("reply"):
            await reply.fail(cause, name)

    async def on_control(self, interaction: Interaction) -> None:
        """Route a button, menu or form by its id: `action:campaign:arguments`."""
        if not interaction.custom_id or self._is_repeat(interaction):
            return
        marked, _, rest = interaction.custom_id.partition(":")
        action = form.unmarked(marked)
        campaign, _, packed = rest.partition(":")
        reply = Reply(
            self._services, interaction, int(campaign) or None if campaign.isdecimal() else None
        )
        if self._taps.is_second(interaction):
            await reply.dismiss()
            return
        try:
            self._admit(interaction)
            if action not in self.controls:
                raise Refusal("That control is from another version of Arbiter. Use the command.")
            await self.controls[action].press(reply, packed)
        except Exception as error:  # noqa: BLE001 - `fail` answers and logs every kind
            await reply.fail(error, f"the {action} control")
        if not reply.wrote:
            self._taps.forget(interaction)

    async def drain(self) -> None:
        """Take nothing new, and wait for the work in hand."""
        self._closing = True
        await self._in_hand.finished()

    def _admit(self, interaction: Interaction) -> None:
        self._in_hand.add_current()
        if self._closing:
            raise Refusal("Arbiter is restarting, and nothing was spent. Try again in a minute.")
        if not self._limiter.allows(interaction.guild_id or 0, interaction.user.id, monotonic()):
            raise Refusal("That is too many commands at once. Wait a few seconds and try again.")

    def _is_repeat(self, interaction: Interaction) -> bool:
        """Whether Discord has sent this interaction before, so that it is not answered twice.

        A repeat that is missed here still changes nothing: the journal refuses its id.
        """
        repeat = interaction.id in self._recent
        self._recent[interaction.id] = None
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        return repeat
