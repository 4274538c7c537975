"""The welcome that a new server gets, and its form for starting a campaign."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.common.display import Tone, listed
from bot.common.errors import Refusal
from bot.common.model import MAX_NAME
from bot.game.campaigns import campaigns, routes, setting_up
from bot.game.campaigns.setting_up import Plan
from bot.game.campaigns.starter import has_starter
from bot.game.core import routes as shared_routes
from bot.game.core.caller import Caller
from bot.game.core.server import Server
from bot.rules.registry import CHOICES, DEFAULT_RULESET
from bot.rules.ruleset import Ruleset
from bot.ui.card import MAX_OPTIONS, Card, Option
from bot.ui.controls import control
from bot.ui.form import Choice, Field, Form, Question, Toggle
from bot.ui.incoming.callers import caller_of, moved_to, the_bot_in
from bot.ui.markdown import esc
from bot.ui.outgoing.channel_poster import ChannelPoster
from bot.ui.outgoing.error_cards import UNREACHABLE, log_undelivered
from bot.ui.outgoing.reply import Reply
from cogs.posts.listening.channels import missing_history
from cogs.posts.listening.listener import listener_of


async def greet(poster: ChannelPoster, guild: discord.Guild) -> None:
    """In the system channel, or else the first that the bot can write in."""
    channels = filter(None, (guild.system_channel, *guild.text_channels))
    channel = next((each for each in channels if the_bot_in(each).bot_can_post), None)
    if channel is None:
        return
    card = Card(
        title="Arbiter is here",
        body="I referee games that are played by post: I roll the dice, keep the sheets and"
        " remember the story.\nSomeone with Manage Channels can start a campaign. After that,"
        " `/play` is the only command that anyone needs.",
        tone=Tone.GOOD,
        rows=[[routes.START_CAMPAIGN]],
    )
    try:
        await poster.post(channel.id, None, card, f"w{guild.id:x}")
    except UNREACHABLE as error:
        log_undelivered(error, f"the welcome to guild {guild.id}")


def callers_by_channel(interaction: discord.Interaction[Any]) -> dict[int, Caller]:
    """The member as they would be in each channel that they can use, beginning with this one."""
    here, member = caller_of(interaction), interaction.user
    guild = interaction.client.get_guild(here.guild)
    found = {here.channel: here}
    if guild is None or not isinstance(member, discord.Member):
        return found
    for channel in guild.text_channels:
        theirs = channel.permissions_for(member)
        if channel.id not in found and theirs.view_channel and theirs.use_application_commands:
            found[channel.id] = replace(
                moved_to(here, channel),
                interaction=here.interaction,
                manage_channels=theirs.manage_channels,
                may_post=theirs.send_messages,
            )
    return found


async def campaign_form(server: Server, callers: Mapping[int, Caller]) -> Form:
    allowed = [each for each in callers.values() if campaigns.may_found(server, each)]
    if not allowed:
        await campaigns.require_founder(server)
    campaigns.require_room(server)
    if not (places := [each for each in allowed if each.bot_can_post]):
        raise Refusal(
            "I may not post in any channel that you manage. Give me View Channel, Send Messages"
            " and Embed Links in one, then try again."
        )
    games = [
        Option(game.title, key, _pitch(game), selected=key == DEFAULT_RULESET)
        for key, game in CHOICES.items()
    ]
    follow = "I keep the posts of GMs and players there as the story, for the recap and the book."
    questions: list[Question] = [
        Field("name", "The campaign's name", MAX_NAME, required=True),
        Choice("game", "Game", games),
        _where(server, places),
        Toggle("follow", "Follow posts", on=True, hint=follow),
    ]
    if have_one := [game.title for game in CHOICES.values() if has_starter(game)]:
        hint = f"Ready to play, for {listed(have_one)}."
        questions.append(Toggle("starter", "Use the starter adventure", hint=hint))
    return Form("Start a campaign", start_campaign.to(), questions)


def _pitch(game: Ruleset) -> str:
    """The first sentence of its first page."""
    return game.topics["start"].partition("\n")[0].partition(". ")[0].rstrip(".")


def _where(server: Server, places: list[Caller]) -> Choice:
    """With several, none is picked beforehand: the welcome is usually in a channel for chat."""
    options = [
        Option(
            f"#{each.channel_name}",
            each.channel,
            "Replaces the campaign played there"
            if server.directory.bound_to(each.channels)
            else "",
            selected=len(places) == 1,
        )
        for each in places
    ]
    hint = "For one that is not listed, use /campaign create there."
    return Choice(
        "channel",
        "Where to play",
        options[:MAX_OPTIONS],
        hint=(hint if len(options) > MAX_OPTIONS else ""),
    )


def read_form(
    interaction: discord.Interaction[Any], typed: Mapping[str, str]
) -> tuple[Caller, Plan]:
    """The plan, and the member with the rights that they now have in the channel that it is for."""
    callers = {str(key): each for key, each in callers_by_channel(interaction).items()}
    caller = callers.get(typed.get("channel") or str(interaction.channel_id))
    if caller is None:
        raise Refusal("That channel is gone, or closed to you. Open the form again.")
    return caller, Plan(
        name=typed.get("name", ""),
        ruleset=typed.get("game", ""),
        follow=bool(typed.get("follow")),
        starter=bool(typed.get("starter")),
    )


@control(routes.start_campaign_ask)
async def ask_to_start(reply: Reply) -> None:
    callers = callers_by_channel(reply.interaction)
    await reply.ask(await reply.run_on_server(campaign_form, callers))


@control("start-campaign")
async def start_campaign(reply: Reply, /, **typed: str) -> None:
    reply.private, services, listener = True, reply.services, listener_of(reply.interaction)
    caller, plan = read_form(reply.interaction, typed)
    if plan.follow:
        listener.expect(caller.guild)
    reads_words = listener.interpreter.reads_words
    done = await services.referee.serve(caller, lambda s: setting_up.start(s, plan, reads_words))
    await services.timers.attend(caller.guild)
    trouble = await reply.interaction.client.table_cards.visit(caller.guild, caller.channel)
    is_here = caller.channel == reply.interaction.channel_id
    lines = [
        f"You are its GM. Press **Play** in <#{caller.channel}> to run it.",
        trouble and f"⚠️ {trouble}",
        missing_history(reply.interaction) if plan.follow and is_here else "",
    ]
    reply.campaign = done.campaign
    card = Card(
        title=f"{esc(done.result)} is ready",
        body="\n".join(filter(None, lines)),
        tone=Tone.GOOD,
        rows=[[shared_routes.PLAY]] if is_here else [],
        private=True,
    )
    await reply.send(card)
    await services.poster.catch_up(caller.guild, done)
