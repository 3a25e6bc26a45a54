"""The one timer. It reads what is due from the database, and calls time only once players are shown to have had it."""

import asyncio
import logging
import math
from collections.abc import Set
from contextlib import suppress
from typing import Protocol

from bot.service import deadlines
from bot.service.chores import Chores
from bot.service.clock import Clock
from bot.service.desk import Desk
from bot.service.fairness import Requester
from bot.service.timing import Proof
from bot.service.work import Work
from data.store.codec import Unreadable
from data.store.database import Unwritable
from data.store.timetable import Timetable
from data.store.writer import Writer

BEATS_MISSED = 3  # a longer silence was downtime, such as a suspended machine, even if nobody said so
CHECKS_APART = 1  # seconds at least, since each check costs a request, and a message on each shard
RECHECK_AFTER = 5  # seconds, while any shard is out of reach
NEGLIGIBLE = 3  # seconds by which a deadline may be later than its post says

log = logging.getLogger(__name__)


class Line(Protocol):
    @property
    def shards(self) -> int: ...

    async def open_shards(self) -> set[int]:
        """Those whose players can act at this moment."""


class Scheduler:
    def __init__(self, desk: Desk, timetable: Timetable, writer: Writer, tournaments: Chores, clock: Clock) -> None:
        self._desk, self._timetable, self._writer = desk, timetable, writer
        self._tournaments, self._clock = tournaments, clock
        self._alarm = asyncio.Event()
        self._line: Line | None = None
        self._proof = Proof()
        self._missed: set[int] = set()  # shards that have been away since the last check
        self._failed_writes = 0  # as of the last check
        self._next_look = self._given_back_at = -math.inf
        self._watch = Chores("Scheduler", self._keep_watch, clock)
        self.chores = Chores("Deadline in campaign", self._tick, clock, at_once=2)
        desk.listeners.append(self._notice)

    def watch(self, line: Line, missed: Set[int]) -> None:
        """A shard has connected. Those that may have missed a command get their time back."""
        self._line = line
        self._missed |= missed
        self._wake()

    async def close(self) -> None:
        await self._watch.close()
        await self.chores.close()
        await self._stop_counting()

    async def set_clock(self) -> None:
        """Correct the clock, and move every timer with it. Any time since the last heartbeat is given back too."""
        await self._stop_counting()
        async with self._desk.closed():
            error = self._clock.error
            await self._timetable.give_back_downtime(self._clock.now() + error)
            self._clock.correct(error)
        self._given_back_at = self._clock.now()
        if error:
            log.warning("The clock is moved by %+d s to agree with Discord's; no game gains or loses by it", error)

    async def start(self) -> None:
        """Before anything is timed. If nothing can be saved just now, the first check sees to it."""
        with suppress(Unwritable):
            await self.set_clock()

    async def give_back_early(self, guild_id: int) -> None:
        """Before a clock starts in an outage, or it would later be given the part that came before its start."""
        if not self._proof.covers(guild_id) and self._clock.now() > self._given_back_at + NEGLIGIBLE:
            async with self._desk.closed():
                _, shards, counting = self._proof
                now = self._clock.now()
                await self._timetable.give_back_downtime(now, set(range(shards)) - counting if counting else None)
                self._given_back_at = now

    def expect(self, due: float | None) -> None:
        if due is not None and due < self._next_look:
            self._wake()

    def proof(self) -> Proof:
        """What is read after this has all downtime given back, up to the proof's moment."""
        return self._proof

    def _notice(self, work: Work) -> None:
        self.expect(work.campaign.remind_at or work.campaign.deadline)
        self.expect(work.campaign.idle_at)

    async def _stop_counting(self) -> None:
        proof, self._proof, now = self._proof, Proof(), self._clock.now()
        if counting := self._still_counting(proof, now):
            await self._timetable.beat(now, counting)

    def _wake(self) -> None:
        if self._line:
            self._alarm.set()
            self._watch.nudge(0)  # it may be waiting out a failure

    def _still_counting(self, proof: Proof, now: float) -> frozenset[int]:
        """While nothing can be saved, nobody can act, though a heartbeat may be small enough to get through."""
        is_recent = now - proof.at <= BEATS_MISSED * self._clock.heartbeat
        can_save = self._writer.failures == self._failed_writes
        return proof.counting - self._missed if is_recent and can_save else frozenset()

    async def _keep_watch(self, _: int) -> None:
        while line := self._line:
            self._alarm.clear()
            self._next_look = math.inf  # while looking, any new deadline may have been missed
            if self._clock.error:
                await self.set_clock()
            if self._missed or self._clock.now() >= await self._next_check():
                await self._check(line)
            await self._call_the_due(self._proof)
            self._next_look = await self._next_check()
            await self._clock.wait(self._next_look, self._alarm)

    async def _next_check(self) -> float:
        proof = self._proof
        beat = proof.at + (self._clock.heartbeat if len(proof.counting) == proof.shards else RECHECK_AFTER)
        due = await self._timetable.next_after(proof.at) or math.inf
        return min(beat, max(due, proof.at + CHECKS_APART))

    async def _check(self, line: Line) -> None:
        now, before = self._clock.now(), self._proof
        counting = self._still_counting(before, now)
        self._proof, self._missed = Proof(before.at, before.shards, counting), set()
        self._failed_writes = self._writer.failures
        reached = await line.open_shards() - self._missed
        if back := reached - counting:
            async with self._desk.closed():
                await self._timetable.count_shards(line.shards, self._clock.now())
                await self._timetable.give_back_downtime(self._clock.now(), back)
            log.info("Clocks run on shards %s, with any lost time given back", sorted(back))
        if kept := reached & counting:
            await self._timetable.beat(now, kept)
        if lost := counting - reached:
            log.warning("Players on shards %s cannot reach the bot; their clocks stand still", sorted(lost))
        self._proof = Proof(now, line.shards, frozenset(reached))

    async def _call_the_due(self, proof: Proof) -> None:
        for campaign_id, guild_id in await self._timetable.due(proof.at):
            if proof.covers(guild_id):
                self.chores.nudge(campaign_id, Requester(guild_id))
        for contest_id, guild_id in await self._timetable.due_tournaments(proof.at):
            if proof.covers(guild_id):
                self._tournaments.nudge(contest_id)

    async def _tick(self, campaign_id: int) -> None:
        try:
            await self._desk.change(campaign_id, self._tick_if_covered)
        except Unreadable:  # or it would be due at every look
            await self._timetable.stop(campaign_id)

    def _tick_if_covered(self, work: Work) -> None:
        """The proof is read under the campaign's lock, so that both date from the same setting of the clock."""
        if self._proof.covers(work.campaign.guild_id):
            deadlines.tick(work, self._proof.at)
            deadlines.sweep(work)
