"""How long maps take to load, generate and import, in CPU time, and how large they are as JSON."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import msgspec
from rich import print as show
from rich.table import Table

from data.atlas import WORLD, find_map, load_map
from game.board import Map
from game.maps.importing.importer import import_map

PUBLISHED = Path(__file__).parents[3] / "shared" / "maps"
SEEDS = range(1000, 1020)


def measure(jobs: list[Callable[[], Map]]) -> tuple[str, ...]:
    times, sizes = [], []
    for job in jobs:
        start = time.process_time()
        made = job()
        times.append(1000 * (time.process_time() - start))
        sizes.append(len(msgspec.json.encode(made)) / 1000)
    return tuple(f"{figure:,.0f}" for figure in (median(times), max(times), max(sizes)))


def main() -> None:
    find_map("random:12", 0)  # imports the geometry libraries
    table = Table("Map", "Median ms", "Slowest ms", "Largest KB", title="Maps (CPU time)")
    table.add_row(f"load {WORLD}", *measure([partial(load_map.__wrapped__, WORLD)] * 20))
    for name in ("random:12", "random:42", "random:150"):
        table.add_row(name, *measure([partial(find_map, name, seed) for seed in SEEDS]))
    for file in sorted(PUBLISHED.glob("*json")):
        if file.name != "expected.json":
            table.add_row(f"import {file.name}", *measure([partial(import_map, file.read_bytes(), file.stem)] * 3))
    show(table)
