"""The AI leaders' characters."""

from functools import cache
from importlib.resources import files

import msgspec

from game.leaders.levels import Temperament


class Persona(msgspec.Struct, frozen=True):
    seat: int
    name: str
    temperament: Temperament
    war: tuple[str, ...]
    win: tuple[str, ...]
    fall: tuple[str, ...]


@cache
def personas() -> list[Persona]:
    return msgspec.toml.decode((files("data") / "personas.toml").read_bytes(), type=dict[str, list[Persona]])["persona"]


def persona_for(seat: int, seed: int) -> Persona:
    cast = [persona for persona in personas() if persona.seat == seat]
    return cast[(seed >> seat) % len(cast)]
