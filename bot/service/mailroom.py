"""The outbox, as the sender sees it: each channel's next post, with the views that it is to be drawn from."""

import logging
import sqlite3
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.service import flow, refusals, timing
from bot.service.archive import Archive, Chapter
from bot.service.chores import TryLater
from bot.service.clock import Clock
from bot.service.desk import Action, Desk
from bot.service.scene import Scene, audience, scene_of
from bot.service.scheduler import NEGLIGIBLE, Scheduler
from bot.service.tournaments.bill import Bill, bill_of
from bot.service.tournaments.ledger import Ledger
from bot.service.work import Work
from data.acts import Act
from data.campaign import Campaign, Person, Phase
from data.contest import Contest, ContestPhase
from data.posts import ActPost, Bulletin, EndingPost, LobbyPost, News, Notice, Post, Reminder, TournamentPost, TurnPost
from data.store.codec import Unreadable
from data.store.outbox import Letter
from data.store.store import Store
from game.view import Report, report_of, view_of

__all__ = [
    "ActMail",
    "EndingMail",
    "Letter",
    "LobbyMail",
    "Mail",
    "Mailroom",
    "NoticeMail",
    "ReminderMail",
    "SubstituteMail",
    "TournamentMail",
    "TurnMail",
]

ABOUT_ABSENCE = (News.STAND_IN, News.AWAY, News.LAST_WARNING)

log = logging.getLogger(__name__)


class LobbyMail(Struct, frozen=True):
    scene: Scene
    message_id: int | None


class TurnMail(Struct, frozen=True):
    scene: Scene
    report: Report
    declarations: list[tuple[int, int]]


class ReminderMail(Struct, frozen=True):
    scene: Scene
    seats: list[int]


class EndingMail(Struct, frozen=True):
    scene: Scene
    last: Chapter
    chapters: list[Chapter]  # none, if one cannot be read
    people: list[Person]  # those who resigned too


class NoticeMail(Struct, frozen=True):
    scene: Scene
    notice: Notice
    person: Person | None  # who holds or last held the notice's seat


class ActMail(Struct, frozen=True):
    act: Act
    scene: Scene | None
    bill: Bill | None


class TournamentMail(Struct, frozen=True):
    bill: Bill
    post: TournamentPost
    message_id: int | None  # of the board, where this is the board


class SubstituteMail(Struct, frozen=True):
    """In place of a post that cannot be made: how things stand now."""

    scene: Scene | None
    bill: Bill | None = None


Mail = LobbyMail | TurnMail | ReminderMail | EndingMail | NoticeMail | ActMail | TournamentMail | SubstituteMail


class Mailroom:
    def __init__(
        self, store: Store, desk: Desk, ledger: Ledger, archive: Archive, scheduler: Scheduler, clock: Clock
    ) -> None:
        self._store, self._desk, self._ledger, self._archive = store, desk, ledger, archive
        self._scheduler, self._clock = scheduler, clock
        self.channels, self.first, self.discard = store.outbox.channels, store.outbox.first, store.outbox.remove
        self.timed_channels = store.timetable.timed_channels

    async def open(self, letter: Letter, substitute: bool = False) -> Mail | None:
        """None where there is no longer anything to say, or the game has just moved elsewhere."""
        try:
            return await self._open(letter, substitute)
        except sqlite3.OperationalError as error:  # the database's trouble, not the post's
            raise TryLater(error) from error

    async def _open(self, letter: Letter, substitute: bool) -> Mail | None:
        if not (letter.tournament_id or letter.campaign_id):  # what it tells of has been deleted
            post = letter.open()
            act = await self._store.acts.get(post.act_id, done=True) if isinstance(post, ActPost) else None
            return ActMail(act, None, None) if act else None
        contest = letter.tournament_id and await self._store.contests.get(letter.tournament_id)
        if contest and contest.channel_id == letter.channel_id:
            bill = bill_of(_once_called(contest, self._clock.now()), await self._store.contests.tables(contest.id))
            return SubstituteMail(None, bill) if substitute else await self._of_tournament(contest, bill, letter)
        campaign = letter.campaign_id and await self._store.campaigns.get(letter.campaign_id)
        if campaign and campaign.channel_id == letter.channel_id:
            campaign = _once_posted(campaign, self._clock.now())
            if substitute:
                return SubstituteMail(scene_of(campaign, None))
            return await self._of_campaign(campaign, letter.open())
        return None

    async def _of_campaign(self, campaign: Campaign, post: Post) -> Mail | None:
        scene = scene_of(campaign, None)
        match post:
            case LobbyPost():
                return LobbyMail(scene, campaign.lobby_message)
            case TurnPost():
                return _turn_mail(campaign, scene, post)
            case Reminder() if post.turn == scene.turn and (seats := await self._to_remind(campaign)):
                return ReminderMail(scene, seats)
            case EndingPost() if campaign.phase is Phase.OVER:
                last = self._archive.last_chapter(campaign, None)
                return EndingMail(scene, last, await self._chapters(campaign), list(campaign.people.values()))
            case Notice(News.IDLE) if not campaign.warned:
                return None
            case Notice() if post.news not in ABOUT_ABSENCE or _is_playing(campaign, post.seat):
                return NoticeMail(scene, post, campaign.people.get(post.seat))
            case ActPost() if act := await self._store.acts.get(post.act_id, done=True):
                return ActMail(act, scene, None)
        return None

    async def _chapters(self, campaign: Campaign) -> list[Chapter]:
        try:
            return await self._archive.chapters(campaign, None)
        except Unreadable as error:
            log.error("Campaign %d: a past round cannot be read, so there is no end card: %s", campaign.id, error)
            return []

    async def _of_tournament(self, contest: Contest, bill: Bill, letter: Letter) -> Mail | None:
        if await self._store.outbox.comes_again(letter):
            return None
        match post := letter.open():
            case TournamentPost(Bulletin.BOARD):
                return TournamentMail(bill, post, contest.board_message)
            case TournamentPost(Bulletin.CHECK_IN) if contest.phase is not ContestPhase.CHECK_IN:
                return None
            case TournamentPost() if post.bulletin is not Bulletin.CHAMPION or contest.phase is ContestPhase.OVER:
                return TournamentMail(bill, post, None)
            case ActPost() if act := await self._store.acts.get(post.act_id, done=True):
                return ActMail(act, None, bill)
        return None

    async def note_message(self, mail: Mail, message_id: int) -> None:
        """A lobby or a board is one message, which later posts edit."""
        with suppress(Unreadable, refusals.NoCampaign, refusals.NoTournament):
            if isinstance(mail, LobbyMail | TournamentMail) and mail.message_id == message_id:
                return
            if isinstance(mail, LobbyMail):
                await self._change_if_there(mail.scene.id, mail.scene.channel_id, partial(_note_lobby, message_id))
            elif isinstance(mail, TournamentMail) and mail.post.bulletin is Bulletin.BOARD:
                async with self._ledger.sitting(mail.bill.id) as sitting:
                    if sitting.contest.channel_id == mail.bill.channel_id:
                        sitting.contest.board_message = message_id

    async def start_clock(self, mail: Mail) -> bool:
        """If this post, now delivered, tells of the turn in play. True if the deadline is then not the one it names."""
        if not isinstance(mail, TurnMail | LobbyMail | SubstituteMail) or not (scene := mail.scene):
            return False
        if isinstance(mail, LobbyMail) and scene.phase is not Phase.LOBBY:
            return False
        campaign = await self._live_in(scene.channel_id)
        if not (campaign and _awaits(campaign, scene)):
            return False
        await self._scheduler.give_back_early(campaign.guild_id)
        work = await self._desk.change(scene.id, partial(_note_posted, scene))
        deadline = work.campaign.deadline
        return bool(deadline and scene.deadline and abs(deadline - scene.deadline) > NEGLIGIBLE)

    async def awaits_post(self, channel_id: int) -> bool:
        campaign = await self._live_in(channel_id)
        return bool(campaign and campaign.unposted)

    async def post_again(self, channel_id: int) -> None:
        """If a clock there waits for a post that is no more, as after a restore."""
        campaign = await self._live_in(channel_id)
        if campaign and campaign.unposted and not await self._store.outbox.has_posts(channel_id):
            await self._desk.change(campaign.id, partial(_post_again, scene_of(campaign, None)))

    async def _change_if_there(self, campaign_id: int, channel_id: int, action: Action) -> None:
        """It may have been moved while Discord was answering."""
        await self._desk.change(
            campaign_id, lambda work: action(work) if work.campaign.channel_id == channel_id else None
        )

    async def set_blocked(self, channel_id: int, blocked: bool) -> None:
        """While players cannot see or reach their channel, its clocks stand still."""

        async def known() -> bool:
            return blocked

        await self.review(channel_id, known)

    async def review(self, channel_id: int, is_shut: Callable[[], Awaitable[bool]]) -> None:
        """`set_blocked` by what is found out under the lock, so that it cannot overwrite later news."""
        timetable = self._store.timetable
        async with self._desk.lock("blocking", channel_id):
            campaign, check_in = await self._live_in(channel_id), await timetable.check_in_at(channel_id)
            if not (campaign or check_in):
                return
            blocked = await is_shut()
            if campaign and (campaign.blocked != blocked or _is_stopped_for_nothing(campaign)):
                await self._change_if_there(campaign.id, channel_id, partial(timing.set_blocked, blocked=blocked))
            if check_in and blocked:
                await timetable.stop_check_in(channel_id, self._clock.now())
            elif check_in and check_in.is_stopped:
                await self._scheduler.give_back_early(check_in.guild_id)
                await timetable.start_check_in(channel_id, self._clock.now())
                with suppress(Unreadable, refusals.NoTournament):
                    async with self._ledger.sitting(check_in.tournament_id):
                        pass  # the board and the scheduler hear of the new time

    async def is_ticking(self, channel_id: int) -> bool:
        campaign = await self._live_in(channel_id)
        return bool(campaign and campaign.deadline and not campaign.holds)

    async def _live_in(self, channel_id: int) -> Campaign | None:
        try:
            campaign = await self._store.campaigns.latest_in(channel_id)
        except Unreadable:
            return None
        return campaign if campaign and campaign.phase is not Phase.OVER else None

    async def _to_remind(self, campaign: Campaign) -> list[int]:
        awaited = [seat for seat in campaign.awaited if seat in campaign.present]
        return [
            seat for seat in awaited if await self._store.preferences.wants_reminders(campaign.people[seat].user_id)
        ]


def _once_posted(campaign: Campaign, now: float) -> Campaign:
    """A post that gets through starts the clock, so it gives the deadline that follows from that."""
    work = Work(campaign=replace(campaign), now=now)
    timing.set_blocked(work, False)
    timing.note_posted(work)
    return work.campaign


def _is_playing(campaign: Campaign, seat: int) -> bool:
    """The very turn that was missed can end the game, or the player's part in it."""
    return campaign.phase is not Phase.OVER and seat in campaign.humans


def _once_called(contest: Contest, now: float) -> Contest:
    if contest.due_at is None or contest.stopped_at is None:
        return contest
    return replace(contest, due_at=contest.due_at + now - contest.stopped_at)


def _awaits(campaign: Campaign, scene: Scene) -> bool:
    """Whether its clock waits for a post of this scene's turn."""
    is_the_same = (campaign.id, campaign.channel_id, campaign.turn) == (scene.id, scene.channel_id, scene.turn)
    return campaign.unposted and is_the_same


def _note_posted(scene: Scene, work: Work) -> None:
    if _awaits(work.campaign, scene):
        timing.note_posted(work)


def _post_again(scene: Scene, work: Work) -> None:
    if not _awaits(work.campaign, scene):
        return
    if work.campaign.state:
        flow.post_turn(work)
    else:
        work.posts.append(LobbyPost())


def _is_stopped_for_nothing(campaign: Campaign) -> bool:
    """As when its record could not be read for a while."""
    return campaign.stopped_at is not None and not (campaign.blocked or campaign.holds or campaign.unposted)


def _note_lobby(message_id: int, work: Work) -> None:
    work.campaign.lobby_message = message_id


def _turn_mail(campaign: Campaign, scene: Scene, post: TurnPost) -> TurnMail:
    viewer = audience(campaign)
    view = view_of(campaign.setup, post.state, viewer)
    deadline = scene.deadline if scene.turn == view.turn else None
    then = replace(scene, seen=view, awaited=post.awaited, deadline=deadline)
    return TurnMail(then, report_of(campaign.setup, post.events, viewer), post.declarations)
