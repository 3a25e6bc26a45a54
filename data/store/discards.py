"""Deleting a damaged game or tournament, in one transaction with the admin's act and its announcement."""

from data.acts import Act
from data.posts import ActPost
from data.store.acts import mark_done
from data.store.database import Database
from data.store.outbox import add_posts


class Discards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def game(self, act: Act) -> None:
        await self._delete(act, "campaigns", "campaign_id", act.campaign_id)

    async def tournament(self, act: Act) -> None:
        await self._delete(act, "tournaments", "tournament_id", act.tournament_id)

    async def _delete(self, act: Act, table: str, in_outbox: str, row_id: int | None) -> None:
        await self._database.writer.write(
            [
                (f"DELETE FROM {table} WHERE id = ?", (row_id,)),
                (f"DELETE FROM outbox WHERE {in_outbox} = ?", (row_id,)),
                *(add_posts([ActPost(act.id)], act.guild_id, act.channel_id) if act.channel_id else ()),
                *mark_done(act.id),
            ]
        )
