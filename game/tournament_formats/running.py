"""A tournament from its first tables to its champion."""

from collections.abc import Collection, Sequence
from typing import Protocol

from game.tournament_formats import elimination, round_robin, swiss
from game.tournament_formats.bracket import fixtures
from game.tournament_formats.limits import check, most_stages
from game.tournament_formats.model import Draw, Format, Table
from game.tournament_formats.ranking import standings
from game.tournament_formats.refusals import BadResult, NoSuchEntrant, NoSuchTable
from game.tournament_formats.titles import Round, Title
from words import lazy, lazyn


class Seating(Protocol):
    def advance(self, t: Draw) -> None: ...
    def all_seated(self, t: Draw) -> bool: ...


SEATING: dict[Format, Seating] = {
    Format.SINGLE: elimination,
    Format.DOUBLE: elimination,
    Format.ROUND_ROBIN: round_robin,
    Format.SWISS: swiss,
}


def begin(format_: Format, table_size: int, stages: int | None, entrants: int, at_once: int = 1) -> Draw:
    """A tournament with no tables yet: `advance` seats the first."""
    check(format_, table_size, stages, entrants)
    rounds = most_stages(format_, table_size, stages, entrants) if format_ is Format.SWISS else None
    return Draw(format_, entrants, table_size, rounds, at_once=at_once)


def advance(t: Draw) -> None:
    """Add every table whose players are now known. Byes and walkovers arrive already settled."""
    SEATING[t.format].advance(t)


def find_table(t: Draw, number: int) -> Table:
    if not 1 <= number <= len(t.tables):
        if not t.tables:
            raise NoSuchTable(lazy("There is no table {number}. None has been seated yet.", number=number))
        raise NoSuchTable(
            lazy("There is no table {number}. The latest is table {last}.", number=number, last=len(t.tables))
        )
    return t.tables[number - 1]


def title_of(t: Draw, table: Table) -> Title:
    if t.format.eliminates:
        return fixtures(t.format, t.table_size, t.entrants)[table.fixture].title
    return Title(Round.NUMBERED, table.stage)


def record(t: Draw, number: int, places: Sequence[int], absent: Collection[int] = ()) -> None:
    """Enter or overrule a result. In elimination, later tables that no longer follow from it become void."""
    table = find_table(t, number)
    if table.void:
        raise BadResult(lazy("Table {number} is void, because a result before it was overruled.", number=number))
    if table.walkover:
        raise BadResult(lazy("Table {number} was a bye or a walkover, so it has no result to change.", number=number))
    if sorted(places) != sorted(table.entrants) or not set(absent) <= set(places):
        raise BadResult(
            lazyn(
                "A result for table {number} must place its {count} player once.",
                "A result for table {number} must place each of its {count} players once.",
                len(table.entrants),
                number=number,
            )
        )
    overruled = table.places is not None
    table.places, table.absent = tuple(places), tuple(sorted(set(absent)))
    if overruled and t.format.eliminates:
        elimination.void_outdated(t)


def reopen(t: Draw, number: int) -> None:
    """Take a result back. In elimination, the tables that followed from it become void."""
    table = find_table(t, number)
    table.places, table.absent = None, ()
    if t.format.eliminates:
        elimination.void_outdated(t)


def drop(t: Draw, entrant: int) -> None:
    """Seat an entrant no more. A table at which they already sit still needs its result."""
    if not 0 <= entrant < t.entrants:
        raise NoSuchEntrant(
            lazy("There is no such entrant among the {entrants} in this tournament.", entrants=t.entrants)
        )
    if entrant not in t.dropped:
        t.dropped.append(entrant)


def open_tables(t: Draw) -> list[Table]:
    return [table for table in t.tables if table.is_open]


def champion(t: Draw) -> int | None:
    """The head of the standings, once nothing is left to play."""
    if open_tables(t) or not SEATING[t.format].all_seated(t):
        return None
    return standings(t)[0].entrant
