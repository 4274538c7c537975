"""Settings, from the environment or a `.env` file. They are read in `main`, never on import."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

PREFIX = "ARBITER_"
HOW_TO_GET_A_TOKEN = (
    "create an application at https://discord.com/developers/applications, press Reset Token on"
    " its Bot page, and put DISCORD_TOKEN=<the token> in .env"
)


class StartupError(Exception):
    """One line that says what is wrong and what to do."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    data_dir: Path = Path("data")
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)
    ] = "INFO"

    def require_token(self) -> str:
        token = self.token.get_secret_value().strip() if self.token else ""
        if not token:
            raise StartupError(f"DISCORD_TOKEN is not set: {HOW_TO_GET_A_TOKEN}.")
        return token


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        name = f"{PREFIX}{problem['loc'][0]}".upper() if problem["loc"] else "A setting"
        cause = problem["msg"].removeprefix("Value error, ")
        raise StartupError(
            f"{name} is wrong: {cause}. Correct it in .env or the environment."
        ) from None
    except UnicodeDecodeError:
        raise StartupError(".env is not UTF-8 text. Save it again as UTF-8.") from None
