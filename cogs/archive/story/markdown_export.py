"""The story as Markdown, by chapter and session."""

import re
from collections.abc import Iterator

from bot.game.archive.editions import KnownPlace
from bot.game.archive.exporting import Export
from bot.game.core.documents.characters import Character
from bot.game.story.documents import Note
from bot.game.story.sessions import SESSION
from cogs.archive.story.blocks import Block, blocks
from cogs.archive.story.names import written
from cogs.archive.story.passages import (
    Ending,
    Handout,
    Heading,
    Journey,
    Passage,
    Post,
    Roll,
    Round,
    Scene,
    Thread,
    Told,
)
from cogs.archive.story.reading import Story
from cogs.archive.story.spans import Span

_MARKUP = re.compile(r"[\\`*_\[\]<>|~&]")
_LINE_MARKUP = re.compile(r"^( *\d*)((?<!\d)[#=+-]|(?<=\d)[.)](?= |$))", re.MULTILINE)
_BREAK = "* * *"
_MARKS = {"em": "*", "strong": "**", "underline": "_", "strike": "~~", "spoiler": "||"}
# Markdown's readers disagree on where code ends, so code that holds these is written as text.
_UNSAFE_IN_CODE = re.compile(r"[`<\[]")


def chronicle(export: Export) -> Iterator[str]:
    """An empty string marks a point at which the work can be interrupted."""
    story = Story(export)
    yield from ("" for _ in story.survey())
    yield f"# {_plain(export.campaign.name)}\n\n*A game of {export.campaign.game.title}*\n"
    if premise := story.premise():
        yield f"\n{_prose(story, premise)}\n\n---\n"
    yield from (_cast_member(story, character) for character in story.cast())
    yield "\n---\n"
    previous = None
    for passage in story.passages():
        yield f"\n{_passage(story, passage, previous)}\n" if passage else ""
        previous = passage or previous
    if export.known_map:
        yield "\n## The map\n"
        yield from (f"\n{_place(story, place)}\n" for place in export.known_map.places)
    if notes := story.notes():
        yield "\n## Notes\n"
    yield from (f"\n{_note(story, note)}\n" for note in notes)


def _note(story: Story, note: Note) -> str:
    marks = " *(secret)*" * note.gm_only + " *(with a picture)*" * note.has_picture
    return _paragraphs(f"**{_plain(note.title)}**{marks}", _prose(story, note.text))


def _place(story: Story, place: KnownPlace) -> str:
    ways = place.ways and f"Routes: {_plain(place.ways)}"
    return _paragraphs(
        f"**{_plain(place.name)}** · {place.standing}", _text(story, place.text), ways
    )


def _cast_member(story: Story, character: Character) -> str:
    name, campaign = f"\n**{_plain(character.name)}**", story.export.campaign
    if character.npc and not story.export.reader.is_gm:
        return f"{name}, an NPC.\n"
    player = story.entries.members.get(character.owner or 0)
    role = ", an NPC" if character.npc else f", played by {player}" if player else ""
    retired = character.fate and f" ({character.fate})"
    summary = character.sheet.summary(campaign.game.rule_values(campaign.house_rules))
    backstory = f"\n{_quote(_prose(story, character.backstory))}\n" if character.backstory else ""
    return f"{name}{_plain(f'{role}{retired}. {summary}')}\n{backstory}"


def _passage(story: Story, passage: Passage, previous: Passage | None) -> str:
    match passage:
        case Heading():
            at = passage.at if passage.level == SESSION else None
            day = f"\n\n*{written(story.day(at))}*" if at else ""
            return f"{'#' * (passage.level + 1)} {_plain(str(passage))}{day}"
        case Ending():
            return f"*{passage.text}.*"
        case Thread():
            lead = "Meanwhile · " if passage.meanwhile else ""
            return f"##### {lead}{_plain(passage.name)}" if passage.name else _BREAK
        case Scene():
            prose = _prose(story, passage.words)
            return f"{_BREAK}\n\n{prose}" if isinstance(previous, Told | Round) else prose
        case Roll():
            return _roll(story, passage)
        case Post():
            prose = _prose(story, passage.words, passage.speaker)
            return "\n\n".join([prose, *(_roll(story, roll) for roll in passage.rolls)])
        case Journey():
            title = f"**{_plain(passage.title)}**" + (passage.when and f" · {_plain(passage.when)}")
            secret = passage.secret and _quote(f"{_text(story, passage.secret)} *(secret)*")
            return _paragraphs(title, _text(story, passage.text), secret)
        case Handout():
            return _quote(_note(story, passage.note))
        case Round():
            return _round(story, passage)


def _round(story: Story, told: Round) -> str:
    text = f"**{_text(story, told.text)}**" if told.edge else _text(story, told.text)
    label = f"*Round {told.number}.* " if told.number else ""
    return _paragraphs(label + text, "  \n".join(_roll(story, roll) for roll in told.rolls))


def _roll(story: Story, roll: Roll) -> str:
    text = f"{roll.who}: " if roll.who else ""
    who, told = (
        _plain(story.names.plain(t)) for t in (text, f"{roll.result} {roll.working}".strip())
    )
    text = f"{who}||{told}||" if roll.spoiler else who + told
    return _quote(_lines_as_text(text) + (" *(secret)*" if roll.secret else ""))


def _prose(story: Story, words: str, speaker: str = "") -> str:
    text, previous = f"**{_plain(speaker)}:**" if speaker else "", None
    for block in blocks(words, story.names):
        if previous is None and block.kind == "paragraph" and not block.quoted:
            gap = " "
        else:
            gap = "\n" if previous and previous.kind == block.kind == "item" else "\n\n"
        text += (gap if text else "") + (_quote(_block(block)) if block.quoted else _block(block))
        previous = block
    return text


def _block(block: Block) -> str:
    text = _lines_as_text("".join(map(_span, block.spans)).replace("![", "\\![").lstrip())
    if block.kind == "item":
        bullet = "-" if block.number is None else f"{block.number}."
        return f"{'    ' * block.depth}{bullet} {text}"
    return f"###### {text}" if block.kind == "heading" else text


def _span(span: Span) -> str:
    if span.kind == "link":
        return "[" if span.edge > 0 else f"]({span.text.replace('(', '%28').replace(')', '%29')})"
    if span.edge:
        return _MARKS[span.kind]
    if span.kind == "roll":
        return f"🎲\N{NO-BREAK SPACE}{_plain(span.text)}"
    if span.kind in ("code", "listing"):
        return "  \n".join(map(_code, span.text.split("\n")))
    return _plain(span.text).replace("\n", "  \n")


def _code(line: str) -> str:
    return f"`{line}`" if line and not _UNSAFE_IN_CODE.search(line) else _plain(line)


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _text(story: Story, text: str) -> str:
    """Text that Discord too shows with no formatting."""
    lines = _plain(story.names.plain(text)).split("\n")
    return _lines_as_text("  \n".join(map(str.strip, lines)))


def _plain(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _lines_as_text(text: str) -> str:
    return _LINE_MARKUP.sub(r"\1\\\2", text)


def _quote(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))
