"""The `hard` of release 0.1.0, taken from the repository's history, as an opponent that never changes."""

import subprocess
import sys
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from game.leaders.play import Leader
from game.orders import AnyOrder
from game.rules import TurnOrder
from game.view import Look

COMMIT, PACKAGE = "7948a2d", "released_leaders"
NUMBERS = {"region_percent": 20, "turn_order": TurnOrder.SHUFFLED, "late_men": 0}  # where its standard rules differ


def hard(look: Look, rng: Random) -> Iterable[AnyOrder]:
    return _strategist()(look, rng)


@cache
def _strategist() -> Leader:
    with TemporaryDirectory() as folder, patch.object(sys, "path", [folder, *sys.path]):
        (package := Path(folder, PACKAGE)).mkdir()
        for file in _git("ls-tree", "--name-only", f"{COMMIT}:game/leaders").split():
            (package / file).write_text(_git("show", f"{COMMIT}:game/leaders/{file}").replace("game.leaders", PACKAGE))
        return import_module(f"{PACKAGE}.strategist").Strategist()


def _git(*arguments: str) -> str:
    return subprocess.check_output(["git", *arguments], text=True)
