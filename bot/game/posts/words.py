"""How a post's speaker and words are stored in its journal entry."""

from bot.game.core.entry_facts import Facts, Posted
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
