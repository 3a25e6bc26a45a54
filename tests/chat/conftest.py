import pytest

from tests.world import laid_out

REALMS = [{"Alps": 100, "Italy": 400, "Danube": 30, "Thrace": 5}, {"Iberia": 60, "Gaul": 20}]


@pytest.fixture
async def duel(world):
    """Ada and Ben in sequential play with no deadline, and Ada to move."""
    channel = await world.campaign(world.ada, world.ben, turns="sequential", pace="none")
    await world.rig(channel, laid_out(REALMS))
    return channel


@pytest.fixture
async def secret_duel(world):
    """Ada and Ben in simultaneous play, with a day for each round."""
    channel = await world.campaign(world.ada, world.ben)
    await world.rig(channel, laid_out(REALMS))
    return channel
