"""Everything that exists in the sandbox, and who is told when it changes."""

from __future__ import annotations

import asyncio
import secrets
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, TypeVar

from discord.utils import snowflake_time, time_snowflake, utcnow

from bot.sandbox.protocol.parsing import Json
from bot.sandbox.state.settings import Settings
from bot.sandbox.state.state_file import StateFile

R = TypeVar("R", bound="Record")
T = TypeVar("T")


@dataclass(eq=False)
class Record:
    """Something with an id. The state file keeps the fields that it is made with."""

    world: World = field(repr=False)
    id: int

    @property
    def key(self) -> str:
        """What the state file knows it by."""
        return str(self.id)

    @property
    def container_id(self) -> int:
        """The id of the server, channel or message that holds it, if any."""
        return 0

    @property
    def created(self) -> str:
        """When it was made, in ISO 8601."""
        return snowflake_time(self.id).isoformat()

    def attach(self) -> None:
        """Enter the indexes through which it is found."""
        self.world.index(self)


class World:
    """The sandbox's state. Watchers hear of each changed record, or None when the bot comes or goes."""

    def __init__(self, settings: Settings) -> None:
        self.token = secrets.token_urlsafe(32)
        self.secret = secrets.token_urlsafe(16)
        self.address = ""
        self.settings = settings
        self.user_ids: dict[str, int] = {}  # by name
        self.nonces: dict[str, int] = {}  # the ids of the messages that carry them
        self.file_bytes = 0
        self.event_listeners: list[Callable[[int, str, Json], None]] = []  # given a server's id, an event and its data
        self._indexes: dict[tuple[type, int], dict[int, Any]] = {}
        self._watchers: list[Callable[[Record | None], None]] = []
        self._state_file: StateFile | None = None
        self._last_id = 0

    @property
    def gateway_url(self) -> str:
        """Where the bot connects."""
        return f"ws://{self.address}/gateway"

    def new_id(self) -> int:
        """A snowflake: ids follow the clock, so a later run never repeats one."""
        self._last_id = max(self._last_id + 1, time_snowflake(utcnow()))
        return self._last_id

    def all(self, kind: type[R], container_id: int = 0) -> Mapping[int, R]:
        """The records of a kind by id, oldest first: all of them, or those that one record holds."""
        return self._indexes.get((kind, container_id), {})

    def index(self, record: Record) -> None:
        """Let `all` find it, under its class and each base."""
        for key in _index_keys(record):
            self._indexes.setdefault(key, {})[record.id] = record

    def unindex(self, record: Record) -> None:
        """Undo `index`."""
        for key in _index_keys(record):
            del self._indexes[key][record.id]
            if not self._indexes[key]:
                del self._indexes[key]

    def add(self, record: R) -> R:
        """Bring a record into being."""
        record.attach()
        self.save(record)
        return record

    def save(self, record: Record) -> None:
        """Keep and announce a change."""
        if self._state_file:
            kept = {each.name: getattr(record, each.name) for each in fields(record) if each.init}
            del kept["world"]
            self._state_file.put(record.key, type(record).__name__, kept)
        self.announce(record)

    def forget(self, record: Record) -> None:
        """Keep and announce a deletion."""
        self.unindex(record)
        if self._state_file:
            self._state_file.remove(record.key)
        self.announce(record)

    def announce(self, record: Record | None) -> None:
        """Tell the watchers."""
        for watcher in self._watchers:
            watcher(record)

    @contextmanager
    def watched_by(self, watcher: Callable[[Record | None], None]) -> Iterator[None]:
        """Call the watcher on each change, for the length of the block."""
        self._watchers.append(watcher)
        try:
            yield
        finally:
            self._watchers.remove(watcher)

    async def until(self, find: Callable[[], T | None]) -> T:
        """The first true result of `find`, which is asked again after each change."""
        changed = asyncio.Event()
        with self.watched_by(lambda _: changed.set()):
            while not (found := find()):
                await changed.wait()
                changed.clear()
        return found

    def restore(self, path: Path, kinds: Iterable[type[Record]]) -> None:
        """Take up what the file holds, and keep it up to date from now on."""
        by_name = {kind.__name__: kind for kind in kinds}
        try:
            self._state_file = StateFile(path)
            for kind, kept in self._state_file.load():
                record = by_name[kind](self, **kept)
                record.attach()
                self._last_id = max(self._last_id, record.id)
        except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
            raise ValueError(f"The sandbox's state file {path} is damaged or in use: {error}") from error

    def close(self) -> None:
        """Release the state file."""
        if self._state_file:
            self._state_file.close()
            self._state_file = None


def _index_keys(record: Record) -> set[tuple[type, int]]:
    return {(kind, container_id) for kind in type(record).__mro__[:-1] for container_id in (0, record.container_id)}
