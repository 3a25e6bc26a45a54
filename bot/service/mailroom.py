"""The outbox, as the sender sees it: each channel's next post, with the views that it is to be drawn from."""

import logging
import sqlite3
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.service import refusals, timing
from bot.service.archive import Archive, Chapter
from bot.service.chores import TryLater
from bot.service.clock import Clock
from bot.service.desk import Desk
from bot.service.scene import Scene, audience, scene_of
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
    def __init__(self, store: Store, desk: Desk, ledger: Ledger, archive: Archive, clock: Clock) -> None:
        self._store, self._desk, self._ledger, self._archive = store, desk, ledger, archive
        self._clock = clock
        self.channels, self.first, self.discard = store.outbox.channels, store.outbox.first, store.outbox.remove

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
                await self._desk.change(mail.scene.id, partial(_note_lobby, mail.scene.channel_id, message_id))
            elif isinstance(mail, TournamentMail) and mail.post.bulletin is Bulletin.BOARD:
                async with self._ledger.sitting(mail.bill.id) as sitting:
                    if sitting.contest.channel_id == mail.bill.channel_id:
                        sitting.contest.board_message = message_id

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


def _note_lobby(channel_id: int, message_id: int, work: Work) -> None:
    if work.campaign.channel_id == channel_id:  # it may have been moved while Discord was answering
        work.campaign.lobby_message = message_id


def _turn_mail(campaign: Campaign, scene: Scene, post: TurnPost) -> TurnMail:
    viewer = audience(campaign)
    view = view_of(campaign.setup, post.state, viewer)
    deadline = scene.deadline if scene.turn == view.turn else None
    then = replace(scene, seen=view, awaited=post.awaited, deadline=deadline)
    return TurnMail(then, report_of(campaign.setup, post.events, viewer), post.declarations)
