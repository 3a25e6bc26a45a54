"""A server, which Discord's API calls a guild."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.sandbox.channels import Channel
from bot.sandbox.members import Member
from bot.sandbox.records import BOT_ID, BOT_USER, Json, Record
from bot.sandbox.roles import Role

OWNER_ID = BOT_ID + 1  # nobody, so that only `admin` gives a member power


@dataclass(eq=False)
class Server(Record):
    """Members, roles, channels and threads."""

    name: str
    has_bot: bool = True
    available: bool = field(init=False, default=True)
    roles: dict[int, Role] = field(init=False, repr=False, default_factory=dict)
    members: dict[int, Member] = field(init=False, repr=False, default_factory=dict)
    places: dict[int, Channel] = field(init=False, repr=False, default_factory=dict)

    def attach(self) -> None:
        self.world.servers[self.id] = self
        Role(self.world, self.id, self.id, "@everyone").attach()

    @property
    def shard(self) -> int:
        """The shard that carries its events."""
        return (self.id >> 22) % self.world.settings.shards

    @property
    def channels(self) -> list[Channel]:
        """The text channels, oldest first."""
        return [place for place in self.places.values() if not place.parent]

    @property
    def threads(self) -> list[Channel]:
        """The threads, archived ones too, oldest first."""
        return [place for place in self.places.values() if place.parent]

    @property
    def active_threads(self) -> list[Channel]:
        """The threads that are not archived."""
        return [thread for thread in self.threads if not thread.archived]

    def channel(self, name: str) -> Channel:
        """The channel or thread of that name."""
        return {place.name: place for place in self.places.values()}[name]

    def member(self, name: str) -> Member:
        """The member of that name."""
        return {member.name: member for member in self.members.values()}[name]

    def role(self, name: str) -> Role:
        """The role of that name."""
        return {role.name: role for role in self.roles.values()}[name]

    def add_role(self, name: str) -> Role:
        """Make a role."""
        role = self.world.add(Role(self.world, self.world.new_id(), self.id, name))
        self.dispatch("GUILD_ROLE_CREATE", {"guild_id": self.key, "role": role.to_json()})
        return role

    def add_channel(self, name: str) -> Channel:
        """Open a text channel."""
        channel = self.world.add(Channel(self.world, self.world.new_id(), self.id, name))
        self.dispatch("CHANNEL_CREATE", channel.to_json())
        return channel

    def add_member(self, name: str, admin: bool = False, roles: Iterable[Role] = ()) -> Member:
        """Let someone in. One name is one user, on every server."""
        user_id = self.world.user_ids.get(name) or self.world.new_id()
        return self.world.add(Member(self.world, user_id, self.id, name, admin, [role.id for role in roles]))

    def invite_bot(self) -> None:
        """Put the bot on the server. An event without `unavailable` is a join or a removal, not an outage."""
        self.has_bot = True
        self.world.save(self)
        self.dispatch("GUILD_CREATE", self.to_json())

    def remove_bot(self) -> None:
        """Kick the bot. Its messages stay."""
        self.dispatch("GUILD_DELETE", {"id": self.key})
        self.has_bot = False
        self.world.save(self)

    def go_down(self) -> None:
        """An outage of this server alone, in which the bot hears nothing of it."""
        self.dispatch("GUILD_DELETE", {"id": self.key, "unavailable": True})
        self.available = False

    def recover(self) -> None:
        """End its outage."""
        self.available = True
        self.dispatch("GUILD_CREATE", self.to_json() | {"unavailable": False})

    def dispatch(self, event: str, data: Json) -> None:
        """Send the bot an event about this server, if it is here."""
        if self.has_bot and self.available:
            self.world.gateway.dispatch(self.shard, event, data)

    def to_json(self) -> Json:
        """The body of GUILD_CREATE, for a bot with no privileged intent."""
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(OWNER_ID),
            "preferred_locale": "en-US",
            "member_count": len(self.members) + 1,
            "roles": [role.to_json() for role in self.roles.values()],
            "members": [{"user": BOT_USER, "roles": [], "joined_at": self.created, "flags": 0}],
            "channels": [channel.to_json() for channel in self.channels],
            "threads": [thread.to_json() for thread in self.active_threads],
        }
