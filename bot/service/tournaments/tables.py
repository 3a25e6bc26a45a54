"""A tournament table's campaign: setting it, and keeping it in step with its tournament."""

from bot.service import deadlines, lobby, refusals, succession, timing
from bot.service.work import Work
from data.campaign import Campaign, Hold, Motion, Options, Phase, Seat, TableOf
from data.changes import SUBSTITUTED, Entry
from data.contest import Contest
from data.posts import LobbyPost, News
from game.leaders.levels import DEFAULT_LEVEL
from game.tournament import Table, title_of


def draft(contest: Contest, table: Table, entrants: list[int], seed: int) -> Campaign:
    people = {seat: contest.people[entrant] for seat, entrant in enumerate(entrants) if entrant in contest.people}
    options = Options(DEFAULT_LEVEL, seed, contest.terms.pace, simultaneous=True, rated=len(people) > 1)
    campaign = lobby.draft(contest.guild_id, contest.map, contest.rules, options)
    assert contest.draw
    campaign.table = TableOf(contest.id, table.number, title_of(contest.draw, table), tuple(entrants))
    campaign.seats = [Seat(contest.entrants[each].level, alias=contest.entrants[each].alias) for each in entrants]
    campaign.people = people
    return campaign


def lay(work: Work) -> None:
    work.posts.append(LobbyPost())
    timing.await_post(work)


def get_ready(work: Work) -> None:
    campaign = work.campaign
    seat = work.seat
    if campaign.phase is not Phase.LOBBY or not campaign.table:
        raise refusals.AlreadyStarted
    work.note("ready")
    campaign.votes.setdefault(Motion.READY, set()).add(seat)
    work.posts.append(LobbyPost())


def keep_in_step(work: Work, contest: Contest) -> None:
    """Take over the tournament's pause, drop-outs and substitutes."""
    campaign = work.campaign
    if campaign.phase is Phase.OVER or not (campaign.table and contest.draw):
        return
    if contest.paused != (Hold.TOURNAMENT in campaign.holds):
        (timing.hold if contest.paused else timing.release)(work, Hold.TOURNAMENT)
        work.announce(News.TABLE_PAUSED if contest.paused else News.TABLE_RESUMED)
    for index, entrant in enumerate(campaign.table.entrants):
        person, holder = contest.people.get(entrant), campaign.people.get(index)
        if campaign.seats[index].quit_in:
            continue
        if entrant in contest.draw.dropped:
            succession.give_up(work, index, expelled=True)
            work.announce(News.FORFEITED, index)
        elif person and person.user_id != (holder and holder.user_id):
            campaign.unrate()
            succession.take_over(work, index, person)
            work.journal.append(Entry(work.now, index, 0, SUBSTITUTED))
            work.announce(News.ADMITTED, index)
            work.posts += [LobbyPost()] * (campaign.phase is Phase.LOBBY)


def annul(work: Work, why: News) -> None:
    """Its result no longer counts for anything; if it is still being played, it stops."""
    campaign = work.campaign
    if campaign.annulled:
        return
    campaign.annulled, work.scores = True, []
    work.announce(why)
    if campaign.phase is not Phase.OVER:
        deadlines.stop(work)
