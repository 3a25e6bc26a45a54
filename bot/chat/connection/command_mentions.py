"""Tappable commands. A text names a command in code, as `/campaign new`, and that is sent as a mention."""

import re
from collections.abc import Mapping
from typing import Any

from discord.app_commands import Command, CommandTree

IN_CODE = re.compile(r"(?<![\\`])`/([^`\n]+)`")

CommandIds = Mapping[str, int]  # by full name; a subcommand has the id of its top-level command


async def fetch_command_ids(tree: CommandTree[Any]) -> CommandIds:
    """Call it once the commands are synced."""
    ids = {command.name: command.id for command in await tree.fetch_commands()}
    runnable = (each for each in tree.walk_commands() if isinstance(each, Command))
    return {each.qualified_name: ids[(each.root_parent or each).name] for each in runnable}


def with_mentions(text: str, ids: CommandIds) -> str:
    """A group, or a command with options filled in, cannot be mentioned, and stays as it is."""
    return IN_CODE.sub(lambda found: f"</{found[1]}:{ids[found[1]]}>" if found[1] in ids else found[0], text)
