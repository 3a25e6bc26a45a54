"""What the bot asks of the service. Everything that comes back is a scene or a view."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bot.service import refusals
from bot.service.campaign import deadlines
from bot.service.campaign.change import CampaignChange
from bot.service.campaign.seating import lobby, seats
from bot.service.campaign.view import Caller, CampaignView, campaign_view_of
from bot.service.queries.history import History, RoundView
from bot.service.queries.outbox import OutboxReader
from bot.service.queries.ratings import Ratings
from bot.service.runtime.ai_turns import AiTurns
from bot.service.runtime.channel_clocks import ChannelClocks
from bot.service.runtime.clock import Clock
from bot.service.runtime.scheduler import Scheduler
from bot.service.runtime.transactions import Action, CampaignTransactions
from bot.service.runtime.workers import Workers
from bot.service.servers import damage
from bot.service.servers.admin import AdminService
from bot.service.servers.limits import Limits
from bot.service.servers.maps import MapService
from bot.service.servers.privacy import Privacy
from bot.service.tournaments.runner import TournamentRunner
from bot.service.tournaments.service import TournamentService
from bot.service.tournaments.transactions import TournamentTransactions
from data.campaign import Campaign, Options, Phase
from data.personas import with_same_cast
from data.store.sqlite.codec import Unreadable
from data.store.sqlite.database import Database, StoreError, Unwritable, open_database
from data.store.store import Store
from game.board import Map
from game.refusals import Refusal
from game.rules import Rules
from game.view import Report, report_of

__all__ = ["ActionResult", "Service", "StoreError", "Unreadable", "Unwritable", "open_service"]

BUSY = 50  # live campaigns on one map


class ActionResult(Struct, frozen=True):
    campaign: CampaignView
    report: Report  # of what this action set off


class Service:
    def __init__(self, database: Database, workers: Workers, clock: Clock) -> None:
        self.clock, self.workers = clock, workers
        store = self.store = Store(database)
        self._campaigns, self._history = store.campaigns, History(store.campaigns)
        self.preferences, self.servers = store.preferences, store.servers
        transactions = self.transactions = CampaignTransactions(store.campaigns, workers, clock)
        tournament_transactions = self.tournament_transactions = TournamentTransactions(
            store.tournaments, transactions, clock
        )
        self.limits, self.ratings = Limits(store, clock), Ratings(store.results)
        self.maps = MapService(store.maps, store.servers, transactions, workers)
        self.ai_turns = AiTurns(transactions, store.campaigns, workers, clock)
        self.runner = TournamentRunner(store, transactions, tournament_transactions, self.ratings, workers, clock)
        self.tournaments = TournamentService(store, transactions, tournament_transactions, self.runner, clock)
        self.damage = damage.DamageService(store, transactions, self.runner)
        self.admin = AdminService(store, transactions, self.tournaments, self.damage, clock)
        self.privacy = Privacy(store, transactions, self.tournaments, clock)
        self.scheduler = Scheduler(transactions, store.timers, database.writer, self.runner.tasks, clock)
        self.outbox = OutboxReader(store, transactions, tournament_transactions, self._history, clock)
        self.channel_clocks = ChannelClocks(store, transactions, tournament_transactions, self.scheduler, clock)
        self.runner.last_reachable = self.scheduler.last_reachable
        tournament_transactions.listeners.append(lambda change: self.scheduler.expect(change.tournament.due_at))

    async def close(self) -> None:
        """Stop all background work."""
        for part in self.ai_turns, self.runner.tasks, self.privacy, self.scheduler:
            await part.close()

    async def campaign(self, caller: Caller, campaign_id: int | None = None) -> CampaignView:
        """Of the named campaign, or else of this channel's latest."""
        return _view_for(await self._find(caller, campaign_id), caller)

    async def campaigns(self, caller: Caller) -> list[CampaignView]:
        """The unfinished campaigns that the caller is still in on this server, newest first."""
        user_id = caller.person.user_id
        campaigns = await self._campaigns.live_of(caller.guild_id, user_id)
        return [_view_for(campaign, caller) for campaign in campaigns if campaign.seat_of(user_id) in campaign.humans]

    async def busiest_map(self) -> tuple[Map, Rules] | None:
        campaign = await self._campaigns.most_played(at_least=BUSY)
        return (campaign.map, campaign.rules) if campaign else None

    async def is_free(self, channel_id: int) -> bool:
        return await self._campaigns.live_id_in(channel_id) is None

    async def was_used(self, channel_id: int) -> bool:
        return await self._campaigns.was_used(channel_id)

    async def is_novice(self, caller: Caller) -> bool:
        return not await self._campaigns.has_played(caller.person.user_id)

    async def act(self, caller: Caller, campaign: CampaignView, action: Action, timely: bool = False) -> ActionResult:
        """A timely action is refused if the turn has changed since the scene."""

        def in_person(change: CampaignChange) -> None:
            if timely and change.campaign.state and change.campaign.state.turn != campaign.turn:
                raise refusals.StaleTurn
            seats.mark_present(change)
            action(change)
            if change.campaign.seat_of(caller.person.user_id) is not None:
                deadlines.keep_alive(change)

        change = await self.transactions.change(campaign.id, in_person, caller.person)
        after = _view_for(change.campaign, caller)
        return ActionResult(after, report_of(change.campaign.setup, change.events, after.seat))

    async def preview(self, caller: Caller, campaign: CampaignView, action: Action) -> CampaignView:
        """What the action would lead to, as an onlooker would see it. Nothing is saved."""
        return campaign_view_of(
            (await self.transactions.change(campaign.id, action, caller.person, dry_run=True)).campaign, None
        )

    async def set_away(self, caller: Caller, until: float | None) -> list[CampaignView]:
        """Away from all of this server's timed games until then, or with None, back in them."""
        action = seats.mark_present if until is None else partial(seats.go_away, until=until)
        timed = [
            campaign for campaign in await self.campaigns(caller) if campaign.options.pace.timed and not campaign.table
        ]
        after = []
        for campaign in timed:
            with suppress(Refusal):  # it has just ended
                after.append(
                    _view_for((await self.transactions.change(campaign.id, action, caller.person)).campaign, caller)
                )
        return [campaign for campaign in after if campaign.phase is not Phase.OVER]

    async def draft(self, caller: Caller, map_: Map, rules: Rules, options: Options, ai: int) -> CampaignChange:
        """A new campaign, checked before a thread is made for it."""
        await self.limits.check_game_limit(caller)
        campaign = lobby.draft(caller.guild_id, map_, rules, options)
        open_lobby = partial(lobby.open_lobby, ai=ai, novice=await self.is_novice(caller))
        return await self.transactions.prepare(campaign, open_lobby, caller.person)

    async def draft_rematch(self, caller: Caller, campaign_view: CampaignView, seed: int) -> CampaignChange:
        earlier = await self._find(caller, campaign_view.id)
        if earlier.phase is not Phase.OVER:
            raise refusals.NotOver
        if earlier.table:
            raise refusals.AtTable
        await self.limits.check_game_limit(caller)
        options = replace(earlier.options, seed=with_same_cast(seed, earlier.options.seed))
        campaign = lobby.draft(caller.guild_id, earlier.map, earlier.rules, options)
        return await self.transactions.prepare(
            campaign, partial(lobby.open_rematch_lobby, earlier=earlier), caller.person
        )

    async def open(self, caller: Caller, draft: CampaignChange, channel_id: int) -> CampaignView:
        draft.campaign.channel_id = channel_id
        await self.transactions.open(draft)
        for person in draft.campaign.people.values():  # one who is invited may have been erased since the draft
            if person != caller.person and await self.store.erasure.erased_after(person.user_id, draft.now):
                await self.privacy.forget(person.user_id)
        return _view_for(draft.campaign, caller)

    async def round_view(self, caller: Caller, campaign: CampaignView, round_: int) -> RoundView:
        return await self._history.round_view(await self._find(caller, campaign.id), campaign.seat, round_)

    async def round_views(self, caller: Caller, campaign: CampaignView) -> list[RoundView]:
        return await self._history.round_views(await self._find(caller, campaign.id), campaign.seat)

    async def _find(self, caller: Caller, campaign_id: int | None) -> Campaign:
        campaigns = self._campaigns
        finding = campaigns.latest_in(caller.channel_id) if campaign_id is None else campaigns.get(campaign_id)
        campaign = await damage.hidden_from_others(finding, caller.guild_id)
        if campaign is None or campaign.guild_id != caller.guild_id:
            raise refusals.NoCampaign([campaign_view.channel_id for campaign_view in await self.campaigns(caller)])
        return campaign


def _view_for(campaign: Campaign, caller: Caller) -> CampaignView:
    return campaign_view_of(campaign, campaign.seat_of(caller.person.user_id))


@asynccontextmanager
async def open_service(path: Path, workers: Workers, clock: Clock) -> AsyncIterator[Service]:
    async with open_database(path) as database:
        service = Service(database, workers, clock)
        try:
            await service.scheduler.start()
            await service.ai_turns.resume()
            yield service
        finally:
            await service.close()
