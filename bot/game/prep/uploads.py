"""An upload that waits for a GM's answer. A campaign keeps the latest of each kind."""

from typing import TypeVar

from bot.game.core.report import TooLate
from bot.game.core.table import Table
from bot.game.prep.documents import OfferedPack, OfferedPrices, OfferedTables

_Offered = TypeVar("_Offered", OfferedPack, OfferedPrices, OfferedTables)


async def still_offered(table: Table, kind: type[_Offered], upload: int, advice: str) -> _Offered:
    found = await table.fetch(kind, "")
    if found is None or found.id != upload:
        raise TooLate(f"That question is over. {advice}")
    return found
