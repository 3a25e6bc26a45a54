"""Rule sets and rules as people type them."""

import re

from bot.chat.reading.errors import NameOf
from bot.chat.reading.names import find
from data.rulesets import DEFAULT_RULES
from data.server_settings import ServerSettings
from game.rule_keys import NONE
from game.rules import Rules

WHOLE = re.compile(r"(\d+) ?%?")
SPAN = re.compile(r"(\d+)(?:(?: ?[-–,] ?| to | )(\d+))?")


def find_rules(typed: str | None, settings: ServerSettings) -> Rules:
    """With nothing typed, the server's default."""
    offered = settings.offered_rules
    names = [each.name for each in offered]
    return offered[find(typed or settings.rules or DEFAULT_RULES, names, NameOf.RULES)]


def read_whole(typed: str) -> int | str:
    """What is no number stays as typed, for the rule's own bounds to refuse."""
    found = WHOLE.fullmatch(typed.strip())
    return int(found[1]) if found else NONE if typed.strip(' "').lower() == NONE else typed


def read_span(typed: str) -> list[int] | str:
    found = SPAN.fullmatch(typed.strip())
    return [int(found[1]), int(found[2] or found[1])] if found else typed
