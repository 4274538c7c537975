"""The answers that a player gives before building a character, kept with their draft."""

from collections.abc import Mapping

from bot.common.text import clean_prose
from bot.game.characters.documents import Draft
from bot.game.core.table import Table

MAX_ANSWER = 950  # four, with their headings, fit a character's backstory
_NAMELESS = "character"


def _new_character(table: Table) -> Draft | None:
    draft = table.find(Draft, table.caller.user)
    return draft if draft and not (draft.editing or draft.npc) else None


async def unsaved(table: Table) -> dict[str, str]:
    """The answers in the caller's draft of a new character."""
    table.require_unarchived()
    draft = _new_character(table)
    return draft.answers if draft else {}


async def keep(table: Table, answers: Mapping[str, str]) -> None:
    """Store answers ahead of the name, so that they outlive a name that is refused."""
    table.require_unarchived()
    draft = _new_character(table) or Draft(
        user=table.caller.user, id=table.new_id(), name=_NAMELESS
    )
    table.save_without_undo(answered(table, draft, answers))


def answered(table: Table, draft: Draft, answers: Mapping[str, str]) -> Draft:
    """A question that is left out keeps its answer, and an empty answer erases it."""
    given = draft.answers | dict(answers)
    cleaned = {
        heading: clean_prose(given.get(heading, ""), f"answer on {heading}", MAX_ANSWER)
        for heading in table.ruleset.backstory_questions
    }
    return draft.replace(answers={heading: text for heading, text in cleaned.items() if text})


def as_backstory(draft: Draft) -> str:
    return "\n\n".join(f"{heading}: {text}" for heading, text in draft.answers.items())
