"""The operator's settings, from the environment or `.env`."""

import os
import re
from pathlib import Path

import click
from dotenv import dotenv_values
from dotenv.parser import Binding, parse_stream
from platformdirs import user_data_path
from pydantic import AnyHttpUrl, AnyWebsocketUrl, Field, NonNegativeInt, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.service.maintenance.backups import LIKE_AN_ADDRESS, Address, Location

ENV_FILE, ENCODING = Path(".env"), "utf-8-sig"
OURS = re.compile("HEGEMON_|DISCORD_TOKEN", re.IGNORECASE)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=ENV_FILE, env_file_encoding=ENCODING, env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    hegemon_db: Path | SecretStr = Field(default_factory=lambda: _default_file())  # a secret one is an address
    hegemon_backups: Path | None = None
    hegemon_backups_kept: NonNegativeInt = 7
    hegemon_contact: str = Field(default="", max_length=200)
    hegemon_privacy_url: AnyHttpUrl | None = None
    hegemon_metrics_port: int | None = Field(default=None, ge=0, le=65535)
    hegemon_metrics_host: str = "127.0.0.1"
    hegemon_api_url: AnyHttpUrl = AnyHttpUrl("https://discord.com/api/v10")
    hegemon_gateway_url: AnyWebsocketUrl | None = None

    @field_validator("hegemon_db", mode="before")
    @classmethod
    def _path_or_address(cls, value: str | Path) -> Path | SecretStr:
        if isinstance(value, str) and LIKE_AN_ADDRESS.search(value):
            return SecretStr(Address(value.strip(), Path()).url)
        return Path(value)

    @field_validator("hegemon_db", "hegemon_backups")
    @classmethod
    def _expand(cls, path: Path | SecretStr | None) -> Path | SecretStr | None:
        """As a shell would, unless something already has that very name."""
        if not isinstance(path, Path) or os.path.lexists(path):
            return path
        expanded = os.path.expandvars(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for no such user)
        if unknown := re.search(r"^~[^/\\]*|\$\{?\w+\}?", expanded):
            raise ValueError(f"{unknown[0]} stands for nothing here")
        return Path(expanded)

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip().removeprefix("Bot ")

    @property
    def database(self) -> Location:
        if isinstance(self.hegemon_db, SecretStr):
            return Address(self.hegemon_db.get_secret_value(), self.backups)
        return self.file

    @property
    def file(self) -> Path:
        """The SQLite file. With PostgreSQL, the default one gives the backups and the sandbox their places."""
        return _real(self.hegemon_db if isinstance(self.hegemon_db, Path) else _default_file())

    @property
    def backups(self) -> Path:
        return _real(self.hegemon_backups or self.file.with_name("backups"))

    @property
    def privacy_url(self) -> str:
        return str(self.hegemon_privacy_url or "")

    @property
    def api_url(self) -> str:
        return str(self.hegemon_api_url).rstrip("/")


def _default_file() -> Path:
    return user_data_path("hegemon", appauthor=False) / "hegemon.db"


def _real(path: Path) -> Path:
    """Links are followed, so that a file has one lock by whichever name it is reached."""
    return Path(os.path.realpath(path))


def read_settings() -> Settings:
    try:
        _check_env_file()
        _export_postgres_variables()
        return Settings()
    except ValidationError as invalid:
        problem = invalid.errors(include_input=False)[0]
        cause = problem["msg"].removeprefix("Value error, ")
        raise click.ClickException(f"{str(problem['loc'][0]).upper()} is wrong: {cause}.") from None
    except (OSError, UnicodeDecodeError) as error:
        raise click.ClickException(f"Cannot read .env, which must be UTF-8 text: {error}.") from None


def _export_postgres_variables() -> None:
    """The driver looks for PGPASSWORD, PGSSLMODE and the like in the environment only."""
    for name, value in dotenv_values(ENV_FILE, encoding=ENCODING).items():
        if name.startswith("PG") and value:
            os.environ.setdefault(name, value)


def _check_env_file() -> None:
    """A line that was passed over would leave its setting at the default, and so select another database."""
    if not ENV_FILE.is_file():
        return
    defined = set(os.environ)
    with ENV_FILE.open(encoding=ENCODING) as file:
        for binding in parse_stream(file):
            if fault := _fault_in(binding, defined):
                text, line = binding.original
                line += text.removesuffix(text.lstrip()).count("\n")  # it starts with any blank lines
                raise click.ClickException(f"Line {line} of .env {fault}.")  # not its text, which may be the token
            defined.add(binding.key or "")


def _fault_in(binding: Binding, defined: set[str]) -> str | None:
    key, value = binding.key or "", binding.value or ""
    if binding.error or ("\n" in value and OURS.search(key + value)):
        return "is not NAME=value on one line. Look for an unclosed quote"
    if not OURS.match(key):
        return None
    if key.lower() not in Settings.model_fields or binding.value is None:
        return f"does not give a value to one of {', '.join(Settings.model_fields).upper()}"
    if unset := set(re.findall(r"\$\{(\w+)\}", value)) - defined:
        return f"uses ${min(unset)}, which is not set"
    return None
