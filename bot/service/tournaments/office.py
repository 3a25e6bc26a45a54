"""What the bot asks of the service about tournaments."""

from collections.abc import Callable
from contextlib import suppress

from msgspec import Struct

from bot.service import refusals
from bot.service.clock import Clock
from bot.service.damage import hidden_from_others
from bot.service.desk import Desk
from bot.service.scene import Caller, Scene, scene_of
from bot.service.tournaments import entry
from bot.service.tournaments.bill import Bill, bill_of
from bot.service.tournaments.director import Director
from bot.service.tournaments.entry import Sitting
from bot.service.tournaments.ledger import Ledger
from data.acts import Act, Deed
from data.campaign import Phase
from data.changes import Entry
from data.contest import Contest, ContestPhase, Terms
from data.posts import ActPost, Bulletin, TournamentPost
from data.store.codec import Unreadable
from data.store.store import Store
from game import tournament
from game.board import Map
from game.engine.start import opening
from game.refusals import Refusal
from game.rules import Rules, Setup

TOURNAMENTS_A_SERVER = 10


class Audit(Struct, frozen=True):
    scene: Scene
    entries: list[Entry]
    downtime: list[tuple[float, float]]


class Office:
    def __init__(self, store: Store, desk: Desk, ledger: Ledger, director: Director, clock: Clock) -> None:
        self._store, self._desk, self._ledger, self._director, self._clock = store, desk, ledger, director, clock

    async def bill(self, caller: Caller, contest_id: int | None = None) -> Bill:
        """Of the named tournament, or else of the one where the caller is."""
        contests = self._store.contests
        finding = contests.get(contest_id) if contest_id else self._nearest(caller)
        contest = await hidden_from_others(finding, caller.guild_id)
        if contest is None or contest.guild_id != caller.guild_id:
            raise refusals.NoTournament
        return bill_of(contest, await contests.tables(contest.id))

    async def _nearest(self, caller: Caller) -> Contest | None:
        contests = self._store.contests
        if await contests.is_live_in(caller.channel_id):
            return await contests.latest_in(caller.channel_id)
        if contest_id := await self._store.campaigns.tournament_in(caller.channel_id):
            return await contests.get(contest_id)
        return await contests.latest_in(caller.parent_id or caller.channel_id)

    async def bills(self, caller: Caller) -> list[Bill]:
        """Of this server's unfinished tournaments, but for any that are damaged."""
        bills = []
        for contest_id in await self._store.contests.live_ids(caller.guild_id):
            with suppress(Unreadable):
                bills.append(await self.bill(caller, contest_id))
        return bills

    async def open(self, caller: Caller, terms: Terms, map_: Map, rules: Rules) -> Bill:
        contest = Contest(guild_id=caller.guild_id, channel_id=caller.channel_id, map=map_, rules=rules, terms=terms)
        sitting = Sitting(contest, self._clock.now())
        entry.open_sign_up(sitting)
        opening(Setup(map_.board, rules, tuple(range(terms.table_size))), 0)
        async with self._desk.lock("tournaments", caller.guild_id):
            await self._require_none_in(caller.channel_id)
            if len(await self._store.contests.live_ids(caller.guild_id)) >= TOURNAMENTS_A_SERVER:
                raise refusals.TooManyTournaments(TOURNAMENTS_A_SERVER)
            await self._ledger.commit(sitting, reseated=False)
        return bill_of(contest, {})

    async def _require_none_in(self, channel_id: int) -> None:
        if await self._store.contests.is_live_in(channel_id):
            raise refusals.TournamentHere

    async def change(self, contest_id: int, action: Callable[[Sitting], None], rehearsal: bool = False) -> Bill:
        async with self._ledger.sitting(contest_id, rehearsal) as sitting:
            action(sitting)
        if not rehearsal and sitting.contest.draw:
            self._director.chores.nudge(contest_id)
        return bill_of(sitting.contest, await self._store.contests.tables(contest_id))

    async def start(self, caller: Caller, contest_id: int, stages: int | None, confirmed: bool) -> Bill:
        """It asks first if that would leave anyone out."""
        ratings = await self._director.ratings_on(caller.guild_id)

        def start(sitting: Sitting) -> None:
            entry.start(sitting, ratings, stages)
            if sitting.contest.left_out and not confirmed:
                raise refusals.Unconfirmed

        return await self.change(contest_id, start)

    async def withdraw(self, contest_id: int, user_id: int) -> None:
        """If they are out already, its message is still brought up to date."""

        def leave(sitting: Sitting) -> None:
            with suppress(Refusal):
                entry.leave(sitting, user_id)

        with suppress(Unreadable):
            await self.change(contest_id, leave)

    async def carry_out(self, act: Act, rehearsal: bool) -> None:
        def announced(sitting: Sitting) -> None:
            _do(sitting, act)
            sitting.act_id = act.id
            sitting.posts.append(ActPost(act.id))

        if act.deed is Deed.MOVE_TOURNAMENT:
            await self._require_none_in(act.channel_id)
        await self.change(act.tournament_id or 0, announced, rehearsal)

    async def pause_after_restore(self, contest_id: int) -> None:
        with suppress(Unreadable):  # one that is damaged holds up no other
            async with self._ledger.sitting(contest_id) as sitting:
                sitting.contest.paused = sitting.contest.phase is ContestPhase.RUNNING
                sitting.contest.board_shows = 0
                sitting.posts.append(TournamentPost(Bulletin.RESTORED))

    async def audit(self, bill: Bill, number: int) -> Audit:
        """When things came in. What they were is a secret until the table has ended, since organisers may play too."""
        if bill.draw is None:
            raise refusals.TournamentNotStarted
        tournament.find_table(bill.draw, number)
        campaign = await self._store.campaigns.get(bill.tables[number].campaign_id) if number in bill.tables else None
        if campaign is None:
            raise refusals.NotPlayed(number)
        entries, over = await self._store.campaigns.journal(campaign.id), campaign.phase is Phase.OVER
        shown = entries if over else [Entry(each.at, each.seat, each.round, each.what) for each in entries]
        until = campaign.since if over else self._clock.now()
        downtime = await self._store.timetable.downtime(campaign.guild_id, campaign.opened_at, until)
        return Audit(scene_of(campaign, None), shown, downtime)


def _do(sitting: Sitting, act: Act) -> None:
    match act.deed:
        case Deed.PAUSE_TOURNAMENT | Deed.RESUME_TOURNAMENT:
            entry.set_paused(sitting, act.deed is Deed.PAUSE_TOURNAMENT)
        case Deed.MOVE_TOURNAMENT:
            entry.move(sitting, act.channel_id)
        case Deed.DROP:
            entry.drop(sitting, _subject(sitting, act))
        case Deed.SUBSTITUTE:
            entry.substitute(sitting, _subject(sitting, act), act.successor)
        case Deed.RESULT:
            entry.overrule(sitting, act.number, [int(each) for each in act.detail.split()], act.user_id)
        case _:
            entry.cancel(sitting)


def _subject(sitting: Sitting, act: Act) -> int:
    """Numbers shift during sign-up, so the entrant is found again by who they are."""
    contest = sitting.contest
    for index, entrant in enumerate(contest.entrants):
        if (
            (contest.people[index].user_id == act.subject_id)
            if index in contest.people
            else entrant.alias == act.detail
        ):
            entry.require_impartial(sitting, index, act.user_id)
            return index
    raise refusals.NotAPlayer
