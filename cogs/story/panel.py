"""A GM moves the story on: days, downtime, sessions, chapters and epics."""

from bot.common.display import counted
from bot.game.core import roster
from bot.game.core.documents.campaign import Calendar
from bot.game.core.report import Button, Report, TooLate
from bot.game.core.table import Table
from bot.game.story import days as story_days
from bot.game.story import sessions, summary
from bot.game.story.attendance import took_part
from bot.game.story.documents import MAX_TITLE, Story
from bot.ui import fields
from bot.ui import markdown as md
from bot.ui.actions import action
from bot.ui.answers import Names
from bot.ui.card import MAX_OPTIONS, Card, Option, in_rows, paragraphs
from bot.ui.controls import Asked
from bot.ui.form import Choice, Field, Question, Toggle
from bot.ui.game_panels import panel_of
from bot.ui.pages import GM, back, page
from cogs.story.advances import story_lines

_DAYS = (1, 2, 3, 4, 5, 6, 7, 10, 14, 21, 30, 60, 90, 180, 365)
_MAX_LISTED = 20
_OUTCOME = Choice(
    "outcome",
    "It ends in",
    [Option("Success", "success", selected=True), Option("Failure", "failure")],
)


@page("time", on_panel=True)
async def time(table: Table) -> Card:
    table.require_gm("move the story clock")
    calendar, game = table.one(Calendar), table.ruleset
    buttons = [
        next_day.to(calendar.day).button("Next day", "main"),
        days.button("Several days"),
    ]
    lines = [
        f"{md.bold(n)} {md.esc(left)}" for n, left in story_days.hours_left(table)[:_MAX_LISTED]
    ]
    if game.has_routines or game.has_chapter_advances:
        state, change = ("open", "close") if calendar.downtime else ("closed", "open")
        lines.insert(0, f"Downtime is **{state}**.")
        buttons.append(downtime.to(change).button(f"{change.title()} downtime"))
    buttons += panel_of(table).resting(table)
    return Card(
        title=f"Day {calendar.day}", body=paragraphs(lines), rows=in_rows([*buttons, back(GM)], 3)
    )


@action("next-day")
async def next_day(table: Table, shown: int) -> Report:
    """`shown` is the day that the screen showed, so a second press passes no other."""
    table.require_gm("move the story clock")
    if shown != (day := table.one(Calendar).day):
        raise TooLate(f"It is day {day} already.")
    return await story_days.advance(table)


@action("days")
async def days(table: Table, *, days: int = 1, rested: bool = False) -> Report:
    return await story_days.advance(table, days, rested)


@days.form
async def _ask_days(table: Table) -> Asked:
    table.require_gm("move the story clock")
    spans = [Option(counted(n, "day"), n) for n in _DAYS]
    rested = Toggle("rested", "Everyone sleeps each night", on=True)
    return "Let days pass", [Choice("days", "How many", spans), rested]


@action("downtime")
async def downtime(table: Table, key: str) -> Report:
    return await story_days.set_downtime(table, key == "open")


@page("session", on_panel=True)
async def session(table: Table) -> Card:
    table.require_gm("run sessions and chapters")
    story = table.one(Story)
    buttons = [
        end_session.button("End the session")
        if story.session
        else start_session.button("Start a session"),
        end_chapter.button("End the chapter")
        if story.chapter
        else start_chapter.button("Start a chapter"),
        *([end_epic.button("End the epic")] if story.epic and not story.chapter else []),
        *([] if story.epic else [start_epic.button("Start an epic")]),
        summary.UPDATE,
    ]
    body = paragraphs(story_lines(table))
    return Card(title="The story", body=body, rows=in_rows([*buttons, back(GM)], 2))


@action("session-start")
async def start_session(table: Table, *, title: str = "", side: bool = False) -> Report:
    return await sessions.start_session(table, title, side)


@start_session.form
async def _ask_session(table: Table) -> Asked:
    table.require_gm("start a session")
    side = Toggle("side", "A side session", hint="It is no part of the chapter")
    in_chapter = table.one(Story).chapter is not None
    return "Start a session", [Field("title", "Title", MAX_TITLE), *([side] if in_chapter else [])]


async def _attendance(table: Table) -> list[Question]:
    """Corrections only, so that whoever plays while the form is open is still counted."""
    story, party = table.one(Story), roster.party(table)
    if not story.session:
        return []
    came = [c for c in party if await took_part(table, story.session, c)]
    missed = [character for character in party if character not in came]
    hint = f"Counted so far: {roster.names(came) or 'nobody'}"
    return [
        Choice("also", "Also count", fields.people(table, missed), MAX_OPTIONS, False, hint),
        Choice("absent", "Leave out", fields.people(table, came), MAX_OPTIONS, False, hint),
    ]


@action("session-end")
async def end_session(table: Table, *, also: Names = None, absent: Names = None) -> Report:
    return await sessions.end_session(table, also, absent)


@end_session.form
async def _ask_attendance(table: Table) -> Asked:
    table.require_gm("end a session")
    return "End the session", await _attendance(table)


@action("chapter-start")
async def start_chapter(table: Table, *, title: str = "") -> Report:
    return await sessions.start_chapter(table, title)


@action("epic-start")
async def start_epic(table: Table, *, title: str = "") -> Report:
    return await sessions.start_epic(table, title)


@start_chapter.form
@start_epic.form
async def _ask_title(table: Table) -> Asked:
    table.require_gm("start a chapter or an epic")
    return "What is it called?", [Field("title", "Title", MAX_TITLE, required=True)]


@action("chapter-end")
async def end_chapter(
    table: Table, *, outcome: str = "success", also: Names = None, absent: Names = None
) -> Report:
    return await sessions.end_chapter(table, outcome == "success", also, absent)


@end_chapter.form
async def _ask_chapters_end(table: Table) -> Asked:
    table.require_gm("end a chapter")
    return "End the chapter", [_OUTCOME, *await _attendance(table)]


@action("epic-end")
async def end_epic(table: Table, *, outcome: str = "success") -> Report:
    return await sessions.end_epic(table, outcome == "success")


@end_epic.form
async def _ask_epics_end(table: Table) -> Asked:
    table.require_gm("end an epic")
    return "End the epic", [_OUTCOME]


def gm_buttons(table: Table) -> list[Button]:
    return [time.button("Pass time"), session.button("Sessions")]
