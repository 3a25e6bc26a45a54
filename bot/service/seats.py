"""Who holds a seat in a running game: going away, coming back, resigning and taking over."""

from bot.service import lobby, refusals, succession, timing
from bot.service.hosting import require_host
from bot.service.work import Work
from data.campaign import Phase
from data.posts import News
from game.engine import turns


def show_up(work: Work) -> None:
    """Whatever a player does shows that they are here."""
    campaign = work.campaign
    seat = campaign.seat_of(work.person.user_id)
    if seat is not None and seat in campaign.humans:
        succession.welcome_back(work, seat)
        timing.set_blocked(work, False)
        campaign.seats[seat].acted = campaign.state.turn if campaign.state else 0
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


def apply_for_seat(work: Work) -> None:
    """Ask the host for the seat of the AI leader with the most land."""
    work.require_running()
    campaign, user_id = work.campaign, work.person.user_id
    work.require_own_game()
    if campaign.options.rated:
        raise refusals.Rated
    if campaign.has_seated(user_id):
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
    succession.take_over(work, seat, person)
    work.announce(News.ADMITTED, seat)
