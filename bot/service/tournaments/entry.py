"""Signing up, checking in and starting; and what organisers do once it runs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from msgspec.structs import replace

from bot.service import refusals
from data.campaign import Person
from data.contest import Contest, ContestPhase, Entrant
from data.personas import personas
from data.posts import Bulletin, Post, TournamentPost
from game import tournament
from game.leaders.levels import LEVELS
from game.ratings import NEWCOMER
from game.tournament import Tournament

CHECK_IN = 3600
CALLED_AT_ONCE = 64  # as many mentions as fit in one message


@dataclass
class Sitting:
    """One locked piece of work on a tournament."""

    contest: Contest
    now: float
    posts: list[Post] = field(default_factory=list)
    act_id: int | None = None

    @property
    def draw(self) -> Tournament:
        if self.contest.phase is ContestPhase.CANCELLED:
            raise refusals.TournamentOver
        if self.contest.draw is None:
            raise refusals.TournamentNotStarted
        return self.contest.draw

    def require_live(self) -> None:
        if not self.contest.phase.is_live:
            raise refusals.TournamentOver

    def require_open(self) -> None:
        self.require_live()
        if not self.contest.phase.is_open:
            raise refusals.TournamentStarted

    def entrant_of(self, user_id: int) -> int:
        self.require_live()
        entrant = self.contest.entrant_of(user_id)
        if entrant is None:
            raise refusals.NotEntered
        return entrant


def open_sign_up(sitting: Sitting) -> None:
    terms = sitting.contest.terms
    tournament.check(terms.format, terms.table_size, terms.stages, None)
    if terms.starts:
        sitting.contest.due_at = terms.starts - min(CHECK_IN, (terms.starts - sitting.now) / 2)


def join(sitting: Sitting, person: Person) -> None:
    contest = sitting.contest
    sitting.require_open()
    if contest.entrant_of(person.user_id) is not None:
        raise refusals.AlreadyEntered
    _make_room(contest, 1)
    contest.people[len(contest.entrants)] = person
    contest.entrants.append(Entrant(checked_in=contest.phase is ContestPhase.CHECK_IN))


def add_ai(sitting: Sitting, number: int, level: str) -> None:
    contest = sitting.contest
    sitting.require_open()
    _make_room(contest, number)
    taken = {entrant.alias for entrant in contest.entrants}
    names = (f"{persona.name} {nth}".removesuffix(" 1") for nth in count(1) for persona in personas())
    fresh = (name for name in names if name not in taken)
    contest.entrants += [Entrant(level, next(fresh), checked_in=True) for _ in range(number)]


def _make_room(contest: Contest, more: int) -> None:
    most = tournament.most_entrants(contest.terms.format)
    if len(contest.entrants) + more > most:
        raise refusals.TournamentFull(most, most - len(contest.entrants))


def check_in(sitting: Sitting, user_id: int) -> None:
    sitting.require_open()
    entrant = sitting.entrant_of(user_id)
    if sitting.contest.phase is not ContestPhase.CHECK_IN:
        raise refusals.NoCheckIn(sitting.contest.due_at)
    sitting.contest.entrants[entrant].checked_in = True


def leave(sitting: Sitting, user_id: int) -> None:
    drop(sitting, sitting.entrant_of(user_id))


def drop(sitting: Sitting, entrant: int) -> None:
    contest = sitting.contest
    sitting.require_live()
    if contest.phase.is_open:
        contest.reorder([other for other in range(len(contest.entrants)) if other != entrant])
    elif entrant in sitting.draw.dropped:
        raise refusals.AlreadyOut
    else:
        tournament.drop(sitting.draw, entrant)
        contest.unsynced = True


def substitute(sitting: Sitting, entrant: int, person: Person) -> None:
    contest = sitting.contest
    sitting.require_live()
    if contest.entrant_of(person.user_id) is not None:
        raise refusals.SeatedTwice
    if contest.draw and entrant in contest.draw.dropped:
        raise refusals.AlreadyOut
    if contest.draw and entrant not in contest.people:
        raise refusals.AiStays
    contest.people[entrant], contest.entrants[entrant] = person, Entrant(checked_in=True)
    contest.unsynced = True


def start(sitting: Sitting, ratings: Mapping[int, int], stages: int | None = None) -> None:
    """Seed by rating, then by who signed up first; AI leaders come last. Once check-in is open, it counts."""
    contest, terms = sitting.contest, sitting.contest.terms
    sitting.require_open()
    checking = contest.phase is ContestPhase.CHECK_IN
    present = [index for index, entrant in enumerate(contest.entrants) if entrant.checked_in or not checking]
    contest.draw = tournament.begin(terms.format, terms.table_size, stages or terms.stages, len(present))
    contest.terms = replace(terms, stages=contest.draw.stages)

    def seeding(index: int) -> tuple[int, int]:
        if level := contest.entrants[index].level:
            return 1, -list(LEVELS).index(level)
        return 0, -ratings.get(contest.people[index].user_id, NEWCOMER.shown)

    contest.left_out = [person for index, person in contest.people.items() if index not in present]
    sitting.posts += _calls(Bulletin.LEFT_OUT, len(contest.left_out))
    contest.reorder(sorted(present, key=seeding))
    contest.phase, contest.began_at, contest.due_at = ContestPhase.RUNNING, sitting.now, None


def keep_time(sitting: Sitting, ratings: Mapping[int, int]) -> None:
    """Open check-in, and start when it closes. With too few, sign-up stays open for an organiser to start."""
    contest = sitting.contest
    if not contest.phase.is_open or contest.due_at is None or contest.stopped_at or sitting.now < contest.due_at:
        return
    if contest.phase is ContestPhase.SIGN_UP:
        contest.phase = ContestPhase.CHECK_IN
        contest.due_at = (contest.terms.starts or 0) + int(sitting.now - contest.due_at)  # later, if the bot was down
        contest.stopped_at = sitting.now  # until the call is out
        sitting.posts += _calls(Bulletin.CHECK_IN, len(contest.people) or 1)
        return
    for stages in range(contest.terms.stages or 0, -1, -1):  # Swiss plays fewer rounds if the field allows no more
        with suppress(tournament.BadField):
            start(sitting, ratings, stages)
            return
    contest.phase, contest.due_at = ContestPhase.SIGN_UP, None
    sitting.posts.append(TournamentPost(Bulletin.TOO_FEW))


def _calls(bulletin: Bulletin, people: int) -> list[TournamentPost]:
    return [TournamentPost(bulletin, part) for part in range(-(-people // CALLED_AT_ONCE))]


def set_paused(sitting: Sitting, paused: bool) -> None:
    sitting.require_live()
    if sitting.draw and sitting.contest.paused == paused:
        raise refusals.TournamentPaused if paused else refusals.NotPaused
    sitting.contest.paused, sitting.contest.unsynced = paused, True


def overrule(sitting: Sitting, number: int, leaders: Sequence[int], user_id: int) -> None:
    """`leaders` take the first places, and the others follow in the order that they had."""
    contest, table = sitting.contest, tournament.find_table(sitting.draw, number)
    if contest.entrant_of(user_id) in table.entrants:
        raise refusals.OwnTable
    if not set(leaders).isdisjoint(sitting.draw.dropped):
        raise refusals.AlreadyOut
    rest = [entrant for entrant in table.places or table.entrants if entrant not in leaders]
    tournament.record(sitting.draw, number, [*leaders, *rest], set(table.absent) - set(leaders))
    contest.overruled.add(number)
    contest.phase = ContestPhase.RUNNING  # the champion is worked out again


def require_impartial(sitting: Sitting, entrant: int, user_id: int) -> None:
    """Nobody takes out or swaps their own opponent."""
    own, draw = sitting.contest.entrant_of(user_id), sitting.contest.draw
    for table in tournament.open_tables(draw) if draw and own != entrant else ():
        if own in table.entrants and entrant in table.entrants:
            raise refusals.OwnTable


def move(sitting: Sitting, channel_id: int) -> None:
    sitting.require_live()
    contest = sitting.contest
    contest.channel_id, contest.board_message, contest.board_shows = channel_id, None, 0
    if contest.phase is ContestPhase.CHECK_IN:
        sitting.posts += _calls(Bulletin.CHECK_IN, len(contest.people))


def cancel(sitting: Sitting) -> None:
    sitting.require_live()
    sitting.contest.phase, sitting.contest.due_at = ContestPhase.CANCELLED, None
