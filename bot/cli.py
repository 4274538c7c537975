"""The `arbiter` command. Each action imports what it needs, so none pays for the others."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Callable, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot.config import HOW_TO_GET_A_TOKEN, StartupError, load_settings

Arguments = argparse.Namespace
EXTRAS = {"demo": ["simcord"], "web": ["simcord", "linkify_it", "markdown_it", "regex"]}


def _run(arguments: Arguments) -> None:
    settings = load_settings()
    if arguments.or_demo and settings.token is None:
        print(f"No DISCORD_TOKEN, so here is the demo. To run the bot, {HOW_TO_GET_A_TOKEN}.\n")
        _demo(_parser().parse_args(["demo"]))
        return
    from bot.hosting import service

    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(level=settings.log_level, format=layout)
    for chatty in ("discord.client", "aiosqlite", "filelock"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    asyncio.run(service.serve(settings))


def _demo(arguments: Arguments) -> None:
    extra = "web" if arguments.web or arguments.port is not None else "demo"
    if not all(map(find_spec, EXTRAS[extra])):
        raise StartupError(
            f"The demo needs its extra. In Arbiter's folder: pip install '.[{extra}]'"
        )
    from bot.demo import terminal, web

    logging.basicConfig(level=logging.ERROR)
    if extra == "web":
        asyncio.run(web.play(arguments.seed, arguments.port))
    else:
        asyncio.run(terminal.play(arguments.seed))


def _invite(arguments: Arguments) -> None:
    from bot.hosting import service
    from bot.ui.invite import invite_link

    print(invite_link(asyncio.run(service.fetch_application(load_settings())).id))


def _backup(arguments: Arguments) -> None:
    from bot.hosting import recovery

    if arguments.list:
        recovery.list_backups(load_settings())
    else:
        asyncio.run(recovery.back_up(load_settings()))


def _restore(arguments: Arguments) -> None:
    from bot.hosting import recovery

    if arguments.people:
        asyncio.run(recovery.restore_people(load_settings(), arguments.source))
    else:
        asyncio.run(recovery.restore(load_settings(), arguments.server, arguments.source))


def _doctor(arguments: Arguments) -> None:
    from bot.hosting import doctor

    asyncio.run(doctor.examine(load_settings()))


def _rehearse(arguments: Arguments) -> None:
    from bot.hosting.rehearsal import command

    command.run(load_settings(), arguments.channel)


def _health(arguments: Arguments) -> None:
    from bot.hosting import health

    print(health.check(load_settings()))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="arbiter", description="A Discord bot that referees play-by-chat campaigns."
    )
    parser.add_argument("--version", action="version", version=version("arbiter-bot"))
    commands = parser.add_subparsers(required=True, metavar="command")

    def add(name: str, action: Callable[[Arguments], None], text: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=text, description=text)
        command.set_defaults(action=action)
        return command

    run = add("run", _run, "connect to Discord and referee")
    run.add_argument("--or-demo", action="store_true", help="with no token, open the demo instead")

    demo = add("demo", _demo, "play at a simulated table, with no token or network")
    demo.add_argument("--seed", type=int, help="make the dice repeatable")
    demo.add_argument("--web", action="store_true", help="play in a browser, on 127.0.0.1")
    demo.add_argument("--port", type=int, help="the port for --web (default: any free one)")

    add("invite", _invite, "print the link that adds the bot to a server")

    backup = add("backup", _backup, "copy and verify every server's games, even while they play")
    backup.add_argument("--list", action="store_true", help="list the backups, and make none")

    restore = add("restore", _restore, "put back the games of one server, or of all")
    which = restore.add_mutually_exclusive_group(required=True)
    which.add_argument("server", nargs="?", type=int, help="the server's id")
    which.add_argument(
        "--all", action="store_true", help="every server that has a copy, and --people"
    )
    which.add_argument("--people", action="store_true", help="everyone's reminder settings")
    sources = "a backup's name, or a folder of <id>.db files (default: the newest copy)"
    restore.add_argument("--from", dest="source", type=Path, metavar="BACKUP", help=sources)

    add("doctor", _doctor, "check the settings, data folder, files, backups and token")

    rehearse = add("rehearse", _rehearse, "send, edit and remove one of everything, in a channel")
    rehearse.add_argument("channel", metavar="CHANNEL_ID", help="its id, link or mention")

    add("health", _health, "exit 0 only if the bot is running and connected to Discord")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    try:
        arguments.action(arguments)
    except (StartupError, PermissionError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        # Ctrl-C is the normal way to end the bot or the demo. Anything else was cut short.
        return 0 if arguments.action in (_run, _demo) else 130
    return 0
