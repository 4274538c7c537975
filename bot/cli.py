"""The `arbiter` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec

import discord

from bot.config import HOW_TO_GET_A_TOKEN, StartupError, load_settings
from bot.hosting import service


def _run(arguments: argparse.Namespace) -> None:
    settings = load_settings()
    if arguments.or_demo and settings.token is None:
        print(
            f"No DISCORD_TOKEN, so here is the demo. To run the real bot, {HOW_TO_GET_A_TOKEN}.\n"
        )
        return _demo(argparse.Namespace(web=False, seed=None))
    settings.require_token()
    logging.basicConfig(
        level=settings.log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s"
    )
    asyncio.run(service.serve(settings))
    return None


def _invite(arguments: argparse.Namespace) -> None:
    print(asyncio.run(service.fetch_invite_link(load_settings())))


def _demo(arguments: argparse.Namespace) -> None:
    if find_spec("simcord") is None:
        raise StartupError("The demo needs its extra. In Arbiter's folder: pip install '.[demo]'")
    from bot.demo import terminal

    logging.basicConfig(level=logging.ERROR)
    asyncio.run(terminal.play(arguments.seed))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="arbiter", description="A Discord bot that referees play-by-chat campaigns."
    )
    parser.add_argument("--version", action="version", version=version("arbiter-bot"))
    commands = parser.add_subparsers(required=True, metavar="command")

    run = commands.add_parser("run", help="connect to Discord and referee")
    run.add_argument("--or-demo", action="store_true", help="with no token, open the demo instead")
    run.set_defaults(action=_run)

    demo = commands.add_parser("demo", help="play at a simulated table, with no token or network")
    demo.add_argument("--seed", type=int, help="make the dice repeatable")
    demo.set_defaults(action=_demo)

    commands.add_parser("invite", help="print the link that adds the bot to a server").set_defaults(
        action=_invite
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    # Arbiter never joins voice, so discord.py's warnings about voice libraries are noise.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        arguments.action(arguments)
    except StartupError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        pass
    return 0
