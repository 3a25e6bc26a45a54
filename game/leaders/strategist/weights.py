"""The numbers that the strategist judges by. All are positive, and values are counted in men."""

from random import Random

from msgspec import Struct
from msgspec.structs import astuple, replace


class Weights(Struct, frozen=True, cache_hash=True):
    """A default is a first guess, which stands until `./run tool tune` has written that weight into `tuned.py`."""

    # What land is worth
    income: float = 2.0  # rounds of its income
    room: float = 1.0  # rounds of the income that it could grow to
    relevance: float = 0.2  # more where its troops counter the enemy's
    loot: float = 1.0  # its gold
    neutral: float = 0.8  # of neutral land, whose fall costs no rival anything
    forward: float = 0.2  # more where it lies towards the enemy
    envy: float = 1.0  # above 1, more for a large realm's land; below 1, for a small one's
    # Regions, by the bonus that hangs on a territory
    region: float = 1.2  # more for a rival's land
    settle: float = 1.5  # more for neutral land
    uphold: float = 0.12  # more for its own
    completion: float = 0.48  # of the bonus, for each other territory that is still neutral
    conquest: float = 0.2  # of the bonus, for each that is in other hands
    denial: float = 0.4  # of a rival's bonus
    # What the enemy can do
    recruits: float = 0.3  # of the men whom its gold could hire
    reserves: float = 0.2  # of its men one border back
    joint: float = 0.6  # of all but the strongest of its armies around a territory
    unlikely: float = 0.6  # of the danger where its army has a better target
    sharpness: float = 3.0  # how fast danger rises with its lead in strength
    they_hire: float = 0.7  # of the men whom a target could hire before a simultaneous attack
    they_move: float = 0.2  # of the men who could step into it
    respite: float = 0.7  # of the danger from rivals who have had their turn this round
    guesswork: float = 0.8  # of the danger in simultaneous play
    # Attacking
    kill: float = 0.9  # an enemy man, between equals
    trade: float = 0.5  # more when ahead, less when behind
    crowd: float = 0.15  # less for each further rival, who gains by the losses of both sides
    defence: float = 0.8  # of the land that is put in danger
    retaken: float = 0.6  # of a conquest that is in danger at once
    backfill: float = 0.5  # of the men who could step into an emptied territory
    margin: float = 2.0  # standard deviations of losses that a sparing attack allows for
    onward: float = 1.0  # a man who stands ready to take more neutral land
    advance: float = 0.5  # of the rise in demand where the survivors stand
    patience: float = 1.0  # of what the attacking territory could have done instead
    # Capitals
    alarm: float = 1.2  # the enemy's strength, when the capital is at stake
    doubt: float = 0.8  # of it that counts, for each round that it is further off
    screen: float = 0.7  # of the men who stand in the way of a march on a capital
    relief: float = 1.0  # of the men whom a capital can hire while an army approaches
    lunge: float = 1.3  # the lead in strength that a march on a capital needs
    # Where men are wanted
    decay: float = 0.85  # of demand, with each border from the front
    floor: float = 0.3  # the demand everywhere
    tension: float = 0.4  # more at a front that is outnumbered
    spearhead: float = 0.6  # more near an enemy capital
    drilled: float = 0.3  # more where skill is high
    # Housekeeping
    hire: float = 0.25  # a man hired now and not later
    march: float = 2.0  # of the rise in demand along a move
    drift: float = 0.1  # a man who moves towards the front, however far off it is
    muster: float = 0.3  # of neutral land that more men would win
    build: float = 2.0  # rounds of the income that building adds
    compound: float = 0.2  # more where there is far to grow, since income buys more income
    exposure: float = 1.0  # how fast danger spoils it
    thrift: float = 0.3  # the man who is not hired for it
    train: float = 0.7  # of the strength that training adds at a front
    frontier: float = 0.5  # of that, where it borders only neutral land
    rear: float = 0.1  # of that, where it borders nothing hostile
    school: float = 1.5  # rounds of recruits who will gain by it too
    cadets: float = 0.3  # of the men next door, who may come and gain by it

    def scaled(self, **factors: float) -> "Weights":
        return replace(self, **{name: getattr(self, name) * factor for name, factor in factors.items()})

    def perturbed(self, spread: float, rng: Random) -> "Weights":
        return Weights(*[weight * rng.lognormvariate(0, spread) for weight in astuple(self)])
