"""Reading and writing campaigns and their past rounds."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict, astuple

from data.campaign import Campaign, Person, Phase, Record
from data.posts import Post
from data.store.assets import Assets
from data.store.codec import pack, unpack
from data.store.database import Database, Transaction
from game.board import Map
from game.rules import Rules
from game.state import State

SELECT = """
    SELECT id, guild_id, channel_id, map, rules, phase, deadline, remind_at, stopped_at, record,
        (SELECT json_group_array(json_array(applying, seat, user_id, name, username))
         FROM people WHERE campaign_id = campaigns.id)
    FROM campaigns"""
OF_USER = "id IN (SELECT campaign_id FROM people WHERE user_id = ? AND NOT applying)"


class Campaigns:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.assets = Assets(database)

    async def get(self, campaign_id: int) -> Campaign | None:
        return next(iter(await self._select("id = ?", campaign_id)), None)

    async def latest_in(self, channel_id: int) -> Campaign | None:
        return next(iter(await self._select("channel_id = ? ORDER BY id DESC LIMIT 1", channel_id)), None)

    async def live_of(self, guild_id: int, user_id: int) -> list[Campaign]:
        """The unfinished ones on this server in which the user has had a seat, newest first."""
        return await self._select(f"{OF_USER} AND guild_id = ? AND phase != 'over' ORDER BY id DESC", user_id, guild_id)

    async def has_played(self, user_id: int) -> bool:
        started = "EXISTS (SELECT 1 FROM rounds WHERE campaign_id = campaigns.id)"
        return bool(
            await self._database.read(f"SELECT 1 FROM campaigns WHERE {OF_USER} AND {started} LIMIT 1", user_id)
        )

    async def thinking(self) -> list[int]:
        return [row[0] for row in await self._database.read("SELECT id FROM campaigns WHERE thinking")]

    async def rounds(self, campaign_id: int, first: int, last: int) -> list[State]:
        query = "SELECT record FROM rounds WHERE campaign_id = ? AND round BETWEEN ? AND ? ORDER BY round"
        return [unpack(record, State) for (record,) in await self._database.read(query, campaign_id, first, last)]

    async def save(self, campaign: Campaign, rounds: Sequence[State], posts: Sequence[Post], seating: bool) -> None:
        """All in one transaction. `seating` says that the people have changed."""
        record = Record(**{field: getattr(campaign, field) for field in Record.__struct_fields__})
        clock = (campaign.deadline, campaign.remind_at, campaign.stopped_at)
        row = (campaign.phase, bool(campaign.thinking), *clock, pack(record))
        async with self._database.transaction() as transaction:
            if campaign.id:
                await transaction.execute(
                    "UPDATE campaigns SET (phase, thinking, deadline, remind_at, stopped_at, record)"
                    " = (?, ?, ?, ?, ?, ?) WHERE id = ?",
                    (*row, campaign.id),
                )
            else:
                campaign.id = await self._insert(transaction, campaign, row)
            if seating:
                await _save_people(transaction, campaign)
            for state in rounds:
                await transaction.execute(
                    "INSERT INTO rounds VALUES (?, ?, ?)", (campaign.id, state.round, pack(state))
                )
            for post in posts:
                values = (campaign.id, campaign.channel_id, pack(post))
                await transaction.execute("INSERT INTO outbox VALUES (NULL, ?, ?, ?)", values)

    async def _insert(self, transaction: Transaction, campaign: Campaign, row: tuple[object, ...]) -> int:
        assets = [await self.assets.keep(transaction, asset) for asset in (campaign.map, campaign.rules)]
        [(campaign_id,)] = await transaction.execute_fetchall(
            "INSERT INTO campaigns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (campaign.guild_id, campaign.channel_id, *assets, *row),
        )
        return int(campaign_id)

    async def _select(self, where: str, *values: object) -> list[Campaign]:
        return [await self._decode(row) for row in await self._database.read(f"{SELECT} WHERE {where}", *values)]

    async def _decode(self, row: Any) -> Campaign:
        campaign_id, guild_id, channel_id, map_, rules, phase, deadline, remind_at, stopped_at, record, people = row
        campaign = Campaign(
            **asdict(unpack(record, Record)),
            id=campaign_id,
            guild_id=guild_id,
            channel_id=channel_id,
            map=await self.assets.get(map_, Map),
            rules=await self.assets.get(rules, Rules),
            phase=Phase(phase),
            deadline=deadline,
            remind_at=remind_at,
            stopped_at=stopped_at,
        )
        for applying, seat, *person in msgspec.json.decode(people):
            (campaign.applicants if applying else campaign.people)[seat] = Person(*person)
        return campaign


async def _save_people(transaction: Transaction, campaign: Campaign) -> None:
    rows = [
        (campaign.id, applying, seat, *astuple(person))
        for applying, people in enumerate((campaign.people, campaign.applicants))
        for seat, person in people.items()
    ]
    await transaction.execute("DELETE FROM people WHERE campaign_id = ?", (campaign.id,))
    await transaction.executemany("INSERT INTO people VALUES (?, ?, ?, ?, ?, ?)", rows)
