"""The one timer. It reads what is due from the database, and calls time only while players can act."""

import asyncio
import math

from bot.service import deadlines
from bot.service.chores import Chores
from bot.service.clock import Clock
from bot.service.desk import Desk
from data.store.timetable import Timetable

BEATS_MISSED = 3  # a longer silence was downtime, such as a suspended machine, even if nobody said so


class Scheduler:
    def __init__(self, desk: Desk, timetable: Timetable, tournaments: Chores, clock: Clock) -> None:
        self._desk, self._timetable, self._tournaments, self._clock = desk, timetable, tournaments, clock
        self._alarm = asyncio.Event()
        self._online = False
        self._last_beat = self._next_look = -math.inf
        self._watch = Chores("Scheduler", self._keep_watch, clock)
        self.chores = Chores("Deadline in campaign", self._tick, clock)
        desk.listeners.append(lambda work: self.expect(work.campaign.remind_at or work.campaign.deadline))

    def go_online(self) -> None:
        if not self._online:
            self._online, self._last_beat = True, -math.inf
            self._alarm.set()
            self._watch.nudge(0)

    async def go_offline(self) -> None:
        was_counting, self._online = self.is_counting(), False
        self._alarm.set()
        if was_counting:
            await self._timetable.beat(self._clock.now())

    async def close(self) -> None:
        await self._watch.close()
        await self.chores.close()
        await self.go_offline()

    def expect(self, due: float | None) -> None:
        if due is not None and due < self._next_look:
            self._alarm.set()

    def is_counting(self) -> bool:
        """Whether players can act, and any downtime has been given back."""
        return self._online and self._is_current()

    def _is_current(self) -> bool:
        return self._clock.now() - self._last_beat <= BEATS_MISSED * self._clock.heartbeat

    async def _keep_watch(self, _: int) -> None:
        while self._online:
            self._alarm.clear()
            self._next_look = math.inf  # while looking, any new deadline may have been missed
            now = self._clock.now()
            await self._beat(now)
            for campaign_id in await self._timetable.due(now):
                self.chores.nudge(campaign_id)
            for contest_id in await self._timetable.due_tournaments(now):
                self._tournaments.nudge(contest_id)
            next_due = await self._timetable.next_after(now) or math.inf
            self._next_look = min(next_due, self._last_beat + self._clock.heartbeat)
            await self._clock.wait(self._next_look, self._alarm)

    async def _beat(self, now: float) -> None:
        if not self._is_current():
            async with self._desk.closed():
                await self._timetable.give_back_downtime(now)
        elif now >= self._last_beat + self._clock.heartbeat:
            await self._timetable.beat(now)
        else:
            return
        self._last_beat = now

    async def _tick(self, campaign_id: int) -> None:
        if self.is_counting():
            await self._desk.change(campaign_id, deadlines.tick)
