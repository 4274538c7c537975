"""One campaign's members, who take a step and note what it cost the bot."""

import asyncio
import re
from collections import defaultdict
from typing import NamedTuple

from benchmarks import meter, payloads
from benchmarks.walk import cards
from benchmarks.walk.campaigns import PEOPLE
from benchmarks.walk.steps import command_in
from bot.ui.incoming.pasted_options import split_labels

INTEGER, BOOLEAN, USER, MENTIONABLE, ATTACHMENT = 4, 5, 6, 9, 11
IDLE = 0.015  # seconds without work, after which the bot has done all that follows an answer


class Cost(NamedTuple):
    work: float  # milliseconds of processor time
    hold: float  # the longest stretch of that on the event loop
    requests: int  # up to and including the answer
    has_file: bool


class Walker:
    def __init__(self, bot, guild, commands, files):
        self.bot, self.guild, self.commands, self.files = bot, guild, commands, files
        self.costs = defaultdict(list)  # by label
        self.refusals = {}
        self._readings = meter.readings_in(bot.folder)
        self._controls = []  # on the cards seen so far, newest first
        self._opened = set()

    async def take(self, who, text, label, explores=True):
        """The step, and then each screen that it leads to and that is new to this member."""
        if text == "/play":  # whose screens differ as the week goes on
            self._opened = {each for each in self._opened if each[0] != who}
        if text.startswith("/"):
            shown = await self._interact(who, label, self._command(text))
        elif text.startswith("press "):
            wanted = (c for c in self._controls if re.search(text.removeprefix("press "), c.label))
            if not (control := next(wanted, None)):
                self.refusals[label] = "there is no such control"
                return
            shown = await self._use(who, label, control)
        else:
            shown = await self._measure(label, self._post(who, text))
        is_private = any(control.card["flags"] & 64 for control in shown)
        own = list(shown)
        for control in shown if is_private and explores else ():  # which grows on the way
            if control.screen and (who, control.screen) not in self._opened:
                self._opened.add((who, control.screen))
                shown += await self._use(who, f"{who}: {control.screen}", control)
        self._controls[:0] = own + shown

    async def suggest(self, who, name, option, typed):
        event = payloads.command(name, {option: typed}, focus=option)
        how = "a few letters" if typed else "nothing"
        await self._interact(who, f"{who}: suggestions for /{name} {option}, {how} typed", event)

    def _command(self, text):
        name = command_in(text, self.commands)
        types = {each["name"]: each["type"] for each in self.commands[name].get("options", ())}
        typed = text.removeprefix(f"/{name}")
        pairs = split_labels(typed, list(types)) if typed else ()
        return payloads.command(name, {key: self._value(types[key], each) for key, each in pairs})

    def _value(self, option_type, text):
        if option_type == ATTACHMENT:
            return self.bot.attach(self.files[text.removeprefix("<")], text.removeprefix("<"))
        if option_type in (USER, MENTIONABLE):
            return payloads.member(PEOPLE[text.removeprefix("@")], option_type)
        return {INTEGER: int, BOOLEAN: "true".__eq__}.get(option_type, str)(text)

    async def _use(self, who, label, control):
        event = payloads.press(control.custom_id, control.choice, control.card)
        return await self._interact(who, label, event, control.card)

    async def _interact(self, who, label, event, source=None):
        return await self._measure(label, self.bot.send(self.guild, PEOPLE[who], event), source)

    async def _post(self, who, text):
        await self.bot.post(self.guild, text, PEOPLE[who])
        async with asyncio.timeout(10):
            while "[[" in text and not any(map(cards.is_answer, self.bot.heard)):  # noqa: ASYNC110
                await asyncio.sleep(IDLE)

    async def _measure(self, label, deed, source=None):
        """The controls that it put in sight. A step that is refused is not counted."""
        before = await self.bot.processor_seconds(IDLE / 3)
        self.bot.heard = heard = []
        self._readings[meter.LONGEST] = 0
        await deed
        work = await self.bot.processor_seconds(IDLE) - before
        answer = next(filter(cards.is_answer, heard), None)
        if refusal := answer and cards.refusal_in(answer):
            self.refusals[label] = refusal
        else:
            hold, requests = self._readings[meter.LONGEST], heard.index(answer) + 1 if answer else 0
            has_file = bool(answer and cards.has_file(answer))
            self.costs[label].append(Cost(work * 1000, hold * 1000, requests, has_file))
        for request in filter(cards.has_file, heard):
            self.files |= cards.files_in(request)
        return [control for request in heard for control in cards.controls_in(request, source)]
