"""What the host does: pausing and resuming."""

from bot.service import refusals, timing
from bot.service.work import Work
from data.campaign import DAY, Hold
from data.posts import News


def pause(work: Work) -> None:
    work.require_running()
    require_host(work)
    work.require_unpaused()
    timing.hold(work, Hold.HOST)
    work.tell_others(News.PAUSED, work.seat)


def resume(work: Work) -> None:
    campaign, seat = work.campaign, work.seat
    if campaign.holds.keys() != {Hold.HOST}:
        raise refusals.Paused(set(campaign.holds)) if campaign.holds else refusals.NotPaused
    if work.now < campaign.holds[Hold.HOST] + DAY:
        require_host(work)
    timing.release(work, Hold.HOST)
    work.tell_others(News.RESUMED, seat)


def require_host(work: Work) -> None:
    work.require_own_game()
    if work.seat != work.campaign.host:
        raise refusals.NotHost(work.campaign.host)
