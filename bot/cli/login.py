"""Logging in to Discord and out again, and saying why that failed."""

import asyncio
import logging

import aiohttp
import discord

from bot.cli.logs import without
from bot.service.clock import Clock

TOKEN_HELP = "Get one at https://discord.com/developers/applications (your application, Bot, Reset Token)"
NO_TOKEN = f"DISCORD_TOKEN is not set. {TOKEN_HELP} and put it in the environment or in .env."
UNREACHABLE = (discord.DiscordException, aiohttp.ClientError, OSError)
SPARE_LOGINS = 50  # left for reconnecting
HANDLERS = ("CommandTree-invoker", "discord.py: on_")  # how discord.py names the tasks of commands and events
GRACE = 10  # seconds

log = logging.getLogger(__name__)


async def log_in(client: discord.Client, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise discord.LoginFailure
    await client.login(token)


async def wind_down(client: discord.AutoShardedClient) -> None:
    """Take no more commands, and let those under way be answered."""
    for shard in client.shards.values():
        await shard.disconnect()
    if handlers := [task for task in asyncio.all_tasks() if task.get_name().startswith(HANDLERS)]:
        await asyncio.wait(handlers, timeout=GRACE)


def why_unreachable(error: Exception, token: str) -> str:
    if isinstance(error, discord.LoginFailure):
        return f"Discord rejected DISCORD_TOKEN. {TOKEN_HELP}."
    if isinstance(error, discord.NotFound):
        return "Discord's API is not at that address. Check HEGEMON_API_URL."
    cause = " ".join(without(token, str(error)).split())
    return f"Cannot connect to Discord: {cause[:200] or 'it did not answer'}"


async def spare_logins(client: discord.AutoShardedClient, clock: Clock) -> None:
    """Discord resets the token of a bot that uses up its day's logins, so the second half are spread out."""
    shards, _, logins = await client.http.get_bot_gateway()
    if logins["remaining"] < logins["total"] / 2:
        starts_left = max((logins["remaining"] - SPARE_LOGINS) // shards, 1)
        pause = logins["reset_after"] / 1000 / starts_left
        log.warning("Only %d of today's logins to Discord are left; waiting %d s", logins["remaining"], pause)
        await clock.wait(clock.now() + pause, asyncio.Event())
