"""The top of a recap: what the game is about, where things stand, and the story's milestones."""

from typing import NamedTuple

from bot.common.display import listed
from bot.game.core import roster, routes
from bot.game.core.links import post_of
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.journal import missed_advances, openings, recap
from bot.game.journal.milestones import Milestone, Sort
from bot.game.journal.outline import Run
from bot.game.posts.words import words_of
from bot.game.story import notes, sessions, summary
from bot.game.story.documents import Premise, Summary
from bot.rules.chapters import can_advance_now
from bot.ui import markdown as md
from bot.ui.excerpts import excerpt
from cogs.story.situation import scene_line
from db.journal import Entry

# In characters. A phone shows about 40 on a line.
_PREMISE, _PREMISE_AGAIN, _FIRST_POST, _SUMMARY, _SCENE = 500, 80, 300, 280, 100
_NAME, _NAMES, _ARC = 60, 90, 115
_ABOUT = "**What it is about**"


class Block(NamedTuple):
    text: str = ""
    buttons: tuple[Button, ...] = ()
    entry: int = 0  # one that it quotes, which need not be told again


def label(table: Table, entry: Entry) -> str:
    return md.link(f"#{entry.number}", post_of(table, entry))


def _cut(table: Table, text: str, limit: int, whole: Button) -> Block:
    short = excerpt(text, limit, table.name_of)
    return Block(md.esc(short), (whole,) if short.endswith("…") else ())


async def premise(table: Table, after: int) -> Block:
    written = table.find(Premise)
    if after:
        if not written or table.find(Summary):
            return Block()
        return Block(md.small(md.esc(excerpt(written.text, _PREMISE_AGAIN, table.name_of))))
    if written:
        whole = routes.look.to("agreement").button("Whole premise")
        told = _cut(table, written.text, _PREMISE, whole)
        return told._replace(text=f"{_ABOUT}\n{told.text}")
    if starter := await openings.starter(table):
        told = _cut(table, starter.text, _PREMISE, routes.NOTES.replace(label="The rest, in Notes"))
        return Block(f"{_ABOUT}\n{told.text}", told.buttons, starter.number)
    if post := await openings.first_narration(table):
        words = md.esc(excerpt(words_of(post), _FIRST_POST, table.name_of))
        return Block(f"**How it began**\n{label(table, post)} {words}", entry=post.number)
    return Block()


def standing(table: Table) -> Block:
    written, told = table.find(Summary), Block()
    if written:
        told = _cut(
            table, written.text, _SUMMARY, routes.look.to("summary").button("Whole summary")
        )
    place, buttons = scene_line(table, _SCENE), list(told.buttons)
    if "…" in place and notes.scene_here(table):
        buttons.append(routes.look.to("scene").button("Whole scene"))
    if table.is_gm and not written and not table.campaign.archived:
        buttons.append(summary.UPDATE.replace(label="Write a summary"))
    lines = "\n".join(filter(None, (told.text, place)))
    return Block(lines and f"**{summary.TITLE}**\n{lines}", tuple(buttons))


def is_the_scene_here(table: Table, milestone: Milestone) -> bool:
    scene = notes.scene_here(table) if milestone.sort is Sort.SCENE else None
    return bool(scene and milestone.name in (scene.text, f"{scene.text}."))


def milestone_line(table: Table, run: Run) -> str:
    """Of a long run, the latest names that fit. The link is to the first of those."""
    last = run[-1]
    if last.sort in (Sort.BEGINNING, Sort.ENDING):
        return f"{label(table, last.entry)} {md.bold(md.clip(last.name, _ARC))}{last.after}"
    if last.sort is Sort.SCENE:
        scene = excerpt(last.name.removesuffix("."), _NAME, table.name_of)
        return f"{label(table, last.entry)} {md.esc(last.before + scene)}"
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
    return f"{label(table, first.entry)} {md.esc(text)}"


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
