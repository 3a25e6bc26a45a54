"""Finds which of the features' properties holds their names."""

import re
from collections import defaultdict
from typing import Any

from game.maps.errors import BadMapFile
from game.maps.names import LONGEST_NAME, distinct, tidy

NAME_KEY = re.compile(r"name|nom|nome|nombre|naam|navn|namn|nimi|nazwa|nazev|title|label|название|名前|名称")
NAME_LIKE_KEY = re.compile(rf"{NAME_KEY.pattern}|nam|nm$")


def find_names(features: list[dict[str, Any]], wanted: str | None) -> list[str]:
    """A distinct name for each feature, from the wanted property or else from the likeliest."""
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    for index, properties in enumerate(features):
        for key, value in properties.items():
            if type(value) in (str, int, float) and (text := str(value).strip()):
                columns[key][index] = text
    likeliest = sorted(columns, key=lambda key: -_likelihood(key, set(columns[key].values())))
    chosen = _choose(wanted, likeliest) if wanted else next(iter(likeliest), "")
    return distinct(tidy(columns[chosen].get(index, "")) or f"Territory {index + 1}" for index in range(len(features)))


def _choose(wanted: str, keys: list[str]) -> str:
    alike = [key for key in keys if key.casefold().strip() == wanted.casefold().strip()]
    if not alike:
        choices = f"Choose from {', '.join(map(tidy, keys[:12]))}, or leave" if keys else "Leave"
        raise BadMapFile(f"No territory has a property called “{tidy(wanted)}”. {choices} the option out.")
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
