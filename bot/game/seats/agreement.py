"""What a table has agreed: its premise, its pace, and its lines and veils."""

from bot.common.display import Tone
from bot.common.durations import means_off, show_duration
from bot.common.errors import Refusal
from bot.common.text import checksum, clean_name, clean_prose, fold, quoted
from bot.game.campaigns import channels
from bot.game.core import admission, routes
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import queue_notice, record_and_report
from bot.game.core.report import Mark, Report, TooLate
from bot.game.core.server import Server
from bot.game.core.table import Table
from bot.game.seats.documents import MAX_LIMIT_TEXT, MAX_LIMITS, Limits
from bot.game.story.documents import MAX_NOTE, Premise
from bot.game.waits import stand_ins

LINES, VEILS = "Lines (never in the story)", "Veils (only off screen)"


def premise(table: Table) -> str:
    written = table.find(Premise)
    return written.text if written else ""


def pace(table: Table) -> str:
    span = table.campaign.deadline
    return f"Answer within {show_duration(span)}" if span else "No deadlines"


def if_absent(table: Table) -> str:
    if not table.campaign.deadline:
        return "The table waits for you, unless you say that you are away"
    return f"If you miss a deadline, {stand_ins.tables_way(table)}"


def limits(table: Table) -> dict[str, str]:
    """By heading, those of which there are any."""
    agreed = table.one(Limits)
    found = {LINES: agreed.lines, VEILS: agreed.veils}
    return {heading: "; ".join(subjects) for heading, subjects in found.items() if subjects}


def for_a_newcomer(table: Table) -> str:
    """A character can be made by a command, without ever seeing the welcome."""
    if not (premise(table) or limits(table)):
        return ""
    parts = [premise(table), f"{pace(table)}.", *(f"{k}: {v}" for k, v in limits(table).items())]
    return "\n\n".join(filter(None, parts))


async def set_premise(table: Table, text: str) -> Report:
    table.require_gm("write the premise")
    table.require_unarchived()
    prose = "" if means_off(text) else clean_prose(text, "premise", MAX_NOTE)
    if prose == premise(table):
        raise Refusal("That leaves the premise as it is.")
    if written := table.find(Premise):
        table.delete(written)
    if prose:
        table.save(Premise(text=prose, author=table.caller.user))
    title = "The premise is set" if prose else "The premise is cleared"
    return record_and_report(table, EntryKind.CAMPAIGN, title, tone=Tone.FAIR).replace(
        lines=[(Mark(kind="markdown", value=prose),)] if prose else [],
        hints=["Anyone who thinks of joining reads this first."] if prose else [],
        private=True,
    )


async def add_limits(server: Server, campaign: int | None, line: str, veil: str) -> Report:
    """The table is told in its own channel, since the caller's might give them away."""
    table = await server.table_here(campaign)
    table.require_unarchived()
    admission.require_seat(table)
    if not (line.strip() or veil.strip()):
        raise Refusal("Write a line or a veil.")
    agreed, news = table.one(Limits), []
    for noun, meaning, text in (("line", LINES, line), ("veil", VEILS, veil)):
        if text.strip():
            subject, held = clean_name(text, noun, MAX_LIMIT_TEXT), getattr(agreed, f"{noun}s")
            _require_room(noun, subject, held)
            agreed = agreed.replace(**{f"{noun}s": sorted([*held, subject], key=fold)})
            news.append(f"{meaning}: {subject}")
    table.save_without_undo(agreed)
    report = Report(title="Added to the agreement", lines=news, offers=[routes.AGREEMENT])
    told = report.replace(pings=table.gm_pings, call="The table's agreement has changed")
    queue_notice(table, channels.home(server, table).channel, told)
    return report.replace(hints=["The table is told, but not who added it."], private=True)


def _require_room(noun: str, subject: str, held: tuple[str, ...]) -> None:
    if fold(subject) in map(fold, held):
        raise Refusal(f"{quoted(subject)} is a {noun} already.")
    if len(held) >= MAX_LIMITS:
        raise Refusal(f"A table can have {MAX_LIMITS} {noun}s. A GM can strike one out.")


async def strike_out(server: Server, campaign: int | None, is_veil: bool, picked: str) -> Report:
    """The table is told, so that whoever added it does not go on relying on it."""
    table = await server.table_here(campaign)
    table.require_gm("strike out a line or a veil")
    table.require_unarchived()
    agreed, field = table.one(Limits), "veils" if is_veil else "lines"
    held = getattr(agreed, field)
    if (subject := next((each for each in held if str(checksum(each)) == picked), None)) is None:
        raise TooLate("That has been struck out already.")
    table.save_without_undo(agreed.replace(**{field: [each for each in held if each != subject]}))
    line = f"No longer a {'veil' if is_veil else 'line'}: {subject}"
    report = Report(title="Struck from the agreement", lines=[line], offers=[routes.AGREEMENT])
    queue_notice(table, channels.home(server, table).channel, report.replace(by=table.caller.name))
    return report.as_private()
