"""A campaign as it is kept: a game, with its seats, host and clock."""

import math
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from game.board import Map
from game.events import Battle, Fall, Outcome
from game.rules import Rules, Setup
from game.state import State

DAY = 24 * 60 * 60


class Phase(StrEnum):
    LOBBY = "lobby"
    RUNNING = "running"
    OVER = "over"


class Pace(Struct, frozen=True):
    """Time per turn; no deadline where both are None."""

    seconds: int | None = None
    daily_at: int | None = None  # seconds after midnight UTC

    @property
    def timed(self) -> bool:
        return self.seconds is not None or self.daily_at is not None


class Teams(StrEnum):
    NONE = "none"
    HUMANS_VS_AI = "humans-vs-ai"
    TWO = "2"
    THREE = "3"
    FOUR = "4"

    @property
    def to_pick(self) -> int:
        """How many teams a player can choose between."""
        return int(self) if self.isdigit() else 0


class Options(Struct, frozen=True):
    level: str  # of the AI leaders added from now on
    seed: int  # fixes the map and the opening, not the dice
    pace: Pace = Pace()
    simultaneous: bool | None = None  # until the start, None leaves it to the number of humans
    fog: bool = False
    teams: Teams = Teams.NONE
    solo: bool = False  # started by /play
    rated: bool = False


class Person(Struct, frozen=True):
    user_id: int
    name: str
    username: str

    @property
    def erased(self) -> bool:
        return self.user_id < 0


class Luck(Struct, frozen=True, array_like=True):
    battles: int = 0
    won: int = 0
    expected: float = 0

    def plus(self, more: "Luck") -> "Luck":
        return Luck(self.battles + more.battles, self.won + more.won, self.expected + more.expected)


class Seat(Struct):
    level: str | None = None  # None while a human holds it
    team: int = 0
    novice: bool = False
    acted: int = 0  # the last turn in which its human did anything
    missed: int = 0  # turns in a row
    stand_in: bool = False
    away_until: float | None = None
    quit_in: int | None = None  # the turn in which its leader resigned, forfeited or was removed
    expelled: bool = False  # by an admin or an organiser, which no rollback undoes
    alias: str = ""  # an AI leader's name in a tournament
    luck: Luck = Luck()


class Motion(StrEnum):
    END = "end"
    SKIP = "skip"
    READY = "ready"  # to start a tournament table


class Hold(StrEnum):
    """Who has paused a campaign. Each is lifted by its own kind."""

    HOST = "host"
    ADMIN = "admin"
    TOURNAMENT = "tournament"


class TableOf(Struct, frozen=True):
    tournament_id: int
    number: int
    title: str
    entrants: tuple[int, ...]  # by seat


class Record(Struct, kw_only=True):
    """The part that is stored as one blob. It names seats, never people."""

    options: Options
    secret: bytes  # the dice seed
    seats: list[Seat] = []
    host: int = 0
    state: State | None = None
    opened_at: float = 0
    since: float = 0  # when this turn began, or the game ended
    holds: dict[Hold, float] = {}  # with since when
    blocked: bool = False  # players cannot reach the channel
    votes: dict[Motion, set[int]] = {}
    untold: list[Battle | Fall] = []  # since the last post
    setbacks: list[Outcome] = []  # orders that changed or failed since their leader's last turn
    enemies: set[tuple[int, int]] = set()  # pairs who have fought, so that war is declared once
    parleys: list[tuple[int, int, int]] = []  # two seats and their thread
    lobby_message: int | None = None
    table: TableOf | None = None
    annulled: bool = False  # its tournament has no more use for it
    warned: bool = False  # that it will be closed for being idle


class Campaign(Record, kw_only=True):
    """The record, with what is stored beside it."""

    id: int = 0
    guild_id: int
    channel_id: int = 0
    map: Map
    rules: Rules
    phase: Phase = Phase.LOBBY
    people: dict[int, Person] = {}  # by seat; someone who resigned stays here
    applicants: dict[int, Person] = {}  # by the AI seat that they ask for
    deadline: float | None = None
    remind_at: float | None = None
    stopped_at: float | None = None  # since when the clock has stood still
    idle_at: float | None = None

    @property
    def setup(self) -> Setup:
        alone = self.options.teams is Teams.NONE
        teams = tuple(index if alone else seat.team for index, seat in enumerate(self.seats))
        return Setup(self.map.board, self.rules, teams, bool(self.options.simultaneous), self.options.fog)

    def seat_of(self, user_id: int) -> int | None:
        """The seat that this user holds now."""
        held = (seat for seat, person in self.people.items() if person.user_id == user_id)
        return next((seat for seat in held if self.seats[seat].level is None), None)

    def has_seated(self, user_id: int) -> bool:
        return any(person.user_id == user_id for person in self.people.values())

    def unrate(self) -> None:
        self.options = replace(self.options, rated=False)

    @property
    def humans(self) -> list[int]:
        """The seats of the humans who are still in the game."""
        fallen = self.state.fallen if self.state else ()
        return [index for index, seat in enumerate(self.seats) if seat.level is None and index not in fallen]

    @property
    def present(self) -> list[int]:
        return [seat for seat in self.humans if not self.seats[seat].stand_in]

    @property
    def unready(self) -> list[int]:
        """The seats whose turn it is and that are not done."""
        if not self.state:
            return []
        acting = sorted(self.state.queue) if self.options.simultaneous else self.state.queue[:1]
        return [seat for seat in acting if seat not in self.state.ready]

    @property
    def awaited(self) -> list[int]:
        """Nobody waits for a stand-in, unless all are absent: the game must not race to its end without them."""
        waited_for = self.present or self.humans
        return [seat for seat in self.unready if seat in waited_for]

    @property
    def thinking(self) -> list[int]:
        return [] if self.holds else [seat for seat in self.unready if self.seats[seat].level]

    @property
    def places(self) -> list[int]:
        """By seat, once it is over. Those who quit come last, and at a tournament table the better seed wins a tie."""
        assert self.state and self.state.result
        keys = [
            (-(seat.quit_in or math.inf), 0 if seat.quit_in else place, self.table.entrants[index] if self.table else 0)
            for index, (seat, place) in enumerate(zip(self.seats, self.state.result.places, strict=True))
        ]
        return [1 + sorted(set(keys)).index(key) for key in keys]
