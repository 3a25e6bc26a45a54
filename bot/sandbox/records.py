"""What servers, members, channels, messages and files have in common."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from discord.utils import snowflake_time

if TYPE_CHECKING:
    from bot.sandbox.world import World

Json = dict[str, Any]

BOT_ID = 1_200_000_000_000_000_000  # also the application's id, as on Discord
BOT_NAME = "Hegemon"


@dataclass(eq=False)
class Record:
    """Something with an id that the state file keeps."""

    world: World = field(repr=False)
    id: int

    @property
    def key(self) -> str:
        """What the state file knows it by."""
        return str(self.id)

    @property
    def created(self) -> str:
        """When it was made, in ISO 8601."""
        return snowflake_time(self.id).isoformat()

    def attach(self) -> None:
        """Enter the indexes through which it is found."""
        raise NotImplementedError


def same(given: str, secret: str) -> bool:
    """Compare in constant time."""
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def user_json(user_id: int, name: str) -> Json:
    """A user, as Discord sends one."""
    names = {"username": name.lower(), "global_name": name, "discriminator": "0"}
    return {"id": str(user_id), **names, "avatar": None, "bot": user_id == BOT_ID}


BOT_USER = user_json(BOT_ID, BOT_NAME)
