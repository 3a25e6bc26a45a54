"""Sends the outbox: in order within each channel, and again after any failure that may pass."""

import asyncio
import logging
from functools import partial
from typing import NamedTuple

import discord

from bot.chat.connection import FAILURES, may_pass
from bot.chat.message import Message, for_editing, for_sending
from bot.chat.posts import compose, plainer
from bot.chat.threads import is_shut, look_up
from bot.service.chores import Chores, TryLater
from bot.service.fairness import FairQueue, work_for
from bot.service.mailroom import Letter, LobbyMail, Mail, SubstituteMail, TournamentMail
from bot.service.service import Service
from bot.service.tournaments.entry import Sitting
from bot.service.work import Work

REQUESTS_A_SECOND = 40  # Discord allows 50, and discord.py slows down only once it has been refused
DRAWN_AT_ONCE = 2
UNKNOWN_MESSAGE, TOO_MANY_EDITS, THREAD_ARCHIVED, THREAD_LOCKED = 10008, 30046, 50083, 160005
FILTERED = (200000, 240000)  # by AutoMod, or by Discord's filter of harmful links

log = logging.getLogger(__name__)


class Sent(NamedTuple):
    mail: Mail
    message_id: int
    is_outdated: bool  # Discord knew its nonce, and kept the words of an earlier try


class Sender:
    def __init__(self, client: discord.Client, service: Service) -> None:
        self._client, self._mailroom, self._clocks = client, service.mailroom, service.channel_clocks
        self._drawing, self._slots = FairQueue(DRAWN_AT_ONCE), FairQueue()
        self._next_slot = 0.0
        self._sent: dict[int, Sent] = {}  # by letter, until it is struck off
        self.chores = Chores("Posting in channel", self._drain, service.clock)
        service.damage.listeners.append(self.chores.nudge)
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
        dropped = False
        try:
            while letter := await self._mailroom.first(channel_id):
                work_for(letter.guild_id)
                if letter.id not in self._sent:
                    dropped |= not await self._deliver(letter)
                await self._strike_off(letter)
            if dropped and await self._clocks.awaits_post(channel_id):
                await self._clocks.set_blocked(channel_id, True)  # posting it again at once would never end
            else:
                await self._clocks.review(channel_id, partial(self._is_shut, channel_id))
                await self._clocks.post_again(channel_id)
        except FAILURES as error:
            await self._hold_up(channel_id, error)

    async def _is_shut(self, channel_id: int) -> bool:
        """A post that got through proves nothing: the channel may have been deleted or locked since."""
        channel = await look_up(self._client, channel_id)
        return channel is None or is_shut(channel)

    async def _hold_up(self, channel_id: int, error: Exception) -> None:
        await self._clocks.set_blocked(channel_id, True)
        if may_pass(error) or getattr(error, "code", 0) in (TOO_MANY_EDITS, *FILTERED):
            raise TryLater(str(error) or "Discord did not answer") from error
        # Asking again is no use until something changes, and too many refusals get a bot banned.
        log.warning("Channel %d is closed to the bot; its game waits: %s", channel_id, error)

    async def _strike_off(self, letter: Letter) -> None:
        """The letter goes last, so that whatever a crash or a failed write leaves undone is done again."""
        if sent := self._sent.get(letter.id):
            await self._mailroom.note_message(sent.mail, sent.message_id)
            if await self._clocks.note_delivered(sent.mail) or sent.is_outdated:
                await self._reword(letter, sent)
        await self._mailroom.discard(letter)
        self._sent.pop(letter.id, None)

    async def _deliver(self, letter: Letter) -> bool:
        """In the fullest form that can be made and that Discord takes. False if there is none, and never will be."""
        for substitute in False, True:
            try:
                await self._deliver_as(letter, substitute)
                return True
            except FAILURES as error:
                if not _is_about_the_post(error) or getattr(error, "code", 0) in FILTERED:  # a filter may be lifted
                    raise
            except TryLater:
                raise
            except Exception:
                log.exception("Channel %d: a post could not be made", letter.channel_id)
        log.error("Channel %d: a post is dropped, and a turn that it opened has no clock", letter.channel_id)
        return False

    async def _deliver_as(self, letter: Letter, substitute: bool) -> None:
        async with self._drawing:
            if not (mail := await self._mailroom.open(letter, substitute)):
                return
            message = await compose(mail)
            await self.wait_for_slot()
        while True:
            try:
                sent = await self._send(letter, mail, message)
            except discord.HTTPException as error:
                if not _is_about_the_post(error):
                    raise
                log.warning("Channel %d: Discord refused a post: %s", letter.channel_id, error)
                if not (shorter := plainer(message)):
                    raise
                message = shorter
                await self.wait_for_slot()
            else:
                self._sent[letter.id] = Sent(mail, sent.id, sent.content != for_sending(message)["content"].strip())
                return

    async def _send(self, letter: Letter, mail: Mail, message: Message) -> discord.Message:
        channel = self._client.get_partial_messageable(letter.channel_id)
        if isinstance(mail, LobbyMail | TournamentMail) and mail.message_id:
            try:
                return await channel.get_partial_message(mail.message_id).edit(**for_editing(message))
            except discord.HTTPException as error:
                if error.code not in (UNKNOWN_MESSAGE, THREAD_ARCHIVED):  # for these, a new message takes its place
                    raise
        return await channel.send(**for_sending(message), nonce=letter.nonce)

    async def _reword(self, letter: Letter, sent: Sent) -> None:
        """A post that was long on its way names too early a deadline. If this fails, nobody has less time than told."""
        message = self._client.get_partial_messageable(letter.channel_id).get_partial_message(sent.message_id)
        try:
            async with self._drawing:
                if not (mail := await self._mailroom.open(letter, isinstance(sent.mail, SubstituteMail))):
                    return
                parts = for_editing(await compose(mail))
                await self.wait_for_slot()
            await message.edit(content=parts["content"], allowed_mentions=parts["allowed_mentions"])
        except Exception as error:
            log.warning("Channel %d: a post's deadline could not be put right: %s", letter.channel_id, error)

    async def wait_for_slot(self) -> None:
        async with self._slots:
            now = asyncio.get_running_loop().time()
            slot = max(now, self._next_slot)
            self._next_slot = slot + 1 / REQUESTS_A_SECOND
            await asyncio.sleep(slot - now)


def _is_about_the_post(error: Exception) -> bool:
    """Whether Discord might take it in another form. Its documentation gives no status for the filters' codes."""
    if not isinstance(error, discord.HTTPException):
        return False
    is_invalid = error.status in (400, 413) and error.code not in (TOO_MANY_EDITS, THREAD_ARCHIVED, THREAD_LOCKED)
    return is_invalid or error.code in FILTERED
