"""The rule sets that ship with the game."""

from functools import cache
from importlib.resources import files

import msgspec

from game.rules import Rules
from words import Phrase

DEFAULT_RULES = "standard"


class _RuleFile(Rules, frozen=True, kw_only=True, forbid_unknown_fields=True):
    summary: str


@cache
def rule_sets() -> dict[str, Rules]:
    """By name, the default first."""
    return {name: msgspec.convert(msgspec.to_builtins(file), Rules) for name, file in _files().items()}


def summary(name: str) -> Phrase:
    return Phrase(_files()[name].summary)


@cache
def _files() -> dict[str, _RuleFile]:
    found = (msgspec.toml.decode(file.read_bytes(), type=_RuleFile) for file in (files("data") / "rules").iterdir())
    return {rules.name: rules for rules in sorted(found, key=lambda rules: (rules.name != DEFAULT_RULES, rules.name))}
