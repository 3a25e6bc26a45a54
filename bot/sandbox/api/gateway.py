"""The gateway: a WebSocket for each shard, with sessions that can be resumed."""

import asyncio
import secrets
from collections import deque

from aiohttp import web
from msgspec import json

from bot.sandbox.driver.servers import Server
from bot.sandbox.protocol.parsing import Json
from bot.sandbox.protocol.users import BOT_ID, BOT_USER, same
from bot.sandbox.sockets import Socket
from bot.sandbox.state.world import World

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REQUEST_MEMBERS = 8
ACK_DELAY = 0.1  # seconds
UNKNOWN_ERROR, AUTHENTICATION_FAILED, INVALID_SHARD = 4000, 4004, 4010
REPLAYED = 1000  # the most events that a resumed session can catch up on


class Session:
    """One shard's numbered events, which outlive its connection."""

    def __init__(self, socket: Socket) -> None:
        self.id = secrets.token_hex(16)
        self.socket = socket
        self.sequence = 0
        self.recent: deque[Json] = deque(maxlen=REPLAYED)
        self.read = 0  # the last event that the bot's heartbeat has vouched for
        self.heartbeats = 0

    def dispatch(self, event: str, data: Json) -> None:
        """Number an event, keep it and send it."""
        self.sequence += 1
        self.recent.append({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.socket.send(self.recent[-1])


class Gateway:
    """The bot's connections."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._sessions: dict[int, Session] = {}
        self.down = False
        world.event_listeners.append(self.dispatch)

    @property
    def online(self) -> bool:
        """Whether every shard is connected."""
        return sum(session.socket.open for session in self._sessions.values()) == self._world.settings.shards

    def dispatch(self, shard: int, event: str, data: Json) -> None:
        """Send an event on a shard. It is lost if the bot has no session."""
        if session := self._sessions.get(shard):
            session.dispatch(event, data)

    def drop(self, shard: int | None, code: int, resumable: bool) -> None:
        """Close one shard's connection, or all."""
        for each in self._chosen(shard):
            self._sessions[each].socket.close(code)
            if not resumable:
                del self._sessions[each]

    def silence(self, shard: int | None) -> None:
        """Leave one shard's connection, or all, open with nothing passing either way."""
        for each in self._chosen(shard):
            self._sessions[each].socket.open = False

    def _chosen(self, shard: int | None) -> list[int]:
        return [each for each in self._sessions if shard in (None, each)]

    async def caught_up(self) -> None:
        """Wait until every shard has answered a heartbeat request, which a bot that was just killed cannot."""
        while True:
            await self._world.until(lambda: self.online)
            await asyncio.gather(*map(self._ask_heartbeat, self._sessions.values()))
            if self.online:
                return

    async def _ask_heartbeat(self, session: Session) -> None:
        socket, before, sent = session.socket, session.heartbeats, session.sequence
        socket.send({"op": HEARTBEAT, "d": None})
        await self._world.until(lambda: (session.heartbeats > before and session.read >= sent) or not socket.open)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        """Talk to one connection until it closes."""
        if self.down:
            raise web.HTTPServiceUnavailable
        async with Socket(request) as socket:
            socket.send({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket.response:
                if socket.open:
                    self._receive(socket, json.decode(frame.data))
                self._world.announce(None)
        self._world.announce(None)
        return socket.response

    def _receive(self, socket: Socket, frame: Json) -> None:
        operation, data = frame["op"], frame.get("d") or {}
        if operation == HEARTBEAT:
            # discord.py notes the time only after sending, and takes an instant answer for one a whole beat late.
            asyncio.get_running_loop().call_later(ACK_DELAY, socket.send, {"op": HEARTBEAT_ACK})
            for session in self._sessions.values():
                if session.socket is socket:
                    session.heartbeats, session.read = session.heartbeats + 1, frame.get("d") or 0
        elif operation == REQUEST_MEMBERS:
            self._send_members(socket, data)
        elif operation in (IDENTIFY, RESUME):
            if self.down:
                socket.close(UNKNOWN_ERROR)
            elif not same(str(data.get("token")), self._world.token):
                socket.close(AUTHENTICATION_FAILED)
            elif operation == IDENTIFY:
                self._identify(socket, *data.get("shard", (0, 1)))
            else:
                self._resume(socket, data["session_id"], data["seq"] or 0)

    def _send_members(self, socket: Socket, request: Json) -> None:
        """It knows only of the bot itself, which needs no privileged intent."""
        server = self._world.all(Server).get(int(request["guild_id"]))
        if server and (session := self._sessions.get(server.shard)) and session.socket is socket:
            asked = [str(user_id) for user_id in request.get("user_ids") or []]
            members = [server.bot_json()] * (str(BOT_ID) in asked)
            chunk = {"guild_id": server.key, "members": members, "chunk_index": 0, "chunk_count": 1}
            server.dispatch("GUILD_MEMBERS_CHUNK", chunk | {"nonce": request.get("nonce")})

    def _identify(self, socket: Socket, shard: int, shards: int) -> None:
        if shards != self._world.settings.shards or shard not in range(shards):
            socket.close(INVALID_SHARD)
            return
        self._world.settings.logins_left -= 1
        session = self._sessions[shard] = Session(socket)
        servers = [each for each in self._world.all(Server).values() if each.has_bot and each.shard == shard]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": {"id": str(BOT_ID), "flags": 0},
            "guilds": [{"id": str(server.id), "unavailable": True} for server in servers],
            "session_id": session.id,
            "resume_gateway_url": self._world.gateway_url,
            "shard": [shard, shards],
        }
        session.dispatch("READY", ready)
        for server in servers:
            if server.available:
                session.dispatch("GUILD_CREATE", server.to_json() | {"unavailable": False})

    def _resume(self, socket: Socket, session_id: str, seen: int) -> None:
        session = next((session for session in self._sessions.values() if session.id == session_id), None)
        if not session or session.sequence - seen > REPLAYED:
            socket.send({"op": INVALID_SESSION, "d": False})
            return
        session.socket = socket
        for event in session.recent:
            if event["s"] > seen:
                socket.send(event)
        session.dispatch("RESUMED", {})
