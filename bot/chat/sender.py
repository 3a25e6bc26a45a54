"""Sends the outbox: in order within each channel, and again after any failure that may pass."""

import asyncio
import logging

import discord

from bot.chat.connection import FAILURES, may_pass
from bot.chat.message import Message, for_editing, for_sending
from bot.chat.posts import compose
from bot.chat.threads import is_shut
from bot.service.chores import Chores, TryLater
from bot.service.fairness import FairQueue, work_for
from bot.service.mailroom import Letter, LobbyMail, Mail, TournamentMail
from bot.service.service import Service
from bot.service.tournaments.entry import Sitting
from bot.service.work import Work

REQUESTS_A_SECOND = 40  # Discord allows 50, and discord.py slows down only once it has been refused
DRAWN_AT_ONCE = 2
STALLED_AFTER = 10  # seconds that a post may take before its game's clock is stopped
UNKNOWN_MESSAGE, TOO_MANY_EDITS, THREAD_ARCHIVED, THREAD_LOCKED = 10008, 30046, 50083, 160005

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._mailroom, self._clock = client, service.mailroom, service.clock
        self._drawing, self._slots = FairQueue(DRAWN_AT_ONCE), FairQueue()
        self._next_slot = 0.0
        self._sent: dict[int, tuple[Mail, int]] = {}  # by letter, with its message, until it is struck off
        self.chores = Chores("Posting in channel", self._drain, service.clock)
        service.desk.listeners.append(self._notice)
        service.ledger.listeners.append(self._notice_tournament)

    async def resume(self, guild_id: int | None = None) -> None:
        for channel_id in await self._mailroom.channels(guild_id):
            self.chores.nudge(channel_id)

    def _notice(self, work: Work) -> None:
        if work.campaign.channel_id and (work.posts or work.reopened):
            self.chores.nudge(work.campaign.channel_id)

    def _notice_tournament(self, sitting: Sitting) -> None:
        if sitting.posts:
            self.chores.nudge(sitting.contest.channel_id)

    async def _drain(self, channel_id: int) -> None:
        while letter := await self._mailroom.first(channel_id):
            work_for(letter.guild_id)
            try:
                if letter.id not in self._sent:
                    await self._deliver(letter)
            except FAILURES as error:
                if not _is_about_the_post(error):
                    await self._hold_up(channel_id, error)
                    return
                log.error("Channel %d: Discord refused a post, which is dropped: %s", channel_id, error)
            await self._strike_off(letter)

    async def _hold_up(self, channel_id: int, error: Exception) -> None:
        await self._mailroom.set_blocked(channel_id, True)
        if may_pass(error) or getattr(error, "code", 0) == TOO_MANY_EDITS:
            raise TryLater(str(error) or "Discord did not answer") from error
        # Asking again is no use until something changes, and too many refusals get a bot banned.
        log.warning("Channel %d is closed to the bot; its game waits: %s", channel_id, error)

    async def _strike_off(self, letter: Letter) -> None:
        """The letter goes last, so that whatever a crash or a failed write leaves undone is done again."""
        if letter.id in self._sent:
            await self._mailroom.note_message(*self._sent[letter.id])
        await self._mailroom.set_blocked(letter.channel_id, is_shut(self._client.get_channel(letter.channel_id)))
        await self._mailroom.discard(letter)
        self._sent.pop(letter.id, None)

    async def _deliver(self, letter: Letter) -> None:
        async with self._drawing:
            if not (drawn := await self._draw(letter)):
                return
            await self.wait_for_slot()
        sending = asyncio.create_task(self._send(letter, *drawn))
        try:
            # discord.py sits out 429s and 500s in silence, and meanwhile players have not seen their turn.
            await asyncio.wait([sending], timeout=STALLED_AFTER)
            if not sending.done():
                await self._mailroom.set_blocked(letter.channel_id, True)
        except asyncio.CancelledError:
            sending.cancel()
            raise
        finally:
            await sending

    async def _send(self, letter: Letter, mail: Mail, message: Message) -> None:
        channel = self._client.get_partial_messageable(letter.channel_id)
        if isinstance(mail, LobbyMail | TournamentMail) and mail.message_id:
            try:
                await channel.get_partial_message(mail.message_id).edit(**for_editing(message))
                return
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):  # for these, a new message takes its place
                    raise
        self._sent[letter.id] = mail, (await channel.send(**for_sending(message), nonce=letter.nonce)).id

    async def _draw(self, letter: Letter) -> tuple[Mail, Message] | None:
        mail = await self._mailroom.open(letter, self._clock.now())
        try:
            return (mail, await compose(mail)) if mail else None
        except Exception:
            log.exception("Campaign %s: a post could not be drawn, and is dropped", letter.campaign_id)
            return None

    async def wait_for_slot(self) -> None:
        async with self._slots:
            now = asyncio.get_running_loop().time()
            slot = max(now, self._next_slot)
            self._next_slot = slot + 1 / REQUESTS_A_SECOND
            await asyncio.sleep(slot - now)


def _is_about_the_post(error: Exception) -> bool:
    """Sending it again would fail again, and hold up every later post."""
    is_invalid = isinstance(error, discord.HTTPException) and error.status in (400, 413)
    return is_invalid and getattr(error, "code", 0) not in (TOO_MANY_EDITS, THREAD_ARCHIVED, THREAD_LOCKED)
