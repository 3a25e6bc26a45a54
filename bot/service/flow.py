"""Moving a campaign on from turn to turn, whoever or whatever acted last."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.service import absence, scoring, seat_requests, succession, timing
from bot.service.work import Work
from data.campaign import Motion, Phase
from data.posts import EndingPost, LobbyPost, News, TurnPost
from game.engine import ending, start, turns
from game.events import Battle, Fall, Outcome, PublicEvent
from game.rules import NEUTRAL
from game.state import Ending


@contextmanager
def playing(work: Work) -> Iterator[None]:
    """Collect the events of what is done inside, even if the round ends there."""
    campaign, events, turn = work.campaign, work.game.state.events, work.campaign.turn
    known, round_ = len(events), work.game.state.round
    yield
    fresh = events[known:]
    work.events += fresh
    scoring.count_luck(campaign, fresh, turn)
    campaign.untold += [event for event in fresh if isinstance(event, PublicEvent)]
    campaign.setbacks += [
        event for event in fresh if isinstance(event, Outcome) and event.change and event.seat in campaign.humans
    ]
    if work.game.state.result or not campaign.humans:  # no turn's post will follow, to tell a player of their fall
        for fall in fresh:
            if isinstance(fall, Fall) and not campaign.seats[fall.seat].level:
                work.announce(News.FALLEN, fall.seat, fall.conqueror, round_)


def begin(work: Work) -> None:
    """Draw an opening, for `settle` to start from. A fairer one may take its place before then."""
    work.opening = start.opening(work.campaign.setup, work.campaign.options.seed)


def begin_if_ready(work: Work) -> None:
    """A tournament table starts by itself."""
    campaign = work.campaign
    all_ready = not campaign.holds and campaign.votes.get(Motion.READY, set()).issuperset(campaign.humans)
    if campaign.table and campaign.phase is Phase.LOBBY and (all_ready or not campaign.contested):
        work.posts.append(LobbyPost())
        begin(work)


def deal(work: Work) -> None:
    campaign = work.campaign
    campaign.phase, campaign.votes = Phase.RUNNING, {}
    for seat in campaign.seats:
        seat.rounds_to_qualify = min(scoring.ROUNDS_TO_QUALIFY, campaign.rules.round_limit)
    campaign.state, work.opening = work.opening, None
    turns.begin_round(work.game)


def settle(work: Work) -> None:
    """Start a game that has its opening, carry out what is agreed, and end every turn that nobody is left to play."""
    campaign = work.campaign
    if work.opening:
        deal(work)
        if campaign.contested:
            open_turn(work)
    while campaign.phase is Phase.RUNNING:
        if work.game.state.result:
            _close(work)
        elif not campaign.contested:
            ending.finish(work.game, Ending.FORFEIT)
        elif Motion.END in campaign.votes and campaign.is_carried(Motion.END):
            ending.finish(work.game, Ending.AGREEMENT)
        elif Motion.SKIP in campaign.votes and campaign.is_carried(Motion.SKIP) and not campaign.holds:
            absence.call_time(work)
        elif _turn_is_over(work):
            _end_turn(work)
        else:
            _keep_a_host(work)
            seat_requests.review(work)
            if campaign.awaited and not timing.has_clock(campaign):  # someone has come in during the turn
                timing.start_clock(work)
            return


def _turn_is_over(work: Work) -> bool:
    campaign = work.campaign
    before_the_hour = campaign.options.pace.daily_at is not None and campaign.deadline is not None and campaign.humans
    return not (campaign.holds or campaign.thinking or campaign.awaited or before_the_hour)


def _end_turn(work: Work) -> None:
    campaign, game = work.campaign, work.game
    acting, round_ = turns.look(game, None).acting, game.state.round
    for seat in acting:
        holder = campaign.seats[seat]
        game.state.replan(seat, stand_in=holder.stand_in)
        if holder.rounds_to_qualify and holder.acted == game.state.turn:
            holder.rounds_to_qualify -= 1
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
            succession.welcome_back(work, seat)
    if campaign.awaited:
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
    timing.await_post(work)


def _close(work: Work) -> None:
    campaign, state = work.campaign, work.game.state
    assert state.result
    campaign.phase, campaign.since, campaign.idle_at = Phase.OVER, work.now, None
    campaign.holds, campaign.applicants = {}, {}
    timing.clear_clock(work)
    if campaign.annulled:
        return
    state.result = work.rounds[-1].result = scoring.final_result(campaign, state.result)
    work.scores, campaign.votes = scoring.scores(campaign), {}
    work.posts.append(EndingPost())


def _keep_a_host(work: Work) -> None:
    campaign = work.campaign
    fit = campaign.present or campaign.humans
    if fit and campaign.host not in fit and not campaign.table:
        campaign.host = next((seat for seat in fit if seat > campaign.host), fit[0])
        work.announce(News.NEW_HOST, campaign.host)
        for seat in campaign.applicants:
            work.announce(News.APPLIED, seat)
