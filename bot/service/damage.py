"""Closing a server's damaged games and tournaments. What cannot be read cannot be ended, only deleted."""

from collections.abc import Awaitable, Callable, Iterable
from functools import partial
from typing import TypeVar

from bot.service import refusals
from bot.service.desk import Desk
from bot.service.tournaments import tables
from bot.service.tournaments.director import Director
from data.acts import Act
from data.posts import News
from data.store.codec import DamagedGame, DamagedRow, DamagedTournament, Unreadable
from data.store.store import Store

__all__ = ["DamageControl", "DamagedGame", "DamagedRow", "DamagedTournament", "Unreadable"]

Found = TypeVar("Found")
Reader = Callable[[int], Awaitable[object]]


class DamageControl:
    def __init__(self, store: Store, desk: Desk, director: Director) -> None:
        self._store, self._desk, self._director = store, desk, director
        self.listeners: list[Callable[[int], None]] = []  # told the channel in which a closing is to be announced

    async def games(self, guild_id: int) -> list[DamagedRow]:
        """The unfinished ones."""
        return await _damaged(self._store.campaigns.get, await self._store.campaigns.live_ids(guild_id))

    async def tournaments(self, guild_id: int) -> list[DamagedRow]:
        """The unfinished ones."""
        return await _damaged(self._store.contests.get, await self._store.contests.live_ids(guild_id))

    async def close(self, act: Act, rehearsal: bool) -> None:
        await (self._close_game if act.campaign_id else self._close_tournament)(act, rehearsal)
        if not rehearsal:
            for listener in self.listeners:
                listener(act.channel_id)

    async def _close_game(self, act: Act, rehearsal: bool) -> None:
        """A tournament then sets the table anew."""
        assert act.campaign_id
        async with self._desk.lock("campaign", act.campaign_id):
            if not (await _require_damaged(self._store.campaigns.get, act.campaign_id)).is_live:
                raise refusals.NoSuchAct
            if not rehearsal:
                await self._store.discards.game(act)
                await self._director.resume(act.guild_id)

    async def _close_tournament(self, act: Act, rehearsal: bool) -> None:
        """Its tables go first, so that after a crash in between it can be closed again."""
        assert act.tournament_id
        async with self._desk.lock("tournament", act.tournament_id):
            await _require_damaged(self._store.contests.get, act.tournament_id)
            if not rehearsal:
                seated = await self._store.contests.tables(act.tournament_id)
                in_play = [table.campaign_id for table in seated.values() if table.is_live]
                await self._desk.change_each(in_play, partial(tables.annul, why=News.CANCELLED))
                await self._store.discards.tournament(act)


async def hidden_from_others(finding: Awaitable[Found | None], guild_id: int) -> Found | None:
    """Another server's damaged game or tournament is as unknown as its sound ones."""
    try:
        return await finding
    except DamagedRow as damaged:
        if damaged.guild_id == guild_id:
            raise
        return None


async def _damaged(read: Reader, ids: Iterable[int]) -> list[DamagedRow]:
    found = []
    for each in ids:
        try:
            await read(each)
        except DamagedRow as damaged:
            found.append(damaged)
    return found


async def _require_damaged(read: Reader, row_id: int) -> DamagedRow:
    """It may have been mended or closed since the admin was asked."""
    if not (found := await _damaged(read, [row_id])):
        raise refusals.NoSuchAct
    return found[0]
