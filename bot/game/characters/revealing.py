"""Telling a player what others do not see of their sheet, and letting them show it."""

from bot.common.display import signed
from bot.game.core import roster, veiling
from bot.game.core.documents.characters import Character
from bot.game.core.documents.veils import COUNTED, Veil
from bot.game.core.entry_kinds import EntryKind
from bot.game.core.journalling import record_and_report
from bot.game.core.report import Report, TooLate
from bot.game.core.routing import Handle, button
from bot.game.core.table import Table


def secrets_of(table: Table, character: Character) -> list[str]:
    hidden = veiling.kept_from_some(table, character).items()
    found = [_in_words(character, *tally, change) for tally, change in hidden]
    found += [each.effect for each in character.sheet.conditions if each.secret]
    return sorted(set(found), key=str.casefold)


def _in_words(character: Character, field: str, key: str, change: int) -> str:
    name = key.partition("\t")[0]
    if field not in COUNTED or (field, change) == ("items", 1):
        return name
    nouns = {"credits": character.sheet.money, "xp": f"{name} XP", "items": name}
    return f"{signed(change)} {nouns.get(field, field.replace('_', ' '))}"


@button("sheet-reveal")
async def reveal(table: Table, query: Handle) -> Report:
    character = roster.controlled(table, query)
    if not secrets_of(table, character):
        raise TooLate(f"Every player sees all of {character.name}'s sheet already.")
    table.save(Veil(character=character.id))
    conditions = tuple(each.replace(secret=False) for each in character.sheet.conditions)
    if (sheet := character.sheet.under(conditions)) != character.sheet:
        table.save(character.replace(sheet=sheet))
    report = record_and_report(
        table, EntryKind.REVEAL, "Everyone now sees the whole sheet", about=[character]
    )
    return report.replace(private=True)
