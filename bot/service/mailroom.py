"""The outbox, as the sender sees it: each channel's next post, with the views that it is to be drawn from."""

import logging
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.service import refusals, timing
from bot.service.archive import Archive, Chapter
from bot.service.desk import Action, Desk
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
    chapters: list[Chapter]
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


Mail = LobbyMail | TurnMail | ReminderMail | EndingMail | NoticeMail | ActMail | TournamentMail


class Mailroom:
    def __init__(self, store: Store, desk: Desk, ledger: Ledger, archive: Archive) -> None:
        self._store, self._desk, self._ledger, self._archive = store, desk, ledger, archive
        self.channels, self.first, self.discard = store.outbox.channels, store.outbox.first, store.outbox.remove
        self.timed_channels = store.timetable.timed_channels

    async def open(self, letter: Letter, now: float) -> Mail | None:
        """None where there is no longer anything to say, or the game has just moved elsewhere."""
        try:
            if contest := letter.tournament_id and await self._store.contests.get(letter.tournament_id):
                return await self._of_tournament(contest, letter) if contest.channel_id == letter.channel_id else None
            if campaign := letter.campaign_id and await self._store.campaigns.get(letter.campaign_id):
                is_there = campaign.channel_id == letter.channel_id
                return await self._of_campaign(_once_posted(campaign, now), letter.open()) if is_there else None
        except Unreadable as error:
            log.error("Channel %d: a post's record cannot be read, and it is dropped: %s", letter.channel_id, error)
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
                return EndingMail(scene, await self._archive.chapters(campaign, None), list(campaign.people.values()))
            case Notice() if post.news not in ABOUT_ABSENCE or _is_playing(campaign, post.seat):
                return NoticeMail(scene, post, campaign.people.get(post.seat))
            case ActPost() if act := await self._store.acts.get(post.act_id, done=True):
                return ActMail(act, scene, None)
        return None

    async def _of_tournament(self, contest: Contest, letter: Letter) -> Mail | None:
        if await self._store.outbox.comes_again(letter):
            return None
        bill = bill_of(contest, await self._store.contests.tables(contest.id))
        match post := letter.open():
            case TournamentPost(Bulletin.BOARD):
                return TournamentMail(bill, post, contest.board_message)
            case TournamentPost() if post.bulletin is not Bulletin.CHAMPION or contest.phase is ContestPhase.OVER:
                return TournamentMail(bill, post, None)
            case ActPost() if act := await self._store.acts.get(post.act_id, done=True):
                return ActMail(act, None, bill)
        return None

    async def note_message(self, mail: Mail, message_id: int) -> None:
        """A lobby or a board is one message, which later posts edit."""
        with suppress(Unreadable, refusals.NoCampaign, refusals.NoTournament):
            if isinstance(mail, LobbyMail):
                await self._change_if_there(mail.scene.id, mail.scene.channel_id, partial(_note_lobby, message_id))
            elif isinstance(mail, TournamentMail) and mail.post.bulletin is Bulletin.BOARD:
                async with self._ledger.sitting(mail.bill.id) as sitting:
                    if sitting.contest.channel_id == mail.bill.channel_id:
                        sitting.contest.board_message = message_id

    async def _change_if_there(self, campaign_id: int, channel_id: int, action: Action) -> None:
        """It may have been moved while Discord was answering."""
        await self._desk.change(
            campaign_id, lambda work: action(work) if work.campaign.channel_id == channel_id else None
        )

    async def set_blocked(self, channel_id: int, blocked: bool) -> None:
        """While players cannot see or reach their channel, its clock stands still."""
        async with self._desk.lock("blocking", channel_id):  # or of two quick changes, the second could be skipped
            campaign = await self._live_in(channel_id)
            # A clock can also have been stopped while its record could not be read.
            if campaign and (campaign.blocked != blocked or (campaign.stopped_at and not (blocked or campaign.holds))):
                await self._change_if_there(campaign.id, channel_id, partial(timing.set_blocked, blocked=blocked))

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
    """A post that gets through starts a blocked clock again, so it gives the deadline that follows from that."""
    work = Work(campaign=replace(campaign), now=now)
    timing.set_blocked(work, False)
    return work.campaign


def _is_playing(campaign: Campaign, seat: int) -> bool:
    """The very turn that was missed can end the game, or the player's part in it."""
    return campaign.phase is not Phase.OVER and seat in campaign.humans


def _note_lobby(message_id: int, work: Work) -> None:
    work.campaign.lobby_message = message_id


def _turn_mail(campaign: Campaign, scene: Scene, post: TurnPost) -> TurnMail:
    viewer = audience(campaign)
    view = view_of(campaign.setup, post.state, viewer)
    deadline = scene.deadline if scene.turn == view.turn else None
    then = replace(scene, seen=view, awaited=post.awaited, deadline=deadline)
    return TurnMail(then, report_of(campaign.setup, post.events, viewer), post.declarations)
