"""What an admin can do to a campaign."""

import math
from collections.abc import Sequence

from bot.service import absence, deadlines, flow, lobby, refusals, scoring, seats, succession, timing
from bot.service.work import Work
from data.campaign import NO_SEAT, Hold, Luck, Person, Phase
from data.posts import LobbyPost
from game.engine import plans, turns
from game.state import Ending, State


def pause(work: Work) -> None:
    work.require_live()
    if Hold.ADMIN in work.campaign.holds:
        raise refusals.Paused({Hold.ADMIN})
    timing.hold(work, Hold.ADMIN)


def resume(work: Work, channel_id: int) -> None:
    """Lifts the host's pause too, and has the channel tried again, or another in its place."""
    campaign = work.campaign
    work.require_live()
    if channel_id != campaign.channel_id:
        move(work, channel_id)
    elif not campaign.blocked and campaign.holds.keys() <= {Hold.TOURNAMENT}:
        raise refusals.Paused({Hold.TOURNAMENT}) if campaign.holds else refusals.NotPaused
    for hold in Hold.HOST, Hold.ADMIN:
        timing.release(work, hold)
    timing.set_blocked(work, False)


def move(work: Work, channel_id: int) -> None:
    """Go on in another channel, from a fresh post and with a whole turn."""
    work.require_live()
    campaign = work.campaign
    campaign.channel_id, campaign.lobby_message, work.rewound = channel_id, None, True
    timing.set_blocked(work, False)
    if campaign.phase is Phase.LOBBY:
        work.posts.append(LobbyPost())
        timing.await_post(work)
    elif campaign.awaited or campaign.deadline:
        flow.post_turn(work)


def skip(work: Work, turn: int) -> None:
    campaign = work.campaign
    work.require_live()
    work.require_unpaused()
    if campaign.turn != turn:
        raise refusals.StaleTurn
    if not (campaign.awaited or campaign.deadline):
        raise refusals.NobodyAwaited
    absence.call_time(work)


def extend(work: Work, seconds: int) -> None:
    campaign = work.campaign
    work.require_live()
    if campaign.deadline is None or campaign.unposted:
        raise refusals.NoDeadline
    campaign.deadline += seconds
    campaign.remind_at = campaign.remind_at and campaign.remind_at + seconds
    work.posts += [LobbyPost()] * (campaign.phase is Phase.LOBBY)


def kick(work: Work, user_id: int) -> None:
    campaign = work.campaign
    work.require_live()
    seat = campaign.seat_of(user_id)
    if seat is None or seat not in campaign.humans:
        raise refusals.NotAPlayer
    seats.vacate(work, seat, expelled=True)


def replace(work: Work, seat: int, user_id: int | None, successor: Person) -> None:
    """`user_id` is who held the seat when the admin asked, or None for an AI leader."""
    campaign = work.campaign
    work.require_running()
    work.require_own_game()
    if seat in work.game.state.fallen:
        raise refusals.NotAPlayer
    if user_id != (None if campaign.seats[seat].level else campaign.people[seat].user_id):
        raise refusals.StaleTurn
    if any(index not in (seat, NO_SEAT) for index, _ in campaign.seats_held_by(successor.user_id)):
        raise refusals.SeatedTwice
    campaign.unrate()
    succession.take_over(work, seat, successor)


def roll_back(work: Work, records: Sequence[State], round_: int) -> None:
    """To the start of that round, with new dice. `records` are the rounds before it."""
    campaign = work.campaign
    if campaign.annulled:
        raise refusals.Annulled
    if campaign.state is None:
        raise refusals.NotStarted
    if not 1 <= round_ <= campaign.state.round or len(records) != round_:
        raise refusals.NoSuchRound(campaign.state.round)
    by_forfeit = campaign.state.result and campaign.state.result.ending is Ending.FORFEIT
    undone_from = records[-1].turn + 1 if campaign.table else campaign.turn if by_forfeit else math.inf
    state = records[-1].copy()
    state.turn = campaign.state.turn
    campaign.state, campaign.secret, campaign.phase = state, lobby.new_secret(), Phase.RUNNING
    campaign.untold, campaign.setbacks, campaign.votes = [], [], {}
    campaign.unrate()
    work.rewound, work.scores = True, []
    for index, seat in enumerate(campaign.seats):
        seat.luck, seat.missed = Luck(), 0
        is_erased = index in campaign.people and campaign.people[index].erased
        if is_erased and not seat.quit_in:  # since the game ended, or since their fall
            succession.give_up(work, index)
        elif (seat.quit_in or 0) >= undone_from and not (seat.expelled or is_erased):
            seat.level = seat.quit_in = None  # that forfeit or resignation was someone's victory
        if seat.quit_in or seat.since > records[-1].turn:
            plans.hand_over(work.game, index)
    if not campaign.contested:
        raise refusals.NobodyLeft
    for record in records:
        scoring.count_luck(campaign, record.events, record.turn)
    turns.begin_round(work.game)
    flow.open_turn(work)
    deadlines.keep_alive(work)
