"""`hegemon backup` and `hegemon restore`."""

import asyncio
from pathlib import Path

import click

from bot.cli.settings import read_settings
from bot.service import backups

FILE = click.Path(dir_okay=False, resolve_path=True, path_type=Path)


@click.command()
@click.argument("file", type=FILE)
def backup(file: Path) -> None:
    """Copy the database to a new FILE. The bot can stay running."""
    database = read_settings().database
    try:
        asyncio.run(backups.back_up(database, file))
    except backups.StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Backed up {database} to {file}, and checked the copy.")


@click.command()
@click.argument("file", type=FILE)
def restore(file: Path) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    settings = read_settings()
    try:
        replaced = asyncio.run(backups.restore(settings.database, file, settings.backups))
    except backups.StoreError as error:
        raise click.ClickException(f"Nothing was restored. {error}") from None
    click.echo(f"Restored {settings.database} from {file}. Timed games are paused until they are resumed.")
    if replaced:
        click.echo(f"What it replaced is kept for {backups.DAYS_ASIDE} days as {replaced}.")
    elif not backups.dailies(settings.database, settings.backups):
        click.echo("With no later database or daily backup here, anyone who used /forget-me since this copy is back.")
