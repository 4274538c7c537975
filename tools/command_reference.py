"""Writes docs/commands.md from the command tree: `make docs`."""

import asyncio
from itertools import groupby
from pathlib import Path
from typing import Any

from bot.client import Arbiter

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
HEAD = """\
# Commands

This page is generated from the bot's commands by `make docs`. Options in brackets may be left out.
"GM" means the campaign's GMs only. A GM may name anyone's character in `character`.
"""
SLASH, SUBCOMMAND = 1, 1
Payload = dict[str, Any]


def leaves(payloads: list[Payload]) -> dict[str, Payload]:
    """Each slash command that can be invoked, by its whole name."""
    found: dict[str, Payload] = {}
    for command in (each for each in payloads if each["type"] == SLASH):
        children = [option for option in command["options"] if option["type"] == SUBCOMMAND]
        found |= {f"{command['name']} {child['name']}": child for child in children}
        if not children:
            found[command["name"]] = command
    return dict(sorted(found.items()))


def _option(option: Payload) -> str:
    line = f"- `{option['name']}`: {option['description']}."
    choices = ", ".join(f"`{choice['value']}`" for choice in option.get("choices", ()))
    return f"{line} One of {choices}." if choices else line


def _command(name: str, command: Payload) -> str:
    options = command.get("options", ())
    usage = [o["name"] if o["required"] else f"[{o['name']}]" for o in options]
    head = f"**`{' '.join([f'/{name}', *usage])}`** {command['description']}."
    return "\n\n".join(filter(None, [head, "\n".join(map(_option, options))]))


def reference(payloads: list[Payload]) -> str:
    groups = groupby(leaves(payloads).items(), lambda pair: pair[0].split()[0])
    sections = {name: [_command(*pair) for pair in group] for name, group in groups}
    blocks = [HEAD.strip(), " · ".join(f"[{name}](#{name})" for name in sections)]
    for name, commands in sections.items():
        blocks += [f"## {name}", *commands]
    menus = ", ".join(f"**{each['name']}**" for each in payloads if each["type"] != SLASH)
    blocks += ["## On a message", f"Long-press or right-click a message, then Apps: {menus}."]
    return "\n\n".join(blocks) + "\n"


async def unconnected_bot() -> Arbiter:
    client = Arbiter(referee=None)  # type: ignore[arg-type]  # it runs no command
    await client.add_cogs()
    return client


if __name__ == "__main__":
    PAGE.write_text(reference(asyncio.run(unconnected_bot()).command_payloads()), encoding="utf-8")
