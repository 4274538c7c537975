"""The recap, which fits one screen of a phone."""

import re
from contextlib import suppress
from dataclasses import replace

from bot.common.display import signed
from bot.game.core import routes
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.journal import history, recap
from bot.game.journal.recap import Change, News, Recap, Weight
from bot.game.posts.words import posted_of, words_of
from bot.game.story import notes, summary
from bot.game.story.documents import Summary
from bot.game.waits import deadlines, waiting
from bot.game.waits.waiting import Wait
from bot.ui import markdown as md
from bot.ui import pages
from bot.ui.card import MAX_BODY, Card, in_rows
from bot.ui.controls import control
from bot.ui.excerpts import excerpt
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import Page, page
from cogs.journal.cards import recap_card, with_hidden_channels
from cogs.story.situation import where_we_are
from cogs.waits.panel import soonest_first, wait_line
from cogs.waits.twins import told_apart
from db.errors import StorageError

# In characters. A phone shows about 40 on a line.
_SUMMARY, _SCENE, _NEWS, _CHANGES = 280, 100, 75, 160
_NEWS_OF_ME, _WHOLE_NEWS = 110, 300
_LINE, _LINES_ON_SCREEN, _LINES_OF_NEWS = 40, 34, 3
_FEWEST_NEWS, _MOST_NEWS = 4, 7
_MAX_WHOLE = 200
_MAX_OWED = 3
_MAX_CHARACTERS = 3
_MAX_BUTTONS = 6
_LINK_OR_TIME = re.compile(r"\(https://\S+\)|<t:\S+>")
_SAID_ROLL = re.compile(r"\[(?=[^\[\]]*?\dd[\dF%])[^\[\]]*+\]")
_VERDICT = re.compile(r"(?:.+?: )?.+?(?=\. |\.?$)")


async def recap_screen(table: Table, after: int) -> Card:
    found = await recap.gather(table, after)
    waits = await _my_waits(table)
    (standing, more), (owed, answers) = _standing(table), await _owed(table, waits)
    blocks = [standing, owed, _changes(found)]
    unsaid = replace(found, news=[n for n in found.news if not _is_above(table, n, waits)])
    if unsaid.news or not found.news:
        blocks.append(_happenings(table, unsaid, _room_under(blocks)))
    onward = (
        [routes.look.to("recap-whole", str(after)).button("Everything")]
        if table.next_number > 1
        else []
    )
    if after:
        earlier = await recap.start_before(table, after)
        onward.append(pages.turn_to("recap-screen", "Earlier", str(earlier)))
    return Card(
        author=where_we_are(table),
        title="Recap" if after else "The story so far",
        body="\n\n".join(filter(None, blocks)),
        rows=[*in_rows(answers, 2), [*onward, *more]],
    )


def _standing(table: Table) -> tuple[str, list[Button]]:
    written, scene = table.find(Summary), notes.scene_here(table)
    lines, buttons = [], []
    if written:
        lines.append(md.esc(short := excerpt(written.text, _SUMMARY, table.name_of)))
        if short.endswith("…"):
            buttons.append(routes.look.to("summary").button("Whole summary"))
    if scene and scene.channel in table.reader.channels:
        lines.append(f"📍 {md.esc(short := excerpt(scene.text, _SCENE, table.name_of))}")
        if short.endswith("…"):
            buttons.append(routes.look.to("scene").button("Whole scene"))
    if table.is_gm and not written and not table.campaign.archived:
        buttons.append(summary.UPDATE.replace(label="Write a summary"))
    return "\n".join([f"**{summary.TITLE}**", *lines]) if lines else "", buttons


async def _my_waits(table: Table) -> list[Wait]:
    if table.for_everyone or table.campaign.archived:
        return []
    waits = await deadlines.all_waits(table)
    mine = [wait for wait in waits if any(waiting.plays(table, c) for c in wait.owing)]
    return soonest_first(mine)


async def _owed(table: Table, mine: list[Wait]) -> tuple[str, list[Button]]:
    lines, buttons = ["**You owe**"], list[Button]()
    for wait in mine[:_MAX_OWED]:
        lines.append(await wait_line(table, wait))
        buttons += wait.offers
    if len(mine) > _MAX_OWED or len(buttons) > _MAX_BUTTONS:
        everything = routes.look.to("waiting").button(f"All {len(mine)} that you owe")
        buttons = [*buttons[: _MAX_BUTTONS - 1], everything]
    return "\n".join(lines) if mine else "", told_apart(buttons)


def _changes(found: Recap) -> str:
    lines = [line for change in found.changes if (line := _change_line(change))]
    heading = f"**What changed{', in the latest of it' if found.is_clipped else ''}**"
    return "\n".join([heading, *lines[:_MAX_CHARACTERS]]) if lines else ""


def _change_line(change: Change) -> str:
    pools = {gauge.label: gauge for gauge in change.character.sheet.gauges()}
    moves = [
        f"{name} {signed(by)}"
        + (f" ({pools[name].value}/{pools[name].maximum})" if name in pools else "")
        for name, by in sorted(change.figures.items(), key=lambda move: move[0] not in pools)
        if by
    ]
    moves += [f"{name} {signed(by)}" for name, by in change.items.items() if by]
    shown: list[str] = []
    while moves and len(", ".join([*shown, moves[0]])) <= _CHANGES:
        shown.append(moves.pop(0))
    text = ", ".join([*shown, f"and {len(moves)} more"] if moves else shown)
    return md.esc(f"{change.character.name}: {text}") if text else ""


def _is_above(table: Table, news: News, waits: list[Wait]) -> bool:
    """Whether the top of the screen tells it already."""
    entry = news.reading.entry
    if entry.kind != EntryKind.NOTE:
        return any(wait.number == entry.number for wait in waits[:_MAX_OWED])
    scene = notes.scene_here(table) if entry.facts.get("scene") else None
    return summary.is_rewriting(entry) or bool(scene and scene.text in entry.text)


def _room_under(blocks: list[str]) -> int:
    lines = _LINK_OR_TIME.sub("", "\n\n".join(filter(None, blocks))).splitlines()
    left = _LINES_ON_SCREEN - sum(len(line) // _LINE + 1 for line in lines)
    return min(max(left // _LINES_OF_NEWS, _FEWEST_NEWS), _MOST_NEWS)


def _happenings(table: Table, found: Recap, room: int) -> str:
    if not found.news:
        return _nothing(found)
    heading = "**What has happened**"
    if found.since:
        since = "Since" if table.for_everyone else "Since your last visit"
        heading = f"**{since}** {md.when(found.since.at)}"
    names, shown = recap.my_names(table), recap.highlights(found, room)
    lines = [
        _news_line(table, news, names, _NEWS_OF_ME if news.weight is Weight.NAMES_ME else _NEWS)
        for news in shown
    ]
    if left_out := len(found.news) - len(shown):
        lines.append(f"*And {'over ' if found.is_clipped else ''}{left_out:,} more.*")
    return "\n".join([heading, *lines])


def _nothing(found: Recap) -> str:
    if found.since:
        return "Nothing has happened that you have missed."
    return "Nobody else has posted or rolled yet."


async def whole_stretch(table: Table, after: int) -> Card:
    """Every post and roll of the recap's stretch, with more of each."""
    found, names = await recap.gather(table, after), recap.my_names(table)
    lines = [_news_line(table, news, names, _WHOLE_NEWS) for news in found.news[-_MAX_WHOLE:]]
    if found.is_clipped or len(found.news) > _MAX_WHOLE:
        lines.insert(0, "*This is the latest part. `/campaign export` has the whole story.*")
    return Card(
        title="All that you missed" if after and not table.for_everyone else "The story so far",
        body="\n".join(lines) or _nothing(found),
        rows=[[routes.look.to("recap", str(after)).button("With the bookkeeping")]],
    )


def _news_line(table: Table, news: News, names: re.Pattern[str] | None, limit: int) -> str:
    entry, text = news.reading.entry, news.reading.text
    label = md.link(f"#{entry.number}", news.reading.post)
    if entry.kind in (*POSTS, EntryKind.PROMPT) and (speaker := posted_of(entry).speaker):
        around = names if news.weight is Weight.NAMES_ME else None
        words = words_of(entry)
        if entry.kind == EntryKind.SAY and (rolls := posted_of(entry).rolls):
            words = _SAID_ROLL.sub("🎲", words, count=len(rolls))
        words = excerpt(words, limit, table.name_of, around)
        return f"{label} {md.bold(md.clip(speaker, 25))}" + (
            f": {md.esc(words)}" if words else " posted"
        )
    if entry.facts.get("spoiler"):
        return f"{label} 🎲 {md.spoiler(md.esc(md.clip(text.removesuffix('.'), limit)))}"
    if entry.kind == EntryKind.CHECK:
        text = _without_arithmetic(text, entry.facts.get("skill", ""))
    if entry.kind in (EntryKind.CHECK, EntryKind.ROLL):
        return f"{label} 🎲 {md.esc(md.clip(text.removesuffix('.'), limit))}"
    lock = " 🔒" if text == entry.secret else ""
    return f"{label} {md.esc(excerpt(text.removesuffix('.'), limit, table.name_of))}{lock}"


def _without_arithmetic(text: str, skill: str) -> str:
    """Who, the verdict and the skill. The skill is added only if this reader's text has it."""
    verdict = _VERDICT.match(text)
    skills = [each for each in dict.fromkeys(skill.split("/")) if each and each in text]
    return " · ".join(filter(None, (verdict[0] if verdict else text, " against ".join(skills))))


_TWO_SCREENS = 3000  # characters, of which about a third are in links


async def _missed(table: Table) -> tuple[int, int]:
    return await recap.start(table), table.next_number - 1


@control("catch-up")
async def catch_up(reply: Reply) -> None:
    after, newest = await reply.run(_missed)
    await reply.show("recap-screen", str(after))
    with suppress(StorageError):  # a full disk must not stop anyone from reading
        await reply.run(recap.note_read, newest)


@page("recap-screen")
async def draw_recap_screen(table: Table, key: str) -> Page:
    after = int(key) if key.isdecimal() else await recap.start(table)
    card = with_hidden_channels(await recap_screen(table, after), table)
    return Page(card, str(after), page_length=MAX_BODY)


@page("recap-whole")
async def draw_whole_stretch(table: Table, key: str) -> Page:
    return Page(await whole_stretch(table, int(key or 0)), key, page_length=_TWO_SCREENS)


@page("recap")
async def draw_recap(table: Table, key: str) -> Page:
    after = int(key) if key else await recap.start(table)
    readings, clipped = await history.recap(table, after)
    card = with_hidden_channels(recap_card(readings, after, clipped, table.name_of), table)
    return Page(replace(card, title="Recap") if table.for_everyone else card, str(after))
