"""Options that several commands share."""

import secrets

from discord.app_commands import Choice, Range

from data.rulesets import rule_sets
from game.leaders.levels import LEVELS

Text = Range[str, 1, 100]
Reason = Range[str, 1, 200]

DIFFICULTIES = [Choice(name=f"{level}: {about}", value=level) for level, about in LEVELS.items()]
RULES = [Choice(name=f"{name}: {rules.summary}", value=name) for name, rules in rule_sets().items()]
SEEDS = 2**32


def fresh_seed() -> int:
    return secrets.randbelow(SEEDS)
