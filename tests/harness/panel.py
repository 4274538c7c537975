"""Playing from /play, and counting what it takes."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord

from bot.demo.simulation import controls_of
from bot.ui.card import parts_of
from tests.harness.game import Player, Seen


def controls_in(seen):
    """How many the last card has. A menu counts as one."""
    return sum(hasattr(part, "custom_id") for part in parts_of(seen.messages[-1].components))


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
        """What is not on the screen is looked for under More, which counts as a press."""
        for label in labels:
            if "More" in self.labels and not self._shows(label):
                await self.press("More")
            self.steps += 1
            self.look(await self.player.press(label, on=self.panel))
        return self.shown

    def _shows(self, label):
        return any(re.match(rf"(?i)\W*{re.escape(label)}", each) for each in self.labels)

    async def all_labels(self):
        """Those on the screen and those under More. It ends on the screen again."""
        shown = self.labels
        if "More" not in shown:
            return shown
        await self.press("More")
        *hidden, back = self.labels
        await self.press(back)
        return [label for label in shown if label != "More"] + hidden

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
