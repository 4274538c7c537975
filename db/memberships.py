"""Which guilds the bot has been a member of: an empty file at `<application id>/<guild id>`.

Discord cannot be asked about the past, so this is kept apart from the agenda, which may be lost.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from db.errors import translating_errors


@dataclass(frozen=True)
class Memberships:
    folder: Path

    def guilds(self, application: int | None = None) -> set[int]:
        """Those of one application's bot, or of any."""
        paths = self.folder.glob(f"{application or '*'}/*")
        return {int(path.name) for path in paths if path.name.isdecimal()}

    def has(self, application: int, guild: int) -> bool:
        return (self.folder / str(application) / str(guild)).exists()

    def record(self, application: int, guilds: Iterable[int]) -> None:
        with translating_errors():
            (self.folder / str(application)).mkdir(mode=0o700, parents=True, exist_ok=True)
            for guild in guilds:
                (self.folder / str(application) / str(guild)).touch()

    def forget(self, guild: int) -> bool:
        """Return whether there was a record to forget."""
        with translating_errors():
            records = list(self.folder.glob(f"*/{guild}"))
            for record in records:
                record.unlink(missing_ok=True)
        return bool(records)
