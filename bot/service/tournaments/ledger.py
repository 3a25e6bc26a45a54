"""The one path of every change to a tournament: lock it, act, commit, and wake whoever has work from it."""

import zlib
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import msgspec

from bot.service import refusals
from bot.service.clock import Clock
from bot.service.desk import Desk
from bot.service.tournaments.entry import Sitting
from data.contest import ContestPhase
from data.posts import Bulletin, TournamentPost
from data.store.contests import Contests


class Ledger:
    def __init__(self, contests: Contests, desk: Desk, clock: Clock) -> None:
        self._contests, self._desk, self._clock = contests, desk, clock
        self.listeners: list[Callable[[Sitting], None]] = []

    @asynccontextmanager
    async def sitting(self, contest_id: int, rehearsal: bool = False) -> AsyncIterator[Sitting]:
        async with self._desk.lock("tournament", contest_id):
            contest = await self._contests.get(contest_id)
            if contest is None:
                raise refusals.NoTournament
            sitting, people = Sitting(contest, self._clock.now()), dict(contest.people)
            yield sitting
            if not rehearsal:
                await self.commit(sitting, people != contest.people)

    async def commit(self, sitting: Sitting, reseated: bool) -> None:
        """The board is posted again whenever what it shows has changed."""
        contest = sitting.contest
        tables = await self._contests.tables(contest.id)
        shown = (
            contest.phase,
            contest.entrants,
            contest.people,
            contest.draw,
            contest.paused,
            contest.no_threads,
            tables,
            contest.phase is ContestPhase.CHECK_IN and (contest.due_at or 0) // 60,
        )
        checksum = zlib.crc32(msgspec.msgpack.encode(shown))
        if checksum != contest.board_shows:
            contest.board_shows = checksum
            sitting.posts.insert(0, TournamentPost(Bulletin.BOARD))
        await self._contests.save(contest, sitting.posts, reseated, sitting.act_id)
        for listener in self.listeners:
            listener(sitting)
