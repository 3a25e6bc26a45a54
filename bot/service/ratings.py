"""Ratings and records, worked out afresh from a server's results, so each counts once and can be undone."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Sequence

from msgspec import Struct, field

from data.campaign import Luck
from data.store.results import GameResult, Results
from game.ratings import NEWCOMER, Rating, rate
from game.rules import MAX_LEADERS

SERVERS_KEPT = 256


class Rank(Struct, frozen=True):
    user_id: int
    rating: Rating
    games: int


class Profile(Struct):
    rank: Rank | None
    position: int  # on the leaderboard
    games: int = 0
    wins: int = 0
    met: Counter[str] = field(default_factory=Counter)  # games with an opponent of each AI level
    beaten: Counter[str] = field(default_factory=Counter)  # those in which they placed above all of that level
    luck: Luck = Luck()


class Ratings:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._boards: OrderedDict[int, tuple[object, list[Rank]]] = OrderedDict()

    async def leaderboard(self, guild_id: int) -> list[Rank]:
        version = await self._results.version(guild_id)
        known, board = self._boards.pop(guild_id, (None, []))
        if known != version:
            board = await asyncio.to_thread(_replay, await self._results.rated(guild_id))
        self._boards[guild_id] = version, board
        if len(self._boards) > SERVERS_KEPT:
            self._boards.popitem(last=False)
        return board

    async def profile(self, guild_id: int, user_id: int) -> Profile:
        ranked = enumerate(await self.leaderboard(guild_id), 1)
        position, rank = next((each for each in ranked if each[1].user_id == user_id), (0, None))
        profile = Profile(rank, position)
        for result in await self._results.of_user(guild_id, user_id):
            own = next(result.scores[seat] for seat, user in result.users.items() if user == user_id)
            rivals = [score for score in result.scores if score.team != own.team]
            profile.games += 1
            profile.wins += own.place == 1 and not own.quit
            profile.luck = profile.luck.plus(own.luck)
            for level in {rival.level for rival in rivals if rival.level}:
                profile.met[level] += 1
                profile.beaten[level] += all(own.place < rival.place for rival in rivals if rival.level == level)
        return profile


def _replay(results: Sequence[GameResult]) -> list[Rank]:
    ratings: dict[int, Rating] = {}
    games: Counter[int] = Counter()
    for result in results:
        scores, users = [result.scores[seat] for seat in result.users], list(result.users.values())
        # Those who quit are one side, in last place, and gain nothing by it.
        teams = [-1 if score.quit else score.team for score in scores]
        if len(set(teams)) > 1:
            before = [ratings.get(user, NEWCOMER) for user in users]
            after = rate(before, [MAX_LEADERS + 1 if score.quit else score.place for score in scores], teams)
            for user, score, old, new in zip(users, scores, before, after, strict=True):
                ratings[user] = old if score.quit and new.shown > old.shown else new
            games.update(users)
    ranks = (Rank(user, rating, games[user]) for user, rating in ratings.items() if user > 0)
    return sorted(ranks, key=lambda rank: (-rank.rating.shown, -rank.games, rank.user_id))
