"""The recap, which fits one screen of a phone."""

import re
from contextlib import suppress
from dataclasses import replace
from heapq import merge

from bot.common.display import signed
from bot.game.core import routes
from bot.game.core.entry_kinds import POSTS, EntryKind
from bot.game.core.report import Button
from bot.game.core.table import Table
from bot.game.journal import exchanges, history, milestones, recap, stretches
from bot.game.journal.outline import outline
from bot.game.journal.recap import Change, News, Recap, Weight
from bot.game.posts.words import posted_of
from bot.game.scenes import routes as scene_routes
from bot.game.story import summary
from bot.game.waits import deadlines, waiting
from bot.game.waits.waiting import Wait
from bot.ui import markdown as md
from bot.ui import pages
from bot.ui.card import MAX_BODY, Card, in_rows
from bot.ui.controls import control
from bot.ui.excerpts import excerpt
from bot.ui.outgoing.reply import Reply
from bot.ui.pages import Page, page
from cogs.journal import recap_present, recap_story
from cogs.journal.cards import recap_card, with_hidden_channels
from cogs.journal.recap_story import Block
from cogs.story.situation import where_we_are
from cogs.waits.panel import soonest_first, wait_line
from cogs.waits.twins import told_apart
from db.errors import StorageError

# In characters. A phone shows about 40 on a line.
_NEWS, _CHANGES = 75, 160
_NEWS_OF_ME, _WHOLE_NEWS = 110, 300
_LINE, _LINES_ON_SCREEN, _LINES_OF_NEWS = 40, 34, 3
_FEWEST_NEWS, _MOST_NEWS = 3, 7
# How many of the latest entries are read, and of each sort of milestone.
_LATEST, _OF_EACH = 20, 12
_MAX_WHOLE, _OF_EACH_IN_WHOLE = 120, 30
_ONE_PAGE = MAX_BODY - 400  # which leaves room for a warning of hidden channels
_MAX_OWED = 3
_MAX_CHARACTERS = 3
_MAX_ANSWERS, _MAX_BUTTONS = 6, 8  # and Share is the ninth
_LINK_OR_TIME = re.compile(r"\(https://\S+\)|<t:\S+>")
_TITLED_SESSION = re.compile(r"(?:Side s|S)ession \d+: (?!.* ends\.)")
_VERDICT = re.compile(r"(?:.+?: )?.+?(?=\. |\.?$)")


async def recap_screen(table: Table, after: int) -> Card:
    found, waits = await recap.gather(table, after, _LATEST), await _my_waits(table)
    premise, standing = await recap_story.premise(table, after), recap_story.standing(table)
    advancing = await recap_story.advancing(table, after)
    story, told = await _milestones(table, after)
    onward = [*await _ways_on(table, after), *premise.buttons, *standing.buttons]
    owed = await _owed(table, waits, _MAX_BUTTONS - len(onward) - len(advancing.buttons))
    heading = _heading(table, found)
    exchange = await exchanges.latest(table)
    top = [premise.text, standing.text, story and f"{heading}\n{story}", advancing.text]
    top += [await _changes(table, after)]
    foot = [
        recap_present.latest(table, exchange) if exchange else "",
        owed.text,
        await recap_present.next_step(table, exchange, owes=bool(waits)),
    ]
    told |= {premise.entry, *(wait.number for wait in waits[:_MAX_OWED])}
    told |= {each.number for each in (exchange.post, *exchange.answers)} if exchange else set()
    unsaid = replace(found, news=[news for news in found.news if _adds_to(told, news)])
    middle = "" if story or found.news else _nothing(found)
    if unsaid.news:
        above = "**Posts and rolls**" if story else heading
        middle = _happenings(table, unsaid, above, [*top, *foot])
    return Card(
        author=where_we_are(table),
        title="Recap" if after else "The story so far",
        body=_on_one_page(_joined([*top, middle]), _joined(foot)),
        rows=[*in_rows([*advancing.buttons, *owed.buttons], 2), onward],
    )


def _joined(blocks: list[str]) -> str:
    return "\n\n".join(filter(None, blocks))


def _on_one_page(past: str, present: str) -> str:
    """The past loses its last lines, or a second page would hide the present."""
    return _joined([md.pages(past, _ONE_PAGE - len(present))[0] if past else "", present])


async def _milestones(table: Table, after: int) -> tuple[str, set[int]]:
    """Their lines, and the numbers of their entries."""
    turns = await milestones.since(table, after, _OF_EACH)
    current = milestones.still_true(table, turns.found)
    unsaid = [each for each in current if not recap_story.is_the_scene_here(table, each)]
    runs = outline(replace(turns, found=unsaid))
    lines = [line for _, line in sorted(recap_story.milestone_line(table, run) for run in runs)]
    return "\n".join(lines), {each.entry.number for each in turns.found}


async def _ways_on(table: Table, after: int) -> list[Button]:
    everything = routes.look.to("recap-whole", str(after)).button("Everything")
    buttons = [everything] if table.next_number > 1 else []
    if after:
        earlier = await stretches.start_before(table, after)
        buttons.append(pages.turn_to("recap-screen", "Earlier", str(earlier)))
    return buttons


async def _my_waits(table: Table) -> list[Wait]:
    if table.for_everyone or table.campaign.archived:
        return []
    waits = await deadlines.all_waits(table)
    mine = [wait for wait in waits if any(waiting.plays(table, c) for c in wait.owing)]
    return soonest_first(mine)


async def _owed(table: Table, mine: list[Wait], room: int) -> Block:
    room = min(room, _MAX_ANSWERS)
    lines, buttons = ["**You owe**"], list[Button]()
    for wait in mine[:_MAX_OWED]:
        lines.append(await wait_line(table, wait))
        buttons += wait.offers
    if len(mine) > _MAX_OWED or len(buttons) > room:
        everything = routes.look.to("waiting").button(f"All {len(mine)} that you owe")
        buttons = [*buttons[: room - 1], everything]
    return Block("\n".join(lines) if mine else "", tuple(told_apart(buttons)))


async def _changes(table: Table, after: int) -> str:
    lines = [line for change in await recap.changes(table, after) if (line := _change_line(change))]
    heading = f"**What changed{', in the latest of it' if recap.is_long(table, after) else ''}**"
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


def _adds_to(told: set[int], news: News) -> bool:
    """Whether it says anything that the top of the screen does not."""
    entry = news.reading.entry
    if entry.number in told or entry.kind == EntryKind.TRAVEL or summary.is_rewriting(entry):
        return False
    # Of sessions, only a title is part of the story.
    return entry.kind != EntryKind.STORY or bool(_TITLED_SESSION.match(entry.text))


def _room_under(blocks: list[str]) -> int:
    lines = _LINK_OR_TIME.sub("", _joined(blocks)).splitlines()
    left = _LINES_ON_SCREEN - sum(len(line) // _LINE + 1 for line in lines)
    return min(max(left // _LINES_OF_NEWS, _FEWEST_NEWS), _MOST_NEWS)


def _heading(table: Table, found: Recap) -> str:
    if not found.since:
        return "**What has happened**"
    since = "Since" if table.for_everyone else "Since your last visit"
    return f"**{since}** {md.when(found.since.at)}"


def _happenings(table: Table, found: Recap, heading: str, above: list[str]) -> str:
    names, shown = recap.my_names(table), recap.highlights(found, _room_under(above))
    lines = [
        _news_line(table, news, names, _NEWS_OF_ME if news.weight is Weight.NAMES_ME else _NEWS)
        for news in shown
    ]
    if found.is_clipped:
        lines.append("*And more, under Everything.*")
    elif left_out := len(found.news) - len(shown):
        lines.append(f"*And {left_out} more.*")
    return "\n".join([heading, *lines])


def _nothing(found: Recap) -> str:
    if found.since:
        return "Nothing has happened that you have missed."
    return "Nobody else has posted or rolled yet."


async def whole_stretch(table: Table, after: int) -> Card:
    """Every milestone, post and roll of the recap's stretch, with more of each."""
    found, names = await recap.gather(table, after, _MAX_WHOLE), recap.my_names(table)
    turns = await milestones.since(table, after, _OF_EACH_IN_WHOLE)
    listed = {news.reading.entry.number for news in found.news}
    unlisted = [
        (each.entry.at, each.entry.number, recap_story.milestone_line(table, [each]).text)
        for each in turns.found
        if each.entry.number not in listed
    ]
    news = [
        (n.reading.entry.at, n.reading.entry.number, _news_line(table, n, names, _WHOLE_NEWS))
        for n in found.news
    ]
    lines = [line for *_, line in merge(unlisted, news)]
    if found.is_clipped:
        lines.insert(0, "*This is the latest part. `/campaign export` has the whole story.*")
    return Card(
        title="All that you missed" if after and not table.for_everyone else "The story so far",
        body="\n".join(lines) or _nothing(found),
        rows=[[routes.look.to("recap", str(after)).button("With the bookkeeping")]],
    )


def _news_line(table: Table, news: News, names: re.Pattern[str] | None, limit: int) -> str:
    entry, text = news.reading.entry, news.reading.text
    label = recap_story.label(table, entry)
    if entry.kind in (*POSTS, EntryKind.PROMPT) and posted_of(entry).speaker:
        around = names if news.weight is Weight.NAMES_ME else None
        return recap_story.post_line(table, entry, limit, around)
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
    return await stretches.start(table), table.next_number - 1


@control("catch-up")
async def catch_up(reply: Reply) -> None:
    after, newest = await reply.run(_missed)
    await reply.show("recap-screen", str(after))
    with suppress(StorageError):  # a full disk must not stop anyone from reading
        await reply.run(stretches.note_read, newest)


@page("recap-screen")
async def draw_recap_screen(table: Table, key: str) -> Page:
    after = int(key) if key.isdecimal() else await stretches.start(table)
    card = with_hidden_channels(await recap_screen(table, after), table)
    return Page(card, str(after), page_length=MAX_BODY)


@page("recap-whole")
async def draw_whole_stretch(table: Table, key: str) -> Page:
    return Page(await whole_stretch(table, int(key or 0)), key, page_length=_TWO_SCREENS)


@page(scene_routes.STORY)
async def draw_scene_story(table: Table, channel: int, opened_by: int, closed_by: int) -> Page:
    """The best of what was posted in one scene, for those who were not in it."""
    readable = table.reader.channels & {channel}
    table.for_everyone = True  # so the reader's own posts are told too
    table.reader = replace(table.public_reader, channels=readable)
    found = await recap.gather(table, max(opened_by - 1, 0), _LATEST, closed_by)
    lines = [
        _news_line(table, news, None, _WHOLE_NEWS) for news in recap.highlights(found, _MOST_NEWS)
    ]
    whole = f"All of it is in <#{channel}>." if readable else ""
    body = "\n".join([*lines, whole]).strip() or "That scene is closed to you."
    return Page(Card(title="What happened there", body=body), shareable=False, page_length=MAX_BODY)


@page("recap")
async def draw_recap(table: Table, key: str) -> Page:
    after = int(key) if key else await stretches.start(table)
    readings, clipped = await history.recap(table, after)
    card = with_hidden_channels(recap_card(readings, after, clipped, table.name_of), table)
    return Page(replace(card, title="Recap") if table.for_everyone else card, str(after))
