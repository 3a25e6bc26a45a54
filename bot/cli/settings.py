"""The operator's settings, from the environment or `.env`."""

import os
from pathlib import Path

import click
from platformdirs import user_data_path
from pydantic import AnyHttpUrl, AnyWebsocketUrl, Field, NonNegativeInt, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    hegemon_db: Path = Field(default_factory=lambda: user_data_path("hegemon", appauthor=False) / "hegemon.db")
    hegemon_backups: Path | None = None
    hegemon_backups_kept: NonNegativeInt = 7
    hegemon_contact: str = Field("", max_length=200)
    hegemon_privacy_url: AnyHttpUrl | None = None
    hegemon_api_url: AnyHttpUrl = AnyHttpUrl("https://discord.com/api/v10")
    hegemon_gateway_url: AnyWebsocketUrl | None = None

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().removeprefix("Bot ")

    @property
    def database(self) -> Path:
        return _real(self.hegemon_db)

    @property
    def backups(self) -> Path:
        return _real(self.hegemon_backups or self.database.with_name("backups"))

    @property
    def privacy_url(self) -> str:
        return str(self.hegemon_privacy_url or "")

    @property
    def api_url(self) -> str:
        return str(self.hegemon_api_url).rstrip("/")


def _real(path: Path) -> Path:
    """Links are followed, so that a file has one lock by whichever name it is reached."""
    return Path(os.path.realpath(path.expanduser()))


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors(include_input=False)[0]
        raise click.ClickException(f"{str(problem['loc'][0]).upper()} is wrong: {problem['msg']}.") from None
    except (OSError, UnicodeDecodeError) as error:
        raise click.ClickException(f"Cannot read .env, which must be UTF-8 text: {error}.") from None
