"""The adventure that a new campaign can begin with: a pack that is named for its game."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING

from bot.common import lazy
from bot.common.display import Tone
from bot.common.errors import Refusal, Remedy
from bot.common.steps import finished
from bot.game import prep
from bot.game.core import roster
from bot.game.core.caller import NOBODY
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import sentences
from bot.game.core.report import Report, TooLate
from bot.game.core.routes import NOTES
from bot.game.core.routing import button
from bot.game.core.table import Table
from bot.game.prep import routes
from bot.game.story.documents import Note
from bot.rules.registry import SHIPPED
from bot.rules.ruleset import Ruleset, Starter

if TYPE_CHECKING:  # an idle bot does without the modules that read packs
    from bot.game.prep.pack_file import Unpacked

_PACKS = Path(prep.__file__).parent / "starters"


def _file_of(game: Ruleset) -> Path:
    return _PACKS / f"{game.key}.toml"


def _has_pack(game: Ruleset) -> bool:
    """A variant, or a shipped file that has been changed, has its game's key but not its skills."""
    is_as_shipped = not game.source or SHIPPED.get(game.key) is game
    return is_as_shipped and _file_of(game).is_file()


def has_starter(game: Ruleset) -> bool:
    return _has_pack(game) or game.starter is not None


def _as_pack(starter: Starter) -> "Unpacked":
    """For a game that gives its opening in code."""
    from bot.game.prep import pack_file
    from bot.game.prep.pack_model import Pack

    npc = {key: getattr(starter.npc, key) for key in ("name", "skills", "stats", "backstory")}
    keys = {
        "name": starter.title,
        "premise": starter.briefing,
        "hold": dict(starter.hold),
        "notes": [{"title": starter.title, "text": starter.briefing}],
        "npcs": [npc | {"met": True}],
    }
    return pack_file.Unpacked(pack_file.Source("", keys), Pack.model_validate(keys), [], [b""])


def _starter_of(game: Ruleset) -> "Unpacked":
    from bot.game.prep import pack_file

    if _has_pack(game):
        return finished(pack_file.read(_file_of(game).read_text("utf-8")))
    if game.starter is None:
        raise Refusal(f"{game.title} has no starter adventure. Leave that option out.")
    return _as_pack(game.starter)


@button("starter", spends="button")
async def lay_out_starter(table: Table) -> Report:
    """Its first note is read out. Whatever the campaign has by the same name is kept."""
    await lazy.load("bot.game.prep.pack_loading")
    from bot.game.prep import pack_loading

    table.require_gm("lay out the starter adventure")
    unpacked = await asyncio.to_thread(_starter_of, table.ruleset)
    opening = unpacked.pack.notes[0]
    if any(note.title == opening.title for note in await table.fetch_all(Note)):
        raise TooLate("The starter is already laid out. The mission is in the notes.", Remedy.NOTES)
    loading = await pack_loading.Loading.of(table, unpacked, npcs=True, author=NOBODY)
    lines = [opening.text, *await loading.apply(replacing=False)]
    if met := [npc for npc in loading.npcs if npc.introduced]:
        lines.append(f"You know {roster.names(met)}.")
    text = sentences(opening.title, *lines)
    number = await loading.record(EntryKind.NOTE, text, text)
    guide = next((note.title for note in unpacked.pack.notes if note.gm_only), None)
    return Report(
        title=opening.title,
        lines=[*lines, *([f"GM: begin with the note “{guide}”."] if guide else [])],
        tone=Tone.GOOD,
        number=number,
        offers=[NOTES, *([routes.MAP, routes.MARKET] if unpacked.pack.places else [])],
    )
