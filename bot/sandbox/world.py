"""Everything that exists in the sandbox, and who is told when it changes."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from discord.utils import time_snowflake, utcnow

from bot.sandbox.channels import Channel
from bot.sandbox.commands import Commands
from bot.sandbox.gateway import Gateway
from bot.sandbox.interactions import Interaction
from bot.sandbox.members import Member
from bot.sandbox.messages import Attachment, Message
from bot.sandbox.records import BOT_ID, Record
from bot.sandbox.roles import EVERYONE, Role
from bot.sandbox.servers import Server
from bot.sandbox.state_file import StateFile

KINDS = {kind.__name__: kind for kind in (Commands, Server, Role, Member, Channel, Message, Attachment)}
MAX_MESSAGES = 20_000
MAX_FILE_BYTES = 64 * 2**20

R = TypeVar("R", bound=Record)
T = TypeVar("T")


@dataclass
class Settings:
    """Discord's numbers, which a test may change."""

    rate_limit: int | None = 50  # requests a second
    route_limit: tuple[int, float] | None = None  # so many requests in so many seconds, for a route in a channel
    nonce_life: float = 3 * 60
    reply_within: float = 3
    token_life: float = 15 * 60
    shards: int = 1
    logins_left: int = 1000  # of the day's 1000
    install_scopes: tuple[str, ...] = ("applications.commands", "bot")  # what the profile's Add App button grants
    install_permissions: int = EVERYONE.value
    patience: float = 15  # how long the driver waits for a deferred reply or a post


class World:
    """The sandbox's state. Watchers hear of each changed record, or None when the bot comes or goes."""

    def __init__(self, settings: Settings) -> None:
        self.token = secrets.token_urlsafe(32)
        self.secret = secrets.token_urlsafe(16)
        self.address = ""
        self.settings = settings
        self.gateway = Gateway(self)
        self.commands = Commands(self, BOT_ID, [])
        self.servers: dict[int, Server] = {}
        self.user_ids: dict[str, int] = {}
        self.channels: dict[int, Channel] = {}
        self.messages: dict[int, Message] = {}
        self.nonces: dict[str, Message] = {}
        self.files: dict[int, Attachment] = {}
        self.file_bytes = 0
        self.interactions: dict[str, Interaction] = {}
        self._watchers: list[Callable[[Record | None], None]] = []
        self._state_file: StateFile | None = None
        self._last_id = 0

    def new_id(self) -> int:
        """A snowflake: ids follow the clock, so a later run never repeats one."""
        self._last_id = max(self._last_id + 1, time_snowflake(utcnow()))
        return self._last_id

    def add(self, record: R) -> R:
        """Bring a record into being, forgetting the oldest messages and files to make room."""
        record.attach()
        self.save(record)
        while len(self.messages) > MAX_MESSAGES:
            next(iter(self.messages.values())).delete()
        while self.file_bytes > MAX_FILE_BYTES:
            next(iter(self.files.values())).delete()
        return record

    def save(self, record: Record) -> None:
        """Keep and announce a change."""
        if self._state_file:
            self._state_file.put(record)
        self.announce(record)

    def forget(self, record: Record) -> None:
        """Keep and announce a deletion."""
        if self._state_file:
            self._state_file.remove(record)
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

    def restore(self, path: Path) -> None:
        """Take up what the file holds, and keep it up to date from now on."""
        try:
            self._state_file = StateFile(path)
            for kind, fields in self._state_file.load():
                record = KINDS[kind](self, **fields)
                record.attach()
                self._last_id = max(self._last_id, record.id)
        except (sqlite3.Error, ValueError, TypeError, KeyError) as error:
            raise ValueError(f"The sandbox's state file {path} is damaged or in use: {error}") from error
        for unfinished in [message for message in self.messages.values() if message.loading]:
            unfinished.delete()

    def close(self) -> None:
        """Release the state file."""
        if self._state_file:
            self._state_file.close()
            self._state_file = None
