"""Plays through the real command tree. The only module of the tests that knows simcord's ways."""

import re
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache, partial

import discord
from simcord.actors import _component_interaction
from simcord.results import to_discord_message

from bot.demo.simulation import Simulation, answer_to, controls_of, fields_of, texts_of
from bot.ui.card import parts_of
from db.folder import guild_path
from tests.harness import limits, stored
from tests.harness.dice import LoadedDice


def markdown_of(message):
    parts = [message.content, *(re.sub(r"(?m)^(-#|##) ", "", t) for t in texts_of(message))]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
    parts.append(" ".join(f"[{label}]" for label, _, _ in controls_of(message)))
    return "\n".join(filter(None, parts))


def _content(message):
    return repr((message.content, message.embeds, message.components))


def text_of(messages):
    """As a reader sees it: links as their labels, and no bold marks or escapes."""
    markdown = "\n\n".join(map(markdown_of, messages))
    unlinked = re.sub(r"(?<!\\)\[([^\]]+)\]\(https://discord[^)]+\)", r"\1", markdown)
    return re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", unlinked)


FIRST_SERVER = 43  # the low bits of its id


@dataclass(repr=False)
class Seen:
    """The messages that one action posted or edited. `"x" in seen` searches them all."""

    messages: list
    pinged: set  # the names of the members and roles that were notified
    result: object = None
    posted: frozenset = frozenset()  # the ids of those that are new

    @property
    def text(self):
        return text_of(self.messages)

    @property
    def public(self):
        return text_of(m for m in self.messages if not m.flags.ephemeral)

    @property
    def private(self):
        return text_of(m for m in self.messages if m.flags.ephemeral)

    @property
    def markdown(self):
        return "\n\n".join(map(markdown_of, self.messages))

    @property
    def number(self):
        """The journal number on the last card that has one."""
        footers = [embed.footer.text or "" for m in self.messages for embed in m.embeds]
        return int(re.findall(r"#(\d+)", " ".join(footers))[-1])

    @property
    def portrait(self):
        (card,) = self.messages
        (picture,) = (p for p in parts_of(card.components) if type(p) is discord.ThumbnailComponent)
        return picture.media.url

    @property
    def form(self):
        return {box["custom_id"]: answer_to(box) for box in fields_of(self.result.modal)}

    def options(self, key):
        """The labels that one of the form's fields offers."""
        (box,) = (box for box in fields_of(self.result.modal) if box["custom_id"] == key)
        return [option["label"] for option in box["options"]]

    def _messages_now(self, game):
        return [to_discord_message(game.env, m) for m in game._messages() if m.id in self.posted]

    def now(self, game):
        """What the new messages say by now."""
        return text_of(self._messages_now(game))

    def buttons_now(self, game):
        """The labels that the new messages have by now."""
        return [label for each in self._messages_now(game) for label, _, _ in controls_of(each)]

    async def files(self):
        return {a.filename: await a.read() for m in self.messages for a in m.attachments}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<public {self.public!r}, private {self.private!r}>"


class Player:
    """`await ana("/check science")`. Everything returns what was `Seen`."""

    def __init__(self, game, member, channel):
        self.game, self.member, self.channel = game, member, channel
        self.id = member.id

    def at(self, channel):
        return Player(self.game, self.member, channel)

    async def __call__(self, line, /, **raw_options):
        return await self.game.watch(self.game.type(self.member, line, self.channel, **raw_options))

    async def press(self, label, on=None):
        """The newest control with this label that the player can see, or one on those cards."""
        visible = self.channel.history(viewer=self.member)
        wanted = [m for m in visible if on is None or m.id in {each.id for each in on.messages}]
        return await self.game.watch(self.game.press(self.member, label, wanted))

    async def post(self, text):
        """An ordinary message. What is `Seen` is the bot's answer, and its `result` the post."""
        return await self.game.overhear(self.game.post(self.member, text, self.channel))

    async def edit(self, posted, text):
        return await self.game.overhear(
            self.member.edit(posted.result, self.game.with_mentions(text))
        )

    async def delete(self, posted):
        return await self.game.overhear(self.member.delete(posted.result))

    async def press_stale(self, label):
        """A button that has since been taken off its card, as a lagging phone still shows it."""
        *_, custom_id = (each for text, each in self.game.ever_shown if text.startswith(label))
        return await self.use_control(custom_id)

    async def submit(self, asked, **values):
        """Options are named by their labels, with commas, and a box is ticked with "yes"."""
        boxes = {box["custom_id"]: box for box in fields_of(asked.result.modal)}
        answers = asked.form | {key: answer_to(boxes[key], text) for key, text in values.items()}
        return await self.game.watch(self.member.submit_modal(asked.result, answers))

    async def use_menu(self, name, message):
        return await self.game.watch(self.member.context_menu(self.channel, name, message))

    async def use_control(self, custom_id, choice="", **typed):
        """A button, menu or form that this player was never shown, on the channel's last card."""
        boxes = [{"component": {"custom_id": key, "value": text}} for key, text in typed.items()]
        data = {
            "custom_id": custom_id,
            "component_type": 3,
            "values": [choice],
            "components": boxes,
        }
        *_, card = self.game.env.backend.messages[self.channel.id].values()
        return await self.game.watch(_component_interaction(self.member, card, data))

    async def suggestions(self, line):
        """The labels that the line's last option offers."""
        choices = await self.game.suggest(self.member, line, self.channel)
        limits.check_choices(choices)
        return [choice["name"] for choice in choices]

    async def refused(self, action, **raw_options):
        """Type a line or await an action; check that it was private and free; return the reason."""
        before, rolled = stored.everything(self.game.file), self.game.dice.rolled
        seen = await (self(action, **raw_options) if isinstance(action, str) else action)
        assert seen.private, seen
        assert not seen.public, seen
        assert stored.everything(self.game.file) == before, seen
        assert self.game.dice.rolled == rolled
        return seen.private


class Game(Simulation):
    """A server with #game, the players ana, bo and cy, and gm, who has Manage Server."""

    def __init__(self, folder):
        self.dice = LoadedDice()
        self.ever_shown = []  # each control's label and id
        super().__init__(folder, self.dice)

    async def __aenter__(self):
        await super().__aenter__()
        # simcord would otherwise nap for 50 ms after most actions.
        self.env._settle_internal = partial(self.env._settle_internal, idle=0.002)
        self.ana, self.bo, self.cy = map(self.player, ("ana", "bo", "cy"))
        self.gm = self.player("gm", manager=True)
        self.file = guild_path(self.folder, self.guild.id)
        return self

    def _set_discords_clock(self):
        """Left on its fixed day, so that every run hands out the same ids."""

    def _open_server(self):
        """The stored files of each format need the same ids, however many commands took one."""
        backend = self.env.backend
        moment, taken = divmod(backend.snowflake(), 1 << 22)
        backend._reserved_ids -= {moment << 22 | n for n in range(FIRST_SERVER, taken + 1)}
        backend._sequences[moment] = FIRST_SERVER
        super()._open_server()

    async def _new_bot(self):
        bot = await super()._new_bot()
        bot.command_payloads = cache(bot.command_payloads)  # every typed line reads them
        return bot

    def dismiss_private_cards(self):
        """As their readers may. A long test slows down with every card that stays."""
        for channel in self.env.backend.messages.values():
            for message in [each for each in channel.values() if each.is_ephemeral]:
                del channel[message.id]

    def keep_first_card(self):
        """Clear #game of all that came after it."""
        messages = self.env.backend.messages[self.channel.id]
        for message in list(messages)[1:]:
            del messages[message]

    def player(self, name, *, manager=False):
        return Player(self, self.join(name, manager=manager), self.channel)

    def other_server(self, name="ana"):
        """The same person in another server, where they have Manage Server."""
        guild = self.env.create_guild("Elsewhere")
        managers = guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        member = guild.add_member(self.members[name].user, roles=[managers])
        return Player(self, member, guild.create_text_channel("game"))

    async def give_role(self, player, name, **permissions):
        role = self.guild.create_role(name, permissions=discord.Permissions(**permissions))
        await self.bot.http.add_role(self.guild.id, player.id, role.id)
        await self.env.settle()

    def sheet(self, name, campaign=1):
        return stored.sheet(self.file, name, campaign)

    def journal(self, campaign=1):
        return stored.journal(self.file, campaign)

    async def thread(self, name, parent=None, private=False):
        """A thread, or in a forum a post."""
        await self.env.settle()
        parent = parent or self.channel
        channel = self.bot.get_channel(parent.id)
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        options = {"content": name} if isinstance(channel, discord.ForumChannel) else {"type": kind}
        created = await channel.create_thread(name=name, **options)
        await self.env.settle()
        return next(t for t in parent.threads if t.id == getattr(created, "thread", created).id)

    def side_thread(self, parent=None):
        """The one that the bot made for a channel's bookkeeping."""
        (made,) = (t for t in (parent or self.channel).threads if t.name.endswith(": bookkeeping"))
        return made

    def turn_clock_to(self, moment):
        self._skipped += moment - self.now()

    async def pass_time(self, seconds):
        return await self.watch(self.wait(seconds))

    async def follow(self, *, message_content=True):
        """Have the GM follow #game, with the portal's switch on or off."""
        self.date_messages()
        if message_content != self.message_content:
            self.message_content = message_content
            await self.restart()
        return await self.gm("/story follow")

    @asynccontextmanager
    async def down(self, seconds=0):
        """The bot hears nothing of what happens inside, and is back `seconds` later."""
        await self.env.settle()
        self.env.backend.subscribers.remove(self.env._gateway_feed)
        self._skipped += 1
        yield
        self.on_return = await self.watch(self.restart(seconds))

    async def overhear(self, action):
        """Await what a member or a webhook does, and gather what the bot showed in answer."""
        results = []

        async def act():
            results.append(await action)

        seen = await self.watch(act())
        ours = [m for m in seen.messages if m.author.id == self.bot.user.id]
        return Seen(ours, seen.pinged, results[0], seen.posted)

    async def watch(self, action):
        """Await an action and gather what it showed, holding all of it to Discord's limits."""
        before = {m.id: _content(m) for m in self._messages()}
        requests = len(self.env.http_requests)
        result = await action
        if result is not None:
            assert result.acknowledged, "the interaction was never answered"
            if result.modal:
                limits.check_modal(result.modal)
        changed = (m for m in self._messages() if before.get(m.id) != _content(m))
        messages = [to_discord_message(self.env, message) for message in changed]
        for message in messages:
            limits.check_message(message)
            for label, custom_id, _ in controls_of(message):
                self.ever_shown.append((label, custom_id))
                assert custom_id.partition(":")[0] in self.bot.gate.controls
        posted = frozenset(message.id for message in messages if message.id not in before)
        return Seen(messages, self._pinged(self.env.http_requests[requests:]), result, posted)

    def _messages(self):
        """Every message of every channel, private ones included."""
        held = (m for channel in self.env.backend.messages.values() for m in channel.values())
        return sorted(held, key=lambda message: message.id)

    def _pinged(self, requests):
        names = {str(v.id): name for name, v in (self.members | self.guild.roles).items()}
        pinged = set()
        for request in (r for r in requests if r.method == "POST" and isinstance(r.json, dict)):
            body = request.json.get("data") or request.json
            allowed = body.get("allowed_mentions")
            if content := body.get("content"):
                assert allowed is not None
                assert not allowed.get("parse")
                ids = map(str, [*allowed.get("users", ()), *allowed.get("roles", ())])
                pinged |= {names.get(each, each) for each in ids if each in content}
        return pinged
