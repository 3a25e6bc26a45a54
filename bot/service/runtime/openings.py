"""A fair start takes most of a second to find, so it is found in a worker."""

import logging
from functools import partial

from bot.service.campaign.change import CampaignChange
from bot.service.campaign.seating import homes
from bot.service.runtime.workers import JobFailed, Workers
from game.leaders.starts import fair_opening

log = logging.getLogger(__name__)

EFFORT = 1.0


async def make_fair(change: CampaignChange, workers: Workers) -> None:
    """If a game is about to start. Where the AI leaders play alone, nobody is kept waiting for trial games."""
    campaign = change.campaign
    if change.opening:
        effort = EFFORT if campaign.humans else 0
        job = partial(fair_opening, campaign.setup, campaign.options.seed, effort, homes.allotted(campaign))
        try:
            change.opening = await workers.slow.run(job)
        except JobFailed as error:
            log.error("No fair start could be found, so the homes stay as they were drawn: %s", error)
