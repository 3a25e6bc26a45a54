"""The master: it plays variations of the strategist's plan on in its mind, breeds the best, and keeps the winner."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, islice
from math import sqrt
from random import Random

from game.leaders.master.candidates import Candidate, perturbed, whims
from game.leaders.master.rollouts import imagine
from game.leaders.strategist.tuned import weights_for
from game.orders import Order
from game.view import Look, View

ROUNDS = 2
VARIATIONS = 40
SPREAD = 0.5  # of the weights in a variation
WHIMS = 0.6  # of the variations
# Each stage: the worlds that every candidate has met by its end, those that go on, and the crosses that join them.
STAGES = ((1, 9, 8), (2, 6, 4), (4, 4, 2), (7, 2, 0), (11, 1, 0))
PER_LEADER = 24  # what a leader's turn costs to imagine, apart from its territories, in territories
USUAL_MAP = 42  # territories
USUAL_SIZE = USUAL_MAP + 2 * PER_LEADER  # a duel there, which gets the full effort


@dataclass(frozen=True)
class Master:
    leanings: dict[str, float] = field(default_factory=dict)
    effort: float = 1.0  # scales the count of candidates, which is all that bounds its thinking

    def __call__(self, look: Look, rng: Random) -> Iterator[Order]:
        view = look()
        plain = Candidate(weights_for(view).scaled(**self.leanings))
        if not view.rules.capitals:  # its measure of might was fitted to games with capitals, and misleads without
            return plain.orders(look)
        world = cache(lambda _: imagine(view, plain.weights, rng))
        score = cache(lambda candidate, number: world(number).try_out(candidate, ROUNDS))
        size = len(view.owners) + PER_LEADER * (len(view.setup.seats) - len(view.fallen))
        effort = self.effort * min(1.0, USUAL_SIZE / size) * sqrt(max(1.0, len(view.owners) / USUAL_MAP))
        candidates = _variations(view, plain, world(0).orders(plain), round(VARIATIONS * effort), rng)
        for worlds, kept, crosses in STAGES:
            candidates.sort(key=lambda candidate: -sum(score(candidate, number) for number in range(worlds)))
            del candidates[max(1, round(kept * effort)) :]
            candidates += islice(_crosses(candidates), round(crosses * effort))
        return candidates[0].orders(look)


def _variations(view: View, plain: Candidate, planned: Sequence[Order], count: int, rng: Random) -> list[Candidate]:
    """The plain candidate comes first, so that it wins a tie."""
    fancies = [Candidate(plain.weights, (whim,)) for whim in whims(view, planned, rng)[: round(count * WHIMS)]]
    return [
        plain,
        *fancies,
        *(Candidate(perturbed(plain.weights, SPREAD, rng), shaken=True) for _ in range(count - len(fancies))),
    ]


def _crosses(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Those of the best parents first."""
    pairs = sorted(combinations(range(len(candidates)), 2), key=sum)
    children = dict.fromkeys(candidates[one].crossed(candidates[other]) for one, other in pairs)
    return [child for child in children if child not in candidates]
