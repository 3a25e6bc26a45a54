"""Options that several commands share."""

import secrets

from discord.app_commands import Choice, Range

from game.leaders.levels import LEVELS

Text = Range[str, 1, 100]

DIFFICULTIES = [Choice(name=f"{level}: {about}", value=level) for level, about in LEVELS.items()]
SEEDS = 2**32


def fresh_seed() -> int:
    return secrets.randbelow(SEEDS)
