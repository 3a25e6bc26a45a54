"""Round robin: every pair meets once, by the circle method."""

from collections import Counter
from collections.abc import Iterator

from game.tournament_formats.model import Draw


def rounds(entrants: int) -> int:
    """An odd field takes a round more, since one entrant rests in each."""
    return entrants - 1 + entrants % 2


def advance(t: Draw) -> None:
    """Seat each pair as soon as both have room for a game, their earlier rounds coming first."""
    unfinished = Counter(entrant for table in t.tables if table.is_open for entrant in table.entrants)
    for stage, pair in _unseated(t):
        present = set(pair) - set(t.dropped)
        if any(unfinished[entrant] >= t.at_once for entrant in present) or t.seat(stage, pair).is_open:
            unfinished.update(present)


def all_seated(t: Draw) -> bool:
    return not _unseated(t)


def _unseated(t: Draw) -> list[tuple[int, frozenset[int]]]:
    seated = {frozenset(table.due) for table in t.tables}
    return [(stage, pair) for stage, pair in _schedule(t.entrants) if pair not in seated and pair - set(t.dropped)]


def _schedule(entrants: int) -> Iterator[tuple[int, frozenset[int]]]:
    """Each pair with its round. The top two seeds meet in the last."""
    circle = list(range(rounds(entrants) + 1))
    for stage in range(1, len(circle)):
        for at in range(len(circle) // 2):
            if entrants not in (pair := frozenset((circle[at], circle[-1 - at]))):
                yield stage, pair
        circle.insert(1, circle.pop())
