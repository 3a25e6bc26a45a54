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
    turn = campaign.turn or 1
    _hand_over(
        work, index, replace(seat, level=campaign.options.level, quit_in=turn, expelled=expelled, stand_in=False)
    )
    work.posts = [post for post in work.posts if post != Notice(News.BACK, index)]  # they came only to leave
    if not campaign.humans:
        timing.release(work, Hold.HOST)  # nobody is left to resume it


def take_over(work: Work, index: int, person: Person) -> None:
    campaign = work.campaign
    if index in campaign.people:
        campaign.remember_holder(index)
    for place, earlier in campaign.former_people.items():
        if earlier.user_id == person.user_id:  # an admin has brought them back, so they have one result, not two
            former = campaign.former[place]
            until = former.seat.quit_in or former.until
            campaign.former[place] = replace(former, seat=Seat(since=former.seat.since), until=until)
    campaign.people[index] = person
    campaign.applicants = {seat: each for seat, each in campaign.applicants.items() if each.user_id != person.user_id}
    # They may come with little of the turn left, so it cannot count as missed.
    _hand_over(work, index, Seat(team=campaign.seats[index].team, acted=campaign.turn, since=campaign.turn))


def _hand_over(work: Work, index: int, seat: Seat) -> None:
    campaign = work.campaign
    campaign.seats[index] = seat
    campaign.parleys = [parley for parley in campaign.parleys if index not in parley[:2]]
    campaign.votes = {motion: ayes - {index} for motion, ayes in campaign.votes.items() if ayes - {index}}
    if campaign.state:
        plans.hand_over(work.game, index)
