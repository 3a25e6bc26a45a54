"""Tournaments played without games."""

from game.tournament_formats import advance, begin, open_tables, record


def started(format_, entrants, table_size=2, stages=None):
    t = begin(format_, table_size, stages, entrants)
    advance(t)
    return t


def finish(t, table, places=None, absent=()):
    """Record a table, by seed unless told, and seat what follows."""
    record(t, table.number, places or table.entrants, absent)
    advance(t)


def win(t, *winners):
    """Let each in turn win the table at which they sit."""
    for winner in winners:
        table = next(table for table in open_tables(t) if winner in table.entrants)
        finish(t, table, sorted(table.entrants, key=lambda entrant: entrant != winner))
    return t


def played(t, chance=None, tables=10_000):
    """Play on, with the better seeds winning unless there is a source of chance."""
    for _ in range(tables):
        if not (live := open_tables(t)):
            break
        finish(t, live[0], chance and chance.sample(live[0].entrants, len(live[0].entrants)))
    return t


def seated(t):
    return [table.entrants for table in open_tables(t)]
