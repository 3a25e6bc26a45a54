"""Keeping a change from writing back someone whom another process has erased since the change read them."""

from collections.abc import Collection

from data.records.campaign import Campaign
from data.store.sql.errors import Unwritable
from data.store.sql.writer import Transaction
from words import lazy

# Translators: {cause} in "I cannot save anything just now, since {cause} where I run."
BEING_ERASED = lazy("a player's data is being erased")
OF_CAMPAIGN = "SELECT user_id FROM people WHERE campaign_id = ?"
OF_TOURNAMENT = "SELECT user_id FROM entrants WHERE tournament_id = ?"
ENTERED = f"{OF_TOURNAMENT} AND user_id = ?"


class ErasedMeanwhile(Unwritable):
    pass


async def require_unchanged(transaction: Transaction, query: str, game_id: int, as_read: Collection[int]) -> None:
    if any(user_id not in as_read for (user_id,) in await transaction.execute_fetchall(query, (game_id,))):
        raise ErasedMeanwhile(BEING_ERASED)


async def require_entrants(transaction: Transaction, campaign: Campaign, as_read: Collection[int]) -> None:
    """Whoever is new at a table was read from its tournament, so the whole of that work must be done again."""
    for user_id in {person.user_id for person in campaign.people.values()}.difference(as_read):
        if campaign.table and not await transaction.execute_fetchall(ENTERED, (campaign.table.tournament_id, user_id)):
            raise Unwritable(BEING_ERASED)
