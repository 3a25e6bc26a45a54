"""The command line's entry point. A command's module is imported only when it is run, so each starts quickly."""

from pkgutil import resolve_name

import click

from bot import __version__

COMMANDS = {
    "run": "bot.cli.serve:run",
    "sandbox": "bot.cli.serve:sandbox",
    "doctor": "bot.cli.doctor:doctor",
    "backup": "bot.cli.backups:backup",
    "restore": "bot.cli.backups:restore",
    "odds": "bot.cli.offline.odds:odds",
    "simulate": "bot.cli.offline.simulate:simulate",
    "map": "bot.cli.offline.maps:map_group",
    "scenario": "bot.cli.offline.scenarios:scenario_group",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=LazyGroup, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
@click.pass_context
def hegemon(context: click.Context) -> None:
    """A world-conquest game for Discord. With no command: `run` where DISCORD_TOKEN is set, otherwise `sandbox`."""
    if context.invoked_subcommand is None:
        context.invoke(resolve_name("bot.cli.serve:run_or_sandbox"))
