"""A message as data, and its translation into discord.py's terms."""

import asyncio
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.common.display import Tone
from bot.game.core.caller import NOBODY
from bot.game.core.report import Button, Pings
from bot.game.core.routing import Target
from bot.ui import long_posts, markdown

MAX_BODY = 4000
MAX_PINGS = 75
MAX_OPTIONS = 25  # in one menu
_MAX_COMPONENTS = 40  # in a laid-out card
_MAX_CALL = 200  # with the pings, this fits a message's 2,000 characters
COLOURS = {
    Tone.TRIUMPH: 0xF1C40F,
    Tone.GOOD: 0x2ECC71,
    Tone.FAIR: 0x1ABC9C,
    Tone.MIXED: 0xE67E22,
    Tone.BAD: 0xE74C3C,
    Tone.DISASTER: 0x8B1A1A,
    Tone.PLAIN: 0x5865F2,
}
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "good": discord.ButtonStyle.success,
    "danger": discord.ButtonStyle.danger,
}


def file_name(title: str, suffix: str) -> str:
    return f"{'-'.join(re.findall(r'[a-z0-9]+', title.lower())) or 'arbiter'}.{suffix}"


def custom_id(action: str, campaign: int | None, args: Sequence[int | str]) -> str:
    """All that a control needs is in its id, so it works after any restart."""
    return ":".join(map(str, (action, campaign or 0, *args)))


@dataclass(frozen=True)
class Option:
    label: str
    value: int | str
    description: str = ""
    selected: bool = False

    def fields(self) -> dict[str, Any]:
        """For any of discord.py's kinds of option."""
        return {
            "label": markdown.clip(self.label, 100),
            "value": str(self.value),
            "description": markdown.clip(self.description, 100) or None,
            "default": self.selected,
        }


@dataclass(frozen=True)
class Menu:
    placeholder: str
    target: Target
    options: Sequence[Option]


Row = Sequence[Button] | Menu


def menu_name(placeholder: str) -> str:
    """For a menu's id, to tell it from others on its card that lead to the same place."""
    return placeholder[:20].replace(":", "")


def menu_rows(placeholder: str, target: Target, options: Sequence[Option]) -> list[Row]:
    """No row at all if there is nothing to choose."""
    return [Menu(placeholder, target, options[:MAX_OPTIONS])] if options else []


def in_rows(buttons: Sequence[Button], width: int = 5) -> list[Row]:
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


@dataclass(frozen=True, kw_only=True)
class Card:
    """`title` and `body` are Markdown. Discord shows `author`, `footer` and labels as they are."""

    title: str = ""
    body: str = ""
    tone: Tone = Tone.PLAIN
    author: str = ""
    icon: str = ""
    thumbnail: str = ""
    picture: Callable[[], bytes] | None = None
    picture_name: str = "figure.png"
    wide_picture: bool = False  # under the text at the card's whole width, and not beside it
    footer: str = ""
    rows: Sequence[Row] = ()
    pings: Pings = field(default_factory=Pings)
    call: str = ""  # Markdown beside the pings, which is all that a notification shows
    file: tuple[str, bytes] | None = None
    private: bool = False
    is_settled: bool = False  # a live card that waits for nobody, though it still has buttons
    may_be_deleted: bool = False  # a live card that is then not posted afresh
    # Drawn with Components v2: a rule between the body's paragraphs, and more than five rows.
    laid_out: bool = False

    @property
    def is_awaited(self) -> bool:
        return bool(self.rows) and not self.is_settled

    def parts(self) -> list["Card"]:
        """As many messages as the body needs.

        The controls go on the last, unless they answer a wait: only the first is kept current.
        """
        first, *more = long_posts.split(self.body, MAX_BODY)
        if not more:
            return [self]
        plain = Card(tone=self.tone, footer=self.footer, private=self.private)
        cards = [replace(self, body=first, rows=()), *(replace(plain, body=body) for body in more)]
        awaited = any(each.wait for row in self.rows if not isinstance(row, Menu) for each in row)
        place = 0 if awaited else -1
        cards[place] = replace(cards[place], rows=self.rows)
        return cards

    async def arguments(self, campaign: int | None, *, editing: bool = False) -> dict[str, Any]:
        """For any of discord.py's send or edit methods."""
        files = [discord.File(io.BytesIO(self.file[1]), self.file[0])] if self.file else []
        if self.picture:
            drawn = await asyncio.to_thread(self.picture)
            files.append(discord.File(io.BytesIO(drawn), self.picture_name))
        is_beside = self.picture and not self.wide_picture
        thumbnail = self._attached if is_beside else self.thumbnail
        if self.laid_out:
            layout = {"view": _layout(self, thumbnail, campaign)}
            emptied = {"content": None, "embed": None, "attachments": files}
            return layout | (emptied if editing else {"files": files} if files else {})
        embed, view = self._embed(thumbnail), view_of(self.rows, campaign)
        if editing:
            return {"embed": embed, "view": view, "attachments": files}
        mentions = self._mentions()
        silent = not (mentions or self.private)
        optional = {"view": view, "files": files, "silent": silent, **mentions}
        return {"embed": embed} | {name: value for name, value in optional.items() if value}

    @property
    def _attached(self) -> str:
        return f"attachment://{self.picture_name}"

    def _embed(self, thumbnail: str) -> discord.Embed:
        embed = discord.Embed(
            title=markdown.clip(self.title, 256) or None,
            description=markdown.clip(self.body, 4096) or None,
            colour=COLOURS[self.tone],
        )
        if self.author:
            embed.set_author(name=self.author, icon_url=self.icon or None)
        if self.footer:
            embed.set_footer(text=self.footer)
        if thumbnail:
            embed.set_thumbnail(url=thumbnail)
        if self.picture and self.wide_picture:
            embed.set_image(url=self._attached)
        return embed

    def _mentions(self) -> dict[str, Any]:
        users = [user for user in self.pings.users if user != NOBODY][:MAX_PINGS]
        roles = self.pings.roles[: MAX_PINGS - len(users)]
        if self.private or not (users or roles):
            return {}
        allowed = discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(user) for user in users],
            roles=[discord.Object(role) for role in roles],
        )
        # An address in a message's content would unfurl.
        call = markdown.clip(self.call or self.title, _MAX_CALL).replace("://", ":\u200b//")
        mentions = [*map(markdown.user, users), *(f"<@&{role}>" for role in roles)]
        return {"content": " ".join([call, *mentions]).strip(), "allowed_mentions": allowed}


def view_of(rows: Sequence[Row], campaign: int | None) -> discord.ui.View | None:
    if not rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for control in _controls(row, campaign):
            control.row = number
            view.add_item(control)
    # discord.py does not keep a stopped view, so memory stays flat. The router takes the clicks.
    view.stop()
    return view


def _controls(row: Row, campaign: int | None) -> list[discord.ui.Item[Any]]:
    if isinstance(row, Menu):
        options = [discord.SelectOption(**option.fields()) for option in row.options]
        identifier = custom_id(row.target.action, campaign, row.target.args)
        return [
            discord.ui.Select(custom_id=identifier, placeholder=row.placeholder, options=options)
        ]
    return [
        discord.ui.Button(
            label=markdown.clip(offer.label, 80),
            custom_id=custom_id(offer.action, campaign, offer.args),
            style=_STYLES[offer.style],
        )
        for offer in row
    ]


def _layout(card: Card, thumbnail: str, campaign: int | None) -> discord.ui.LayoutView:
    author, footer = markdown.small(card.author), markdown.small(card.footer)
    heading = "\n".join(filter(None, (author, card.title and f"## {card.title}")))
    body = markdown.clip(card.body, MAX_BODY - len(heading) - len(footer) - 1)
    rows = [_controls(row, campaign) for row in card.rows]
    # The frame, the footer, and a heading with a thumbnail in a section take five.
    is_wide = bool(card.picture and card.wide_picture)
    room = _MAX_COMPONENTS - 5 - is_wide - sum(1 + len(row) for row in rows)
    first, *others = body.split("\n\n", max((room - 1) // 2, 0))
    frame: discord.ui.Container[Any] = discord.ui.Container(accent_colour=COLOURS[card.tone])
    if thumbnail and heading:  # on a phone, there is no room for more beside it
        frame.add_item(discord.ui.Section(heading, accessory=discord.ui.Thumbnail(thumbnail)))
        heading = ""
    if top := f"{heading}\n{first}".strip():
        frame.add_item(discord.ui.TextDisplay(top))
    for block in filter(str.strip, others):
        frame.add_item(discord.ui.Separator()).add_item(discord.ui.TextDisplay(block))
    if is_wide:
        frame.add_item(discord.ui.MediaGallery(discord.MediaGalleryItem(card._attached)))
    if footer:
        frame.add_item(discord.ui.TextDisplay(footer))
    view = discord.ui.LayoutView(timeout=None).add_item(frame)
    for row in rows:  # inside the frame, a phone would fit one button fewer in each
        view.add_item(discord.ui.ActionRow(*row))
    view.stop()
    return view


def parts_of(components: Iterable[Any]) -> Iterator[Any]:
    """The components of a posted message, and those inside them, in reading order."""
    for component in components:
        yield component
        yield from parts_of(getattr(component, "children", ()))
        yield from filter(None, [getattr(component, "accessory", None)])


def paragraphs(*blocks: Sequence[str]) -> str:
    return "\n\n".join(filter(None, ("\n".join(filter(None, lines)) for lines in blocks)))
