"""`hegemon backup` and `hegemon restore`."""

import asyncio
from pathlib import Path
from typing import Any

import click

from bot.cli.settings import Settings, read_settings
from bot.service.maintenance import backups


class BackupFile(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if backups.LIKE_AN_ADDRESS.search(str(value)):  # not repeated, since it may hold a password
            self.fail("a backup is a file. The database's address goes in HEGEMON_DB.", param, ctx)
        return super().convert(value, param, ctx)


FILE = BackupFile(dir_okay=False, resolve_path=True, path_type=Path)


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
@click.option("--game", type=click.IntRange(1, 2**62), help="Bring back only the damaged game of this number.")
@click.option("--move", is_flag=True, help="FILE is from after the bot stopped: fill a new database, pause nothing.")
def restore(file: Path, game: int | None, move: bool) -> None:
    """Put the backup FILE in the database's place. Stop the bot first."""
    if game and move:
        raise click.UsageError("--move takes the whole backup, so it cannot go with --game.")
    settings = read_settings()
    try:
        if game:
            _restore_game(settings, file, game)
        else:
            _restore_all(settings, file, move)
    except backups.StoreError as error:
        raise click.ClickException(f"Nothing was restored. {error}") from None


def _restore_all(settings: Settings, file: Path, move: bool) -> None:
    restored = asyncio.run(backups.restore(settings.database, file, settings.backups, move))
    games = "The games go on when the bot starts." if move else "Timed games are paused until they are resumed."
    click.echo(f"Restored {settings.database} from {file}. {games}")
    if restored.replaced:
        click.echo(f"What it replaced is kept for {backups.DAYS_ASIDE} days as {restored.replaced}.")
    if not restored.knows_all_erasures:
        click.echo(
            "Some erasures cannot be known, since the database that this backup came from is not here to be read."
            " Anyone who used /forget-me after its last copy here was made is back. Ask them to use it again."
        )


def _restore_game(settings: Settings, file: Path, game: int) -> None:
    if asyncio.run(backups.restore_game(settings.database, file, game)):
        click.echo(
            f"Game {game} is back as {file} has it. A timed campaign is paused until it is resumed;"
            " a tournament table goes on with its tournament."
        )
    else:
        click.echo(f"Mended game {game} from {file}. It lost no moves.")
