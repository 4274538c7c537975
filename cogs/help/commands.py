"""Help with the bot, and the rules of each game."""

import asyncio

from discord import app_commands as slash
from discord.ext import commands

from bot.common.errors import Refusal
from bot.common.text import pick
from bot.game.core import routes
from bot.game.core.server import NoCampaignHere, Server
from bot.game.core.table import Table
from bot.rules.registry import CHOICES, DEFAULT_RULESET, RULESETS, titles
from bot.rules.ruleset import Ruleset
from bot.ui.card import MAX_BODY, MAX_OPTIONS, Card, Menu, Option, Row
from bot.ui.controls import control
from bot.ui.incoming.autocomplete import Options, Suggestions, source
from bot.ui.markdown import clip, esc
from bot.ui.outgoing.reply import Interaction, Reply, respond
from cogs.help.pages import HELP, OPENING, help_pages, page_about, rules_pages

_HERE = "here"  # in a control, the game of a campaign's own file
_SECOND_MENU = "+"  # no two controls of a card may have the same id
_FIRST_PAGE = "help start"
_PAGES_WITH_HOST_LINKS = (_FIRST_PAGE, "rules start", "help data")


async def _game_here(server: Server) -> Ruleset:
    try:
        return (await server.table_here()).ruleset
    except NoCampaignHere:
        return CHOICES[DEFAULT_RULESET]


async def _game_named(reply: Reply, key: str) -> Ruleset:
    key = key.removesuffix(_SECOND_MENU)
    if key == _HERE:
        return await reply.run_on_server(_game_here)
    return await asyncio.to_thread(CHOICES.__getitem__, key)  # its file may not have been read yet


def _pages(game: Ruleset) -> dict[str, tuple[str, str]]:
    """Every page by its key: the title, and the text."""
    rules = {f"rules {t}": (f"{game.title}: {t}", text) for t, text in rules_pages(game).items()}
    return (
        {_FIRST_PAGE: OPENING, "rules start": rules["rules start"]}
        | {f"help {t}": page for t, page in help_pages(game).items()}
        | rules
    )


def _card(reply: Reply, game: Ruleset, key: str, *, shared: bool = False) -> Card:
    pages = _pages(game)
    title, body = pages.get(key) or pages["rules start"]  # a new file may have dropped the page
    which = _HERE if game.source and game is not CHOICES.get(game.key) else game.key
    if key in _PAGES_WITH_HOST_LINKS:
        body = "\n".join([body, "", *reply.interaction.client.host_links.lines()]).rstrip()
    # With nothing selected, the first page's menu shows what it is for.
    options = [
        Option(name, each, selected=each == key != _FIRST_PAGE) for each, (name, _) in pages.items()
    ]
    menus = [Menu("More help", turn_to.to(which), options)]
    if len(options) > MAX_OPTIONS:
        own = [each for each in options if str(each.value).startswith("rules ")]
        menus = [
            Menu("More help", turn_to.to(which), [o for o in options if o not in own]),
            Menu("More rules", turn_to.to(which + _SECOND_MENU), own),
        ]
    share = manual_share.to(which, key).button("Share")
    rows: list[Row] = [[routes.PLAY, share], *menus] if key == _FIRST_PAGE else [*menus, [share]]
    return Card(
        title=esc(title), body=clip(body, MAX_BODY), rows=() if shared else rows, private=not shared
    )


@source
async def rules_topics(table: Table, options: Options) -> Suggestions:
    games = [(title, key) for key, title in titles().items()]
    return [*((topic, topic) for topic in rules_pages(table.ruleset)), *games]


class Help(commands.Cog):
    @slash.command(name="help", description="Learn how to play with Arbiter")
    @slash.describe(topic="What you need help with")
    @slash.choices(topic=[slash.Choice(name=topic, value=topic) for topic in ("start", *HELP)])
    async def show_help(self, interaction: Interaction, topic: str = "start") -> None:
        reply = respond(interaction, private=True)
        game = await reply.run_on_server(_game_here)
        await reply.send(_card(reply, game, f"help {topic}" if topic in HELP else _FIRST_PAGE))

    @slash.command(description="Read this campaign's rules, a topic at a time")
    @slash.describe(topic="Such as checks or experience, or another game's name")
    @slash.autocomplete(topic=rules_topics)
    async def rules(self, interaction: Interaction, topic: str = "start") -> None:
        reply = respond(interaction, private=True)
        here = await reply.run_on_server(_game_here)
        topics: dict[str, tuple[Ruleset | str, str]] = {
            name: (key, "start") for key, title in titles().items() for name in (key, title)
        }
        for each in (*RULESETS.values(), here):  # this campaign's pages win a shared name
            topics |= {name: (each, name) for name in rules_pages(each)}
        try:
            game, name = pick(topic, topics, "rules topic", f"Try {', '.join(rules_pages(here))}.")
        except Refusal:
            game, name = here, page_about(here, topic)
            if not name:
                raise
        if isinstance(game, str):
            game = await _game_named(reply, game)
        await reply.send(_card(reply, game, f"rules {name}"))


@control("manual")
async def turn_to(reply: Reply, game: str) -> None:
    await reply.update(_card(reply, await _game_named(reply, game), reply.choice))


@control("manual-share")
async def manual_share(reply: Reply, game: str, key: str) -> None:
    await reply.send(_card(reply, await _game_named(reply, game), key, shared=True))
