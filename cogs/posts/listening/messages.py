"""Telling who sent a Discord message, and turning it into the plain one that use cases take."""

import hashlib
import re
from enum import Enum, auto

import discord
from discord.ext import commands

from bot.common.text import tidy
from bot.game.posts.message import Message, mentioned_in
from bot.ui.outgoing.webhooks import Voices
from cogs.posts.listening import post_text
from cogs.posts.listening.post_text import MENTION

_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)
# Tupperbox shows a reply as a quote that links to the message.
_REPLY_HEADER = re.compile(r"\A> [^\n]*discord(?:app)?\.com/channels/[^\n]*\n(?:> [^\n]*\n)?")
_COMMAND = re.compile(r"/([\w-]+)")
_CALL_FOR_HELP = re.compile(rf"(?i){MENTION}[ ,]*(?:/?help)?[?!. ]*")
# Proxy bots slip these into a name, to get it past Discord or to keep two speakers apart.
_PADDING = dict.fromkeys(map(ord, "\u200a\u200b\u2060\u17b5"))
_ROLLING_COMMANDS = ("check", "task", "roll")


class Sender(Enum):
    MEMBER = auto()
    WEBHOOK = auto()  # which may be a proxy bot's
    OTHER = auto()  # a bot, Discord itself, or Arbiter's own webhook


class Interpreter:
    def __init__(self, client: commands.Bot | commands.AutoShardedBot, voices: Voices) -> None:
        self._client = client
        self._voices = voices

    @property
    def reads_words(self) -> bool:
        return self._client.intents.message_content

    def sender(self, message: discord.Message) -> Sender:
        hook, app = message.webhook_id, message.application_id
        if message.type not in _WRITTEN:
            return Sender.OTHER
        if hook is None:
            return Sender.OTHER if message.author.bot or message.author.system else Sender.MEMBER
        ours = self._client.application_id in (hook, app) or self._voices.owns(hook)
        return Sender.OTHER if ours or hook == app else Sender.WEBHOOK

    def may_address_us(self, message: discord.Message) -> bool:
        """A quick test, since it is asked of every message in every server."""
        if message.mentions and self._client.user in message.mentions:
            return True
        return bool(message.role_mentions) and self._our_role(message) in message.role_mentions

    def read(self, message: discord.Message, now: int, *, shown: bool = False) -> Message:
        """`shown` means that someone has asked for its words to be kept."""
        is_proxied = self.sender(message) is Sender.WEBHOOK
        content = self._marked(message)
        text = post_text.read(_REPLY_HEADER.sub("", content) if is_proxied else content)
        is_readable = self.reads_words or shown
        is_aside = text.aside or bool(self.hint(message)) or _is_forward(message)
        is_aside |= is_readable and text.is_wordless and not _has_upload(message)
        return Message(
            id=message.id,
            at=min(int(message.created_at.timestamp()), now),
            words=text.words if is_readable and not is_aside else "",
            readable=is_readable,
            digest=_digest(message.content),
            edited_at=int(message.edited_at.timestamp()) if message.edited_at else 0,
            aside=is_aside,
            proxy_name=_proxy_name(message) if is_proxied else "",
            label=text.label,
            addressed=MENTION in content,
            mentions=mentioned_in(text.words) if message.content else _mentioned(message),
            only_rolls=bool(text.rolls or text.mistake) and not text.words,
            rolls=tuple(text.rolls),
            mistake=text.mistake,
        )

    def hint(self, message: discord.Message) -> str:
        """What to tell someone whose message was meant for the bot, but is no roll."""
        content = self._marked(message).strip()
        if _CALL_FOR_HELP.fullmatch(content):
            return "To roll, mention me and then the dice, such as 2d6+3. /help has the rest."
        if not content and self._our_role(message) in message.role_mentions:
            return (
                "That mentions my role, so I cannot read it. Pick the Arbiter that is marked APP."
            )
        named = _COMMAND.match(content)
        if named and named[1] not in _ROLLING_COMMANDS and self._client.tree.get_command(named[1]):
            return f"That was sent as chat. Type /{named[1]} and pick it from the menu."
        return ""

    def _marked(self, message: discord.Message) -> str:
        text, me = message.content.replace(MENTION, ""), self._client.user
        if "<@" not in text or me is None:
            return text
        role = self._our_role(message)
        return re.sub(rf"<@!?{me.id}>|<@&{role.id if role else 0}>", MENTION, text)

    def _our_role(self, message: discord.Message) -> discord.Role | None:
        """Discord gives a bot a role of the same name, and suggests both for a mention."""
        return message.guild.self_role if message.guild else None


def _proxy_name(message: discord.Message) -> str:
    return tidy(message.author.name.translate(_PADDING))[:100] or "Someone"


def _mentioned(message: discord.Message) -> tuple[int, ...]:
    """For a message whose words are hidden. A reply lists whom it answers as mentioned too."""
    answered = getattr(message.reference and message.reference.resolved, "author", None)
    return tuple(each.id for each in message.mentions if each != answered)


def _is_forward(message: discord.Message) -> bool:
    source = message.reference
    return source is not None and source.type is discord.MessageReferenceType.forward


def _has_upload(message: discord.Message) -> bool:
    """A picture or a voice message is a post. A GIF is only a reaction."""
    return any(not each.filename.lower().endswith(".gif") for each in message.attachments)


def _digest(content: str) -> str:
    data = content.encode(errors="replace")
    return hashlib.blake2b(data, digest_size=4).hexdigest() if content else ""
