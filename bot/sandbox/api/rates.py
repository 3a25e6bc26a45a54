"""Rate limits: the global one, and one for each route in each channel, with the headers that announce it."""

from collections import deque
from time import monotonic, time

from bot.sandbox.protocol.errors import Code, Refusal
from bot.sandbox.state.settings import Settings

Headers = dict[str, str]


class Limited(Refusal):
    """A 429, with how long to wait."""

    def __init__(self, retry_after: float, is_global: bool, headers: Headers | None = None) -> None:
        super().__init__(Code.RATE_LIMITED)
        self.more = {"retry_after": max(retry_after, 0.01), "global": is_global}
        self.headers = (headers or {}) | {"X-RateLimit-Scope": "global" if is_global else "user"}


class Rates:
    """Counts requests, and refuses those past a limit."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._last_second: deque[float] = deque()
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}  # when each ends, and the requests in it

    def count(self) -> None:
        """Count a request against the global limit."""
        now = monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if (limit := self._settings.rate_limit) and len(self._last_second) >= limit:
            raise Limited(self._last_second[-limit] + 1 - now, is_global=True)
        self._last_second.append(now)

    def count_in(self, bucket: str, channel: str | None) -> Headers:
        """Count a request against its route's limit in its channel, and say what is left."""
        if not (channel and self._settings.route_limit):
            return {}
        (limit, seconds), now = self._settings.route_limit, monotonic()
        ends, used = self._windows.get((bucket, channel), (now, 0))
        ends, used = (now + seconds, 1) if ends <= now else (ends, used + 1)
        self._windows[bucket, channel] = ends, used
        headers = {
            "X-RateLimit-Bucket": bucket,
            "X-RateLimit-Limit": str(limit),
            "X-RateLimit-Remaining": str(max(limit - used, 0)),
            "X-RateLimit-Reset": f"{time() + ends - now:.3f}",
            "X-RateLimit-Reset-After": f"{ends - now + 0.0005:.3f}",  # rounded up
        }
        if used > limit:
            raise Limited(ends - now, is_global=False, headers=headers)
        return headers
