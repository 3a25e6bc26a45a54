"""AI leaders' turns, taken in the background and outside the campaign's lock."""

import logging
from functools import partial

from bot.service import jobs, play
from bot.service.chores import Chores
from bot.service.clock import Clock
from bot.service.desk import Desk
from bot.service.diplomacy import ai_leaders
from bot.service.fairness import Priority, Requester
from bot.service.work import Work
from bot.service.workers import JobFailed, Worker, Workers
from data.campaign import Campaign
from data.personas import persona_for
from data.store.campaigns import Campaigns
from game.dice import Dice
from game.leaders.levels import SLOW_LEVELS
from game.leaders.play import Table, replay
from game.orders import AnyOrder, PactOrder
from game.refusals import Refusal
from game.state import Game

log = logging.getLogger(__name__)


class Minds:
    """Slow leaders queue apart from quick ones, so that they hold up none of them."""

    def __init__(self, desk: Desk, campaigns: Campaigns, workers: Workers, clock: Clock) -> None:
        self._desk, self._campaigns, self._workers = desk, campaigns, workers
        self._quick = Chores("AI turn in campaign", partial(self._take_turn, slow=False), clock, at_once=2)
        self._slow = Chores("AI turn in campaign", partial(self._take_turn, slow=True), clock, at_once=1)
        desk.listeners.append(self._notice)

    async def resume(self) -> None:
        for campaign_id in await self._campaigns.thinking():
            self._quick.nudge(campaign_id)

    async def close(self) -> None:
        await self._quick.close()
        await self._slow.close()

    def _notice(self, work: Work) -> None:
        if work.campaign.thinking:
            self._quick.nudge(work.campaign.id, _requester(work.campaign))

    async def _take_turn(self, campaign_id: int, slow: bool) -> None:
        campaign = await self._campaigns.get(campaign_id)
        if not (campaign and campaign.state and campaign.thinking):
            return
        seats = [seat for seat in campaign.thinking if (_level(campaign, seat) in SLOW_LEVELS) == slow]
        if not seats:
            (self._quick if slow else self._slow).nudge(campaign_id, _requester(campaign))
            return
        if slow:
            del seats[1:]  # other games get a turn in between, and saving this one brings on the next
        game = Game(campaign.setup, campaign.state.copy(), Dice(campaign.secret))
        worker = self._workers.slow if slow else self._workers.quick
        orders, table = {}, ai_leaders(campaign)
        for seat in seats:
            orders[seat] = await self._think(worker, campaign, game, seat, table)
            if seat != seats[-1]:  # those who think next must know of its pacts
                replay(game, seat, [order for order in orders[seat] if isinstance(order, PactOrder)], table)
        give = partial(play.give_for_ai, turn=campaign.state.turn)
        try:
            await self._desk.change(campaign_id, partial(give, orders=orders))
        except Refusal:
            log.exception("Campaign %d: an AI order was refused; the governor's orders stand", campaign_id)
            await self._desk.change(campaign_id, partial(give, orders={seat: [] for seat in orders}))

    async def _think(self, worker: Worker, campaign: Campaign, game: Game, seat: int, table: Table) -> list[AnyOrder]:
        temperament = persona_for(seat, campaign.options.seed).temperament
        try:
            return await worker.run(partial(jobs.plan_turn, game, seat, _level(campaign, seat), temperament, table))
        except JobFailed as error:
            log.error("Campaign %d: seat %d could not think; the governor's orders stand: %s", campaign.id, seat, error)
            return []


def _requester(campaign: Campaign) -> Requester:
    return Requester(campaign.guild_id, Priority.LIVE if campaign.humans else Priority.BACKGROUND)


def _level(campaign: Campaign, seat: int) -> str:
    return campaign.seats[seat].level or campaign.options.level
