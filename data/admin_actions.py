"""What admins and organisers do, as the log keeps it, and a server's settings."""

from enum import StrEnum

from msgspec import Struct, convert, field, json
from msgspec.structs import asdict

from data.campaign import DAY, Pace, Person

MOST_GAMES = 1000


class AdminActionKind(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    MOVE = "move"
    SKIP = "skip"
    EXTEND = "extend"
    KICK = "kick"
    REPLACE = "replace"
    ROLLBACK = "rollback"
    END = "end"
    SETTINGS = "settings"
    MAP_ADD = "map-add"
    MAP_REMOVE = "map-remove"
    PAUSE_TOURNAMENT = "pause tournament"
    RESUME_TOURNAMENT = "resume tournament"
    MOVE_TOURNAMENT = "move tournament"
    DROP = "drop"
    SUBSTITUTE = "substitute"
    RESULT = "result"
    CANCEL = "cancel"
    CLOSE_DAMAGED = "close damaged"  # a game or a tournament


class AdminAction(Struct, frozen=True):
    """Its fields are the columns of `acts`, in order."""

    guild_id: int
    at: float
    user_id: int
    kind: AdminActionKind = field(name="deed")
    channel_id: int  # the game's, or where it is moved to
    campaign_id: int | None = None
    tournament_id: int | None = None
    number: int = 0  # a seat, an entrant, a table, a round, a turn or seconds
    detail: str = ""
    subject_id: int | None = None
    successor_id: int | None = None
    successor_name: str = ""
    reason: str = ""
    user_name: str = ""  # as each was called then; a mention alone may show as a raw id
    subject_name: str = ""
    id: int = 0

    @property
    def successor(self) -> Person:
        return Person(self.successor_id or 0, self.successor_name, "")


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    channels: tuple[int, ...] = ()  # where games may be started; anywhere if there are none
    host_role: int | None = None  # who may open a lobby; everyone if there is none
    game_master_role: int | None = None
    most_games: int = 200
    map: str | None = None
    rules: str | None = None
    pace: Pace = Pace(DAY)
    difficulty: str | None = None

    def change_from(self, before: "ServerSettings") -> str:
        """The fields that differ, as JSON for an act's `detail`; empty if none does."""
        changed = {name: value for name, value in asdict(self).items() if value != getattr(before, name)}
        return json.encode(changed).decode() if changed else ""

    @classmethod
    def read_change(cls, detail: str) -> tuple[list[str], "ServerSettings"]:
        """The fields that changed, and settings that hold their new values."""
        changed = json.decode(detail)
        return list(changed), convert(changed, cls)
