"""What every REST request passes through: the token, the rate limit, staged failures and the log of refusals."""

from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from time import monotonic
from typing import Any, NamedTuple

from aiohttp import BodyPartReader, web
from msgspec import DecodeError, json

from bot.sandbox.errors import Code, Refusal
from bot.sandbox.limits import MAX_FILE, MAX_REQUEST
from bot.sandbox.posting import Uploads
from bot.sandbox.records import same
from bot.sandbox.world import World

PREFIX = "/api/v10"
INTERACTION_PATHS = ("/interactions/", "/webhooks/")  # their own token admits them, outside the global limit
KEPT_REFUSALS = 1000

Inspector = Callable[[str, str, Any], object]


class Call(NamedTuple):
    """A request, as a route sees it."""

    world: World
    at: dict[str, str]
    body: Any
    uploads: Uploads


Route = Callable[[Call], object]


class Refused(NamedTuple):
    """A request that the sandbox refused, and why."""

    method: str
    path: str
    status: int
    code: int
    reason: str


@dataclass
class Failure:
    """Errors that a test has staged."""

    status: int
    count: int
    path_contains: str


class Rest:
    """Wraps routes into aiohttp handlers."""

    def __init__(self, world: World, inspect: Inspector | None) -> None:
        self._world, self._inspect = world, inspect
        self.refused: list[Refused] = []
        self.failures: list[Failure] = []
        self._last_second: deque[float] = deque()

    def handler(self, route: Route) -> Callable[[web.Request], Awaitable[web.Response]]:
        """The handler for a route, which returns JSON, or None for 204."""

        async def handle(request: web.Request) -> web.Response:
            path = request.path.removeprefix(PREFIX)
            try:
                return await self._serve(route, request, path)
            except Refusal as refusal:
                self.refused.append(Refused(request.method, path, refusal.status, refusal.code, str(refusal)))
                del self.refused[:-KEPT_REFUSALS]
                return self._error(refusal.status, refusal.code, str(refusal))
            except ConnectionError:  # the bot died in mid-request
                return web.Response(status=400)

        return handle

    async def _serve(self, route: Route, request: web.Request, path: str) -> web.Response:
        if not path.startswith(INTERACTION_PATHS):
            self._authorize(request.headers.get("Authorization", ""))
            self._count_request()
        body, uploads = await _read(request)
        if self._inspect:
            self._inspect(request.method, path, body)
        if failure := next((each for each in self.failures if each.count and each.path_contains in path), None):
            failure.count -= 1
            return self._error(failure.status, 0, "A staged failure")
        result = route(Call(self._world, dict(request.match_info), body, uploads))
        return web.Response(status=204) if result is None else _json(result)

    def _authorize(self, header: str) -> None:
        if not same(header, f"Bot {self._world.token}"):
            raise Refusal(Code.UNAUTHORIZED)

    def _count_request(self) -> None:
        now = monotonic()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if (limit := self._world.settings.rate_limit) and len(self._last_second) >= limit:
            raise Refusal(Code.RATE_LIMITED)
        self._last_second.append(now)

    def _error(self, status: int, code: int, message: str) -> web.Response:
        body: dict[str, object] = {"code": code, "message": message}
        if status == web.HTTPTooManyRequests.status_code:
            counted = list(self._last_second)[-(self._world.settings.rate_limit or 1) :]
            frees_in = counted[0] + 1 - monotonic() if counted else 0
            body |= {"retry_after": max(frees_in, 0.01), "global": True}
        return _json(body, status)


def _json(body: object, status: int = 200) -> web.Response:
    # discord.py wants this exact content type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "1.1 sandbox"}
    return web.Response(body=json.encode(body), status=status, headers=headers)


async def _read(request: web.Request) -> tuple[Any, Uploads]:
    try:
        if request.content_type == "multipart/form-data":
            text, uploads = await _read_parts(request)
        else:
            text, uploads = await request.read(), {}
        return json.decode(text) if text else None, uploads
    except web.HTTPRequestEntityTooLarge:
        raise Refusal(Code.REQUEST_TOO_LARGE) from None
    except DecodeError:
        raise Refusal(Code.INVALID_JSON) from None


async def _read_parts(request: web.Request) -> tuple[bytes, Uploads]:
    text, uploads, total = b"{}", Uploads(), 0
    async for part in await request.multipart():
        assert isinstance(part, BodyPartReader)
        data = bytes(await part.read())
        if (total := total + len(data)) > MAX_REQUEST:
            raise Refusal(Code.REQUEST_TOO_LARGE)
        if len(data) > MAX_FILE:
            raise Refusal(Code.FILE_TOO_LARGE)
        if part.filename:
            uploads[str(part.name).removeprefix("files[").removesuffix("]")] = part.filename, data
        else:
            text = data
    return text, uploads
