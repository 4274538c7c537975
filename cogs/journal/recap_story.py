"""The top of a recap: what the game is about, where things stand, and the story's milestones."""

import re
from typing import NamedTuple

from bot.common.display import counted, listed
from bot.game.core import roster, routes
from bot.game.core.documents.items import Purse
from bot.game.core.documents.scenes import Cast
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.links import post_of
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.journal import missed_advances, openings, recap
from bot.game.journal.brackets import words_and_dice
from bot.game.journal.milestones import LEFT, Milestone, Sort
from bot.game.journal.outline import Run
from bot.game.posts.words import posted_of
from bot.game.prep import clocks
from bot.game.story import notes, sessions, summary
from bot.game.story.documents import Premise, Summary
from bot.rules.chapters import can_advance_now
from bot.ui import markdown as md
from bot.ui.excerpts import excerpt
from cogs.story.situation import scene_line
from db.journal import Entry

# In characters. A phone shows about 40 on a line.
_PREMISE, _PREMISE_SEEN, _PREMISE_AGAIN, _FIRST_POST = 500, 170, 80, 300
_SUMMARY, _SCENE, _SCENE_UNDER_SUMMARY, _PARTY = 280, 200, 100, 100
_NAME, _NAMES, _ARC = 60, 90, 115
_MOST_CLOCKS = 4
_ABOUT = "**What it is about**"
_SAID_ROLL = re.compile(r"\[(?=[^\[\]]*?\dd[\dF%])[^\[\]]*+\]")


class Block(NamedTuple):
    text: str = ""
    buttons: tuple[Button, ...] = ()
    entry: int = 0  # one that it quotes, which need not be told again


class Line(NamedTuple):
    number: int  # of the entry that it links to
    text: str


def label(table: Table, entry: Entry) -> str:
    return md.link(f"#{entry.number}", post_of(table, entry))


def retold(post: Entry) -> str:
    """A /say keeps each roll's result in its words."""
    words, rolls = words_and_dice(post), posted_of(post).rolls
    if post.kind == EntryKind.SAY and rolls:
        return _SAID_ROLL.sub("🎲", words, count=len(rolls))
    return words


def post_line(table: Table, post: Entry, limit: int, around: re.Pattern[str] | None = None) -> str:
    words = excerpt(retold(post), limit, table.name_of, around)
    speaker = md.bold(md.clip(posted_of(post).speaker, 25))
    return f"{label(table, post)} {speaker}" + (f": {md.esc(words)}" if words else " posted")


def _cut(table: Table, text: str, limit: int, whole: Button) -> Block:
    """At the end of a sentence, if one ends in its second half."""
    short = excerpt(text, limit, table.name_of)
    if not short.endswith("…"):
        return Block(md.esc(short))
    return Block(md.esc(short[: short.rfind(". ", limit // 2) + 1] or short), (whole,))


async def premise(table: Table, after: int) -> Block:
    written, whole = table.find(Premise), routes.look.to("agreement").button("Whole premise")
    if after:
        if not written or table.find(Summary):
            return Block()
        return Block(md.small(_cut(table, written.text, _PREMISE_AGAIN, whole).text))
    if written:
        # Whoever has a character was shown it on the way in.
        limit = _PREMISE_SEEN if recap.own_characters(table) else _PREMISE
        told = _cut(table, written.text, limit, whole)
        return told._replace(text=f"{_ABOUT}\n{told.text}")
    if starter := await openings.starter(table):
        told = _cut(table, starter.text, _PREMISE, routes.NOTES.replace(label="The rest, in Notes"))
        return Block(f"{_ABOUT}\n{told.text}", told.buttons, starter.number)
    if post := await openings.first_narration(table):
        words = md.esc(excerpt(retold(post), _FIRST_POST, table.name_of))
        return Block(f"**How it began**\n{label(table, post)} {words}", entry=post.number)
    return Block()


def standing(table: Table) -> Block:
    written, told = table.find(Summary), Block()
    if written:
        told = _cut(
            table, written.text, _SUMMARY, routes.look.to("summary").button("Whole summary")
        )
    place = scene_line(table, _SCENE_UNDER_SUMMARY if written else _SCENE)
    buttons = list(told.buttons)
    if "…" in place and notes.scene_here(table):
        buttons.append(routes.look.to("scene").button("Whole scene"))
    if table.is_gm and not written and not table.campaign.archived:
        buttons.append(summary.UPDATE.replace(label="Write a summary"))
    lines = "\n".join(filter(None, (told.text, place, _party(table), _clocks(table))))
    return Block(lines and f"**{summary.TITLE}**\n{lines}", tuple(buttons))


def _party(table: Table) -> str:
    """Once it has split, the scene's lines say who is where."""
    names = "" if table.all(Cast) else md.clip(roster.names(roster.party(table)), _PARTY)
    purse = table.one(Purse).credits
    parts = [names and f"👥 {names}", f"💰 {table.ruleset.cash(purse)}" if purse else ""]
    return md.esc(" · ".join(filter(None, parts)))


def _clocks(table: Table) -> str:
    """Those that every player sees, with the full and the empty first."""
    shown = [each for each in clocks.visible(table).values() if not each.gm_only]
    shown.sort(key=lambda each: 0 < each.filled < each.size)
    parts = [
        clocks.reading(each)
        + (f", full in {counted(days, 'day')}" if (days := clocks.days_left(each)) else "")
        for each in shown[:_MOST_CLOCKS]
    ]
    parts += [f"{len(shown) - _MOST_CLOCKS} more"] if shown[_MOST_CLOCKS:] else []
    return f"⏳ {md.esc(' · '.join(parts))}" if parts else ""


def is_the_scene_here(table: Table, milestone: Milestone) -> bool:
    scene = notes.scene_here(table) if milestone.sort is Sort.SCENE else None
    return bool(scene and milestone.name in (scene.text, f"{scene.text}."))


def milestone_line(table: Table, run: Run) -> Line:
    entry, text = _told(table, run)
    return Line(entry.number, f"{label(table, entry)} {text}")


def _told(table: Table, run: Run) -> tuple[Entry, str]:
    """Of a long run, the latest names that fit. The link is to the first of those."""
    last = run[-1]
    if last.sort in (Sort.BEGINNING, Sort.ENDING):
        return last.entry, f"{md.bold(md.clip(last.name, _ARC))}{last.after}"
    if last.sort is Sort.SCENE:
        scene = excerpt(last.name.removesuffix("."), _NAME, table.name_of)
        return last.entry, md.esc(last.before + scene)
    names, first, has_more = list[str](), last, False
    for each in reversed(run):
        name = md.clip(each.name, _NAME)
        # A place may be come back to, but to name anything else twice says nothing.
        if name not in (names[:1] if each.sort is Sort.JOURNEY else names):
            if has_more := len(", ".join([name, *names])) > _NAMES:
                break
            names.insert(0, name)
        first = each
    text = f"{last.before}{listed(names)}{last.after}{', among others' if has_more else ''}"
    # Leavings go by the last, so that nobody is told to leave before they join.
    return (last if last.after == LEFT else first).entry, md.esc(text)


async def advancing(table: Table, after: int) -> Block:
    if table.campaign.archived:
        return Block()
    able = [c for c in recap.own_characters(table) if can_advance_now(c.sheet)]
    lines, buttons = [], list[Button]()
    if able:
        lines.append(f"⬆️ {md.bold(f'{roster.names(able)} may advance')}, {_until(table)}.")
        offer = routes.look.to("advance", able[0].handle)
        buttons.append(offer.button(sessions.ADVANCE.label, "main"))
    if missed := await missed_advances.missed_by(table, after):
        lines.append(
            f"A chance to advance passed unused for {md.esc(roster.names(missed))}."
            " The points keep, and a GM can reopen it."
        )
    return Block("\n".join(lines), tuple(buttons))


def _until(table: Table) -> str:
    return f"until {'this' if sessions.opening_entry(table) else 'the next'} session ends"
