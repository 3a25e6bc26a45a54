"""Messages, with their files, buttons and menus."""

from __future__ import annotations

import hmac
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import quote

from msgspec import convert

from bot.sandbox.limits import EPHEMERAL, PICTURE_TYPES, Button, Embed, Row, Select
from bot.sandbox.records import BOT_ID, BOT_USER, Json, Record

if TYPE_CHECKING:
    from bot.sandbox.channels import Channel

LOADING = 1 << 7
KEPT_PUBLIC, KEPT_PRIVATE = 500, 100  # in each channel


@dataclass(eq=False)
class Attachment(Record):
    """A file on a message or, with none, one that a member gave to a command."""

    filename: str
    data: bytes = field(repr=False)
    description: str | None = None
    message_id: int = 0

    def attach(self) -> None:
        self.world.files[self.id] = self
        self.world.file_bytes += len(self.data)
        if self.message_id:
            self.world.messages[self.message_id].attachments.append(self)

    def delete(self) -> None:
        """Stop serving it."""
        del self.world.files[self.id]
        self.world.file_bytes -= len(self.data)
        if message := self.world.messages.get(self.message_id):
            message.attachments.remove(self)
        self.world.forget(self)

    @property
    def content_type(self) -> str:
        """A picture's type. Anything else is plain bytes, so that no browser runs it."""
        return PICTURE_TYPES.get(PurePosixPath(self.filename).suffix.lower(), "application/octet-stream")

    @property
    def signature(self) -> str:
        """The part of its address that cannot be guessed."""
        return hmac.digest(self.world.secret.encode(), self.key.encode(), "sha256").hex()[:32]

    @property
    def path(self) -> str:
        """Where it is served."""
        return f"/files/{self.id}/{self.signature}/{quote(self.filename, safe='')}"

    def to_json(self) -> Json:
        """The attachment, as Discord sends it."""
        url = f"http://{self.world.address}{self.path}"
        about = {"filename": self.filename, "description": self.description, "content_type": self.content_type}
        return {"id": str(self.id), "size": len(self.data), "url": url, "proxy_url": url, **about}


@dataclass(eq=False)
class Message(Record):
    """A message as it is now: an edit changes this very object."""

    channel_id: int
    author_id: int = BOT_ID
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list, repr=False)
    pinged: list[int] = field(default_factory=list)
    ephemeral: bool = False
    loading: bool = False
    dismissed: bool = False
    edited: str | None = None
    nonce: str | None = None
    asker_id: int = 0  # whose interaction it answers
    command: str | None = None
    attachments: list[Attachment] = field(init=False, default_factory=list)

    @property
    def changed_at(self) -> datetime:
        """When it came to look as it does."""
        return datetime.fromisoformat(self.edited or self.created)

    def attach(self) -> None:
        self.channel: Channel = self.world.channels[self.channel_id]
        self.world.messages[self.id] = self
        if self.nonce:
            self.world.nonces[self.nonce] = self
        self.channel.history.append(self)
        alike = [message for message in self.channel.history if message.ephemeral == self.ephemeral]
        if len(alike) > (KEPT_PRIVATE if self.ephemeral else KEPT_PUBLIC):
            alike[0].delete()

    def delete(self) -> None:
        """Remove it and its files from the channel."""
        del self.world.messages[self.id]
        self.channel.history.remove(self)
        if self.nonce and self.world.nonces.get(self.nonce) is self:
            del self.world.nonces[self.nonce]
        for attachment in self.attachments:
            attachment.delete()
        self.world.forget(self)

    @property
    def text(self) -> str:
        """The content and all the embeds' text, a part to a line."""
        parts = [text for embed in convert(self.embeds, list[Embed]) for text in embed.texts()]
        return "\n".join(filter(None, [self.content, *parts]))

    @property
    def controls(self) -> list[Button | Select]:
        """The buttons and menus, row by row."""
        return [control for row in convert(self.components, list[Row]) for control in row.components]

    @property
    def buttons(self) -> list[Button]:
        """The buttons."""
        return [control for control in self.controls if isinstance(control, Button)]

    @property
    def selects(self) -> list[Select]:
        """The menus."""
        return [control for control in self.controls if isinstance(control, Select)]

    def visible_to(self, member_id: int) -> bool:
        """Whether it is public or this member's own."""
        return not self.ephemeral or (self.asker_id == member_id and not self.dismissed)

    def dismiss(self) -> None:
        """Hide a private reply from its reader. The bot is not told, and can still edit it."""
        self.dismissed = True
        self.world.save(self)

    def to_json(self) -> Json:
        """The message, as Discord sends it."""
        members = self.channel.server.members
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "type": 20 if self.command else 0,
            "author": BOT_USER if self.author_id == BOT_ID else members[self.author_id].user_json(),
            "content": self.content,
            "embeds": self.embeds,
            "components": self.components,
            "attachments": [attachment.to_json() for attachment in self.attachments],
            "mentions": [members[member_id].user_json() for member_id in self.pinged],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
            "flags": EPHEMERAL * self.ephemeral | LOADING * self.loading,
            "timestamp": self.created,
            "edited_timestamp": self.edited,
        }
