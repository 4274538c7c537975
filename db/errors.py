"""What can go wrong with a guild's file, in terms that a caller can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The file could not be read or written. Nothing was changed."""


class DiskFullError(StorageError):
    """There is no room for the write."""


class DamagedFileError(StorageError):
    """The file is corrupt, or is not a database."""


class NewerFileError(StorageError):
    """A later release of Arbiter wrote the file."""


class RepeatedInteractionError(Exception):
    """This interaction is in the journal already."""


def storage_error(cause: sqlite3.Error | OSError) -> StorageError:
    if isinstance(cause, OSError):
        full = cause.errno in (errno.ENOSPC, errno.EDQUOT)
        return (DiskFullError if full else StorageError)(str(cause))
    code = getattr(cause, "sqlite_errorcode", 0)
    kinds = {
        sqlite3.SQLITE_FULL: DiskFullError,
        sqlite3.SQLITE_IOERR_SHMSIZE: DiskFullError,  # no room for the -shm file, on opening
        sqlite3.SQLITE_CORRUPT: DamagedFileError,
        sqlite3.SQLITE_NOTADB: DamagedFileError,
    }
    primary_code = code & 0xFF
    return (kinds.get(code) or kinds.get(primary_code, StorageError))(str(cause))


@contextmanager
def translating_errors() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise storage_error(error) from error
