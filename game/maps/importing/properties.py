"""Finds which of the features' properties holds their names."""

import re
from collections import defaultdict
from typing import Any

from game.maps.errors import BadMapFile
from game.maps.names import LONGEST_NAME, tidy
from words import lazy

NAME_KEY = re.compile(r"name|nom|nome|nombre|naam|navn|namn|nimi|nazwa|nazev|title|label|название|名前|名称")
NAME_LIKE_KEY = re.compile(rf"{NAME_KEY.pattern}|nam|nm$")


def name_key(features: list[dict[str, Any]], wanted: str | None = None) -> str:
    """The wanted property as the file spells it, or else the likeliest."""
    columns: dict[str, set[str]] = defaultdict(set)
    for properties in features:
        for key, value in properties.items():
            if text := _text(value):
                columns[key].add(text)
    likeliest = sorted(columns, key=lambda key: -_likelihood(key, columns[key]))
    return _choose(wanted, likeliest) if wanted else next(iter(likeliest), "")


def name_in(properties: dict[str, Any], key: str) -> str:
    return tidy(_text(properties.get(key)))


def _text(value: Any) -> str:
    return str(value).strip() if type(value) in (str, int, float) else ""


def _choose(wanted: str, keys: list[str]) -> str:
    alike = [key for key in keys if key.casefold().strip() == wanted.casefold().strip()]
    if not alike:
        missing = lazy("No territory has a property called “{name}”.", name=tidy(wanted))
        if not keys:
            raise BadMapFile(missing, lazy("Leave the option out."))
        choices = ", ".join(map(tidy, keys[:12]))
        raise BadMapFile(missing, lazy("Choose from {choices}, or leave the option out.", choices=choices))
    return wanted if wanted in alike else alike[0]


def _likelihood(key: str, values: set[str]) -> float:
    """Many different values that read as words, under a key that says so."""
    key = key.casefold()
    weight = 3 if NAME_KEY.fullmatch(key) else 1.6 if NAME_LIKE_KEY.search(key) else 1
    return weight * sum(0.15 if _is_code(value) else 1 for value in values)


def _is_code(value: str) -> bool:
    if len(value) > 2 * LONGEST_NAME or "://" in value:
        return True
    initials = re.fullmatch(r"[A-Z]{1,3}|[A-Z]{2}[-.][A-Z]{1,3}", value)
    return bool(initials) or (value.isascii() and " " not in value and any(map(str.isdigit, value)))
