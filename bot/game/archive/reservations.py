"""Campaign ids set aside for imports that are being written.

No command can reach what is stored under such an id. If the import does not finish, it is deleted.
"""

from bot.common.durations import MINUTE
from bot.common.errors import Refusal
from bot.game.core.server import Server
from db.batch import Batch

LAPSES_AFTER = 10 * MINUTE  # without a write, after which the import counts as abandoned


def reserve(server: Server) -> int:
    drop_lapsed(server)
    reserved = server.directory.next_id
    server.update(next_id=reserved + 1)
    _extend(server, reserved)
    return reserved


async def write(server: Server, reserved: int, batch: Batch) -> None:
    _require_held(server, reserved)
    _extend(server, reserved)
    server.transaction.batch.include(batch)


def redeem(server: Server, reserved: int) -> None:
    """End the reservation and keep what was written. Found its campaign in the same commit."""
    _require_held(server, reserved)
    _release(server, reserved)


async def cancel(server: Server, reserved: int) -> None:
    if reserved in server.directory.reserved:
        _drop(server, reserved)


def drop_lapsed(server: Server) -> None:
    """Delete what imports had written when a crash or a restart cut them short."""
    for reserved, lapses in server.directory.reserved.items():
        if lapses <= server.transaction.now:
            _drop(server, reserved)


def _require_held(server: Server, reserved: int) -> None:
    if reserved not in server.directory.reserved:
        raise Refusal("That import was interrupted, and nothing was imported. Try again.")


def _extend(server: Server, reserved: int) -> None:
    lapses = server.transaction.now + LAPSES_AFTER
    server.update(reserved=server.directory.reserved | {reserved: lapses})


def _release(server: Server, reserved: int) -> None:
    held = server.directory.reserved
    server.update(reserved={each: lapses for each, lapses in held.items() if each != reserved})


def _drop(server: Server, reserved: int) -> None:
    _release(server, reserved)
    server.transaction.batch.dropped_campaigns.append(reserved)
    server.erased = True
