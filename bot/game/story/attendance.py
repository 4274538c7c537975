"""Who has taken part in a session."""

from bot.common.errors import Refusal, Remedy
from bot.game.core import roster
from bot.game.core.documents.characters import Character
from bot.game.core.entry_facts import acted_tag
from bot.game.core.report import RefusalWithButtons
from bot.game.core.table import Table
from bot.game.story import routes
from bot.game.story.documents import Session
from db.journal import Query


async def took_part(table: Table, session: Session, character: Character) -> bool:
    query = Query(limit=1, tag=acted_tag(character.id), after=session.opened_by, standing=True)
    return await table.journal.first(query) is not None


async def attendee(table: Table, session: Session) -> Character:
    """The caller's character. A player who has several is asked which."""
    own = [character for character in roster.party(table) if roster.owns(table, character)]
    if not own and table.is_gm:
        raise Refusal(
            "Only characters are counted, and as a GM you need none. To count a player who"
            " has not pressed this, name their character in the also option of /session end.",
            Remedy.SESSION,
        )
    if len(own) < 2:
        return roster.named(table, None)
    uncounted = [c for c in own if not await took_part(table, session, c)]
    if not uncounted:
        raise Refusal("All your characters are already counted in this session.")
    active = roster.active(table)
    uncounted.sort(key=lambda character: character != active)
    offers = [
        routes.here_as.to(session.opened_by, c.id).button(c.name)
        for c in uncounted[: RefusalWithButtons.MAX_BUTTONS]
    ]
    raise RefusalWithButtons(
        "Press each of your characters who takes part.", *offers, title="Who is here?"
    )
