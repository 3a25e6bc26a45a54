"""Pausing, resuming and ending a campaign, and what the players decide together."""

from bot.service import deadlines, refusals, timing
from bot.service.work import Work
from data.campaign import DAY, Hold, Motion
from data.posts import News
from game.engine import ending
from game.state import Ending

PATIENCE = 15 * 60  # how long a turn with no deadline must have run before anyone can be skipped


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


def vote_to_end(work: Work) -> None:
    """The host proposes it, and all the humans present must agree before the round ends."""
    work.require_running()
    if Motion.END not in work.campaign.votes:
        require_host(work)
    if _carried(work, Motion.END, work.campaign.present, News.END_PROPOSED):
        ending.finish(work.game, Ending.AGREEMENT)


def vote_to_skip(work: Work) -> None:
    """With no deadline, those who are not awaited can agree to call time."""
    campaign = work.campaign
    work.require_unpaused()
    if work.seat in campaign.awaited or campaign.options.pace.timed or not campaign.awaited:
        raise refusals.NobodyToSkip
    if work.now < campaign.since + PATIENCE:
        raise refusals.TooSoonToSkip(campaign.since + PATIENCE)
    # In sequential play someone who is not up may be just as absent, so only those who kept up have a say.
    voters = [seat for seat in campaign.present if seat not in campaign.awaited and not campaign.seats[seat].missed]
    if _carried(work, Motion.SKIP, voters, News.SKIP_PROPOSED):
        deadlines.call_time(work)


def require_host(work: Work) -> None:
    work.require_own_game()
    if work.seat != work.campaign.host:
        raise refusals.NotHost(work.campaign.host)


def _carried(work: Work, motion: Motion, voters: list[int], proposal: News) -> bool:
    first = motion not in work.campaign.votes
    ayes = work.campaign.votes.setdefault(motion, set())
    ayes.add(work.seat)
    if ayes.issuperset(voters):
        return True
    if first:
        work.announce(proposal, work.seat)
    return False
