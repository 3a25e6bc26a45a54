"""Starting and stopping the clocks in a channel, as its posts arrive and as players lose or regain it."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.service import flow, refusals, timing
from bot.service.clock import Clock
from bot.service.desk import Desk
from bot.service.mailroom import LobbyMail, Mail, SubstituteMail, TurnMail
from bot.service.scene import Scene, scene_of
from bot.service.scheduler import NEGLIGIBLE, Scheduler
from bot.service.tournaments.ledger import Ledger
from bot.service.work import Work
from data.campaign import Campaign, Phase
from data.posts import LobbyPost
from data.store.codec import Unreadable
from data.store.store import Store


class ChannelClocks:
    def __init__(self, store: Store, desk: Desk, ledger: Ledger, scheduler: Scheduler, clock: Clock) -> None:
        self._store, self._desk, self._ledger, self._scheduler, self._clock = store, desk, ledger, scheduler, clock
        self.timed_channels = store.timetable.timed_channels

    async def note_delivered(self, mail: Mail) -> bool:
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
            if campaign and (campaign.blocked != blocked or timing.was_unreadable(campaign)):
                await self._desk.change(campaign.id, partial(_set_blocked, channel_id, blocked))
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


def _set_blocked(channel_id: int, blocked: bool, work: Work) -> None:
    if work.campaign.channel_id == channel_id:  # it may have been moved while Discord was answering
        timing.set_blocked(work, blocked)
