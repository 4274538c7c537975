"""Sessions, chapters and epics, and the skill points that they pay."""

from collections.abc import Iterable, Sequence
from typing import Unpack

from bot.common.display import Tone, counted
from bot.common.errors import Refusal, Remedy
from bot.common.text import clean_name, tidy
from bot.game.core import roster, routes
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import Circumstance
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report
from bot.game.core.report import Report, TooLate
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table
from bot.game.fights.documents import Fight, Turns
from bot.game.story import routes as story_routes
from bot.game.story import summary
from bot.game.story.attendance import attendee, took_part
from bot.game.story.documents import MAX_TITLE, Arc, Ending, Session, Story
from bot.game.story.skill_points import Payroll
from bot.rules.chapters import LONG_CHAPTER, can_advance_now
from bot.rules.sheet import Window

EPIC, CHAPTER, SESSION = 1, 2, 3  # levels of heading in the chronicle
ADVANCE = routes.look.to("advance").button("Advance", "main")


def name_of(part: Session | Arc, noun: str) -> str:
    return f"{noun} {part.ordinal}" + (f": {part.title}" if part.title else "")


def session_name(session: Session) -> str:
    return name_of(session, "Side session" if session.side else "Session")


def _title(text: str | None) -> str:
    return tidy(text or "") and clean_name(text or "", "title", MAX_TITLE)


def unused_windows(table: Table) -> list[Character]:
    """The characters who may still advance after the last chapter, and can afford to try."""
    return [c for c in roster.party(table) if can_advance_now(c.sheet)]


def inviting_to_advance(report: Report, characters: Iterable[Character]) -> Report:
    """The report, with a ping and the Advance button for those of them who can use it."""
    able = [character for character in characters if can_advance_now(character.sheet)]
    if not able:
        return report
    call = f"{roster.names(able)} may advance"
    return report.replace(offers=[ADVANCE], pings=report.pings | owners(*able), call=call)


async def start_session(table: Table, title: str | None = None, side: bool = False) -> Report:
    table.require_gm("start a session")
    running = table.one(Story).session
    if running and any([await took_part(table, running, c) for c in roster.party(table)]):
        raise Refusal(f"{session_name(running)} is still open. End it first.", Remedy.SESSION)
    return _open_session(table, title, side)


def _open_session(
    table: Table, title: str | None, side: bool, **record: Unpack[Circumstance]
) -> Report:
    """It takes over any that is open."""
    story = table.one(Story)
    ordinal = story.session.ordinal if story.session else story.sessions_begun + 1
    session = Session(ordinal=ordinal, title=_title(title), side=side, opened_by=table.next_number)
    table.save(story.replace(session=session, sessions_begun=ordinal))
    chapter, notes = None if side else story.chapter, []
    if chapter:
        notes.append(f"Part {chapter.sessions + 1} of {name_of(chapter, 'Chapter')}")
    if chapter and chapter.sessions >= LONG_CHAPTER:
        notes.append("This chapter has run past five sessions. Players advance only when it ends.")
    if able := unused_windows(table):
        notes.append(f"Last chance to advance, until this session ends: {roster.names(able)}.")
    reward = "Taking part earns 1 skill point. " if table.ruleset.has_chapter_advances else ""
    notes.append(f"{reward}Press the button to be counted, or just play.")
    report = record_and_report(
        table,
        EntryKind.STORY,
        session_name(session),
        notes=notes,
        tone=Tone.GOOD,
        heading=SESSION,
        **record,
    )
    here = attend.to(session.opened_by).button("I'm here", "main", wait=session.opened_by)
    return report.replace(offers=[here], bookkeeping=not session.title)


@button("here")
async def attend(table: Table, opened_by: int, query: Handle | None = None) -> Report:
    session = table.one(Story).session
    if session is None or session.opened_by != opened_by:
        raise TooLate("That session is over. If you were missed, a GM can use /chapter bonus.")
    character = roster.controlled(table, query) if query else await attendee(table, session)
    if await took_part(table, session, character):
        raise TooLate(f"{character.name} is already counted in this session.")
    title = f"Here for {session_name(session)}"
    report = record_and_report(
        table, EntryKind.STORY, title, about=[character], tone=Tone.FAIR, acted=(character.id,)
    )
    return report.replace(bookkeeping=True)


async def end_session(table: Table, also: str | None = None, absent: str | None = None) -> Report:
    table.require_gm("end a session")
    session = table.one(Story).session
    if session is None:
        raise Refusal("No session is open.", Remedy.SESSION)
    return await _end_or_warn(table, _ending(table, session, also, absent, None))


async def end_chapter(
    table: Table, success: bool = True, also: str | None = None, absent: str | None = None
) -> Report:
    table.require_gm("end a chapter")
    story = table.one(Story)
    if story.chapter is None:
        raise Refusal("No chapter is open.", Remedy.SESSION)
    if story.session is None and (also or absent):
        raise Refusal("No session is open, so there is nobody to add or leave out.")
    return await _end_or_warn(table, _ending(table, story.session, also, absent, success))


def _ending(
    table: Table,
    session: Session | None,
    also: str | None,
    absent: str | None,
    success: bool | None,
) -> Ending:
    added, left_out = (roster.several(table, who) if who else [] for who in (also, absent))
    if npcs := [character for character in added if character.npc]:
        raise Refusal(f"NPCs earn no skill points: leave out {roster.names(npcs)}.")
    if both := [character for character in added if character in left_out]:
        raise Refusal(f"{roster.names(both)} cannot be both added and absent.")
    return Ending(
        id=table.next_number,
        session=session.opened_by if session else 0,
        also=tuple(character.id for character in added),
        absent=tuple(character.id for character in left_out),
        chapter_success=success,
    )


async def _end_or_warn(table: Table, ending: Ending) -> Report:
    warnings = _warnings(table, ending)
    if not warnings:
        return await _end(table, ending)
    table.require_unarchived()
    table.save_without_undo(ending := ending.replace(id=table.new_id()))
    anyway = confirm_end.to(ending.id).button("End it anyway", "danger")
    return Report(
        title=f"Before you end the {'session' if ending.chapter_success is None else 'chapter'}",
        lines=warnings,
        tone=Tone.MIXED,
        offers=[anyway],
        private=True,
    )


def _warnings(table: Table, ending: Ending) -> list[str]:
    ends_chapter, warnings = ending.chapter_success is not None, []
    if ending.session and (able := unused_windows(table)):
        loses = "loses" if len(able) == 1 else "lose"
        warnings += [
            f"{roster.names(able)} can still spend skill points, and {loses} the chance when"
            " this session ends.",
            "The chapter's end gives a new chance, but for one advance, not two."
            if ends_chapter
            else "They keep their points, and /chapter reopen gives the chance back.",
        ]
    if ends_chapter and table.find(Turns):
        warnings.append(
            "An order of turns is still running. It goes on after the chapter ends, unless you"
            " stop it with /turn end."
        )
    if ends_chapter and table.all(Fight):
        warnings.append("A fight is still on, and goes on unless you stop it with /fight end.")
    return warnings


@button("session-end")
async def confirm_end(table: Table, ending_id: int) -> Report:
    table.require_gm("end a session")
    ending, story = table.find(Ending), table.one(Story)
    session = story.session.opened_by if story.session else 0
    if not ending or (ending.id, ending.session) != (ending_id, session):
        raise Refusal("That question is out of date.", Remedy.SESSION)
    if ending.chapter_success is not None and story.chapter is None:
        raise Refusal("No chapter is open any more. You can still end the session.", Remedy.SESSION)
    return await _end(table, ending)


def _set_windows(table: Table, characters: Sequence[Character], window: Window | None) -> None:
    table.save(*(c.replace(sheet=c.sheet.replace(window=window)) for c in characters))


async def _end(table: Table, ending: Ending) -> Report:
    story, payroll, unused = table.one(Story), Payroll(table), unused_windows(table)
    if prompt := table.find(Ending):
        table.delete_without_undo(prompt)  # else its button could end the next chapter too
    session = story.session
    if session:
        story = await _close_session(table, story, session, ending, payroll)
    if ending.chapter_success is not None:
        return _close_chapter(table, story, ending.chapter_success, payroll, session)
    assert session is not None
    notes = _not_counted(payroll, session)
    table.save(story)
    if unused:
        notes.append(f"The chance to advance has passed for {roster.names(unused)}.")
    if story.chapter and not session.side and story.chapter.sessions > LONG_CHAPTER:
        notes.append("This chapter has run past five sessions. It may be time to end it.")
    lines = payroll.lines() or ["Nobody took part."]
    report = payroll.tell(f"{session_name(session)} ends", lines, Tone.GOOD, notes)
    return report.replace(offers=[summary.UPDATE], bookkeeping=True)


def _not_counted(payroll: Payroll, session: Session | None) -> list[str]:
    """A line for those who have no line of their own on the card."""
    missed = [c for c in roster.party(payroll.table) if c.id not in payroll.paid]
    if not (session and missed):
        return []
    noun = "side session" if session.side else "session"
    return [f"Not counted in the {noun}: {roster.names(missed)}."]


async def _close_session(
    table: Table, story: Story, session: Session, ending: Ending, payroll: Payroll
) -> Story:
    players = [c for c in roster.party(table) if c.id not in ending.absent]
    cast = [c.id for c in players if c.id in ending.also or await took_part(table, session, c)]
    # A used window stays on the sheet, so that reopening cannot give a second advance.
    unused = [c for c in table.all(Character) if c.sheet.window_open]
    _set_windows(table, unused, None)
    payroll.pay(cast, 1)
    chapter = story.chapter
    if chapter and not session.side:
        chapter = _extended(chapter, 1, cast)
    return story.replace(session=None, chapter=chapter)


def _extended(arc: Arc, sessions: int, cast: Iterable[int]) -> Arc:
    return arc.replace(sessions=arc.sessions + sessions, cast=sorted({*arc.cast, *cast}))


def _close_chapter(
    table: Table, story: Story, success: bool, payroll: Payroll, session: Session | None
) -> Report:
    chapter = story.chapter
    assert chapter is not None
    outcome = "ends with it, for 1 point" if payroll.points_paid else "ends with it"
    last = f"{session_name(session)} {outcome}." if session else ""
    missed = [each for each in chapter.cast if each not in payroll.paid] if session else []
    remarks = dict.fromkeys(missed, "the bonus only: missed this last session")
    bonus = _pay_bonus(payroll, chapter, success)
    epic = story.epic and _extended(story.epic, chapter.sessions, chapter.cast)
    table.save(story.replace(chapter=None, epic=epic))
    party = roster.party(table) if table.ruleset.has_chapter_advances else []
    _set_windows(table, party, Window())
    # Cleared, so that /chapter reopen works for a retired character who comes back.
    _set_windows(table, [c for c in table.all(Character) if c.retired and c.sheet.window], None)
    notes, able = _not_counted(payroll, session), unused_windows(table)
    if able:
        notes.append(f"{roster.names(able)} may make one advance before the next session ends.")
    elif party:
        notes.append("Nobody has enough skill points to advance yet. They keep what they have.")
    title, tone = _outcome(name_of(chapter, "Chapter"), success)
    report = payroll.tell(title, [last, bonus, *payroll.lines(remarks)], tone, notes)
    report = inviting_to_advance(report, able)
    book = story_routes.book.to(report.number or 0).button("Read it as a book")
    return report.replace(offers=[*report.offers, book, summary.UPDATE])


def _pay_bonus(payroll: Payroll, arc: Arc, success: bool) -> str:
    if not payroll.table.ruleset.has_chapter_advances:
        return ""
    if not success:
        return "No bonus."
    if not arc.sessions:
        return "No bonus: it had no sessions."
    if not arc.cast:
        return "No bonus: nobody took part."
    if not any(character.id in arc.cast for character in roster.party(payroll.table)):
        return "No bonus: nobody who took part is still in play."
    payroll.pay(arc.cast, arc.sessions)
    return f"A bonus of {counted(arc.sessions, 'point')}, for {counted(arc.sessions, 'session')}."


def _outcome(name: str, success: bool) -> tuple[str, Tone]:
    if success:
        return f"{name} ends in success", Tone.TRIUMPH
    return f"{name} ends in failure", Tone.MIXED


async def start_chapter(table: Table, title: str) -> Report:
    table.require_gm("start a chapter")
    story = table.one(Story)
    if story.chapter:
        raise Refusal(
            f"{name_of(story.chapter, 'Chapter')} is still open. End it first.", Remedy.SESSION
        )
    chapter = Arc(ordinal=story.chapters_begun + 1, title=_title(title))
    table.save(story.replace(chapter=chapter, chapters_begun=chapter.ordinal))
    name = name_of(chapter, "Chapter")
    report = record_and_report(table, EntryKind.STORY, name, tone=Tone.GOOD, heading=CHAPTER)
    if story.session:
        counts = "does not count" if story.session.side else "counts"
        return report.replace(lines=[f"The open session {counts} toward it."])
    session = _open_session(table, None, False, part_of=report.number)
    lines = [f"{session.title} begins with it.", *session.lines[1:]]
    return report.replace(lines=lines, offers=session.offers)


async def start_epic(table: Table, title: str) -> Report:
    table.require_gm("start an epic")
    story = table.one(Story)
    if story.epic:
        raise Refusal(f"{name_of(story.epic, 'Epic')} is still open. End it first.", Remedy.SESSION)
    epic = Arc(ordinal=story.epics_begun + 1, title=_title(title))
    table.save(story.replace(epic=epic, epics_begun=epic.ordinal))
    note = "Every chapter that ends before it does is part of it."
    return record_and_report(
        table, EntryKind.STORY, name_of(epic, "Epic"), notes=[note], tone=Tone.GOOD, heading=EPIC
    )


async def end_epic(table: Table, success: bool = True) -> Report:
    table.require_gm("end an epic")
    story, payroll = table.one(Story), Payroll(table)
    if story.epic is None:
        raise Refusal("No epic is open.", Remedy.SESSION)
    if story.chapter:
        raise Refusal(
            f"{name_of(story.chapter, 'Chapter')} is still open. End it first.",
            Remedy.SESSION,
        )
    bonus = _pay_bonus(payroll, story.epic, success)
    table.save(story.replace(epic=None))
    title, tone = _outcome(name_of(story.epic, "Epic"), success)
    return payroll.tell(title, [bonus, *payroll.lines()], tone)


def has_had_one(table: Table) -> bool:
    return table.one(Story).sessions_begun > 0


def opening_entry(table: Table) -> int | None:
    session = table.one(Story).session
    return session.opened_by if session else None


@button(story_routes.here_as, spends="button")
async def attend_as(table: Table, opened_by: int, query: Handle) -> Report:
    return await attend(table, opened_by, query)
