"""What the bot asks of the service. Everything that comes back is a scene or a view."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from bot.service import damage, deadlines, lobby, refusals, seats
from bot.service.administration import Administration
from bot.service.archive import Archive, Chapter
from bot.service.channel_clocks import ChannelClocks
from bot.service.clock import Clock
from bot.service.desk import Action, Desk
from bot.service.limits import Limits
from bot.service.mailroom import Mailroom
from bot.service.maps import MapShelf
from bot.service.minds import Minds
from bot.service.privacy import Privacy
from bot.service.ratings import Ratings
from bot.service.scene import Caller, Scene, scene_of
from bot.service.scheduler import Scheduler
from bot.service.tournaments.director import Director
from bot.service.tournaments.ledger import Ledger
from bot.service.tournaments.office import Office
from bot.service.work import Work
from bot.service.workers import Workers
from data.campaign import Campaign, Options, Phase
from data.personas import with_same_cast
from data.store.codec import Unreadable
from data.store.database import Database, StoreError, Unwritable, open_database
from data.store.store import Store
from game.board import Map
from game.refusals import Refusal
from game.rules import Rules
from game.view import Report, report_of

__all__ = ["Acted", "Service", "StoreError", "Unreadable", "Unwritable", "open_service"]

BUSY = 50  # live campaigns on one map


class Acted(Struct, frozen=True):
    scene: Scene
    report: Report  # of what this action set off


class Service:
    def __init__(self, database: Database, workers: Workers, clock: Clock) -> None:
        self.clock, self.workers = clock, workers
        store = self.store = Store(database)
        self._campaigns, self._archive = store.campaigns, Archive(store.campaigns)
        self.preferences, self.servers = store.preferences, store.servers
        desk = self.desk = Desk(store.campaigns, workers, clock)
        ledger = self.ledger = Ledger(store.contests, desk, clock)
        self.limits, self.ratings = Limits(store, clock), Ratings(store.results)
        self.maps = MapShelf(store.maps, store.servers, desk, workers)
        self.minds = Minds(desk, store.campaigns, workers, clock)
        self.director = Director(store, desk, ledger, self.ratings, workers, clock)
        self.tournaments = Office(store, desk, ledger, self.director, clock)
        self.damage = damage.DamageControl(store, desk, self.director)
        self.admin = Administration(store, desk, self.tournaments, self.damage, clock)
        self.privacy = Privacy(store, desk, self.tournaments, clock)
        self.scheduler = Scheduler(desk, store.timetable, database.writer, self.director.chores, clock)
        self.mailroom = Mailroom(store, desk, ledger, self._archive, clock)
        self.channel_clocks = ChannelClocks(store, desk, ledger, self.scheduler, clock)
        self.director.proof = self.scheduler.proof
        ledger.listeners.append(lambda sitting: self.scheduler.expect(sitting.contest.due_at))

    async def close(self) -> None:
        """Stop all background work."""
        for part in self.minds, self.director.chores, self.privacy, self.scheduler:
            await part.close()

    async def scene(self, caller: Caller, campaign_id: int | None = None) -> Scene:
        """Of the named campaign, or else of this channel's latest."""
        return _scene(await self._find(caller, campaign_id), caller)

    async def scenes(self, caller: Caller) -> list[Scene]:
        """The unfinished campaigns that the caller is still in on this server, newest first."""
        user_id = caller.person.user_id
        campaigns = await self._campaigns.live_of(caller.guild_id, user_id)
        return [_scene(campaign, caller) for campaign in campaigns if campaign.seat_of(user_id) in campaign.humans]

    async def busiest_map(self) -> tuple[Map, Rules] | None:
        campaign = await self._campaigns.most_played(at_least=BUSY)
        return (campaign.map, campaign.rules) if campaign else None

    async def is_free(self, channel_id: int) -> bool:
        return await self._campaigns.live_id_in(channel_id) is None

    async def was_used(self, channel_id: int) -> bool:
        return await self._campaigns.was_used(channel_id)

    async def is_novice(self, caller: Caller) -> bool:
        return not await self._campaigns.has_played(caller.person.user_id)

    async def act(self, caller: Caller, scene: Scene, action: Action, timely: bool = False) -> Acted:
        """A timely action is refused if the turn has changed since the scene."""

        def in_person(work: Work) -> None:
            if timely and work.campaign.state and work.campaign.state.turn != scene.turn:
                raise refusals.StaleTurn
            seats.show_up(work)
            action(work)
            if work.campaign.seat_of(caller.person.user_id) is not None:
                deadlines.keep_alive(work)

        work = await self.desk.change(scene.id, in_person, caller.person)
        after = _scene(work.campaign, caller)
        return Acted(after, report_of(work.campaign.setup, work.events, after.seat))

    async def preview(self, caller: Caller, scene: Scene, action: Action) -> Scene:
        """What the action would lead to, as an onlooker would see it. Nothing is saved."""
        return scene_of((await self.desk.change(scene.id, action, caller.person, rehearsal=True)).campaign, None)

    async def excuse(self, caller: Caller, until: float | None) -> list[Scene]:
        """Away from all of this server's timed games until then, or with None, back in them."""
        action = seats.show_up if until is None else partial(seats.go_away, until=until)
        timed = [scene for scene in await self.scenes(caller) if scene.options.pace.timed and not scene.table]
        after = []
        for scene in timed:
            with suppress(Refusal):  # it has just ended
                after.append(_scene((await self.desk.change(scene.id, action, caller.person)).campaign, caller))
        return [scene for scene in after if scene.phase is not Phase.OVER]

    async def draft(self, caller: Caller, map_: Map, rules: Rules, options: Options, ai: int) -> Work:
        """A new campaign, checked before a thread is made for it."""
        await self.limits.check_room_for_game(caller)
        campaign = lobby.draft(caller.guild_id, map_, rules, options)
        set_table = partial(lobby.set_table, ai=ai, novice=await self.is_novice(caller))
        return await self.desk.prepare(campaign, set_table, caller.person)

    async def draft_rematch(self, caller: Caller, scene: Scene, seed: int) -> Work:
        earlier = await self._find(caller, scene.id)
        if earlier.phase is not Phase.OVER:
            raise refusals.NotOver
        if earlier.table:
            raise refusals.AtTable
        await self.limits.check_room_for_game(caller)
        options = replace(earlier.options, seed=with_same_cast(seed, earlier.options.seed))
        campaign = lobby.draft(caller.guild_id, earlier.map, earlier.rules, options)
        return await self.desk.prepare(campaign, partial(lobby.set_table_again, earlier=earlier), caller.person)

    async def open(self, caller: Caller, draft: Work, channel_id: int) -> Scene:
        draft.campaign.channel_id = channel_id
        await self.desk.open(draft)
        for person in draft.campaign.people.values():  # one who is invited may have been erased since the draft
            if person != caller.person and await self.store.erasure.erased_after(person.user_id, draft.now):
                await self.privacy.forget(person.user_id)
        return _scene(draft.campaign, caller)

    async def chapter(self, caller: Caller, scene: Scene, round_: int) -> Chapter:
        return await self._archive.chapter(await self._find(caller, scene.id), scene.seat, round_)

    async def chapters(self, caller: Caller, scene: Scene) -> list[Chapter]:
        return await self._archive.chapters(await self._find(caller, scene.id), scene.seat)

    async def _find(self, caller: Caller, campaign_id: int | None) -> Campaign:
        campaigns = self._campaigns
        finding = campaigns.latest_in(caller.channel_id) if campaign_id is None else campaigns.get(campaign_id)
        campaign = await damage.hidden_from_others(finding, caller.guild_id)
        if campaign is None or campaign.guild_id != caller.guild_id:
            raise refusals.NoCampaign([scene.channel_id for scene in await self.scenes(caller)])
        return campaign


def _scene(campaign: Campaign, caller: Caller) -> Scene:
    return scene_of(campaign, campaign.seat_of(caller.person.user_id))


@asynccontextmanager
async def open_service(path: Path, workers: Workers, clock: Clock) -> AsyncIterator[Service]:
    async with open_database(path) as database:
        service = Service(database, workers, clock)
        try:
            await service.scheduler.start()
            await service.minds.resume()
            yield service
        finally:
            await service.close()
