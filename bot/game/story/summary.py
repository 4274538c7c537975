"""The GM's summary of where things stand, which heads every recap."""

from bot.common.display import Tone
from bot.common.durations import means_off
from bot.common.errors import Refusal
from bot.common.text import clean_prose
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Mark, Report
from bot.game.core.table import Table
from bot.game.story import routes
from bot.game.story.documents import MAX_NOTE, Summary
from db.journal import Entry

TITLE = "Where things stand"
UPDATE = routes.summary_ask.button("Update the summary")


async def editable(table: Table) -> str:
    table.require_gm("write the story's summary")
    table.require_unarchived()
    summary = table.find(Summary)
    return summary.text if summary else ""


async def write(table: Table, text: str) -> Report:
    before, prose = await editable(table), clean_prose(text, "summary", MAX_NOTE)
    if prose and not means_off(prose):
        if prose == before:
            raise Refusal("That leaves the summary as it is.")
        table.save(Summary(text=prose, author=table.caller.user, written=table.now))
        report = record_and_report(table, EntryKind.NOTE, TITLE, prose, tone=Tone.FAIR)
        return report.replace(
            lines=[(Mark(kind="markdown", value=prose),)],
            hints=["Catch up starts with this, for every player."],
        )
    if not (summary := table.find(Summary)):
        raise Refusal("There is no summary to clear.")
    table.delete(summary)
    return record_and_report(table, EntryKind.NOTE, "The summary is cleared")


def is_rewriting(entry: Entry) -> bool:
    return entry.kind == EntryKind.NOTE and entry.text.startswith(f"{TITLE}. ")
