"""The story as Markdown, by chapter and session."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from zoneinfo import ZoneInfo

from bot.game.core.entry_facts import Facts
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.roster import MENTION
from bot.game.documents.campaign import Calendar, Member
from bot.game.documents.characters import Character
from bot.game.files.exporting import Export
from bot.rules.display import listed
from bot.ui.exports.speakers import Speakers
from db.journal import Entry

_HOUSEKEEPING = (
    EntryKind.CAMPAIGN,
    EntryKind.MACRO,
    EntryKind.ORDERS,
    EntryKind.UNDO,
    EntryKind.REVEAL,
    EntryKind.CLAIM,
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]|^ *(?:[#=+-]|\d+[.)](?= ))", re.MULTILINE)


def chronicle(export: Export) -> Iterator[str]:
    game = export.campaign.game
    yield f"# {_plain(export.campaign.name)}\n\n*A game of {game.title}*\n"
    members = {member.user: member.name for member in export.all(Member)}
    yield from _cast(export, members)
    zone, today = ZoneInfo(next(iter(export.all(Calendar)), Calendar()).timezone), None
    speakers = Speakers(export)
    yield "\n---\n"
    for entry, raw in _one_a_post(export):
        if entry.undone_by or entry.kind in _HOUSEKEEPING:
            continue
        name, words = speakers.split(entry, raw) if entry.kind == EntryKind.SAY else ("", raw)
        text = MENTION.sub(lambda found: f"@{members.get(int(found[1]), 'someone')}", words)
        if level := Facts.of(entry).heading:
            today = None
            yield f"\n{'#' * (level + 1)} {_plain(text.removesuffix('.'))}\n"
            continue
        if (day := datetime.fromtimestamp(entry.at, zone).date()) != today:
            today = day
            yield f"\n*{day.day} {day:%B %Y}*\n"
        yield f"\n{_paragraph(entry, name, text, secret=raw == entry.secret)}\n"


def _one_a_post(export: Export) -> Iterator[tuple[Entry, str]]:
    """The rolls inside a post are entries too, but the post already shows them."""
    for _, group in groupby(export.readings(), lambda reading: reading[0].message or object()):
        readings = list(group)
        post, words = readings[-1]
        if post.kind != EntryKind.SAY or post.undone_by:
            yield from readings
        else:
            undone = [f"#{roll.number}" for roll, _ in readings if roll.undone_by]
            yield post, f"{words} (Undone: {listed(undone)}.)" if undone else words


def _cast(export: Export, players: dict[int, str]) -> Iterator[str]:
    game = export.campaign.game
    house = game.rule_values(export.campaign.house_rules)
    for character in export.all(Character):
        if character.owner is not None:
            player = f", played by {players[character.owner]}" if character.owner in players else ""
            retired = " (retired)" if character.retired else ""
            details = f"{player}{retired}. {character.sheet.summary(house)}"
            yield f"\n**{_plain(character.name)}**{_plain(details)}\n"
            yield f"\n{_quote(_plain(character.backstory))}\n" if character.backstory else ""


def _paragraph(entry: Entry, speaker: str, text: str, secret: bool) -> str:
    """A character's post is a paragraph. Anything else is a block quote."""
    if speaker:
        return f"**{_plain(speaker)}:** " + _plain(text, keeping="*_").replace("\n", "  \n")
    mark = " · secret" if secret else ""
    return _quote(f"{_plain(text)} *(#{entry.number}{mark})*")


def _plain(text: str, keeping: str = "") -> str:
    return _MARKUP.sub(lambda m: m[0] if m[0] in keeping else f"{m[0][:-1]}\\{m[0][-1]}", text)


def _quote(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
