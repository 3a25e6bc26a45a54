"""import-linter holds what the chat code may import. This holds what it can reach through the service."""

from bot.service.core import Core
from bot.service.runtime.transactions import CampaignTransactions
from bot.service.runtime.workers import Workers
from bot.service.tournaments.transactions import TournamentTransactions

INTERNAL = (Core, CampaignTransactions, TournamentTransactions, Workers)


def public_parts(owner):
    for name, part in getattr(owner, "__dict__", {}).items():
        if not name.startswith("_"):
            yield part
            yield from public_parts(part) if type(part).__module__.startswith("bot.service") else ()


async def test_no_public_attribute_leads_to_the_store_the_locks_or_the_workers(world):
    parts = list(public_parts(world.service))
    assert world.service.scheduler.tasks in parts
    assert [part for part in parts if isinstance(part, INTERNAL) or type(part).__module__.startswith("data.")] == []
