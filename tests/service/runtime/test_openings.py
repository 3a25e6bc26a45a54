import pytest

from bot.service.runtime import openings
from game.engine.start import opening
from game.leaders.starts import fair_opening


async def first_position(world):
    await world.campaign(world.ada, ai=2, map="random:20")
    campaign = await world.stored(world.general)
    (record,) = await world.store.campaigns.rounds(campaign.id, 0, 0)
    return campaign, record


async def test_a_campaign_starts_from_the_fair_opening_of_its_seed(world, monkeypatch):
    monkeypatch.setattr(openings, "EFFORT", 0.05)
    campaign, record = await first_position(world)
    assert record.lands == fair_opening(campaign.setup, campaign.options.seed, 0.05).lands


@pytest.mark.trouble
async def test_it_starts_all_the_same_if_the_worker_fails(world, monkeypatch):
    monkeypatch.setattr(openings, "fair_opening", divmod)  # a function that the worker can find, and that raises
    campaign, record = await first_position(world)
    assert record.lands == opening(campaign.setup, campaign.options.seed).lands
