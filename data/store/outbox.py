"""Posts that wait to be sent. They are added in their campaign's transaction."""

from msgspec import Struct

from data.posts import Post
from data.store.codec import unpack
from data.store.database import Database


class Letter(Struct, frozen=True):
    id: int
    campaign_id: int
    blob: bytes

    def open(self) -> Post:
        post: Post = unpack(self.blob, Post)
        return post


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def channels(self) -> list[int]:
        return [row[0] for row in await self._database.read("SELECT DISTINCT channel_id FROM outbox")]

    async def first(self, channel_id: int) -> Letter | None:
        query = "SELECT id, campaign_id, post FROM outbox WHERE channel_id = ? ORDER BY id LIMIT 1"
        return next((Letter(*row) for row in await self._database.read(query, channel_id)), None)

    async def remove(self, letter: Letter) -> None:
        await self._database.write("DELETE FROM outbox WHERE id = ?", letter.id)
