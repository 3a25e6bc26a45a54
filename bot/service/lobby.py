"""Gathering leaders and starting the game."""

import secrets
from collections import Counter
from random import Random

from msgspec.structs import replace

from bot.service import flow, refusals
from bot.service.work import Work
from data.campaign import DAY, Campaign, Options, Person, Phase, Seat, Teams
from data.posts import LobbyPost
from game.board import Map
from game.dice import Dice
from game.engine import homes
from game.rules import MAX_LEADERS, Rules

ROOMY = 8  # with so many territories for each leader, there is no need to search for room


def draft(guild_id: int, map_: Map, rules: Rules, options: Options) -> Campaign:
    if options.pace.daily_at is not None:
        if options.simultaneous is False:
            raise refusals.DailyNeedsSimultaneous
        options = replace(options, simultaneous=True)
    if options.rated and options.teams is Teams.HUMANS_VS_AI:
        raise refusals.TeamMatesUnrated
    return Campaign(guild_id=guild_id, map=map_, rules=rules, options=options, secret=new_secret())


def new_secret() -> bytes:
    return secrets.token_bytes(32)


def set_table(work: Work, ai: int, novice: bool) -> None:
    """Seat the host and the AI leaders. A solo campaign starts at once."""
    _seat(work.campaign, Seat(novice=novice), work.person)
    for _ in range(ai):
        _seat(work.campaign, Seat(work.campaign.options.level))
    _open(work)


def set_table_again(work: Work, earlier: Campaign) -> None:
    """A lobby with the same leaders and teams. Whoever asked is its host, and the other humans are invited."""
    campaign = work.campaign
    if earlier.has_expelled(work.person.user_id):
        raise refusals.Expelled
    campaign.people = {
        seat: person for seat, person in earlier.people.items() if not (person.erased or earlier.seats[seat].expelled)
    }
    campaign.seats = [
        Seat(team=seat.team, invited=True)
        if index in campaign.people
        else Seat(seat.level or campaign.options.level, seat.team)
        for index, seat in enumerate(earlier.seats)
    ]
    campaign.host = work.seat
    campaign.seats[work.seat].invited = False
    _open(work)


def _open(work: Work) -> None:
    if work.campaign.options.solo and len(work.campaign.people) == 1:
        _begin(work)
    else:
        _show(work)


def join(work: Work, novice: bool) -> None:
    _require_lobby(work)
    campaign, seat = work.campaign, work.campaign.seat_of(work.person.user_id)
    if campaign.has_expelled(work.person.user_id):
        raise refusals.Expelled
    if seat is None:
        _seat(campaign, Seat(novice=novice), work.person)
    elif campaign.seats[seat].invited:
        campaign.seats[seat].invited = False
    else:
        raise refusals.AlreadyIn
    _show(work)


def leave(work: Work) -> None:
    _require_lobby(work)
    unseat(work, work.seat)


def add_ai(work: Work, leaders: int) -> None:
    _require_host(work, leaders)
    _seat(work.campaign, Seat(work.campaign.options.level))
    _show(work)


def remove_ai(work: Work, leaders: int) -> None:
    _require_host(work, leaders)
    machines = [index for index, seat in enumerate(work.campaign.seats) if seat.level]
    if not machines:
        raise refusals.LobbyChanged
    unseat(work, machines[-1])


def pick_team(work: Work, team: int) -> None:
    _require_lobby(work)
    if not 0 <= team < work.campaign.options.teams.to_pick:
        raise refusals.LobbyChanged
    work.campaign.seats[work.seat].team = team
    _show(work)


def start_game(work: Work, without_invited: bool = False) -> None:
    _require_host(work)
    work.require_unpaused()
    invited = [index for index, seat in enumerate(work.campaign.seats) if seat.invited]
    if invited and not without_invited:
        raise refusals.NotAccepted(invited)
    for index in reversed(invited):
        unseat(work, index)
    _show(work)
    _begin(work)


def cancel(work: Work) -> None:
    _require_host(work)
    work.campaign.phase = Phase.OVER
    _show(work)


def _begin(work: Work) -> None:
    campaign = work.campaign
    if len(set(campaign.setup.teams)) < 2:
        raise refusals.NoOpponent
    if campaign.options.rated and len({campaign.setup.teams[seat] for seat in campaign.people}) < 2:
        raise refusals.NobodyToRate
    if campaign.options.simultaneous is None:
        campaign.options = replace(campaign.options, simultaneous=len(campaign.people) > 1)
    if campaign.options.solo and campaign.seats[0].novice:
        # A newcomer's first map should be the opening, not land already lost. Later rounds are shuffled as ever.
        while Dice(campaign.secret).shuffled(campaign.setup.seats, 1)[0] != 0:
            campaign.secret = new_secret()
    flow.begin(work)


def _seat(campaign: Campaign, seat: Seat, person: Person | None = None) -> None:
    if len(campaign.seats) == MAX_LEADERS:
        raise refusals.LobbyFull
    if person:
        campaign.people[len(campaign.seats)] = person
    seat.team = _team_for(campaign, seat)
    campaign.seats.append(seat)
    if campaign.rules.capitals and len(campaign.seats) > max(1, len(campaign.map.shapes) // ROOMY):
        # Refuses a leader too many for a crowded map now, not at the start.
        neighbours = campaign.rules.capitals.neighbours
        homes.scatterings(campaign.map.board, len(campaign.seats), neighbours, Random(campaign.options.seed))


def _team_for(campaign: Campaign, seat: Seat) -> int:
    if campaign.options.teams is Teams.HUMANS_VS_AI:
        return int(seat.level is not None)
    sizes = Counter(other.team for other in campaign.seats)
    return min(range(campaign.options.teams.to_pick), key=sizes.__getitem__, default=0)


def unseat(work: Work, index: int) -> None:
    campaign = work.campaign
    del campaign.seats[index]
    campaign.people = {seat - (seat > index): person for seat, person in campaign.people.items() if seat != index}
    joined = [seat for seat in campaign.people if not campaign.seats[seat].invited]
    campaign.host = min(joined, default=0) if campaign.host == index else campaign.host - (campaign.host > index)
    if not joined:
        campaign.phase = Phase.OVER
    _show(work)


def _show(work: Work) -> None:
    work.posts.append(LobbyPost())


def _require_lobby(work: Work) -> None:
    work.require_live()
    work.require_own_game()
    if work.campaign.phase is not Phase.LOBBY:
        raise refusals.AlreadyStarted


def _require_host(work: Work, leaders: int | None = None) -> None:
    """After a day anyone who joined will do. `leaders` is how many the caller saw, so that a double tap acts once."""
    _require_lobby(work)
    may_step_in = work.now >= work.campaign.opened_at + DAY and not work.campaign.seats[work.seat].invited
    if work.seat != work.campaign.host and not may_step_in:
        raise refusals.NotHost(work.campaign.host)
    if leaders not in (None, len(work.campaign.seats)):
        raise refusals.LobbyChanged
