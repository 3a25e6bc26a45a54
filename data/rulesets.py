"""The rule sets that ship with the game."""

from functools import cache
from importlib.resources import files

import msgspec

from game.rules import Rules

DEFAULT_RULES = "standard"


@cache
def rule_sets() -> dict[str, Rules]:
    """By name, the default first."""
    found = (msgspec.toml.decode(file.read_bytes(), type=Rules) for file in (files("data") / "rules").iterdir())
    return {rules.name: rules for rules in sorted(found, key=lambda rules: (rules.name != DEFAULT_RULES, rules.name))}
