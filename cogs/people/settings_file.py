"""What someone is told when the file of people's settings fails them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.common.errors import Refusal
from db.errors import StorageError

log = logging.getLogger(__name__)


@contextmanager
def reading_settings() -> Iterator[None]:
    """The usual card for a storage error would blame the server's games."""
    try:
        yield
    except StorageError as error:
        log.error("Could not use people.db; run arbiter doctor: %r", error)
        raise Refusal(
            "I could not read or save your settings, so they are as they were. Try again, and if"
            " it goes on, tell whoever hosts Arbiter."
        ) from None
