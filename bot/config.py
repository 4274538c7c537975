"""Settings, from the environment or a `.env` file. They are read in `main`, never on import."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv.parser import parse_stream
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from db.store import MAX_OPEN

PREFIX = "ARBITER_"
TOKEN = "DISCORD_TOKEN"
ENV_FILE = Path(".env")
ENCODING = "utf-8-sig"
HOW_TO_GET_A_TOKEN = (
    "create an application at https://discord.com/developers/applications, press Reset Token on"
    " its Bot page, and put DISCORD_TOKEN=<the token> in .env"
)


class StartupError(Exception):
    """One line that says what is wrong and what to do."""


def _shard_ids(typed: object) -> object:
    if not isinstance(typed, str):
        return typed
    words = typed.strip(" []").replace(",", " ").split()
    if not words or not all(word.isdecimal() for word in words):
        raise ValueError("it takes numbers with commas, such as 0,1")
    return sorted({int(word) for word in words})


def _folder(typed: str | Path) -> str:
    name = str(typed).strip()
    if not (name and name.isprintable()):
        raise ValueError("it is not a folder's name (put one with backslashes in single quotes)")
    os.fsencode(name)  # refuses a name that this locale cannot spell
    return os.path.expanduser(name)  # noqa: PTH111 - Path's raises on an unknown user


_WEB_ADDRESS = r"https?://[^\s<>]{1,300}"
_EMAIL_ADDRESS = r"[^\s<>@:]{1,64}@[^\s<>@:]{1,255}"


def _web_address(typed: str) -> str:
    if not re.fullmatch(_WEB_ADDRESS, typed.strip()):
        raise ValueError("it takes a web address, such as https://example.org/privacy")
    return typed.strip()


def _web_or_email_address(typed: str) -> str:
    if not re.fullmatch(f"{_WEB_ADDRESS}|{_EMAIL_ADDRESS}", typed.strip()):
        raise ValueError("it takes an email address, or a web address that starts with https://")
    return typed.strip()


Folder = Annotated[Path, BeforeValidator(_folder)]
Level = Literal["DEBUG", "INFO", "WARNING", "ERROR"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=ENV_FILE,
        env_file_encoding=ENCODING,
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr | None = Field(None, validation_alias=TOKEN)
    data_dir: Folder = Path("data")
    log_level: Annotated[Level, BeforeValidator(lambda level: level.strip().upper())] = "INFO"
    daily_backups: bool = True
    backup_dir: Folder | None = None
    backup_days: int = Field(14, ge=1, le=3650)
    open_files: int = Field(MAX_OPEN, ge=1, le=100_000)
    shard_count: int | None = Field(None, ge=1, le=4096)
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_shard_ids)] = None
    privacy_url: Annotated[str, AfterValidator(_web_address)] | None = None
    report_to: Annotated[str, AfterValidator(_web_or_email_address)] | None = None

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        if self.shard_ids and not self.shard_count:
            raise ValueError(f"{PREFIX}SHARD_IDS needs {PREFIX}SHARD_COUNT, the number in all")
        if self.shard_ids and self.shard_count and max(self.shard_ids) >= self.shard_count:
            raise ValueError(
                f"{PREFIX}SHARD_IDS has {max(self.shard_ids)}, but with {PREFIX}SHARD_COUNT="
                f"{self.shard_count} the shards are numbered 0 to {self.shard_count - 1}"
            )
        return self

    @property
    def backup_folder(self) -> Path:
        return self.backup_dir or self.data_dir / "backups"

    def require_token(self) -> str:
        token = self.token.get_secret_value().strip().removeprefix("Bot ") if self.token else ""
        if not token:
            raise StartupError(f"{TOKEN} is not set: {HOW_TO_GET_A_TOKEN}.")
        if not re.fullmatch(r"[\w.-]+", token, re.ASCII):
            raise StartupError(
                f"{TOKEN} has a space, quote, bracket or other character that no token has."
                " Paste the token alone after the = sign."
            )
        return token


NAMES = [TOKEN, *(f"{PREFIX}{name}".upper() for name in Settings.model_fields if name != "token")]


def load_settings() -> Settings:
    try:
        if ENV_FILE.is_file():
            _check_lines()
        for name in os.environ:
            _check_name(name.upper(), "The environment")
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        cause = problem["msg"].removeprefix("Value error, ").replace("Input", "it")
        if problem["loc"]:
            cause = f"{PREFIX}{str(problem['loc'][0]).upper()} is {problem['input']!r}, but {cause}"
        raise StartupError(f"{cause}. Correct it in .env or the environment.") from None
    except UnicodeDecodeError:
        raise StartupError(".env is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise StartupError(f"Cannot read .env ({error.strerror}). Fix its permissions.") from None


def _check_lines() -> None:
    """Refuse a line that would be skipped, or its setting would silently keep the default."""
    with ENV_FILE.open(encoding=ENCODING) as file:
        lines = list(parse_stream(file))
    for line in lines:
        text, name = line.original.string, (line.key or "").upper()
        number = line.original.line + text.removesuffix(text.lstrip()).count("\n")
        # The line itself is never shown: it may hold the token.
        if line.error or (name and (line.value is None or not name.isidentifier())):
            raise StartupError(f"Line {number} of .env is not NAME=value. Correct or remove it.")
        _check_name(name, f"Line {number} of .env")


def _check_name(name: str, place: str) -> None:
    if name.startswith(PREFIX) and name not in NAMES:
        (nearest,) = get_close_matches(name, NAMES, n=1, cutoff=0)
        raise StartupError(f"{place} sets {name}, which is no setting. Did you mean {nearest}?")
