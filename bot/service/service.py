"""What the bot asks of the service. Everything that comes back is a view, never a stored record."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.service import refusals
from bot.service.campaign import deadlines
from bot.service.campaign.change import CampaignChange
from bot.service.campaign.seating import lobby, seats, timed_lobbies
from bot.service.campaign.view import Caller, CampaignView, campaign_view_of
from bot.service.cluster.cluster import Cluster
from bot.service.core import Core
from bot.service.lobbies.invitations import InvitationService
from bot.service.lobbies.regular_games import RegularGameService
from bot.service.monitoring import Monitoring
from bot.service.queries.history import History, RoundView
from bot.service.queries.outbox import OutboxReader
from bot.service.queries.ratings import Ratings
from bot.service.queries.reviews import Reviews
from bot.service.runtime.ai_turns import AiTurns
from bot.service.runtime.channel_clocks import ChannelClocks
from bot.service.runtime.clock import Clock
from bot.service.runtime.scheduler import Scheduler
from bot.service.runtime.transactions import Action
from bot.service.runtime.workers import Workers
from bot.service.servers import damage
from bot.service.servers.admin import AdminService
from bot.service.servers.limits import Cost, Limits
from bot.service.servers.maps import MapService
from bot.service.servers.privacy import Privacy
from bot.service.servers.rule_sets import RuleSetService
from bot.service.servers.settings import SettingsService
from bot.service.solo import positions
from bot.service.solo.attempts import AttemptService
from bot.service.solo.daily import DailyService
from bot.service.solo.story import StoryService
from bot.service.tournaments.runner import TournamentRunner
from bot.service.tournaments.service import TournamentService
from bot.service.tournaments.table_keeper import TableThreads
from data.campaign import Admission, Campaign, Options, Person, Phase
from data.personas import with_same_personas
from data.rulesets import HOUSE
from data.store.sql.codec import Unreadable
from data.store.sql.database import Location, StoreError, Unwritable, open_database
from game.board import Map
from game.leaders.advice import Advice, advise
from game.refusals import Refusal
from game.rules import Rules
from game.view import Report, View, report_of

__all__ = ["Action", "ActionResult", "Service", "StoreError", "Unreadable", "Unwritable", "open_service"]

BUSY = 50  # live campaigns on one map

FindChannel = Callable[[], Awaitable[int]]


class ActionResult(Struct, frozen=True):
    campaign: CampaignView
    report: Report  # of what this action set off


class Service:
    def __init__(self, core: Core) -> None:
        self._core, self._campaigns, self._transactions = core, core.store.campaigns, core.transactions
        self._history = History(core.store.campaigns)
        self._ai_turns = AiTurns(core.transactions, core.store.campaigns, core.workers, core.clock)
        self.clock, self.posts_waiting, self.campaign_ended = core.clock, core.posts_waiting, core.campaign_ended
        self.cluster = core.cluster
        self.limits, self.ratings = Limits(core.store, core.clock), Ratings(core.store.results)
        self.maps, self.damage = MapService(core), damage.DamageService(core)
        self.tournaments = TournamentService(core, self.ratings)
        self.admin = AdminService(core, self.tournaments, self.damage)
        self.settings = SettingsService(core, self.admin)
        self.rule_sets = RuleSetService(core, self.admin)
        self.reviews = Reviews(core, self.limits, self._find)
        self.privacy = Privacy(core, self.tournaments)
        self.scheduler = Scheduler(core)
        self.attempts, self.story = AttemptService(core, self.limits), StoryService(core, self.admin)
        self.daily = DailyService(core, self.attempts, self.admin, self.scheduler)
        self.monitoring = Monitoring(core, self.scheduler)
        self.invitations = InvitationService(core)
        self.regular_games = RegularGameService(core, self.scheduler, self.admin, self.limits, self.maps)
        self.outbox = OutboxReader(core, self._history)
        self.channel_clocks = ChannelClocks(core, self.scheduler)

    async def start(self) -> None:
        await self.scheduler.start()
        self._ai_turns.resume()

    async def close(self) -> None:
        """Stop all background work."""
        for part in self._ai_turns, self.daily, self.privacy, self.scheduler:
            await part.close()

    def tournament_runner(self, table_threads: TableThreads) -> TournamentRunner:
        """Tournaments need threads for their tables, so whoever can make those owns the runner, and closes it."""
        return TournamentRunner(self._core, self.scheduler, self.ratings, self.limits, table_threads)

    async def campaign(self, caller: Caller, campaign_id: int | None = None) -> CampaignView:
        """Of the named campaign, or else of this channel's latest."""
        return _view_for(await self._find(caller, campaign_id), caller)

    async def campaign_for_admin(self, caller: Caller, campaign_id: int | None) -> CampaignView:
        """It may be someone's daily challenge, so its position must not be shown."""
        return _view_for(await self._find_on_server(caller, campaign_id), caller)

    async def campaigns(self, caller: Caller) -> list[CampaignView]:
        """The unfinished campaigns that the caller is still in on this server, newest first."""
        user_id = caller.person.user_id
        campaigns = await self._campaigns.live_of(caller.guild_id, user_id)
        return [_view_for(campaign, caller) for campaign in campaigns if campaign.seat_of(user_id) in campaign.humans]

    async def typical_campaign(self) -> CampaignView | None:
        """A running one on the busiest map, as one of its leaders sees it."""
        campaign = await self._campaigns.most_played(at_least=BUSY)
        return campaign_view_of(campaign, 0) if campaign and campaign.state else None

    async def listed(
        self, caller: Caller, phase: Phase, may_see: Callable[[int], bool], most: int
    ) -> list[CampaignView]:
        """As an onlooker sees them, newest first, in channels that the caller may see. Closed lobbies are left out."""
        found: list[CampaignView] = []
        user_id = caller.person.user_id
        for campaign_id, channel_id in await self._campaigns.listable(caller.guild_id, phase, user_id):
            with suppress(Unreadable):
                if len(found) < most and may_see(channel_id) and (campaign := await self._campaigns.get(campaign_id)):
                    is_closed = phase is Phase.LOBBY and campaign.admission.by_invitation
                    if not is_closed or campaign.seat_of(user_id) is not None:
                        found.append(campaign_view_of(campaign, None))
        return found

    async def is_free(self, channel_id: int) -> bool:
        return await self._campaigns.live_id_in(channel_id) is None

    async def was_used(self, channel_id: int) -> bool:
        return await self._campaigns.was_used(channel_id)

    async def is_novice(self, caller: Caller) -> bool:
        return not await self._campaigns.has_played(caller.person.user_id)

    async def wants_reminders(self, caller: Caller) -> bool:
        return await self._core.store.preferences.wants_reminders(caller.person.user_id)

    async def set_reminders(self, caller: Caller, wanted: bool) -> None:
        await self._core.store.preferences.set_reminders(caller.person.user_id, wanted)

    async def advise(self, view: View) -> list[Advice]:
        return await self._core.workers.quick.run(partial(advise, view))

    async def act(self, caller: Caller, campaign: CampaignView, action: Action, timely: bool = False) -> ActionResult:
        """A timely action is refused if the turn has changed since that view of the campaign."""

        def in_person(change: CampaignChange) -> None:
            if timely and change.campaign.state and change.campaign.state.turn != campaign.turn:
                raise refusals.StaleTurn
            seats.mark_present(change)
            action(change)
            if change.campaign.seat_of(caller.person.user_id) is not None:
                deadlines.keep_alive(change)

        change = await self._transactions.change(campaign.id, in_person, caller.person)
        after = _view_for(change.campaign, caller)
        return ActionResult(after, report_of(change.campaign.setup, change.events, after.seat))

    async def preview(self, caller: Caller, campaign: CampaignView, action: Action) -> CampaignView:
        """What the action would lead to, as an onlooker would see it. Nothing is saved."""
        return campaign_view_of(
            (await self._transactions.change(campaign.id, action, caller.person, dry_run=True)).campaign, None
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
                    _view_for((await self._transactions.change(campaign.id, action, caller.person)).campaign, caller)
                )
        return [campaign for campaign in after if campaign.phase is not Phase.OVER]

    async def open(
        self,
        caller: Caller,
        map_: Map,
        rules: Rules,
        options: Options,
        ai: int,
        find_channel: FindChannel,
        admission: Admission | None = None,
    ) -> CampaignView:
        await self.limits.check_game_limit(caller)
        campaign = lobby.draft(caller.guild_id, map_, rules, options)
        campaign.admission = admission or Admission()
        open_lobby = partial(lobby.open_lobby, ai=ai, novice=await self.is_novice(caller))
        return await self._open(caller, campaign, open_lobby, find_channel)

    async def open_challenge(
        self, caller: Caller, opponent: Person, map_: Map, rules: Rules, options: Options, find_channel: FindChannel
    ) -> CampaignView:
        async with self.invitations.sending(caller, opponent.user_id):
            await self.limits.check_game_limit(caller)
            campaign = lobby.draft(caller.guild_id, map_, rules, options)
            seat = partial(timed_lobbies.open_challenge, opponent=opponent, novice=await self.is_novice(caller))
            return await self._open(caller, campaign, seat, find_channel)

    async def open_rematch(self, caller: Caller, earlier_id: int, seed: int, find_channel: FindChannel) -> CampaignView:
        earlier = await self._find(caller, earlier_id)
        if earlier.phase is not Phase.OVER:
            raise refusals.NotStarted if earlier.phase is Phase.LOBBY else refusals.NotOver
        if earlier.state is None:  # a closed lobby, such as that of a rematch which came to nothing
            earlier = await self._campaigns.last_played_in(earlier.channel_id) or earlier
        if earlier.table:
            raise refusals.AtTable
        if earlier.attempt:
            raise refusals.PlayedAlone
        await self.limits.check_game_limit(caller)
        rules = (await self.settings.of(caller.guild_id)).renamed(earlier.rules)
        rated = earlier.options.rated and rules.name != HOUSE
        options = replace(earlier.options, seed=with_same_personas(seed, earlier.options.seed), rated=rated)
        campaign = lobby.draft(caller.guild_id, earlier.map, rules, options)
        async with self.invitations.sending_where_allowed(caller, lobby.rematch_players(earlier)) as pinged:
            seat = partial(lobby.open_rematch_lobby, earlier=earlier, pinged=pinged)
            return await self._open(caller, campaign, seat, find_channel)

    async def open_retry(self, caller: Caller, earlier_id: int, round_: int, find_channel: FindChannel) -> CampaignView:
        """An unrated solo game from the caller's turn in that round of a finished one."""
        earlier, seat, position = await self.reviews.position(caller, earlier_id, round_)
        await self.limits.check_game_limit(caller)
        self.limits.spend(caller, Cost.REPLAY)
        records = await self._campaigns.rounds(earlier.id, 0, round_ - 1)
        start = partial(positions.start_from, position=position, records=records)
        return await self._open(caller, positions.draft_retry(earlier, seat), start, find_channel)

    async def _open(self, caller: Caller, campaign: Campaign, seat: Action, find_channel: FindChannel) -> CampaignView:
        """The channel is asked for last, so that no thread is made for a campaign that is refused."""
        language = campaign.options.language or (await self.settings.of(caller.guild_id)).posting_language
        campaign.options = replace(campaign.options, language=language)
        change = await self._transactions.prepare(campaign, seat, caller.person)
        campaign.channel_id = await find_channel()
        await self._transactions.open(change)
        erasure = self._core.store.erasure
        for person in campaign.people.values():  # one who is invited may have been erased while Discord was answering
            if person != caller.person and await erasure.erased_after(person.user_id, change.now):
                await self.privacy.forget(person.user_id)
        return _view_for(campaign, caller)

    async def round_view(self, caller: Caller, campaign: CampaignView, round_: int) -> RoundView:
        return await self._history.round_view(await self._find(caller, campaign.id), campaign.seat, round_)

    async def round_views(self, caller: Caller, campaign: CampaignView) -> list[RoundView]:
        return await self._history.round_views(await self._find(caller, campaign.id), campaign.seat)

    async def _find(self, caller: Caller, campaign_id: int | None) -> Campaign:
        campaign = await self._find_on_server(caller, campaign_id)
        if campaign.attempt and campaign.attempt.is_daily and not campaign.has_seated(caller.person.user_id):
            raise refusals.PrivateGame
        return campaign

    async def _find_on_server(self, caller: Caller, campaign_id: int | None) -> Campaign:
        campaigns = self._campaigns
        finding = campaigns.latest_in(caller.channel_id) if campaign_id is None else campaigns.get(campaign_id)
        campaign = await damage.hidden_from_others(finding, caller.guild_id)
        if campaign is None or campaign.guild_id != caller.guild_id:
            raise refusals.NoCampaign([campaign_view.channel_id for campaign_view in await self.campaigns(caller)])
        return campaign


def _view_for(campaign: Campaign, caller: Caller) -> CampaignView:
    return campaign_view_of(campaign, campaign.seat_of(caller.person.user_id))


@asynccontextmanager
async def open_service(
    location: Location, workers: Workers, clock: Clock, cluster: Cluster | None = None
) -> AsyncIterator[Service]:
    async with open_database(location) as database:
        service = Service(Core(database, workers, clock, cluster))
        try:
            await service.start()
            yield service
        finally:
            await service.close()
            await service.cluster.close()
