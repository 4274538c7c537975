"""Draws Discord messages in a terminal."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

import discord
from rich.console import Console, Group
from rich.panel import Panel
from rich.text import Text

from bot.common.durations import DAY, HOUR, show_duration
from bot.demo.simulation import Simulation, controls_of, texts_of
from bot.formats.markdown_marks import pairs_in
from bot.ui.card import parts_of

WIDTH = 76
_SHOWN_OTHERWISE = re.compile(
    r"\\(?P<escaped>\W|_)|`(?P<code>[^`]+)`|\[(?P<label>[^\]]+)\]\(http[^)]+\)"
    r"|<t:(?P<time>\d+):(?P<form>\w)>|<(?P<sigil>@&|@|#)(?P<id>\d+)>"
)
_STYLES = {"**": "bold", "__": "underline", "~~": "strike", "*": "italic"}
_SIZED = re.compile(r"(?m)^(-#|#{1,3}) (.+)")


def _emphasised(line: re.Match[str]) -> str:
    """A terminal has one size of type."""
    return line[2] if line[1] == "-#" else f"**{line[2]}**"


def _control_lines(message: discord.Message) -> Iterator[str]:
    """Each menu with its options, and then the buttons."""
    for menu in parts_of(message.components):
        if isinstance(menu, discord.SelectMenu):
            labels = (
                f"✓{option.label}" if option.default else option.label for option in menu.options
            )
            yield f"▾ {menu.placeholder}: {' | '.join(labels)}"
    yield "  ".join(f"[{label}]" for label, _, value in controls_of(message) if value is None)


class Screen:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation
        self._console = Console(highlight=False, markup=False, emoji=False)

    def say(self, text: str, style: str = "dim") -> None:
        self._console.print(text, style=style, soft_wrap=True)

    def show(self, message: discord.Message, *, edited: bool = False) -> None:
        embed = message.embeds[0] if message.embeds else discord.Embed()
        parts = [
            self._text(message.content),
            Text(embed.author.name or "", "dim"),
            self._text(f"**{embed.title}**" if embed.title else ""),
            self._text(_SIZED.sub(_emphasised, embed.description or "")),
            self._text(_SIZED.sub(_emphasised, "\n\n".join(texts_of(message)))),
            Text(embed.footer.text or "", "dim"),
            *(Text(line, "cyan") for line in _control_lines(message)),
        ]
        notes = ["only you see this"] if message.flags.ephemeral else []
        if edited:
            notes.append("edited")
        speaker = "" if message.author == self._simulation.bot.user else message.author.name
        self._console.print(
            Panel(
                Group(*(part for part in parts if part.plain)),
                title=Text(" · ".join(filter(None, [speaker, *notes]))) or None,
                title_align="left",
                border_style=str(embed.colour) if embed.colour else "dim",
                width=min(WIDTH, self._console.width),
            )
        )

    def _text(self, markdown: str) -> Text:
        # Every second part is a code block, in which nothing is markup.
        parts = enumerate(re.split(r"(?m)^```$\n?", markdown))
        spans = ([(part.rstrip("\n"), "dim")] if n % 2 else self._spans(part) for n, part in parts)
        return Text.assemble(*(span for each in spans for span in each))

    def _spans(self, markdown: str) -> Iterator[tuple[str, str]]:
        pairs = [pair for pair in pairs_in(markdown) if pair.opener in _STYLES]
        edges = [(at, p.opener) for p in pairs for at in (p.start, p.end - len(p.closer))]
        start = 0
        for end, mark in [*sorted(edges), (len(markdown), "")]:
            style = " ".join(_STYLES[pair.opener] for pair in pairs if pair.holds(start))
            yield from self._pieces(markdown[start:end], style)
            start = end + len(mark)

    def _pieces(self, text: str, style: str) -> Iterator[tuple[str, str]]:
        position = 0
        for token in _SHOWN_OTHERWISE.finditer(text):
            yield text[position : token.start()], style
            yield self._shown(token), style if token["escaped"] else f"{style} cyan"
            position = token.end()
        yield text[position:], style

    def _shown(self, token: re.Match[str]) -> str:
        simulation = self._simulation
        if token["id"]:
            guild = simulation.guild
            named: dict[str, Any] = {**guild.channels, **guild.roles, **simulation.members}
            named |= {str(thread.name): thread for thread in simulation.channel.threads}
            named["Arbiter"] = simulation.bot.user
            name = next((n for n, each in named.items() if each.id == int(token["id"])), "unknown")
            return f"{token['sigil'][0]}{name}"
        if token["form"] == "R":
            ahead = int(token["time"]) - simulation.now()
            unit = DAY if abs(ahead) > 2.5 * DAY else HOUR
            span = show_duration(round(abs(ahead) / unit) * unit or round(abs(ahead)))
            return "just now" if abs(ahead) < 60 else f"in {span}" if ahead > 0 else f"{span} ago"
        if token["time"]:
            return (
                datetime.fromtimestamp(int(token["time"]), UTC).astimezone().strftime("%d %B %H:%M")
            )
        return token["escaped"] or token["code"] or token["label"]
