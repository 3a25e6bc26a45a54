"""What happens when a campaign's time runs out: reminders, deadlines, and closing the idle."""

from bot.service import absence, flow, timing
from bot.service.work import Work
from data.campaign import DAY, Hold, Phase
from data.posts import LobbyPost, News, Reminder
from game.engine import ending
from game.state import Ending

IDLE_LIMITS = {Phase.LOBBY: 7 * DAY, Phase.RUNNING: 60 * DAY}
IDLE_NOTICES = {Phase.LOBBY: DAY, Phase.RUNNING: 7 * DAY}


def tick(work: Work, until: float) -> None:
    """The scheduler's act: send the reminder or call time, if that was due by then."""
    campaign = work.campaign
    if campaign.deadline is None or campaign.stopped_at is not None:
        return
    if until >= campaign.deadline:
        absence.call_time(work)
    elif campaign.remind_at is not None and until >= campaign.remind_at:
        campaign.remind_at = None
        work.posts.append(Reminder(work.game.state.turn))


def keep_alive(work: Work) -> None:
    """Someone has acted. A tournament table needs no such watch, since absence there ends in a forfeit."""
    campaign, phase = work.campaign, work.campaign.phase
    watched = phase is not Phase.OVER and not campaign.table
    campaign.idle_at = work.now + IDLE_LIMITS[phase] - IDLE_NOTICES[phase] if watched else None
    campaign.warned = False


def sweep(work: Work) -> None:
    """Give notice first, and close the campaign only when the whole notice has run."""
    campaign = work.campaign
    if campaign.idle_at is None or work.now < campaign.idle_at:
        return
    if campaign.phase is Phase.OVER:
        campaign.idle_at = None
    elif campaign.blocked or Hold.ADMIN in campaign.holds:  # no player could keep it open
        campaign.idle_at = work.now + IDLE_NOTICES[campaign.phase]
    elif not campaign.warned:
        campaign.warned, campaign.idle_at = True, work.now + IDLE_NOTICES[campaign.phase]
        work.announce(News.IDLE, number=int(campaign.idle_at))
    else:
        work.announce(News.CLOSED_IDLE)
        stop(work)


def stop(work: Work) -> None:
    """End it from outside, with places as they stand. That is no fair result, so it is not rated."""
    work.require_live()
    work.campaign.unrate()
    if work.campaign.table and not (work.campaign.state or work.campaign.annulled):
        flow.begin(work)  # its tournament needs a result
        flow.deal(work)
    if work.campaign.state:
        ending.finish(work.game, Ending.AGREEMENT)
    else:
        work.campaign.phase = Phase.OVER
        timing.clear_clock(work)
        work.posts.append(LobbyPost())
