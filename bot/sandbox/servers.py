"""A server, which Discord's API calls a guild."""

from dataclasses import dataclass, field

from bot.sandbox.channels import Channel
from bot.sandbox.members import EVERYONE, Member
from bot.sandbox.records import BOT_ID, BOT_USER, Json, Record

OWNER_ID = BOT_ID + 1  # nobody, so that only `admin` gives a member power


@dataclass(eq=False)
class Server(Record):
    """Members, channels and threads."""

    name: str
    members: dict[int, Member] = field(init=False, repr=False, default_factory=dict)
    places: dict[int, Channel] = field(init=False, repr=False, default_factory=dict)

    def attach(self) -> None:
        self.world.servers[self.id] = self

    @property
    def channels(self) -> list[Channel]:
        """The text channels, oldest first."""
        return [place for place in self.places.values() if not place.parent]

    @property
    def threads(self) -> list[Channel]:
        """The threads, archived ones too, oldest first."""
        return [place for place in self.places.values() if place.parent]

    def channel(self, name: str) -> Channel:
        """The channel or thread of that name."""
        return {place.name: place for place in self.places.values()}[name]

    def member(self, name: str) -> Member:
        """The member of that name."""
        return {member.name: member for member in self.members.values()}[name]

    def add_channel(self, name: str) -> Channel:
        """Open a text channel."""
        channel = self.world.add(Channel(self.world, self.world.new_id(), self.id, name))
        self.dispatch("CHANNEL_CREATE", channel.to_json())
        return channel

    def add_member(self, name: str, admin: bool = False) -> Member:
        """Let someone in. One name is one user, on every server."""
        user_id = self.world.user_ids.get(name) or self.world.new_id()
        return self.world.add(Member(self.world, user_id, self.id, name, admin))

    def dispatch(self, event: str, data: Json) -> None:
        """Send the bot an event about this server."""
        self.world.gateway.dispatch(self.id, event, data)

    def to_json(self) -> Json:
        """The body of GUILD_CREATE, for a bot with no privileged intent."""
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER_ID),
            "unavailable": False,
            "preferred_locale": "en-US",
            "member_count": len(self.members) + 1,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE.value)}],
            "members": [{"user": BOT_USER, "roles": [], "joined_at": self.created, "flags": 0}],
            "channels": [channel.to_json() for channel in self.channels],
            "threads": [thread.to_json() for thread in self.threads if not thread.archived],
        }
