"""Roles. They mark members, and give no permission of their own."""

from __future__ import annotations

from dataclasses import dataclass

from discord import Permissions

from bot.sandbox.records import Json, Record

EVERYONE = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_private_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    mention_everyone=True,
    use_application_commands=True,
)


@dataclass(eq=False)
class Role(Record):
    """A role on one server. The one with the server's own id is @everyone."""

    server_id: int
    name: str

    @property
    def mention(self) -> str:
        """How a message names this role."""
        return f"<@&{self.id}>"

    def attach(self) -> None:
        self.world.servers[self.server_id].roles[self.id] = self

    def to_json(self) -> Json:
        """The role, as Discord sends it."""
        permissions = EVERYONE.value if self.id == self.server_id else 0
        return {"id": self.key, "name": self.name, "permissions": str(permissions)}
