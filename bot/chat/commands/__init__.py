"""The slash commands. Importing them also registers every tap."""

from typing import Any

from discord import app_commands

from bot.chat.commands.game import campaign, lobbies, looking, orders, pacts, scenarios, solo
from bot.chat.commands.player import personal, ranks
from bot.chat.commands.server import admin, maps, rule_sets, settings
from bot.chat.commands.server import scenarios as server_scenarios
from bot.chat.commands.tournaments import ladder, organize, regular, tournament
from bot.chat.screens.play import (
    realm,  # noqa: F401 (they are reached by taps alone)
    territory,  # noqa: F401 (they are reached by taps alone)
)

MODULES = (
    solo,
    scenarios,
    campaign,
    lobbies,
    orders,
    looking,
    pacts,
    personal,
    maps,
    tournament,
    ladder,
    ranks,
    organize,
    regular,
    admin,
    rule_sets,
    server_scenarios,
    settings,
)

COMMANDS: set[app_commands.Command[Any, ..., Any] | app_commands.Group] = {
    command
    for module in MODULES
    for command in vars(module).values()
    if isinstance(command, app_commands.Command | app_commands.Group) and command.parent is None
}
