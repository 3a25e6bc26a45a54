"""A tournament as everyone may know it."""

from msgspec import Struct

from bot.service.timing import grace
from data.campaign import DAY, Person
from data.contest import Contest, ContestPhase, Terms
from data.store.contests import Seated
from game import tournament
from game.board import Map
from game.names import player_names
from game.rules import Rules
from game.tournament import Tournament


class Contender(Struct, frozen=True):
    name: str
    person: Person | None
    level: str | None
    checked_in: bool


class Bill(Struct, frozen=True, kw_only=True):
    id: int
    channel_id: int
    phase: ContestPhase
    terms: Terms
    map: Map
    rules: Rules
    contenders: list[Contender]
    left_out: list[Person]
    draw: Tournament | None
    tables: dict[int, Seated]
    paused: bool
    no_threads: bool
    due_at: float | None
    began_at: float

    def longest(self, entrants: int) -> float:
        """The most seconds from its start to its end, if every turn takes all its time and nothing is paused."""
        terms = self.terms
        stages = tournament.most_stages(terms.format, terms.table_size, terms.stages, entrants)
        # A daily table's first round can run past a day, to the next set hour.
        turns = self.rules.round_limit + (terms.pace.daily_at is not None)
        table = grace(terms.pace) + turns * (terms.pace.seconds or DAY)
        return (stages - 1) * max(table, terms.stage_every or 0) + table


def bill_of(contest: Contest, tables: dict[int, Seated]) -> Bill:
    entrants = [(each, contest.people.get(index)) for index, each in enumerate(contest.entrants)]
    names = player_names([(person.name, person.username) if person else (each.alias, "") for each, person in entrants])
    contenders = [
        Contender(name, person, each.level, each.checked_in)
        for name, (each, person) in zip(names, entrants, strict=True)
    ]
    shared = set(Bill.__struct_fields__) & set(Contest.__struct_fields__)
    return Bill(contenders=contenders, tables=tables, **{field: getattr(contest, field) for field in shared})
