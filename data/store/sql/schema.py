"""The migrations, which are written in SQLite's dialect for both kinds of database."""

from importlib.resources import files

from data.store.sql.errors import StoreError
from data.store.sql.location import Location


def migrations() -> list[str]:
    scripts = sorted((files("data.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts]


def require_known(version: int, location: Location) -> int:
    if version > len(migrations()):
        raise StoreError(f"The database {location} is from a newer release of Hegemon. Upgrade to open it.")
    return version
