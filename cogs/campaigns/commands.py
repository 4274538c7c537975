"""Campaigns: starting them, where they are played, who runs them, and their settings."""

from typing import Literal

import discord
from discord import app_commands as slash
from discord.ext import commands

from bot.common.display import Tone
from bot.common.errors import Refusal
from bot.game.archive import exporting
from bot.game.campaigns import campaigns, settings, transfers
from bot.game.campaigns import routes as campaign_routes
from bot.game.core.documents.campaign import MAX_SEATS
from bot.game.seats import applications, leaving, recruiting
from bot.rules.registry import DEFAULT_RULESET, titles
from bot.ui.card import Card
from bot.ui.channel_options import Bindable, chain_of
from bot.ui.controls import control
from bot.ui.incoming import autocomplete
from bot.ui.incoming.pasted_options import PROSE
from bot.ui.markdown import esc
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.archive import downloads
from cogs.archive.file_transfer import TRANSFER, Format
from cogs.campaigns.cards import info_card
from cogs.game_files import replacing
from cogs.prep import packs
from cogs.seats.cards import games_card

CAMPAIGN = "Which campaign (this channel's if left out)"
OWN_CAMPAIGN = "Which campaign (this channel's, or your only one, if left out)"
CHANNEL = "A channel, category, forum or thread (this one if left out)"
_ONLY_HOLD_CHANNELS = (discord.ChannelType.category, discord.ChannelType.forum)


class Campaigns(
    commands.GroupCog, group_name="campaign", group_description="This server's campaigns"
):
    def __init__(self) -> None:
        games = [slash.Choice(name=title, value=key) for key, title in titles().items()]
        slash.choices(ruleset=games)(self.create)

    @slash.command(description="Start a campaign in this channel, with you as its GM")
    @slash.describe(
        name="What to call it",
        ruleset="The game (Bad Apple if left out)",
        starter="Begin with the game's starter adventure",
        rules="Your own game, as a TOML file, in place of ruleset",
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        ruleset: str | None = None,
        starter: bool = False,
        rules: discord.Attachment | None = None,
    ) -> None:
        reply, text = respond(interaction), ""
        if rules:
            await reply.run_on_server(campaigns.require_founder)
            text = await replacing.receive(reply, rules)
            campaigns.require_agreement(ruleset, text)
        await reply.play_on_server(
            campaigns.create, name, ruleset or DEFAULT_RULESET, starter, text
        )

    @slash.command(name="rules", description="Download the game's file. A GM can upload a new one")
    @slash.describe(file="GM: a game file, in TOML. You are first shown what it would change")
    async def game_file(
        self, interaction: Interaction, file: discord.Attachment | None = None
    ) -> None:
        reply = respond(interaction, private=True)
        await (replacing.offer(reply, file) if file else replacing.hand_back(reply))

    @slash.command(description="See this channel's campaign: its GMs, channels and settings")
    async def info(self, interaction: Interaction) -> None:
        reply = respond(interaction, private=True)
        await reply.send(await reply.run_on_server(info_card))

    @slash.command(name="list", description="See this server's games, and ask to join one")
    async def list_games(self, interaction: Interaction) -> None:
        reply = respond(interaction, private=True)
        await reply.send(await reply.run_on_server(games_card))

    @slash.command(description="GM: post a card here that looks for players", extras=PROSE)
    @slash.describe(
        pitch="What to tell players, above the game's premise",
        seats="How many players the game takes in all",
        campaign=OWN_CAMPAIGN,
    )
    @slash.autocomplete(campaign=autocomplete.campaigns)
    async def recruit(
        self,
        interaction: Interaction,
        pitch: str | None = None,
        seats: slash.Range[int, 1, MAX_SEATS] | None = None,
        campaign: str | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        await reply.play_on_server(recruiting.put_up, campaign, pitch, seats)

    @slash.command(description="GM: give someone a seat, or give it back")
    @slash.describe(player="Who")
    async def seat(self, interaction: Interaction, player: discord.Member) -> None:
        if player.bot:
            raise Refusal("Pick a person.")
        reply = respond(interaction, private=True)
        await reply.play_on_server(applications.give, player.id, name=player.display_name)

    @slash.command(description="GM: take a player's seat until you give it back")
    @slash.describe(player="Who, even if they have left the server")
    async def remove(self, interaction: Interaction, player: discord.User) -> None:
        if player.bot:
            raise Refusal("Pick a person.")
        reply = respond(interaction, private=True)
        await reply.play_on_server(leaving.remove, None, player.id, player.display_name)

    @slash.command(description="Give up your seat in this game, or stop waiting for one")
    async def leave(self, interaction: Interaction) -> None:
        await respond(interaction, private=True).play(leaving.ask_to_leave)

    @slash.command(description="Manage Server: let a role start campaigns without Manage Channels")
    @slash.describe(role="The role (none may if left out)")
    async def founders(self, interaction: Interaction, role: discord.Role | None = None) -> None:
        reply = respond(interaction, private=True)
        await reply.play_on_server(campaigns.name_founders, role.id if role else None)

    @slash.command(description="GM: play a campaign in another channel, category, forum or thread")
    @slash.describe(channel=CHANNEL, campaign=OWN_CAMPAIGN)
    @slash.autocomplete(campaign=autocomplete.campaigns)
    async def bind(
        self, interaction: Interaction, channel: Bindable | None = None, campaign: str | None = None
    ) -> None:
        chain, may_manage = chain_of(interaction, channel)
        takes_posts = channel is None or channel.type not in _ONLY_HOLD_CHANNELS
        await respond(interaction).play_on_server(
            campaigns.bind, chain, campaign, may_manage, takes_posts
        )

    @slash.command(description="GM: stop playing a campaign in a channel")
    @slash.describe(channel=CHANNEL)
    async def unbind(self, interaction: Interaction, channel: Bindable | None = None) -> None:
        chain, _ = chain_of(interaction, channel)
        await respond(interaction).play_on_server(campaigns.unbind, chain[0])

    @slash.command(description="GM or Manage Server: appoint or remove a GM")
    @slash.describe(who="A member or a role (you if left out)", remove="Remove them instead")
    async def gm(
        self,
        interaction: Interaction,
        who: discord.Member | discord.Role | None = None,
        remove: bool = False,
    ) -> None:
        target = who or interaction.user
        is_role = isinstance(target, discord.Role)
        if target.id == interaction.guild_id or getattr(target, "bot", False):
            raise Refusal("Pick a person, or a role other than @everyone.")
        if isinstance(target, discord.User) and not remove:
            raise Refusal(f"{target.name} is not in this server. Pick one of its members.")
        name = "" if isinstance(target, discord.Role) else target.display_name
        await respond(interaction).play(settings.appoint, target.id, is_role, remove, name)

    @slash.command(name="settings", description="GM: change the settings (no options: see them)")
    @slash.describe(
        name="A new name for the campaign",
        deadline="The default for requests, prompts and turns, such as 48h; or off",
        real_time="A story day also passes at each real midnight",
        timezone="Whose midnight, such as Europe/London",
        house_rules="Numbers that the game leaves to you, such as gorehead on, horse move 14",
        silence="Tell the GM when a followed game has been quiet this long, such as 7 days; or off",
        rhythm="Keep track of whose move it is from the posts, and remind whoever is late",
        absent="At a deadline: play for them, ask the GM, or an effort to play them with",
        joining="Whether newcomers walk in, ask a GM, or are turned away",
        seats="How many players the game takes; 0 for no limit",
    )
    @slash.autocomplete(
        timezone=autocomplete.timezones,
        house_rules=autocomplete.house_rules,
        absent=autocomplete.for_the_absent,
    )
    async def change_settings(
        self,
        interaction: Interaction,
        name: str | None = None,
        deadline: str | None = None,
        real_time: bool | None = None,
        timezone: str | None = None,
        house_rules: str | None = None,
        silence: str | None = None,
        rhythm: Literal["on", "off"] | None = None,
        absent: str | None = None,
        joining: Literal["open", "ask", "closed"] | None = None,
        seats: slash.Range[int, 0, MAX_SEATS] | None = None,
    ) -> None:
        changes = settings.Changes(
            name=name,
            deadline=deadline,
            real_time=real_time,
            timezone=timezone,
            house_rules=house_rules,
            silence=silence,
            rhythm=None if rhythm is None else rhythm == "on",
            absent=absent,
            joining=joining,
            seats=seats,
        )
        reply = respond(interaction, private=changes == settings.Changes())
        if reply.private:
            await reply.send(await reply.run_on_server(info_card))
        else:
            await reply.play_on_server(settings.change, changes)

    @slash.command(description="GM: make a campaign read-only, or open it again")
    @slash.describe(archived="False reopens it", campaign=CAMPAIGN)
    @slash.autocomplete(campaign=autocomplete.campaigns)
    async def archive(
        self, interaction: Interaction, archived: bool = True, campaign: str | None = None
    ) -> None:
        await respond(interaction).play_on_server(settings.archive, archived, campaign)

    @slash.command(description="Download the campaign: as a book, its journal, or all of it")
    @slash.describe(
        form="html or epub for a book, markdown, csv for a spreadsheet, json (GM) to import",
        campaign=CAMPAIGN,
        secrets="False: only what every player may read. True (GM): secrets too",
    )
    @slash.rename(form="format")
    @slash.autocomplete(campaign=autocomplete.campaigns)
    async def export(
        self,
        interaction: Interaction,
        form: Format | None = None,
        campaign: str | None = None,
        secrets: bool | None = None,
    ) -> None:
        reply = respond(interaction, private=True)
        made = await reply.run_on_server(downloads.by_command, interaction, form, campaign, secrets)
        await TRANSFER.send(reply, *made)

    @slash.command(name="import", description="Start a campaign in this channel from a JSON export")
    @slash.describe(
        file="A .json or .json.gz file from /campaign export",
        name="A name to use in place of the file's",
        **{f"part{n}": f"Part {n}, if the export came in parts" for n in range(2, 6)},
    )
    async def import_campaign(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        name: str | None = None,
        part2: discord.Attachment | None = None,
        part3: discord.Attachment | None = None,
        part4: discord.Attachment | None = None,
        part5: discord.Attachment | None = None,
    ) -> None:
        parts = [part for part in (file, part2, part3, part4, part5) if part]
        await TRANSFER.receive(respond(interaction, private=True), parts, name)

    @slash.command(description="GM: load a pack of preparation (no file: download this campaign's)")
    @slash.describe(
        file="A pack, in TOML: notes, NPCs, clocks, tables, places and routes",
        npcs="False leaves its NPCs out, for a pack that was written for another game",
    )
    async def pack(
        self, interaction: Interaction, file: discord.Attachment | None = None, npcs: bool = True
    ) -> None:
        await packs.load_or_hand_back(respond(interaction, private=True), file, npcs)

    @slash.command(description="GM: delete a campaign, after handing you an export of it")
    @slash.describe(campaign=CAMPAIGN)
    @slash.autocomplete(campaign=autocomplete.campaigns)
    async def delete(self, interaction: Interaction, campaign: str | None = None) -> None:
        reply = respond(interaction, private=True)
        export = await reply.run_on_server(exporting.prepare_delete, campaign)
        card = Card(
            title=f"Delete {esc(export.campaign.name)}?",
            body="Its characters and journal will go for good. **Save this file first:** it is the"
            " only way back. To stop play and keep everything, use `/campaign archive`.",
            tone=Tone.BAD,
            rows=[
                [campaigns.delete.to(export.id, export.last_entry).button("Delete it", "danger")]
            ],
            private=True,
        )
        await TRANSFER.send(reply, export, "json", card)


@control(campaign_routes.adopt, spends="button")
async def adopt(reply: Reply) -> None:
    await reply.play_on_server(transfers.adopt, reply.campaign or 0)
