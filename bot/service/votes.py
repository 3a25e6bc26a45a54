"""What the players decide together: ending a campaign, and going on without those who hold it up."""

from bot.service import refusals, timing
from bot.service.hosting import require_host
from bot.service.work import Work
from data.campaign import Motion
from data.posts import News


def propose_end(work: Work, confirmed: bool) -> None:
    """The host proposes it, and the others must agree before the round ends. A host alone is asked first."""
    work.require_running()
    campaign = work.campaign
    if Motion.END not in campaign.votes:
        require_host(work)
        if campaign.voters(Motion.END) == [work.seat] and not confirmed:
            raise refusals.Unconfirmed
    _vote(work, Motion.END, News.END_PROPOSED)


def agree_to_end(work: Work) -> None:
    work.require_running()
    seat = work.seat
    if Motion.END not in work.campaign.votes:
        raise refusals.NoVote
    work.campaign.votes[Motion.END].add(seat)


def vote_to_skip(work: Work) -> None:
    """With no deadline, those who are not awaited can agree to call time."""
    campaign = work.campaign
    work.require_unpaused()
    if work.seat in campaign.awaited or campaign.options.pace.timed or not campaign.awaited:
        raise refusals.NobodyToSkip
    allowed_at = timing.skip_allowed_at(work)
    if work.now < allowed_at:
        raise refusals.TooSoonToSkip(allowed_at)
    _vote(work, Motion.SKIP, News.SKIP_PROPOSED)


def _vote(work: Work, motion: Motion, proposal: News) -> None:
    """Votes are counted after every change, since the voters can change too."""
    campaign = work.campaign
    first = motion not in campaign.votes
    campaign.votes.setdefault(motion, set()).add(work.seat)
    if first and not campaign.is_carried(motion):
        work.announce(proposal, work.seat)
