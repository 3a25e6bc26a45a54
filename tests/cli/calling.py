"""A short `hegemon` command in this process, with the settings that a process of its own would get."""

import asyncio
import os
from contextlib import chdir

from click.testing import CliRunner

from bot.cli import root
from tests.process import environment


async def hegemon(folder, *arguments, sandbox=None, **settings):
    only_these = dict.fromkeys(os.environ) | environment(folder, sandbox, **settings)
    with chdir(folder):
        return await asyncio.to_thread(
            CliRunner().invoke, root.hegemon, list(map(str, arguments)), env=only_these, catch_exceptions=False
        )
