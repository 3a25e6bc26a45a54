"""A seat changing hands: to a stand-in and back, to an AI leader for good, or to another human."""

from msgspec.structs import replace

from bot.service import timing
from bot.service.work import Work
from data.campaign import Hold, Person, Seat
from data.posts import News, Notice
from game.engine import plans


def welcome_back(work: Work, index: int) -> None:
    seat = work.campaign.seats[index]
    if seat.stand_in and work.campaign.state:
        work.game.state.replan(index, stand_in=False)
        work.tell_others(News.BACK, index)
    seat.stand_in, seat.away_until, seat.missed = False, None, 0


def give_up(work: Work, index: int, expelled: bool = False) -> None:
    """An AI leader takes the realm, and whoever had it is placed last."""
    campaign, seat = work.campaign, work.campaign.seats[index]
    turn = campaign.state.turn if campaign.state else 1
    _hand_over(
        work, index, replace(seat, level=campaign.options.level, quit_in=turn, expelled=expelled, stand_in=False)
    )
    work.posts = [post for post in work.posts if post != Notice(News.BACK, index)]  # they came only to leave
    if not campaign.humans:
        timing.release(work, Hold.HOST)  # nobody is left to resume it


def take_over(work: Work, index: int, person: Person) -> None:
    campaign = work.campaign
    campaign.people[index] = person
    campaign.applicants = {
        seat: other for seat, other in campaign.applicants.items() if seat != index and other.user_id != person.user_id
    }
    # They may come with little of the turn left, so it cannot count as missed.
    _hand_over(work, index, Seat(team=campaign.seats[index].team, acted=campaign.state.turn if campaign.state else 0))


def _hand_over(work: Work, index: int, seat: Seat) -> None:
    campaign = work.campaign
    campaign.seats[index] = seat
    campaign.parleys = [parley for parley in campaign.parleys if index not in parley[:2]]
    for ayes in campaign.votes.values():
        ayes.discard(index)
    if campaign.state:
        plans.hand_over(work.game, index)
