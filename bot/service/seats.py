"""Who holds a seat in a running game: going away, coming back and resigning."""

from bot.service import lobby, succession, timing
from bot.service.work import Work
from data.campaign import Phase
from data.posts import News


def show_up(work: Work) -> None:
    """Whatever a player does shows that they are here."""
    campaign = work.campaign
    seat = campaign.seat_of(work.person.user_id)
    if seat is not None and seat in campaign.humans:
        succession.welcome_back(work, seat)
        timing.set_blocked(work, False)
        campaign.seats[seat].acted = campaign.turn
        campaign.people[seat] = work.person  # their name may have changed


def stay(work: Work) -> None:
    """Nothing but showing up, which only a player can do."""
    work.campaign.seats[work.seat].missed = 0


def go_away(work: Work, until: float) -> None:
    seat = work.campaign.seats[work.seat]
    if not seat.stand_in and work.campaign.state:
        work.tell_others(News.AWAY, work.seat)
    seat.stand_in, seat.away_until = True, until


def resign(work: Work) -> None:
    work.require_running()
    work.note("resignation")
    vacate(work, work.seat)


def vacate(work: Work, seat: int, expelled: bool = False) -> None:
    """A lobby just loses the seat. Anywhere else an AI leader takes it."""
    campaign = work.campaign
    if campaign.phase is Phase.LOBBY and not campaign.table:
        if expelled:
            campaign.seats[seat].expelled = True
            campaign.remember_holder(seat)
        lobby.unseat(work, seat)
        return
    succession.give_up(work, seat, expelled)
    if campaign.humans and not expelled:  # an admin's act has its own announcement
        work.announce(News.RESIGNED, seat)


def withdraw(work: Work, user_id: int) -> None:
    """Take someone out of the campaign, however they are in it."""
    campaign, seat = work.campaign, work.campaign.seat_of(user_id)
    campaign.applicants = {index: each for index, each in campaign.applicants.items() if each.user_id != user_id}
    if seat is not None and seat in campaign.humans and campaign.phase is not Phase.OVER:
        vacate(work, seat)
