"""What an import checks of the story and its notes."""

import binascii

from bot.game.core.document_checks import Checks, Problems, Surroundings, blank_names, counters
from bot.game.core.documents.campaign import Calendar
from bot.game.core.entry_kinds import EntryKind
from bot.game.story.documents import Note, Picture, Story


def _calendar(calendar: Calendar, around: Surroundings) -> Problems:
    return counters(day=calendar.day)


def _note(note: Note, around: Surroundings) -> Problems:
    yield from around.ids([note.id])
    yield from blank_names([note.title])


def _story(story: Story, around: Surroundings) -> Problems:
    yield from counters(**{key: n for key, n in vars(story).items() if isinstance(n, int)})
    if story.session:
        yield from around.entry(story.session.opened_by, EntryKind.STORY)
    for arc in filter(None, (story.chapter, story.epic)):
        yield from counters(sessions=arc.sessions)
        if len(set(arc.cast)) < len(arc.cast):
            yield "has a character twice in a “cast”"


def _is_webp(picture: Picture) -> bool:
    try:
        content = picture.content
    except (binascii.Error, ValueError):
        return False
    return content.startswith(b"RIFF") and content[8:12] == b"WEBP"


def _picture(picture: Picture, around: Surroundings) -> Problems:
    if not _is_webp(picture):
        yield "is not a WebP picture in base64"


CHECKS: Checks = {Calendar: _calendar, Note: _note, Story: _story, Picture: _picture}
