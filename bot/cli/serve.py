"""`hegemon run` and `hegemon sandbox`: the same bot, on Discord or on the imitation."""

import asyncio
import logging
import os
import signal
from collections.abc import Coroutine
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from typing import Any

import aiohttp
import click
import discord

from bot.chat.client import Hegemon
from bot.cli.settings import Settings, read_settings
from bot.service.clock import Clock
from bot.service.service import StoreError, open_service
from bot.service.workers import Workers

TOKEN_HELP = "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token)"
WELCOME = (
    "This is a pretend Discord server on your own computer. Type </play:0> to start a game, or </help:0> to read how."
)
SANDBOX_PORT = 8642


@click.command()
def run() -> None:
    """Run the bot on Discord."""
    settings = read_settings()
    if not settings.token:
        raise click.ClickException(f"DISCORD_TOKEN is not set. {TOKEN_HELP} and put it in the environment or in .env.")
    logging.getLogger("bot").setLevel(logging.INFO)
    gateway = str(settings.hegemon_gateway_url) if settings.hegemon_gateway_url else None
    _until_stopped(_serve(settings.database, settings.token, str(settings.hegemon_api_url), gateway))


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=SANDBOX_PORT, show_default=True, help="0 takes any.")
def sandbox(port: int) -> None:
    """Play in the browser, on a local imitation of Discord."""
    _until_stopped(_serve_sandbox(read_settings(), port))


@click.command()
@click.pass_context
def run_or_sandbox(context: click.Context) -> None:
    if read_settings().token:
        context.invoke(run)
    else:
        click.echo("DISCORD_TOKEN is not set, so this is the sandbox: the same bot, on an imitation of Discord.")
        context.invoke(sandbox)


async def _serve(database: Path, token: str, api_url: str, gateway_url: str | None) -> None:
    if not (token.isascii() and token.isprintable()):
        raise discord.LoginFailure
    with closing(Workers()) as workers:
        async with (
            open_service(database, workers, Clock()) as service,
            Hegemon(service, api_url.rstrip("/"), gateway_url) as client,
        ):
            await client.login(token)
            workers.quick.warm_up()
            await client.connect()


async def _serve_sandbox(settings: Settings, port: int) -> None:
    from bot.sandbox import Sandbox  # the real bot has no use for it

    database = settings.database.with_name(f"{settings.database.stem}-sandbox.db")
    state_file = database.with_suffix(".channels")
    async with AsyncExitStack() as stack:
        try:
            database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            server = await stack.enter_async_context(Sandbox(port, state_file, welcome=WELCOME))
        except OSError as error:
            problem = f"write {error.filename}" if error.filename else f"use port {port}"
            remedy = "Set HEGEMON_DB" if error.filename else "Try `hegemon sandbox --port 0`"
            raise click.ClickException(f"Cannot {problem}: {os.strerror(error.errno or 0)}. {remedy}.") from None
        except ValueError as error:
            raise click.ClickException(str(error)) from None

        async def announce() -> None:
            await server.wait_for_bot()
            click.echo(f"Open {server.page_url} and type /play. Ctrl-C stops it; games are kept.")

        stack.callback(asyncio.create_task(announce()).cancel)
        await _serve(database, server.token, server.api_url, server.gateway_url)


def _until_stopped(serving: Coroutine[Any, Any, None]) -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_stoppable(serving))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    except discord.LoginFailure:
        raise click.ClickException(f"Discord rejected DISCORD_TOKEN. {TOKEN_HELP}.") from None
    except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
        raise click.ClickException(f"Cannot connect to Discord: {' '.join(str(error).split())[:200]}") from None


async def _stoppable(serving: Coroutine[Any, Any, None]) -> None:
    """SIGTERM stops it as cleanly as Ctrl-C does."""
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(serving)
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    await task
