"""Who holds a seat in a running game: going away, coming back, resigning and taking over."""

from bot.service import flow, refusals, timing
from bot.service.hosting import require_host
from bot.service.work import Work
from data.campaign import Seat
from data.posts import News
from game import plans, turns


def show_up(work: Work) -> None:
    """Whatever a player does shows that they are here."""
    campaign = work.campaign
    seat = campaign.seat_of(work.person.user_id)
    if seat is not None and seat in campaign.humans:
        flow.welcome_back(work, seat)
        timing.set_blocked(work, False)
        campaign.seats[seat].acted = campaign.state.turn if campaign.state else 0
        campaign.people[seat] = work.person  # their name may have changed


def go_away(work: Work, until: float) -> None:
    seat = work.campaign.seats[work.seat]
    if not seat.stand_in and work.campaign.state:
        work.tell_others(News.AWAY, work.seat)
    seat.stand_in, seat.away_until = True, until


def resign(work: Work) -> None:
    work.require_running()
    campaign, seat = work.campaign, work.seat
    _hand_over(work, seat, Seat(campaign.options.level, campaign.seats[seat].team))
    if campaign.humans:
        work.announce(News.RESIGNED, seat)
    else:
        campaign.paused_at = None  # nobody is left to resume it


def apply_for_seat(work: Work) -> None:
    """Ask the host for the seat of the AI leader with the most land."""
    work.require_running()
    campaign, user_id = work.campaign, work.person.user_id
    if any(person.user_id == user_id for person in campaign.people.values()):
        raise refusals.AlreadySeated
    if any(person.user_id == user_id for person in campaign.applicants.values()):
        raise refusals.AlreadyApplied
    machines = [seat for seat in work.game.living if campaign.seats[seat].level]
    if not machines or not campaign.humans:
        raise refusals.NoSeatToTake
    realms = turns.look(work.game, None).realms
    seat = max(machines, key=lambda seat: (seat not in campaign.applicants, realms[seat].territories))
    campaign.applicants[seat] = work.person
    work.announce(News.APPLIED, seat)


def answer_applicant(work: Work, seat: int, user_id: int, admit: bool) -> None:
    campaign = work.campaign
    require_host(work)
    person = campaign.applicants.pop(seat, None)
    if person is None or person.user_id != user_id or (admit and seat not in work.game.living):
        raise refusals.NoApplicant
    if not admit:
        work.announce(News.TURNED_DOWN, seat)
        return
    campaign.people[seat] = person
    # They may come with little of the turn left, so it cannot count as missed.
    _hand_over(work, seat, Seat(team=campaign.seats[seat].team, acted=work.game.state.turn))
    if campaign.deadline is None and seat in campaign.awaited:
        timing.start_clock(work)
    work.announce(News.ADMITTED, seat)


def _hand_over(work: Work, index: int, seat: Seat) -> None:
    campaign = work.campaign
    campaign.seats[index] = seat
    campaign.parleys = [parley for parley in campaign.parleys if index not in parley[:2]]
    for ayes in campaign.votes.values():
        ayes.discard(index)
    plans.hand_over(work.game, index)
