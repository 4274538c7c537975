"""Importing a cast from a spreadsheet: all of its rows in one entry, or none."""

import asyncio
from collections import defaultdict

from bot.common.display import Tone, counted, listed
from bot.common.errors import Refusal
from bot.common.text import fold, quoted
from bot.formats.spreadsheets import Row, Spreadsheet
from bot.game.characters import character_files
from bot.game.characters.cast_columns import Columns
from bot.game.core.documents.characters import Character
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import owners, record_and_report
from bot.game.core.report import Report
from bot.game.core.table import Table
from bot.rules.ruleset import Made

MAX_ROWS = 100
_MAX_PROBLEMS = 5
_MAX_DETAILS = 20  # characters, and notes on them, that the card has room for
_SUMS = ("total", "totals", "subtotal", "grand total")


async def import_cast(
    table: Table,
    sheet: Spreadsheet,
    name: str | None = None,
    npc: bool = False,
    player: int | None = None,
    player_name: str | None = None,
) -> Report:
    character_files.maker_and_owner(table, npc, player)
    _require_count(table, len(sheet.rows), name)  # first, since it bounds the work below
    columns = Columns(sheet, table.creation_rules)
    cast, problems = [], []
    rows_named: dict[str, Row] = {}
    for row in sheet.rows:
        called = name or columns.name_in(row)
        try:
            if called and (first := rows_named.setdefault(fold(called), row)) is not row:
                raise Refusal(f"Row {first.number} has that name too.")
            if fold(called).rstrip(":") in _SUMS:
                raise Refusal("That looks like a row of sums. Delete it.")
            keys = columns.keys_of(row)
            maker, owner = character_files.maker_and_owner(table, keys.pop("npc", npc), player)
            cast.append(character_files.enrol_from_keys(table, keys, maker, owner, name))
        except Refusal as refusal:
            problems.append(f"Row {row.number}{f', {quoted(called)}' if called else ''}: {refusal}")
        await asyncio.sleep(0)
    if problems:
        more = len(problems) - _MAX_PROBLEMS
        rest = [f"And {counted(more, 'more row')}."] if more > 0 else []
        raise Refusal("\n".join(["Nobody was imported.", *problems[:_MAX_PROBLEMS], *rest]))
    if len(cast) > 1:
        return _announce(table, cast, columns.notes, player_name)
    report = character_files.announce(table, *cast[0], player_name)
    return report.replace(lines=[*report.lines, *columns.notes])


def _require_count(table: Table, count: int, name: str | None) -> None:
    if not count:
        raise Refusal("That spreadsheet has headings and no rows. Give each character a row.")
    if count > MAX_ROWS:
        raise Refusal(
            f"That spreadsheet has {count:,} rows, and the limit is {MAX_ROWS}. Split it up."
        )
    if count > 1:
        table.require_gm(f"import {count} characters at once. You can import a file of one row")
    if count > 1 and name:
        raise Refusal(f"The name option is for one character, and that file has {count}.")


def _announce(
    table: Table, cast: list[tuple[Character, Made]], notes: list[str], player_name: str | None
) -> Report:
    """The GM gets the whole of it in private, and the channel the names that are no secret."""
    everyone = [character for character, _ in cast]
    played = [character for character in everyone if not character.npc]
    report = record_and_report(
        table,
        EntryKind.CHARACTER,
        f"A cast of {len(cast)}",
        listed([character.name for character in everyone]),
        about=everyone,
        tone=Tone.GOOD,
        secret=len(played) < len(everyone),
    )
    hints, aside = ["One /undo takes them all back."], None
    if played and (owner := played[0].owner):
        if player_name:
            table.remember(owner, player_name)
        aside = Report(
            title="New in the story",
            lines=[listed([each.name for each in played]), f"Played by {table.name_of(owner)}"],
            tone=Tone.GOOD,
            number=report.number,
            pings=owners(*played),
            call="You have new characters",
        )
        hints.append("/character transfer hands one to a player.")
    lines = [*_details(table, cast), *notes]
    return report.replace(lines=lines, hints=hints, private=True, public_copy=aside)


def _details(table: Table, cast: list[tuple[Character, Made]]) -> list[str]:
    names = [f"{each.name} (NPC)" if each.npc else each.name for each, _ in cast]
    lines = [
        f"{name}: {made.sheet.summary(table.house_rules)}"
        for name, (_, made) in zip(names[:_MAX_DETAILS], cast, strict=False)
    ]
    if others := names[_MAX_DETAILS:]:
        lines.append(f"And {listed(others)}.")
    noted = defaultdict(list)
    for character, made in cast:
        for note in made.notes:
            noted[note].append(character.name)
    lines += [f"{listed(who)}: {note}" for note, who in noted.items()][:_MAX_DETAILS]
    if len(noted) > _MAX_DETAILS:
        lines.append(f"There is no room for {counted(len(noted) - _MAX_DETAILS, 'more note')}.")
    return lines
