"""Deleting a damaged game or tournament, in one transaction with the admin's action and its announcement."""

from data.records.admin_actions import AdminAction
from data.records.posts import AdminActionPost
from data.store.admin_actions import mark_done
from data.store.outbox import add_posts
from data.store.sql.database import Database
from words import current_language


class Discards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def game(self, action: AdminAction) -> None:
        await self._delete(action, "campaigns", "campaign_id", action.campaign_id)

    async def tournament(self, action: AdminAction) -> None:
        await self._delete(action, "tournaments", "tournament_id", action.tournament_id)

    async def _delete(self, action: AdminAction, table: str, in_outbox: str, row_id: int | None) -> None:
        await self._database.writer.write(
            [
                (f"DELETE FROM {table} WHERE id = ?", (row_id,)),
                (f"DELETE FROM outbox WHERE {in_outbox} = ?", (row_id,)),
                *(
                    add_posts([AdminActionPost(action.id, current_language().code)], action.guild_id, action.channel_id)
                    if action.channel_id
                    else ()
                ),
                *mark_done(action.id),
            ]
        )
