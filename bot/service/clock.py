"""The service's one source of time, so that tests can hand it another."""

import asyncio
import time
from contextlib import suppress


class Clock:
    heartbeat = 10.0  # seconds between notes that the bot is up

    def now(self) -> float:
        return time.time()

    async def wait(self, until: float, alarm: asyncio.Event) -> None:
        """Until then, or until the alarm is set."""
        with suppress(TimeoutError):
            async with asyncio.timeout(until - self.now()):
                await alarm.wait()
