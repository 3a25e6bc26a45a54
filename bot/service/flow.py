"""Moving a campaign on from turn to turn, whoever or whatever acted last."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.service import timing
from bot.service.work import Work
from data.campaign import Motion, Phase
from data.posts import EndingPost, News, Reminder, TurnPost
from game import turns
from game.events import Battle, Fall, Outcome
from game.rules import NEUTRAL

MISSES_BEFORE_STAND_IN = 2


@contextmanager
def playing(work: Work) -> Iterator[None]:
    """Collect the events of what is done inside, even if the round ends there."""
    campaign, events = work.campaign, work.game.state.events
    known = len(events)
    yield
    fresh = events[known:]
    work.events += fresh
    campaign.untold += [event for event in fresh if isinstance(event, Battle | Fall)]
    campaign.setbacks += [
        event for event in fresh if isinstance(event, Outcome) and event.change and event.seat in campaign.humans
    ]


def settle(work: Work) -> None:
    """End every turn that nobody is left to play."""
    campaign = work.campaign
    while campaign.phase is Phase.RUNNING:
        if work.game.state.result:
            _close(work)
        elif _turn_is_over(work):
            _end_turn(work)
        else:
            _keep_a_host(work)
            return


def _turn_is_over(work: Work) -> bool:
    campaign = work.campaign
    before_the_hour = campaign.options.pace.daily_at is not None and campaign.deadline is not None and campaign.humans
    return not (campaign.paused_at is not None or campaign.thinking or campaign.awaited or before_the_hour)


def _end_turn(work: Work) -> None:
    campaign, game = work.campaign, work.game
    acting, round_ = turns.look(game, None).acting, game.state.round
    for seat in acting:
        game.state.replan(seat, stand_in=campaign.seats[seat].stand_in)
    campaign.setbacks = [outcome for outcome in campaign.setbacks if outcome.seat not in acting]
    game.state.ready.update(acting)
    with playing(work):
        turns.end_turn(game, acting[0])
    campaign.votes.pop(Motion.SKIP, None)
    if game.state.round != round_:
        campaign.votes.pop(Motion.END, None)  # the standings that were agreed to have changed
    if not game.state.result:
        open_turn(work)


def open_turn(work: Work) -> None:
    campaign = work.campaign
    campaign.since = work.now
    for seat in campaign.humans:
        if (until := campaign.seats[seat].away_until) is not None and until <= work.now:
            welcome_back(work, seat)
    if campaign.awaited:
        timing.start_clock(work)
        post_turn(work)
    else:
        timing.clear_clock(work)
    if not campaign.humans:
        campaign.untold = []


def post_turn(work: Work) -> None:
    campaign, declarations = work.campaign, []
    for battle in campaign.untold:
        if isinstance(battle, Battle) and battle.defender != NEUTRAL:
            pair = (min(battle.attacker, battle.defender), max(battle.attacker, battle.defender))
            if pair not in campaign.enemies:
                campaign.enemies.add(pair)
                declarations.append((battle.attacker, battle.defender))
    work.posts.append(TurnPost(work.game.state.copy(), campaign.untold, declarations, campaign.awaited))
    campaign.untold = []


def _close(work: Work) -> None:
    work.campaign.phase = Phase.OVER
    work.campaign.paused_at, work.campaign.applicants = None, {}
    timing.clear_clock(work)
    work.posts.append(EndingPost())


def _keep_a_host(work: Work) -> None:
    campaign = work.campaign
    fit = campaign.present or campaign.humans
    if fit and campaign.host not in fit:
        campaign.host = next((seat for seat in fit if seat > campaign.host), fit[0])
        work.announce(News.NEW_HOST, campaign.host)


def tick(work: Work) -> None:
    """The scheduler's act: send the reminder, or call time."""
    campaign = work.campaign
    if campaign.deadline is None or campaign.stopped_at is not None:
        return
    if work.now >= campaign.deadline:
        call_time(work)
    elif campaign.remind_at is not None and work.now >= campaign.remind_at:
        campaign.remind_at = None
        work.posts.append(Reminder(work.game.state.turn))


def call_time(work: Work) -> None:
    """Those still awaited are taken as done. One who did nothing at all has missed the turn."""
    campaign, state = work.campaign, work.game.state
    timing.clear_clock(work)
    awaited = campaign.awaited
    state.ready.update(seat for seat in campaign.unready if seat in campaign.humans)
    for index in awaited:
        seat = campaign.seats[index]
        seat.missed = 0 if seat.acted == state.turn else seat.missed + 1
        if seat.missed >= MISSES_BEFORE_STAND_IN and not seat.stand_in:
            seat.stand_in = True
            work.announce(News.STAND_IN, index)


def welcome_back(work: Work, index: int) -> None:
    seat = work.campaign.seats[index]
    if seat.stand_in and work.campaign.state:
        work.game.state.replan(index, stand_in=False)
        work.tell_others(News.BACK, index)
    seat.stand_in, seat.away_until, seat.missed = False, None, 0
