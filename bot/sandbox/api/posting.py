"""Making and editing the bot's messages from the body of a request."""

import re
from dataclasses import dataclass, field

from discord.utils import utcnow

from bot.sandbox.protocol.errors import Code, Refusal, require
from bot.sandbox.protocol.messages import MAX_FILES, Draft, FileEntry, Mentions
from bot.sandbox.protocol.parsing import Json, parse
from bot.sandbox.state.attachments import Attachment
from bot.sandbox.state.channels import Channel, channel_of
from bot.sandbox.state.messages import Message, mentioned_in

Uploads = dict[str, tuple[str, bytes]]  # name and bytes, by the n of files[n]

PING_USERS = Mentions(parse=["users"])
PING_ALL = Mentions(parse=["users", "roles", "everyone"])


@dataclass
class Post:
    """What the bot sent for a message. Nothing changes until all of it is found valid."""

    body: Json
    uploads: Uploads
    draft: Draft = field(init=False)

    def __post_init__(self) -> None:
        self.draft = parse(self.body, Draft)
        self._entries = {str(entry.id): entry for entry in self.draft.attachments or []}

    def require_permissions(self, channel: Channel) -> None:
        """Refuse files or embeds where the bot may not post them."""
        if self.uploads:
            channel.require("attach_files")
        if self.draft.embeds:
            channel.require("embed_links")

    def publish(self, message: Message, default_mentions: Mentions) -> Message:
        """Fill a blank message and put it in its channel."""
        channel = channel_of(message)
        self._fill(message)
        if not message.ephemeral:
            message.pinged = pinged(message.content, self.draft.allowed_mentions or default_mentions, channel)
            if channel.archived:
                channel.update(archived=False)
        for member_id in message.pinged:
            channel.admit(member_id)
        message.world.add(message)
        self._upload(message)
        return message

    def edit(self, message: Message) -> Message:
        """Change the parts that were sent. An edit pings nobody."""
        if not message.ephemeral:
            channel_of(message).require_active()
        self._fill(message)
        message.edited = None if message.loading else utcnow().isoformat()
        message.loading = False
        self._upload(message)
        message.world.save(message)
        return message

    def _fill(self, message: Message) -> None:
        content = (self.body.get("content", message.content) or "").strip()
        embeds = self.body.get("embeds", message.embeds) or []
        components = self.body.get("components", message.components) or []
        kept = [old for old in message.attachments if self.draft.attachments is None or old.key in self._entries]
        self._check_files(kept)
        if not (content or embeds or components or kept or self.uploads):
            raise Refusal(Code.EMPTY_MESSAGE)
        message.content, message.embeds, message.components = content, embeds, components
        for dropped in set(message.attachments) - set(kept):
            dropped.delete()

    def _check_files(self, kept: list[Attachment]) -> None:
        names = [old.filename for old in kept] + [name for name, _ in self.uploads.values()]
        require(len(names) <= MAX_FILES, f"{len(names)} attachments, over {MAX_FILES}")
        unknown = self._entries.keys() - self.uploads.keys() - {old.key for old in kept}
        require(not unknown, f"no file for the attachments {unknown}")
        absent = {name for embed in self.draft.embeds or [] for name in embed.filenames()} - set(names)
        require(not absent, f"an embed shows {absent}, which is not attached")

    def _upload(self, message: Message) -> None:
        world = message.world
        for index, (filename, data) in self.uploads.items():
            description = self._entries.get(index, FileEntry(index)).description
            world.add(Attachment(world, world.new_id(), filename, data, description, message.id))


def pinged(content: str, allowed: Mentions, channel: Channel) -> list[int]:
    """The members whom this content notifies."""
    members = channel.server.members
    if "everyone" in allowed.parse and re.search("@(everyone|here)", content):
        return [member.id for member in members.values() if channel.visible_to(member)]
    named = mentioned_in(content)
    listed = set(map(str, allowed.users))
    return [user for user in named if user in members and ("users" in allowed.parse or str(user) in listed)]
