"""Sessions, chapters and epics, and the skill points that they pay."""

from collections.abc import Iterable, Sequence

from bot.game import roster
from bot.game.documents.characters import Character
from bot.game.documents.story import MAX_TITLE, Arc, Ending, Session, Story
from bot.game.facts import acted_tag
from bot.game.payroll import Payroll
from bot.game.report import Offer, Report
from bot.game.table import Table
from bot.game.telling import owners, tell
from bot.rules.chapters import LONG_CHAPTER
from bot.rules.display import Tone, counted
from bot.rules.errors import Refusal
from bot.rules.sheet import Window
from bot.rules.text import clean_name, tidy
from db.journal import Query

EPIC, CHAPTER, SESSION = 1, 2, 3  # levels of heading in the chronicle
ADVANCE = Offer(label="Advance", action="look", args=("advance",), style="main")


def name_of(part: Session | Arc, noun: str) -> str:
    return f"{noun} {part.ordinal}" + (f": {part.title}" if part.title else "")


def session_name(session: Session) -> str:
    return name_of(session, "Side session" if session.side else "Session")


def _title(text: str | None) -> str:
    return tidy(text or "") and clean_name(text or "", "title", MAX_TITLE)


def unused_windows(table: Table) -> list[Character]:
    return [c for c in roster.party(table) if c.sheet.window_open]


async def start_session(table: Table, title: str | None = None, side: bool = False) -> Report:
    table.require_gm("start a session")
    story = table.one(Story)
    if story.session:
        raise Refusal(f"{session_name(story.session)} is still open. Close it with /session end.")
    ordinal = story.sessions_begun + 1
    session = Session(ordinal=ordinal, title=_title(title), side=side, opened_by=table.next_number)
    table.save(story.replace(session=session, sessions_begun=ordinal))
    chapter, notes = None if side else story.chapter, []
    if chapter:
        notes.append(f"Part {chapter.sessions + 1} of {name_of(chapter, 'Chapter')}")
    if chapter and chapter.sessions >= LONG_CHAPTER:
        notes.append("This chapter has run past five sessions. Players advance only when it ends.")
    if waiting := unused_windows(table):
        notes.append(f"Last chance to advance, until this session ends: {roster.names(waiting)}.")
    reward = "Taking part earns 1 skill point. " * table.ruleset.has_chapter_advances
    notes.append(f"{reward}Press the button to be counted, or just play.")
    report = tell(
        table, "story", session_name(session), notes=notes, tone=Tone.GOOD, heading=SESSION
    )
    here = Offer(label="I'm here", action="here", args=(session.opened_by,), style="main")
    return report.replace(offers=[here])


async def took_part(table: Table, session: Session, character: Character) -> bool:
    query = Query(limit=1, tag=acted_tag(character.id), after=session.opened_by, standing=True)
    return await table.journal.first(query) is not None


async def attend(table: Table, opened_by: int) -> Report:
    session = table.one(Story).session
    if session is None or session.opened_by != opened_by:
        raise Refusal("That session is over. If you were missed, a GM can use /chapter bonus.")
    character = roster.named(table, None)
    if await took_part(table, session, character):
        raise Refusal(f"{character.name} is already counted in this session.")
    title = f"Here for {session_name(session)}"
    return tell(table, "story", title, about=[character], tone=Tone.FAIR, acted=(character.id,))


async def end_session(table: Table, also: str | None = None, absent: str | None = None) -> Report:
    table.require_gm("end a session")
    session = table.one(Story).session
    if session is None:
        raise Refusal("No session is open. Start one with /session start.")
    return await _end_or_warn(table, _ending(table, session, also, absent, None))


async def end_chapter(
    table: Table, success: bool = True, also: str | None = None, absent: str | None = None
) -> Report:
    table.require_gm("end a chapter")
    story = table.one(Story)
    if story.chapter is None:
        raise Refusal("No chapter is open. Start one with /chapter start.")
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
    waiting = unused_windows(table) if ending.session else []
    if not waiting:
        return await _end(table, ending)
    table.require_unarchived()
    table.keep(ending := ending.replace(id=table.new_id()))
    remedy = (
        "They keep their points, and you can give one a new window with /chapter reopen."
        if ending.chapter_success is None
        else "The chapter's end opens new ones, but windows do not stack."
    )
    return Report(
        title="Some windows are still unused",
        lines=[
            f"Ending the session closes the chance to advance for {roster.names(waiting)}.",
            remedy,
        ],
        tone=Tone.MIXED,
        offers=[
            Offer(label="End it anyway", action="session-end", args=(ending.id,), style="danger")
        ],
        private=True,
    )


async def confirm_end(table: Table, ending_id: int) -> Report:
    table.require_gm("end a session")
    ending, story = table.find(Ending), table.one(Story)
    current = ending and story.session and story.session.opened_by == ending.session
    if not ending or ending.id != ending_id or not current:
        raise Refusal("That prompt is out of date. /chapter status shows where the story stands.")
    if ending.chapter_success is not None and story.chapter is None:
        raise Refusal("No chapter is open any more. Use /session end.")
    table.discard(ending)
    return await _end(table, ending)


def _set_windows(table: Table, characters: Sequence[Character], window: Window | None) -> None:
    table.save(*(c.replace(sheet=c.sheet.replace(window=window)) for c in characters))


async def _end(table: Table, ending: Ending) -> Report:
    story, payroll, unused = table.one(Story), Payroll(table), unused_windows(table)
    session = story.session
    if session:
        story = await _close_session(table, story, session, ending, payroll)
    missed = [character for character in roster.party(table) if character.id not in payroll.paid]
    notes = []
    if session and missed:
        notes.append(f"Not counted in the {'side ' * session.side}session: {roster.names(missed)}.")
    if ending.chapter_success is not None:
        return _close_chapter(table, story, ending.chapter_success, payroll, session, notes)
    assert session is not None
    table.save(story)
    if unused:
        notes.append(f"Windows closed unused: {roster.names(unused)}.")
    if story.chapter and not session.side and story.chapter.sessions > LONG_CHAPTER:
        notes.append("This chapter has run past five sessions. Consider /chapter end.")
    lines = payroll.lines() or ["Nobody took part."]
    return _tell_paid(payroll, f"{session_name(session)} ends", lines, Tone.GOOD, notes)


def _tell_paid(
    payroll: Payroll, title: str, lines: Sequence[str], tone: Tone, notes: Sequence[str] = ()
) -> Report:
    table, paid = payroll.table, payroll.characters
    return tell(table, "story", title, *lines, about=paid, named=False, notes=notes, tone=tone)


async def _close_session(
    table: Table, story: Story, session: Session, ending: Ending, payroll: Payroll
) -> Story:
    players = [c for c in table.all(Character) if not c.npc and c.id not in ending.absent]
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
    table: Table,
    story: Story,
    success: bool,
    payroll: Payroll,
    session: Session | None,
    notes: Sequence[str],
) -> Report:
    chapter = story.chapter
    assert chapter is not None
    outcome = "ends with it, for 1 point" if payroll.points_paid else "ends with it"
    last = f"{session_name(session)} {outcome}." if session else ""
    bonus = _pay_bonus(payroll, chapter, success)
    epic = story.epic and _extended(story.epic, chapter.sessions, chapter.cast)
    table.save(story.replace(chapter=None, epic=epic))
    party = roster.party(table) if table.ruleset.has_chapter_advances else []
    _set_windows(table, party, Window())
    # The last chapter's used window must not bar a retired character who returns.
    _set_windows(table, [c for c in table.all(Character) if c.retired and c.sheet.window], None)
    if party:
        notes = [*notes, "Everyone may make one advance before the next session ends."]
    title, tone = _outcome(name_of(chapter, "Chapter"), success)
    report = _tell_paid(payroll, title, [last, bonus, *payroll.lines()], tone, notes)
    return report.replace(offers=[ADVANCE] if party else [], pings=owners(*party))


def _pay_bonus(payroll: Payroll, arc: Arc, success: bool) -> str:
    if not payroll.table.ruleset.has_chapter_advances:
        return ""
    if not success:
        return "No bonus."
    if not arc.sessions:
        return "No bonus: it had no sessions."
    if not arc.cast:
        return "No bonus: nobody took part."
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
        raise Refusal(f"{name_of(story.chapter, 'Chapter')} is still open. Use /chapter end.")
    chapter = Arc(ordinal=story.chapters_begun + 1, title=_title(title))
    table.save(story.replace(chapter=chapter, chapters_begun=chapter.ordinal))
    session = story.session
    note = (
        "The open session counts toward it."
        if session and not session.side
        else "Next: /session start."
    )
    return tell(
        table, "story", name_of(chapter, "Chapter"), notes=[note], tone=Tone.GOOD, heading=CHAPTER
    )


async def start_epic(table: Table, title: str) -> Report:
    table.require_gm("start an epic")
    story = table.one(Story)
    if story.epic:
        raise Refusal(f"{name_of(story.epic, 'Epic')} is still open. Use /epic end.")
    epic = Arc(ordinal=story.epics_begun + 1, title=_title(title))
    table.save(story.replace(epic=epic, epics_begun=epic.ordinal))
    note = "Every chapter that ends before it does is part of it."
    return tell(table, "story", name_of(epic, "Epic"), notes=[note], tone=Tone.GOOD, heading=EPIC)


async def end_epic(table: Table, success: bool = True) -> Report:
    table.require_gm("end an epic")
    story, payroll = table.one(Story), Payroll(table)
    if story.epic is None:
        raise Refusal("No epic is open. Start one with /epic start.")
    if story.chapter:
        raise Refusal(f"{name_of(story.chapter, 'Chapter')} is still open. Use /chapter end first.")
    bonus = _pay_bonus(payroll, story.epic, success)
    table.save(story.replace(epic=None))
    title, tone = _outcome(name_of(story.epic, "Epic"), success)
    return _tell_paid(payroll, title, [bonus, *payroll.lines()], tone)
