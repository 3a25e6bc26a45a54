"""The slash commands. Importing them also registers every tap."""

from typing import Any

from discord import app_commands

from bot.chat.commands import (
    admin,
    campaign,
    looking,
    maps,
    orders,
    organize,
    pacts,
    personal,
    ranks,
    settings,
    solo,
    tournament,
)
from bot.chat.screens import territory  # noqa: F401 (it is reached by taps alone)

MODULES = (solo, campaign, orders, looking, pacts, personal, maps, tournament, ranks, organize, admin, settings)

COMMANDS: set[app_commands.Command[Any, ..., Any] | app_commands.Group] = {
    command
    for module in MODULES
    for command in vars(module).values()
    if isinstance(command, app_commands.Command | app_commands.Group) and command.parent is None
}
