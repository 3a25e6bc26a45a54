"""Skill ratings, from openskill."""

from collections.abc import Sequence

from msgspec import Struct
from openskill.models import BradleyTerryFull

# Plackett-Luce, openskill's usual model, can reward a lower place like a tied higher one.
MODEL = BradleyTerryFull()
FIRST_SHOWN = 1000
SHOWN_PER_MU = 40


class Rating(Struct, frozen=True):
    mu: float
    sigma: float

    @property
    def shown(self) -> int:
        """The figure for leaderboards: a skill that the player almost surely has."""
        return round(FIRST_SHOWN + SHOWN_PER_MU * (self.mu - 3 * self.sigma))


NEWCOMER = Rating(MODEL.mu, MODEL.sigma)


def rate(ratings: Sequence[Rating], places: Sequence[int], teams: Sequence[int]) -> list[Rating]:
    """Each player's rating after a game. Places count from 1; ties and team mates share one."""
    sides = [[player for player, its in enumerate(teams) if its == team] for team in dict.fromkeys(teams)]
    if len(sides) < 2:
        return list(ratings)
    before = [[MODEL.rating(ratings[player].mu, ratings[player].sigma) for player in side] for side in sides]
    after = MODEL.rate(before, ranks=[places[side[0]] for side in sides])
    # The model takes a game for one duel with each rival, but those duels are far from independent.
    weight = (len(sides) - 1) ** -0.5
    rated = {
        player: _towards(ratings[player], new.mu, new.sigma, weight)
        for side, news in zip(sides, after, strict=True)
        for player, new in zip(side, news, strict=True)
    }
    return [rated[player] for player in range(len(ratings))]


def _towards(old: Rating, mu: float, sigma: float, weight: float) -> Rating:
    return Rating(old.mu + (mu - old.mu) * weight, old.sigma + (sigma - old.sigma) * weight)
