"""Writing posts straight into a journal, and reading the books that come of them."""

import io
from base64 import b64decode
from html.parser import HTMLParser
from itertools import count
from xml.etree import ElementTree
from zipfile import ZipFile

from bot.game.core import roster
from bot.game.core.caller import Caller
from bot.game.core.entry_facts import Posted
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Origin
from bot.game.posts.words import entry_text

TAGS = {
    *("html", "head", "meta", "title", "style", "body", "main", "nav", "header", "footer"),
    *("section", "aside", "div", "p", "h1", "h2", "h3", "h4", "blockquote", "ul", "ol", "li"),
    *("a", "b", "i", "u", "s", "em", "strong", "span", "bdi", "br", "code", "figure", "figcaption"),
    *("svg", "g", "path", "circle", "ellipse", "rect", "text", "img"),
}
_BLOCKS = ("p", "h1", "h2", "h3", "h4", "li", "figcaption", "div")
_messages = count(10**17)


async def write_post(player, words, *, ago=0, kind=EntryKind.POST, **posted):
    """As the player's character, or as the narrator if they have none."""

    async def record(table):
        character = roster.active(table)
        if kind == EntryKind.PROMPT:
            table.require_gm("prompt")
        speaker = character.name if character else "Narrator"
        facts = Posted(**{"speaker": speaker, "narrated": character is None} | posted)
        return table.record(
            kind,
            "" if facts.removed else entry_text(facts.speaker, words),
            about=[character] if character else [],
            final=True,
            posted=facts,
            origin=Origin(next(_messages), player.id, table.now - ago),
        )

    return await _play(player, record)


async def write_entry(player, kind, text, *documents, **facts):
    async def record(table):
        table.save(*documents)
        return table.record(kind, text, final=True, **facts)

    return await _play(player, record)


async def _play(player, use_case):
    game, channel = player.game, player.game.bot.get_channel(player.channel.id)
    parent = getattr(channel, "parent_id", None)
    caller = Caller(
        guild=game.guild.id,
        user=player.id,
        name=player.member.user.name,
        channels=(channel.id, parent) if parent else (channel.id,),
        channel_name=channel.name,
        in_thread=bool(parent),
        manage_server=player.id == game.gm.id,
    )
    return (await game.bot.services.referee.play(caller, use_case)).result


class Page(HTMLParser):
    """`text` is what a reader sees, with a line for each block."""

    def __init__(self, html):
        super().__init__()
        self.html, self.text, self.tags, self.attributes = html, "", set(), []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_endtag(self, tag):
        self.text += "\n" if tag in _BLOCKS else ""

    def handle_data(self, data):
        if self.lasttag != "style":
            self.text += data.replace("\n", "")

    @property
    def story(self):
        """The text after the contents."""
        return Page(self.html.partition("<main>")[2]).text

    @property
    def pictures(self):
        sources = (value for name, value in self.attributes if name == "src")
        return [b64decode(source.partition(",")[2]) for source in sources]

    def assert_inert(self):
        assert self.tags <= TAGS
        for name, value in self.attributes:
            assert not name.startswith("on")
            assert name != "style"
            assert name != "src" or value.startswith("data:image/")
            assert name != "href" or value.startswith(("#", "http://", "https://"))


async def page_in(seen):
    (content,) = (await seen.files()).values()
    return Page(content.decode())


async def book(player, options=""):
    return await page_in(await player(f"/campaign export format:html {options}"))


async def exported(player, form, options=""):
    seen = await player(f"/campaign export format:{form} {options}")
    (content,) = (await seen.files()).values()
    return content


async def both_readings(player, options=""):
    markdown = (await exported(player, "markdown", options)).decode()
    return (await book(player, options)).story, markdown


def epub_files(content):
    """Each file's text, which a picture lacks. Every one that should be XML has been parsed."""
    with ZipFile(io.BytesIO(content)) as archive:
        files = {
            name: "" if name.endswith((".webp", ".png")) else archive.read(name).decode()
            for name in archive.namelist()
        }
    for name, text in files.items():
        if name.endswith((".xhtml", ".xml", ".opf", ".svg")):
            ElementTree.fromstring(text)
    return files


def in_order(text, *landmarks):
    return [each for each in landmarks if each not in text] == [] and sorted(
        landmarks, key=text.index
    ) == list(landmarks)
