"""Runs tournaments. Each pass compares what is stored with what should be, so it can be repeated after any crash."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.service import interventions, jobs, refusals
from bot.service.chores import Chores, TryLater
from bot.service.clock import Clock
from bot.service.desk import Action, Desk
from bot.service.fairness import work_for
from bot.service.ratings import Ratings
from bot.service.timing import Proof
from bot.service.tournaments import entry, tables
from bot.service.tournaments.entry import Sitting
from bot.service.tournaments.ledger import Ledger
from bot.service.work import Work
from bot.service.workers import Workers
from data.campaign import Campaign
from data.contest import Contest, ContestPhase
from data.posts import Bulletin, News, TournamentPost
from data.store.codec import Unreadable
from data.store.contests import Seated
from data.store.store import Store
from game import tournament
from game.tournament import Table, title_of
from words import tr

log = logging.getLogger(__name__)


class NoThreads(TryLater):
    """The bot may not make threads in the tournament's channel."""


class Venue(Protocol):
    async def thread_for(self, guild_id: int, channel_id: int, name: str) -> int:
        """A new thread, or an unused one of that name that an interrupted pass made."""

    async def is_gone(self, thread_id: int) -> bool: ...


class Director:
    venue: Venue
    proof: Callable[[], Proof]

    def __init__(
        self, store: Store, desk: Desk, ledger: Ledger, ratings: Ratings, workers: Workers, clock: Clock
    ) -> None:
        self._store, self._desk, self._ledger, self._ratings, self._workers = store, desk, ledger, ratings, workers
        self._unreadable: set[int] = set()  # left alone until the next start
        self.chores = Chores("Tournament", self._pass_if_readable, clock)
        desk.listeners.append(self._notice)

    async def resume(self, guild_id: int | None = None) -> None:
        for contest_id in await self._store.contests.unsettled_ids(guild_id):
            self.chores.nudge(contest_id)

    async def ratings_on(self, guild_id: int) -> dict[int, int]:
        return {rank.user_id: rank.rating.shown for rank in await self._ratings.leaderboard(guild_id)}

    def _notice(self, work: Work) -> None:
        if (table := work.campaign.table) and (
            work.scores is not None or work.campaign.blocked or work.reopened or work.rewound
        ):
            self.chores.nudge(table.tournament_id)

    async def _pass_if_readable(self, contest_id: int) -> None:
        try:
            if contest_id not in self._unreadable:
                await self._pass(contest_id)
        except Unreadable as error:
            log.error("Tournament %d cannot be read, and stands still: %s", contest_id, error)
            self._unreadable.add(contest_id)

    async def _pass(self, contest_id: int) -> None:
        proof = self.proof()  # asked first, so that what is then read has any downtime given back
        with suppress(refusals.NoTournament):  # its server's data was erased
            async with self._ledger.sitting(contest_id) as sitting:
                contest = sitting.contest
                work_for(contest.guild_id)
                proven = min(proof.at, self.proof().at)  # the clock may have been set back meanwhile
                if contest.phase.is_open and proof.covers(contest.guild_id) and (contest.due_at or 0) <= proven:
                    entry.keep_time(sitting, await self._ratings_if_due(sitting))
                seated = await self._store.contests.tables(contest_id)
                waiting = await self._bring_up_to_date(sitting, seated) if contest.draw else []
            await self._find_rooms(contest, waiting, seated)

    async def _ratings_if_due(self, sitting: Sitting) -> dict[int, int]:
        return await self.ratings_on(sitting.contest.guild_id) if sitting.contest.phase is ContestPhase.CHECK_IN else {}

    async def _bring_up_to_date(self, sitting: Sitting, seated: dict[int, Seated]) -> list[Table]:
        """Read the results, seat what follows from them, and return the tables that should open now."""
        contest = sitting.contest
        assert contest.draw
        cancelled = contest.phase is ContestPhase.CANCELLED
        if not cancelled:
            await self._read_results(sitting, seated)
            contest.draw = await self._workers.quick.run(partial(jobs.advance_draw, contest.draw, set(seated)))
        for number, table in seated.items():
            unwanted = (
                contest.draw.tables[number - 1].void or number in contest.overruled or (cancelled and table.is_live)
            )
            if unwanted and (table.is_live or table.result_id):
                why = News.OVERRULED if number in contest.overruled else News.CANCELLED if cancelled else News.VOID
                await self._change(table, partial(tables.annul, why=why))
            elif table.is_live and contest.unsynced:
                await self._change(table, partial(tables.keep_in_step, contest=contest))
        contest.unsynced = False
        return [] if cancelled else _plan(sitting, seated)

    async def _change(self, table: Seated, action: Action) -> None:
        with suppress(Unreadable):
            await self._desk.change(table.campaign_id, action)

    async def _read(self, table: Seated) -> Campaign | None:
        """One unreadable table holds up no other, and an organiser can give its result."""
        with suppress(Unreadable):
            return await self._store.campaigns.get(table.campaign_id)
        return None

    async def _read_results(self, sitting: Sitting, seated: dict[int, Seated]) -> None:
        contest, draw = sitting.contest, sitting.draw
        for number, table in sorted(seated.items()):
            if (
                table.result_id == contest.counted.get(number)
                or number in contest.overruled
                or draw.tables[number - 1].void
            ):
                continue
            if not (campaign := await self._read(table)):
                continue
            assert campaign.table
            if table.result_id and campaign.state and campaign.state.result:
                here, due = campaign.table.entrants, draw.tables[number - 1].entrants
                unseated = [entrant for entrant in due if entrant not in here]
                order = [entrant for _, entrant in sorted(zip(campaign.places, here, strict=True))]
                gone = [entrant for entrant, seat in zip(here, campaign.seats, strict=True) if seat.quit_in]
                tournament.record(draw, number, order + unseated, gone + unseated)
                contest.counted[number] = table.result_id
            elif number in contest.counted:  # it was rolled back
                tournament.reopen(draw, number)
                del contest.counted[number]
                sitting.posts.append(TournamentPost(Bulletin.ROLLED_BACK, number))
                contest.phase, contest.unsynced = ContestPhase.RUNNING, True

    async def _find_rooms(self, contest: Contest, waiting: list[Table], seated: dict[int, Seated]) -> None:
        """Outside the lock, since Discord may take its time."""
        stalled = [
            number for number, table in seated.items() if table.is_live and table.is_stopped and table.channel_id
        ]
        try:
            for table in waiting:
                await self._open(contest, table)
            for number in stalled if contest.draw and contest.phase is ContestPhase.RUNNING else ():
                await self._rehouse(contest, number, seated[number])
        except NoThreads:
            await self._note_threads(contest.id, missing=True)
            raise
        if waiting or stalled or contest.no_threads:
            await self._note_threads(contest.id, missing=False)

    async def _open(self, contest: Contest, table: Table) -> None:
        has_humans = any(entrant in contest.people for entrant in table.entrants)
        channel_id = await self._thread(contest, table.number) if has_humans else 0
        async with self._ledger.sitting(contest.id, rehearsal=True) as sitting:
            now = sitting.contest
            if now.phase is ContestPhase.RUNNING and not now.paused and sitting.draw.tables[table.number - 1].is_open:
                entrants = [entrant for entrant in table.entrants if entrant not in sitting.draw.dropped]
                if len(entrants) > 1:
                    campaign = tables.draft(now, table, entrants, secrets.randbits(32))
                    campaign.channel_id = channel_id
                    await self._desk.open(await self._desk.prepare(campaign, tables.lay))

    async def _rehouse(self, contest: Contest, number: int, table: Seated) -> None:
        campaign = await self._read(table)
        if campaign and campaign.blocked and await self.venue.is_gone(table.channel_id):
            channel_id = await self._thread(contest, number)
            await self._desk.change(table.campaign_id, partial(interventions.move, channel_id=channel_id))

    async def _thread(self, contest: Contest, number: int) -> int:
        assert contest.draw
        title = title_of(contest.draw, contest.draw.tables[number - 1])
        name = tr("Table {number} · {title} · {tournament}", number=number, title=title, tournament=contest.terms.name)
        return await self.venue.thread_for(contest.guild_id, contest.channel_id, name)

    async def _note_threads(self, contest_id: int, missing: bool) -> None:
        async with self._ledger.sitting(contest_id) as sitting:
            if missing and not sitting.contest.no_threads:
                sitting.posts.append(TournamentPost(Bulletin.NO_THREADS))
            sitting.contest.no_threads = missing


def _plan(sitting: Sitting, seated: dict[int, Seated]) -> list[Table]:
    contest, draw = sitting.contest, sitting.draw
    if contest.phase is ContestPhase.RUNNING and tournament.champion(draw) is not None:
        contest.phase, contest.paused = ContestPhase.OVER, False
        sitting.posts.append(TournamentPost(Bulletin.CHAMPION))
    unopened = [] if contest.paused else [table for table in tournament.open_tables(draw) if table.number not in seated]
    opens = {
        table.number: contest.began_at + (table.stage - 1) * (contest.terms.stage_every or 0) for table in unopened
    }
    contest.due_at = min((moment for moment in opens.values() if moment > sitting.now), default=None)
    return [table for table in unopened if opens[table.number] <= sitting.now]
