"""Admins' and organisers' acts. Each is rehearsed, kept until confirmed, then done, logged and announced as one."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from functools import partial

from msgspec.structs import replace

from bot.service import deadlines, interventions, refusals
from bot.service.clock import Clock
from bot.service.damage import DamageControl
from bot.service.desk import Action, Desk
from bot.service.scene import Caller, Scene, scene_of
from bot.service.tournaments.bill import Bill, bill_of
from bot.service.tournaments.office import Office
from bot.service.work import Work
from data.acts import Act, Deed
from data.contest import ContestPhase
from data.posts import ActPost
from data.store.codec import Unreadable
from data.store.store import Store

CONFIRM_WITHIN = 15 * 60
NOT_AT_OWN_TABLE = (Deed.KICK, Deed.ROLLBACK, Deed.END, Deed.SKIP)


class Administration:
    def __init__(self, store: Store, desk: Desk, office: Office, damage: DamageControl, clock: Clock) -> None:
        self._store, self._desk, self._office, self._clock = store, desk, office, clock
        self._damage = damage

    async def log(self, guild_id: int, offset: int, limit: int) -> list[tuple[Act, Bill | None]]:
        """Newest first, each with its tournament if that can still be read."""
        acts, bills = await self._store.acts.log(guild_id, offset, limit), {}
        for tournament_id in {act.tournament_id for act in acts if act.tournament_id}:
            with suppress(Unreadable):
                if contest := await self._store.contests.get(tournament_id):
                    bills[tournament_id] = bill_of(contest, {})
        return [(act, bills.get(act.tournament_id or 0)) for act in acts]

    async def games(self, guild_id: int, offset: int, limit: int) -> list[Scene]:
        """As an onlooker sees them, those under way first."""
        return [scene_of(campaign, None) for campaign in await self._store.campaigns.of_server(guild_id, offset, limit)]

    def draft(self, caller: Caller, deed: Deed, **particulars: object) -> Act:
        act = Act(caller.guild_id, self._clock.now(), caller.person.user_id, deed, caller.channel_id)
        return replace(act, user_name=caller.person.name, **particulars)

    async def note(self, act: Act) -> None:
        """Log something that concerns no one game."""
        await self._store.acts.add(act, done=True)

    async def propose(self, act: Act) -> Act:
        await self._carry_out(act, rehearsal=True)
        return await self._store.acts.add(act, done=False)

    async def confirm(self, caller: Caller, act_id: int) -> Act:
        async with self._desk.lock("act", act_id):
            act = await self._store.acts.get(act_id, done=False)
            if not (act and (act.guild_id, act.user_id) == (caller.guild_id, caller.person.user_id)):
                raise refusals.NoSuchAct
            if self._clock.now() > act.at + CONFIRM_WITHIN:
                raise refusals.NoSuchAct
            await self._carry_out(act, rehearsal=False)
            return act

    async def _carry_out(self, act: Act, rehearsal: bool) -> None:
        if act.deed is Deed.CLOSE_DAMAGED:
            await self._damage.close(act, rehearsal)
            return
        if act.campaign_id is None:
            await self._office.carry_out(act, rehearsal)
            return
        action = await self._action(act, act.campaign_id)

        def announced(work: Work) -> None:
            campaign = work.campaign
            if act.deed in NOT_AT_OWN_TABLE and campaign.has_seated(act.user_id):
                if campaign.table:
                    raise refusals.OwnTable
                campaign.unrate()
            work.act_id = act.id
            work.posts.append(ActPost(act.id))
            action(work)

        async with AsyncExitStack() as stack:
            if act.deed is Deed.ROLLBACK:
                await stack.enter_async_context(self._tournament_going_on(act.campaign_id))
            if act.deed in (Deed.MOVE, Deed.ROLLBACK):
                await stack.enter_async_context(self._desk.lock("channel", act.channel_id))
                if await self._store.campaigns.live_id_in(act.channel_id) not in (None, act.campaign_id):
                    raise refusals.ChannelTaken(act.channel_id)
            await self._desk.change(act.campaign_id, announced, rehearsal=rehearsal)

    @asynccontextmanager
    async def _tournament_going_on(self, campaign_id: int) -> AsyncIterator[None]:
        """A table of a cancelled tournament would be closed again at once, and lose its result."""
        campaign = await self._store.campaigns.get(campaign_id)
        contest_id = campaign.table.tournament_id if campaign and campaign.table else 0
        async with self._desk.lock("tournament", contest_id):
            contest = await self._store.contests.get(contest_id)
            if contest and contest.phase is ContestPhase.CANCELLED:
                raise refusals.TournamentCancelled
            yield

    async def _action(self, act: Act, campaign_id: int) -> Action:
        match act.deed:
            case Deed.PAUSE:
                return interventions.pause
            case Deed.RESUME | Deed.MOVE:
                return partial(interventions.resume, channel_id=act.channel_id)
            case Deed.SKIP:
                return partial(interventions.skip, turn=act.number)
            case Deed.EXTEND:
                return partial(interventions.extend, seconds=act.number)
            case Deed.KICK:
                return partial(interventions.kick, user_id=act.subject_id or 0)
            case Deed.REPLACE:
                return partial(interventions.replace, seat=act.number, user_id=act.subject_id, successor=act.successor)
            case Deed.ROLLBACK:
                records = await self._store.campaigns.rounds(campaign_id, 0, act.number - 1)
                return partial(interventions.roll_back, records=records, round_=act.number)
            case _:
                return deadlines.stop
