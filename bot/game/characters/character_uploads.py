"""Telling which kind of file /character import was given, and passing it to what reads that."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from bot.common.errors import Refusal
from bot.common.text import quoted
from bot.formats import spreadsheets
from bot.formats.json_file import read_json_object, standard_keys
from bot.formats.spreadsheets import Spreadsheet
from bot.formats.uploads import check_size, read_text
from bot.game.characters import cast_columns, casts, character_files, creation, personas
from bot.game.characters.personas import Export
from bot.game.core.report import Report
from bot.game.core.table import Table

MAX_BYTES = 4 * 2**20  # of a Tupperbox or PluralKit export. Any other file has a lower limit
KINDS = (
    "/character import reads a character's JSON, a spreadsheet's CSV, a Tupperbox or PluralKit"
    " export, and in Adventurer a stat block as text."
)
_TABLES = (".csv", ".tsv")
_ADVICE = {
    **dict.fromkeys(
        (".xlsx", ".xlsm", ".xls", ".ods", ".numbers"),
        "That is a workbook. Save the sheet as “CSV UTF-8”, and upload that.",
    ),
    **dict.fromkeys(
        (".pdf", ".doc", ".docx", ".odt", ".rtf", ".pages", ".html", ".xml"),
        "That is a document. Copy the character into a plain text file, and upload that.",
    ),
    **dict.fromkeys(
        (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic"),
        "That is a picture. To use it as a portrait, give its address to /character edit.",
    ),
    **dict.fromkeys(
        (".zip", ".gz"), "That is an archive. If it holds a campaign, use /campaign import."
    ),
}
# An object or a list, after anything invisible. RTF starts with a brace too, and then a backslash.
_JSON = re.compile(rb'[^!-~]*+(\{(?!\\)|\[[^!-~]*+[\[\]{"])')
_FENCED_JSON = re.compile(r"(?<!`)(?:```\w*+\s*+|\A`)(?=\{)")
_OUTER_FENCE = re.compile(r"\A```(\w*+[ \t]*+(?=[\r\n]))?|```\Z")


@dataclass(frozen=True)
class _StatBlock:
    text: str
    title: str  # the file's name, less its suffix


Upload = bytes | Spreadsheet | _StatBlock | Export  # bytes are one character's JSON


def require_small(file_name: str, size: int) -> None:
    try:
        check_size(size, MAX_BYTES)
    except Refusal as refusal:
        raise _unread(file_name, refusal) from None


def read(content: bytes, file_name: str = "") -> Upload:
    """This needs no table, and a long export takes a while, so call it in a thread."""
    path = PurePosixPath(file_name)
    try:
        if _JSON.match(content):
            return _from_json(content)
        check_size(len(content), character_files.MAX_BYTES)
        return _from_text(read_text(content), path)
    except Refusal as refusal:
        raise _unread(file_name, refusal) from None


def _unread(file_name: str, cause: Refusal) -> Refusal:
    return Refusal(f"{_ADVICE.get(PurePosixPath(file_name).suffix.lower(), cause)} {KINDS}")


def _from_json(content: bytes) -> Upload:
    keys = standard_keys(read_json_object(content, MAX_BYTES))
    if export := personas.read(keys):
        return export
    character_files.require_no_campaign(keys)
    check_size(len(content), character_files.MAX_BYTES)
    if "name" not in keys:
        raise Refusal("In that file, “name” is missing.")
    return content


def _from_text(text: str, path: PurePosixPath) -> Upload:
    suffix = path.suffix.lower()
    if not text.strip():
        raise Refusal("That file is empty.")
    if suffix in _ADVICE:
        raise Refusal(_ADVICE[suffix])
    bare = _OUTER_FENCE.sub("", text.strip()) if text.lstrip().startswith("```") else text
    sheet = spreadsheets.find(bare, cast_columns.NAME_HEADINGS)
    # A stat block can have the word "Name" too, alone on a line or before a tab.
    if sheet and (
        suffix in _TABLES or (sheet.header.width > 1 and not cast_columns.is_sideways(sheet))
    ):
        return sheet
    if fence := _FENCED_JSON.search(text):
        inside, closed, _ = text[fence.end() :].rpartition(fence[0][:3])
        # Blank lines stand for what came before, so that a mistake's line number is the file's.
        above = "\n" * text.count("\n", 0, fence.end())
        return _from_json((above + (inside if closed else text[fence.end() :])).encode())
    if suffix == ".json":
        return _from_json(text.encode())
    if suffix in _TABLES:
        raise Refusal(
            "That spreadsheet has no column headed “Name”. Put headings in its first row, and"
            " save it as CSV with commas, semicolons or tabs."
        )
    return _StatBlock(bare, path.stem.replace("_", " "))


async def bring_in(
    table: Table,
    upload: bytes | Spreadsheet | _StatBlock,
    name: str | None = None,
    npc: bool = False,
    player: int | None = None,
    player_name: str | None = None,
) -> Report:
    if isinstance(upload, bytes):
        return await character_files.import_character(table, upload, name, npc, player, player_name)
    if isinstance(upload, Spreadsheet):
        return await casts.import_cast(table, upload, name, npc, player, player_name)
    maker, owner = character_files.maker_and_owner(table, npc, player)
    game = table.creation_rules
    if not game.reads_stat_blocks:
        raise Refusal(f"That file is plain text, and {game.title} has no stat blocks. {KINDS}")
    try:
        made = game.from_text(upload.text, maker)
    except Refusal as refusal:
        raise Refusal(f"I read that file as a stat block. {refusal} {KINDS}") from None
    if not (name := name or made.name):
        # Discord gives this name to a long paste, which it turns into a file.
        if upload.title in ("", "message"):
            raise Refusal("That stat block has no name. Upload it again with the name option.")
        name = upload.title
        note = f"Named {quoted(name)} after the file. /character edit changes that."
        made = replace(made, notes=[*made.notes, note])
    played = character_files.counts_as_played(maker, lambda who: game.from_text(upload.text, who))
    character = creation.enrol(table, name, made, owner, played=played)
    return character_files.announce(table, character, made, player_name)
