"""Playing from /play, and counting what it takes."""

from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.demo.simulation import controls_of
from bot.ui.card import parts_of
from tests.harness.game import Player, Seen


@dataclass
class Thumb:
    """A player who types nothing but /play, and then names and prose into forms."""

    player: Player
    steps: int = 0
    shown: Seen = None  # all that the latest step brought
    panel: Seen = field(default=None, repr=False)  # the private card that they are looking at

    async def play(self):
        self.player.game.dismiss_private_cards()
        self.steps = 0
        return self.look(await self.player("/play"))

    async def press(self, *labels):
        for label in labels:
            self.steps += 1
            self.look(await self.player.press(label, on=self.panel))
        return self.shown

    async def fill(self, label, **answers):
        """A press, and the form that it opens."""
        form = await self.press(label)
        self.steps += 1
        return self.look(await self.player.submit(form, **answers))

    @contextmanager
    def at_most(self, steps):
        assert self.steps == 0, "the count starts from /play"
        yield
        assert self.steps <= steps

    @property
    def labels(self):
        return [label for message in self.panel.messages for label, _, _ in controls_of(message)]

    @property
    def menus(self):
        parts = (part for card in self.panel.messages for part in parts_of(card.components))
        return [part for part in parts if isinstance(part, discord.SelectMenu)]

    def look(self, seen):
        self.shown = seen
        if private := [message for message in seen.messages if message.flags.ephemeral]:
            self.panel = Seen(private[-1:], set())
        return seen
