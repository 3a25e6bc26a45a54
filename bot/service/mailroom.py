"""The outbox, as the sender sees it: each channel's next post, with the views that it is to be drawn from."""

from msgspec import Struct
from msgspec.structs import replace

from bot.service import lobby, timing
from bot.service.archive import Archive, Chapter
from bot.service.desk import Desk
from bot.service.scene import Scene, audience, scene_of
from data.campaign import Campaign, Person, Phase
from data.posts import EndingPost, LobbyPost, Notice, Reminder, TurnPost
from data.store.campaigns import Campaigns
from data.store.outbox import Letter, Outbox
from data.store.preferences import Preferences
from game.view import Report, report_of, view_of

__all__ = ["EndingMail", "Letter", "LobbyMail", "Mail", "Mailroom", "NoticeMail", "ReminderMail", "TurnMail"]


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


Mail = LobbyMail | TurnMail | ReminderMail | EndingMail | NoticeMail


class Mailroom:
    def __init__(
        self, desk: Desk, campaigns: Campaigns, outbox: Outbox, preferences: Preferences, archive: Archive
    ) -> None:
        self._desk, self._campaigns, self._preferences, self._archive = desk, campaigns, preferences, archive
        self.channels, self.first, self.discard = outbox.channels, outbox.first, outbox.remove

    async def open(self, letter: Letter) -> Mail | None:
        """None where there is no longer anything to say."""
        campaign = await self._campaigns.get(letter.campaign_id)
        if campaign is None:
            return None
        scene = scene_of(campaign, None)
        match post := letter.open():
            case LobbyPost():
                return LobbyMail(scene, campaign.lobby_message)
            case TurnPost():
                return _turn_mail(campaign, scene, post)
            case Reminder():
                seats = await self._to_remind(campaign) if post.turn == scene.turn else []
                return ReminderMail(scene, seats) if seats else None
            case EndingPost():
                return EndingMail(scene, await self._archive.chapters(campaign, None), list(campaign.people.values()))
            case Notice():
                return NoticeMail(scene, post, campaign.people.get(post.seat))

    async def note_lobby_message(self, campaign_id: int, message_id: int) -> None:
        await self._desk.change(campaign_id, lambda work: lobby.note_message(work, message_id))

    async def set_blocked(self, channel_id: int, blocked: bool) -> None:
        """While players cannot see or reach their channel, its clock stands still."""
        campaign = await self._campaigns.latest_in(channel_id)
        if campaign and campaign.phase is not Phase.OVER and campaign.blocked != blocked:
            await self._desk.change(campaign.id, lambda work: timing.set_blocked(work, blocked))

    async def is_ticking(self, channel_id: int) -> bool:
        campaign = await self._campaigns.latest_in(channel_id)
        return bool(campaign and campaign.deadline and campaign.paused_at is None)

    async def _to_remind(self, campaign: Campaign) -> list[int]:
        awaited = [seat for seat in campaign.awaited if seat in campaign.present]
        return [seat for seat in awaited if await self._preferences.wants_reminders(campaign.people[seat].user_id)]


def _turn_mail(campaign: Campaign, scene: Scene, post: TurnPost) -> TurnMail:
    viewer = audience(campaign)
    view = view_of(campaign.setup, post.state, viewer)
    deadline = scene.deadline if scene.turn == view.turn else None
    then = replace(scene, seen=view, awaited=post.awaited, deadline=deadline)
    return TurnMail(then, report_of(campaign.setup, post.events, viewer), post.declarations)
