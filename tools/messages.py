"""Prints the gettext template: every message that is marked in the source or written in a data file."""

import ast
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

ROOT = Path(__file__).parent.parent
PLAIN, PLURAL, IN_CONTEXT = (1,), (1, 2), ((1, "c"), 2)
MARKERS = {
    **dict.fromkeys(("tr", "lazy", "described", "keyword"), PLAIN),
    **dict.fromkeys(("trn", "lazyn"), PLURAL),
    **dict.fromkeys(("trc", "lazyc"), IN_CONTEXT),
}
NOTE = "# Translators:"
DATA_KEYS = {
    "summary": "A rule set, in a menu.",
    "title": "The title of a map or a scenario.",
    "briefing": "Opens a scenario. Write places and leaders as they are translated elsewhere.",
    "hint": "Advice for a player who has failed a scenario.",
    "credit": "Under a map.",
    "war": "An AI leader, on first attacking another.",
    "win": "An AI leader, on winning.",
    "fall": "An AI leader, on being beaten.",
}

Found = Iterator[tuple[int, str, tuple[str | None, ...], list[str]]]  # line, marker, its texts, notes


def sources() -> list[Path]:
    return sorted(
        path for package in ("bot", "data", "game", "render", "words") for path in (ROOT / package).rglob("*.py")
    )


def marked_calls(source: str) -> list[tuple[str, ast.Call]]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    named = ((call.func.id, call) for call in calls if isinstance(call.func, ast.Name))
    return sorted((each for each in named if each[0] in MARKERS), key=lambda each: each[1].lineno)


def texts_of(marker: str, call: ast.Call) -> tuple[str | None, ...]:
    """None for an argument that is no plain literal."""
    return tuple(each.value if isinstance(each, ast.Constant) else None for each in call.args[: len(MARKERS[marker])])


def from_python(file: IO[bytes], *_: object, **__: object) -> Found:
    """Babel's own method reads tokens, and so misses a call inside an f-string or among another call's values."""
    source = file.read().decode()
    lines = source.splitlines()
    for marker, call in marked_calls(source):
        yield call.lineno, marker, texts_of(marker, call), _notes(lines[: call.lineno - 1])


def _notes(above: list[str]) -> list[str]:
    block: list[str] = []
    while above and (line := above.pop().strip()).startswith("#"):
        block.insert(0, line.removeprefix(NOTE).lstrip("# "))
        if line.startswith(NOTE):
            return block
    return []


def from_data(file: IO[bytes], *_: object, **__: object) -> Found:
    load = json.load if file.name.endswith(".json") else tomllib.load
    for key, text in _strings(load(file), ""):
        if key in DATA_KEYS and text:
            yield 1, "tr", (text,), [DATA_KEYS[key]]


def _strings(value: Any, key: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for inner, each in value.items() if isinstance(value, dict) else ((key, each) for each in value):
            yield from _strings(each, inner)


def template(locale: str | None = None) -> Catalog:
    data = sorted([*(ROOT / "data").rglob("*.toml"), *(ROOT / "data" / "maps").glob("*.json")])
    catalog = Catalog(locale, project="Hegemon", fuzzy=False)
    for method, paths in (from_python, sources()), (from_data, data):
        for path in paths:
            for line, message, notes, context in extract_from_file(method, path, MARKERS):
                place = path.relative_to(ROOT).as_posix(), line
                catalog.add(message, locations=[place], auto_comments=notes, context=context)
    return catalog


if __name__ == "__main__":
    write_po(sys.stdout.buffer, template(), include_lineno=False)
