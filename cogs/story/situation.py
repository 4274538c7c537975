"""Where the story is and where everyone is, in a line or two, for the head of a panel or a card."""

from bot.game.core import presence, roster
from bot.game.core.caller import EVERYWHERE
from bot.game.core.documents.characters import Character
from bot.game.core.documents.scenes import Cast
from bot.game.core.table import Table
from bot.game.prep import places
from bot.game.prep.documents import PartyPosition
from bot.game.story import notes, sessions
from bot.game.story.documents import Story
from bot.ui import markdown as md
from bot.ui.excerpts import excerpt

_SCENE = 200  # characters
_MAX_SCENES = 4


def where_we_are(table: Table) -> str:
    story = table.one(Story)
    chapter = sessions.name_of(story.chapter, "Chapter") if story.chapter else table.campaign.name
    session = sessions.session_name(story.session) if story.session else ""
    return " · ".join(filter(None, (chapter, session)))


def scene_line(table: Table, length: int = _SCENE) -> str:
    """The place and the scene and, once the party has split, who is where."""
    scene, place = notes.scene_here(table), places.here(table)
    text = scene.text if scene and scene.channel in table.reader.channels else ""
    text = excerpt(text or (place.text if place else ""), length, table.name_of)
    parts = [md.bold(name) if (name := on_the_map(places.position(table))) else "", md.esc(text)]
    first = f"📍 {' · '.join(filter(None, parts))}" if any(parts) else ""
    return "\n".join(filter(None, [first, *who_is_where(table)]))


def on_the_map(position: PartyPosition | Cast) -> str:
    if position.bound_for:
        return f"On the way from {position.place} to {position.bound_for}"
    return position.place or ""


def who_is_where(table: Table) -> list[str]:
    """Nothing while the party is together. A scene that the reader may not read is not named."""
    casts, here = table.all(Cast), presence.cast_here(table)
    if not casts:
        return []
    lines = [f"👥 Here: {_names(present)}"] if (present := roster.present(table)) else []
    if here and (others := presence.among(table, roster.party(table), EVERYWHERE)):
        lines.append(_elsewhere(table, others, here.home, table.one(PartyPosition)))
    for cast in [each for each in casts if each != here][:_MAX_SCENES]:
        if members := presence.members_of(table, cast):
            position = cast if cast.place else table.one(PartyPosition)
            lines.append(_elsewhere(table, members, cast.channel, position))
    return lines


def _elsewhere(
    table: Table, characters: list[Character], channel: int, position: PartyPosition | Cast
) -> str:
    if channel not in table.reader.channels or channel == table.caller.channel:
        return f"↪️ Elsewhere: {_names(characters)}"
    place = on_the_map(position)
    is_apart = place and place != on_the_map(places.position(table))
    return f"↪️ {_names(characters)}: <#{channel}>" + (f" · {md.esc(place)}" if is_apart else "")


def _names(characters: list[Character]) -> str:
    return md.esc(md.clip(roster.names(characters), 100))
