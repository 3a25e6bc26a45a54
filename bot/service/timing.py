"""A campaign's clock: it starts with each turn, and stands still while players cannot act."""

import math
from typing import NamedTuple

from bot.service.work import Work
from data.campaign import DAY, Hold, Pace

SHORTEST_DAILY_TURN = 4 * 60 * 60
REMIND_AFTER = 0.75  # of the turn's time


class Proof(NamedTuple):
    """The last moment at which players were shown to be able to act, and on which of the shards."""

    at: float = -math.inf
    shards: int = 1
    counting: frozenset[int] = frozenset()

    def covers(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.shards in self.counting


def deadline_after(pace: Pace, now: float) -> float | None:
    if pace.daily_at is not None:
        earliest = now + SHORTEST_DAILY_TURN
        return earliest + (pace.daily_at - earliest) % DAY
    return None if pace.seconds is None else now + pace.seconds


def start_clock(work: Work) -> None:
    campaign = work.campaign
    campaign.deadline = deadline_after(campaign.options.pace, work.now)
    campaign.remind_at = campaign.deadline and work.now + REMIND_AFTER * (campaign.deadline - work.now)
    campaign.stopped_at = None
    _adjust_clock(work)


def clear_clock(work: Work) -> None:
    work.campaign.deadline = work.campaign.remind_at = None


def _adjust_clock(work: Work) -> None:
    """Stop it, or give back the time that it stood still."""
    campaign = work.campaign
    if campaign.holds or campaign.blocked:
        campaign.stopped_at = campaign.stopped_at or work.now
    elif campaign.stopped_at is not None:
        lost, campaign.stopped_at = work.now - campaign.stopped_at, None
        campaign.deadline = campaign.deadline and campaign.deadline + lost
        campaign.remind_at = campaign.remind_at and campaign.remind_at + lost


def set_blocked(work: Work, blocked: bool) -> None:
    work.reopened |= work.campaign.blocked and not blocked
    work.campaign.blocked = blocked
    _adjust_clock(work)


def hold(work: Work, by: Hold) -> None:
    work.campaign.holds[by] = work.now
    _adjust_clock(work)


def release(work: Work, by: Hold) -> None:
    work.campaign.holds.pop(by, None)
    _adjust_clock(work)
