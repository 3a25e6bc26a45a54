"""Asking for an AI leader's seat in a running game, and the host's answer."""

from bot.service import refusals, succession
from bot.service.hosting import require_host
from bot.service.work import Work
from data.campaign import Person, Teams
from data.posts import News
from game.engine import turns


def apply(work: Work) -> None:
    work.require_running()
    campaign, user_id = work.campaign, work.person.user_id
    work.require_own_game()
    if campaign.options.rated:
        raise refusals.Rated
    if campaign.has_seated(user_id):
        raise refusals.Expelled if campaign.has_expelled(user_id) else refusals.AlreadySeated
    if any(person.user_id == user_id for person in campaign.applicants.values()):
        raise refusals.AlreadyApplied
    if not _offered(work):
        raise refusals.NoSeatToTake
    if not _request_largest(work, work.person):
        raise refusals.SeatsRequested


def answer(work: Work, seat: int, user_id: int, admit: bool) -> None:
    campaign = work.campaign
    require_host(work)
    person = campaign.applicants.pop(seat, None)
    if person is None or person.user_id != user_id:
        raise refusals.NoApplicant
    if admit:
        succession.take_over(work, seat, person)
    work.announce(News.ADMITTED if admit else News.TURNED_DOWN, seat)


def review(work: Work) -> None:
    """A request for a seat that has fallen or been taken becomes one for the next, or lapses."""
    applicants = work.campaign.applicants
    for seat in [seat for seat in applicants if seat not in _offered(work)]:
        if not _request_largest(work, applicants.pop(seat)):
            work.announce(News.REQUEST_LAPSED, seat)


def _offered(work: Work) -> list[int]:
    """Against the AI, a human can take only a seat on the humans' side."""
    campaign = work.campaign
    machines = [seat for seat in work.game.living if campaign.seats[seat].level and campaign.humans]
    if campaign.options.teams is Teams.HUMANS_VS_AI:
        return [seat for seat in machines if campaign.setup.allied(seat, campaign.humans[0])]
    return machines


def _request_largest(work: Work, person: Person) -> bool:
    free = [seat for seat in _offered(work) if seat not in work.campaign.applicants]
    if free:
        realms = turns.look(work.game, None).realms
        seat = max(free, key=lambda seat: realms[seat].territories)
        work.campaign.applicants[seat] = person
        work.announce(News.APPLIED, seat)
    return bool(free)
