"""How an import reports its progress."""

from collections.abc import Callable
from typing import NamedTuple

from words import Phrase


class ImportStep(NamedTuple):
    text: Phrase
    is_loss: bool = False  # something is left out, which the user must not miss


Progress = Callable[[ImportStep], None]
