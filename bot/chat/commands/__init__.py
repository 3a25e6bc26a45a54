"""The slash commands. Importing them also registers every tap."""

from typing import Any

from discord import app_commands

from bot.chat.commands import campaign, looking, maps, orders, pacts, personal, solo
from bot.chat.screens import territory  # noqa: F401 (it is reached by taps alone)

COMMANDS: list[app_commands.Command[Any, ..., Any] | app_commands.Group] = [
    command
    for module in (solo, campaign, orders, looking, pacts, personal, maps)
    for command in vars(module).values()
    if isinstance(command, app_commands.Command | app_commands.Group) and command.parent is None
]
