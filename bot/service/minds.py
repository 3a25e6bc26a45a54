"""AI leaders' turns, taken in the background and outside the campaign's lock."""

import logging
from functools import partial

from bot.service import jobs, play
from bot.service.chores import Chores
from bot.service.clock import Clock
from bot.service.desk import Desk
from bot.service.work import Work
from bot.service.workers import JobFailed, Workers
from data.campaign import Campaign
from data.personas import persona_for
from data.store.campaigns import Campaigns
from game.dice import Dice
from game.leaders.levels import SLOW_LEVELS
from game.orders import Order
from game.refusals import Refusal
from game.state import Game

log = logging.getLogger(__name__)


class Minds:
    def __init__(self, desk: Desk, campaigns: Campaigns, workers: Workers, clock: Clock) -> None:
        self._desk, self._campaigns, self._workers = desk, campaigns, workers
        self.chores = Chores("AI turn in campaign", self._take_turn, clock)
        desk.listeners.append(self._notice)

    async def resume(self) -> None:
        for campaign_id in await self._campaigns.thinking():
            self.chores.nudge(campaign_id)

    def _notice(self, work: Work) -> None:
        if work.campaign.thinking:
            self.chores.nudge(work.campaign.id)

    async def _take_turn(self, campaign_id: int) -> None:
        campaign = await self._campaigns.get(campaign_id)
        if not (campaign and campaign.state and campaign.thinking):
            return
        game = Game(campaign.setup, campaign.state, Dice(campaign.secret))
        orders = {seat: await self._think(campaign, game, seat) for seat in campaign.thinking}
        give = partial(play.give_for_ai, turn=campaign.state.turn)
        try:
            await self._desk.change(campaign_id, partial(give, orders=orders))
        except Refusal:
            log.exception("Campaign %d: an AI order was refused; the governor's orders stand", campaign_id)
            await self._desk.change(campaign_id, partial(give, orders={seat: [] for seat in orders}))

    async def _think(self, campaign: Campaign, game: Game, seat: int) -> list[Order]:
        level = campaign.seats[seat].level or campaign.options.level
        worker = self._workers.slow if level in SLOW_LEVELS else self._workers.quick
        temperament = persona_for(seat, campaign.options.seed).temperament
        try:
            return await worker.run(partial(jobs.plan_turn, game, seat, level, temperament))
        except JobFailed as error:
            log.error("Campaign %d: seat %d could not think; the governor's orders stand: %s", campaign.id, seat, error)
            return []
