"""Going on without players who have not acted: missed turns, stand-ins and forfeits."""

from bot.service import succession, timing
from bot.service.work import Work
from data.campaign import Motion, Phase
from data.posts import News

MISSES_BEFORE_STAND_IN = 2
MISSES_BEFORE_FORFEIT = 3
MISSES_BEFORE_RATED_FORFEIT = 5  # or leaving without a word would cost less than resigning


def call_time(work: Work) -> None:
    """Those still awaited are taken as done. One who did nothing at all has missed the turn."""
    campaign = work.campaign
    timing.clear_clock(work)
    campaign.votes.pop(Motion.SKIP, None)
    if campaign.phase is Phase.LOBBY:
        campaign.votes[Motion.READY] = set(campaign.humans)
        return
    state, awaited = work.game.state, campaign.awaited
    state.ready.update(seat for seat in campaign.unready if seat in campaign.humans)
    for index in awaited:
        seat = campaign.seats[index]
        seat.missed = 0 if seat.acted == state.turn else seat.missed + 1
        (_warn_or_forfeit if campaign.table else _call_stand_in)(work, index)


def _call_stand_in(work: Work, index: int) -> None:
    seat = work.campaign.seats[index]
    is_excused = seat.away_until is not None or not work.campaign.has_rating_at_stake(index)
    if seat.missed >= MISSES_BEFORE_RATED_FORFEIT and not is_excused:
        _forfeit(work, index)
    elif seat.missed >= MISSES_BEFORE_STAND_IN and not seat.stand_in:
        seat.stand_in = True
        work.announce(News.STAND_IN, index)


def _warn_or_forfeit(work: Work, index: int) -> None:
    missed = work.campaign.seats[index].missed
    if missed >= MISSES_BEFORE_FORFEIT:
        _forfeit(work, index)
    elif missed == MISSES_BEFORE_FORFEIT - 1:
        work.announce(News.LAST_WARNING, index)


def _forfeit(work: Work, index: int) -> None:
    succession.give_up(work, index)
    work.announce(News.FORFEITED, index)
