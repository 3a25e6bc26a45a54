"""`hegemon` as a process of its own."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from tests import stores

ROOT = Path(__file__).parents[1]
FROM_CHECKOUT = (sys.executable, "-m", "bot")
SETTINGS = ("DISCORD_", "HEGEMON_", "PG")
PATIENCE = 120  # seconds before a wait counts as stuck; speed is not on trial


def environment(folder, sandbox=None, **more):
    """Never the developer's own settings, and never real Discord: without a sandbox, a closed port on this machine."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    settings = {**stores.settings_in(folder), "HEGEMON_API_URL": "http://127.0.0.1:9/api/v10"}
    if sandbox:
        settings |= {"DISCORD_TOKEN": sandbox.token, "HEGEMON_API_URL": sandbox.api_url}
        settings |= {"HEGEMON_GATEWAY_URL": sandbox.gateway_url}
    return inherited | {"PYTHONPATH": str(ROOT)} | settings | more


@asynccontextmanager
async def hegemon(folder, *arguments, sandbox=None, command=FROM_CHECKOUT, **settings):
    """Its output, errors included, is on `stdout`. It is killed at the end if it is still running."""
    process = await asyncio.create_subprocess_exec(
        *command,
        *arguments,
        cwd=folder,
        env=environment(folder, sandbox, **settings),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        # Its workers share the pipe, so this also shows that none of them outlives it.
        await asyncio.wait_for(process.communicate(), PATIENCE)


@asynccontextmanager
async def logged(folder, sandbox, command=FROM_CHECKOUT):
    """The running bot, and the lines of its log. They are read as they come, since a full pipe would stop it."""
    lines = []

    async def read(process):
        async for line in process.stdout:
            lines.append(line.decode().rstrip())

    async with hegemon(folder, "run", sandbox=sandbox, command=command) as process:
        reading = asyncio.create_task(read(process))
        try:
            yield process, lines
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await asyncio.wait_for(reading, 300)


def is_post(message):
    return message.text.startswith("## ")
