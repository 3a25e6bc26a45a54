"""Why there is no map. The text of each is written for whoever asked."""

from game.refusals import Refusal
from words import Phrase


class MapRefusal(Refusal):
    """Its sentences are worded when shown, as it may be raised in a worker, which knows no language."""

    def __init__(self, *sentences: Phrase) -> None:
        super().__init__(*sentences)

    def __str__(self) -> str:
        return " ".join(map(str, self.args))


class UnknownMap(MapRefusal):
    """A name that is neither a built-in map nor a generated one."""


class BadMapFile(MapRefusal):
    """A file that cannot become a map."""
