"""Runs tournaments. Each pass compares what is stored with what should be, so it can be repeated after any crash."""

import logging
from contextlib import suppress
from functools import partial
from typing import Protocol

from bot.service import refusals
from bot.service.campaign import interventions
from bot.service.core import Core
from bot.service.queries.ratings import Ratings
from bot.service.runtime import jobs
from bot.service.runtime.fairness import set_requester
from bot.service.runtime.scheduler import Scheduler
from bot.service.runtime.tasks import KeyedTasks, TryLater
from bot.service.runtime.transactions import Action
from bot.service.tournaments import entry, tables
from bot.service.tournaments.change import TournamentChange
from data.campaign import Campaign, TableOf
from data.posts import News, TournamentNews, TournamentPost
from data.store.sql.codec import Unreadable
from data.store.tournaments import TableSummary
from data.tournament import Tournament, TournamentPhase
from game import tournament_formats
from game.tournament_formats import Table, title_of
from words import language_for, speak, tr

log = logging.getLogger(__name__)


class NoThreads(TryLater):
    """The bot may not make threads in the tournament's channel."""


class TableThreads(Protocol):
    async def thread_for(self, guild_id: int, channel_id: int, name: str) -> int:
        """A new thread, or an unused one of that name that an interrupted pass made."""

    async def is_gone(self, thread_id: int) -> bool: ...


class TournamentRunner:
    def __init__(self, core: Core, scheduler: Scheduler, ratings: Ratings, table_threads: TableThreads) -> None:
        self._store, self._transactions, self._workers = core.store, core.transactions, core.workers
        self._tournament_transactions = core.tournament_transactions
        self._scheduler, self._ratings, self._table_threads = scheduler, ratings, table_threads
        self._unreadable: set[int] = set()  # left alone until the next start
        self.tasks = KeyedTasks("Tournament", self._pass_if_readable, core.clock)
        core.tournament_due.connect(self.tasks.trigger)

    async def resume(self, guild_id: int | None = None) -> None:
        for tournament_id in await self._store.tournaments.unsettled_ids(guild_id):
            self.tasks.trigger(tournament_id)

    async def _pass_if_readable(self, tournament_id: int) -> None:
        try:
            if tournament_id not in self._unreadable:
                await self._pass(tournament_id)
        except Unreadable as error:
            log.error("Tournament %d cannot be read, and stands still: %s", tournament_id, error)
            self._unreadable.add(tournament_id)

    async def _pass(self, tournament_id: int) -> None:
        last_reachable = (
            self._scheduler.last_reachable()
        )  # asked first, so that what is then read has any downtime given back
        with suppress(refusals.NoTournament):  # its server's data was erased
            async with self._tournament_transactions.change(tournament_id) as change:
                tournament = change.tournament
                set_requester(tournament.guild_id)
                proven = min(
                    last_reachable.at, self._scheduler.last_reachable().at
                )  # the clock may have been set back meanwhile
                if (
                    tournament.phase.is_open
                    and last_reachable.covers(tournament.guild_id)
                    and (tournament.due_at or 0) <= proven
                ):
                    entry.advance_sign_up(change, await self._ratings_if_due(change))
                opened = await self._store.tournaments.tables(tournament_id)
                waiting = await self._sync_tables(change, opened) if tournament.draw else []
            await self._provide_threads(tournament, waiting, opened)

    async def _ratings_if_due(self, change: TournamentChange) -> dict[int, int]:
        return (
            await self._ratings.by_user(change.tournament.guild_id)
            if change.tournament.phase is TournamentPhase.CHECK_IN
            else {}
        )

    async def _sync_tables(self, change: TournamentChange, opened: dict[int, TableSummary]) -> list[Table]:
        """Read the results, seat what follows from them, and return the tables that should open now."""
        tournament = change.tournament
        assert tournament.draw
        cancelled = tournament.phase is TournamentPhase.CANCELLED
        if not cancelled:
            await self._read_results(change, opened)
            tournament.draw = await self._workers.quick.run(partial(jobs.advance_draw, tournament.draw, set(opened)))
        for number, table in opened.items():
            unwanted = (
                tournament.draw.tables[number - 1].void
                or number in tournament.overruled
                or (cancelled and table.is_live)
            )
            if unwanted and (table.is_live or table.result_id):
                why = News.OVERRULED if number in tournament.overruled else News.CANCELLED if cancelled else News.VOID
                await self._change(table, partial(tables.annul, why=why))
            elif table.is_live and tournament.unsynced:
                await self._change(table, partial(tables.sync_with_tournament, tournament=tournament))
        tournament.unsynced = False
        return [] if cancelled else _plan(change, opened)

    async def _change(self, table: TableSummary, action: Action) -> None:
        with suppress(Unreadable):
            await self._transactions.change(table.campaign_id, action)

    async def _read(self, table: TableSummary) -> Campaign | None:
        """One unreadable table holds up no other, and an organiser can give its result."""
        with suppress(Unreadable):
            return await self._store.campaigns.get(table.campaign_id)
        return None

    async def _read_results(self, change: TournamentChange, opened: dict[int, TableSummary]) -> None:
        tournament, draw = change.tournament, change.draw
        for number, table in sorted(opened.items()):
            if (
                table.result_id == tournament.counted.get(number)
                or number in tournament.overruled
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
                tournament_formats.record(draw, number, order + unseated, gone + unseated)
                tournament.counted[number] = table.result_id
            elif number in tournament.counted:  # it was rolled back
                tournament_formats.reopen(draw, number)
                del tournament.counted[number]
                change.posts.append(TournamentPost(TournamentNews.ROLLED_BACK, number))
                tournament.phase, tournament.unsynced = TournamentPhase.RUNNING, True

    async def _provide_threads(
        self, tournament: Tournament, waiting: list[Table], opened: dict[int, TableSummary]
    ) -> None:
        """Outside the lock, since Discord may take its time."""
        stalled = [
            number for number, table in opened.items() if table.is_live and table.is_stopped and table.channel_id
        ]
        try:
            for table in waiting:
                await self._open(tournament, table)
            for number in stalled if tournament.draw and tournament.phase is TournamentPhase.RUNNING else ():
                await self._replace_thread(tournament, number, opened[number])
        except NoThreads:
            await self._note_threads(tournament.id, missing=True)
            raise
        if waiting or stalled or tournament.no_threads:
            await self._note_threads(tournament.id, missing=False)

    async def _open(self, tournament: Tournament, table: Table) -> None:
        has_humans = any(entrant in tournament.people for entrant in table.entrants)
        channel_id = await self._thread(tournament, table.number) if has_humans else 0
        async with self._tournament_transactions.change(tournament.id, dry_run=True) as change:
            now = change.tournament
            if now.phase is TournamentPhase.RUNNING and not now.paused and change.draw.tables[table.number - 1].is_open:
                entrants = [entrant for entrant in table.entrants if entrant not in change.draw.dropped]
                if len(entrants) > 1:
                    seating = TableOf(now.id, table.number, title_of(change.draw, table), tuple(entrants))
                    players = [now.people.get(each) or now.entrants[each] for each in entrants]
                    map_ = await self._store.tournaments.map_for(now, table.stage)
                    campaign = tables.draft(now, seating, map_, players, change.now)
                    campaign.channel_id = channel_id
                    await self._transactions.open(await self._transactions.prepare(campaign, tables.open_lobby))

    async def _replace_thread(self, tournament: Tournament, number: int, table: TableSummary) -> None:
        campaign = await self._read(table)
        if campaign and campaign.blocked and await self._table_threads.is_gone(table.channel_id):
            channel_id = await self._thread(tournament, number)
            await self._transactions.change(table.campaign_id, partial(interventions.move, channel_id=channel_id))

    async def _thread(self, tournament: Tournament, number: int) -> int:
        assert tournament.draw
        title = title_of(tournament.draw, tournament.draw.tables[number - 1])
        speak(language_for(tournament.terms.language))
        name = tr(
            "Table {number} · {title} · {tournament}", number=number, title=title, tournament=tournament.terms.name
        )
        return await self._table_threads.thread_for(tournament.guild_id, tournament.channel_id, name)

    async def _note_threads(self, tournament_id: int, missing: bool) -> None:
        async with self._tournament_transactions.change(tournament_id) as change:
            if missing and not change.tournament.no_threads:
                change.posts.append(TournamentPost(TournamentNews.NO_THREADS))
            change.tournament.no_threads = missing


def _plan(change: TournamentChange, opened: dict[int, TableSummary]) -> list[Table]:
    tournament, draw = change.tournament, change.draw
    if tournament.phase is TournamentPhase.RUNNING and tournament_formats.champion(draw) is not None:
        tournament.phase, tournament.paused = TournamentPhase.OVER, False
        change.posts.append(TournamentPost(TournamentNews.CHAMPION))
    unopened = (
        []
        if tournament.paused
        else [table for table in tournament_formats.open_tables(draw) if table.number not in opened]
    )
    opens = {
        table.number: tournament.began_at + (table.stage - 1) * (tournament.terms.stage_every or 0)
        for table in unopened
    }
    tournament.due_at = min((moment for moment in opens.values() if moment > change.now), default=None)
    return [table for table in unopened if opens[table.number] <= change.now]
