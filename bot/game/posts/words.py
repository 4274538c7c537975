"""How a post's speaker and words are stored in its journal entry."""

from typing import Any

from bot.game.core.entry_facts import Facts, Posted
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.table import Table
from bot.game.posts import marks
from bot.game.posts.documents import MAX_OUTDATED, Poster
from db.journal import Entry

NARRATOR = "Narrator"


def entry_text(speaker: str, words: str) -> str:
    return f"{speaker}: {words}" if words else f"{speaker} posted."


def posted_of(entry: Entry) -> Posted:
    """A /say of format 1 has no such facts, and gets the defaults."""
    return Facts.of(entry).posted or Posted()


def words_of(entry: Entry) -> str:
    """Empty if the bot could not read the post, or it was removed or erased, or is of format 1."""
    speaker = entry.facts.get("posted", {}).get("speaker")
    start = f"{speaker}: "
    return entry.text.removeprefix(start) if speaker and entry.text.startswith(start) else ""


def rewrite(
    table: Table,
    entry: Entry,
    posted: Posted,
    words: str | None,
    facts: Facts | None = None,
    **changes: Any,
) -> None:
    """Change a post where it stands, so that nothing keeps its old words. None hides it."""
    text = "" if words is None else entry_text(posted.speaker, words)
    old = posted_of(entry)
    if entry.kind == EntryKind.POST and posted.rolls and posted.marks == old.marks:
        is_same = posted.rolls == old.rolls and words_of(entry)
        if is_same and words != words_of(entry):
            posted = posted.replace(marks=marks.after_edit(old, words_of(entry), words or ""))
    note_outdated(table, entry, False)
    stored = (facts or Facts.of(entry)).replace(posted=posted).stored()
    table.amend(entry, text=text, facts=stored, **changes)
    table.erased_words |= bool(entry.text) and entry.text != text


def note_outdated(table: Table, entry: Entry, is_outdated: bool) -> None:
    """Whether a post's message has words that the story lacks. Its author's panel says so."""
    poster = table.find(Poster, entry.actor)
    if poster and (entry.number in poster.outdated) != is_outdated:
        numbers = [each for each in poster.outdated if each != entry.number]
        numbers += [entry.number] if is_outdated else []
        table.save_without_undo(poster.replace(outdated=numbers[-MAX_OUTDATED:]))


def take_out(table: Table, entry: Entry, by_gm: bool = False, **changes: Any) -> None:
    """Only the entry's number, time and message stay, so that the post is not taken in again."""
    posted = posted_of(entry)
    left = Posted(
        removed=True,
        by_gm=by_gm,
        past=posted.past,
        rolls=posted.rolls,
        later_parts=posted.later_parts,
    )
    rewrite(table, entry, left, None, **changes)
