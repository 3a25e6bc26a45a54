"""Leaving a game that is decided, with one's present place."""

from bot.service import refusals
from bot.service.campaign.change import CampaignChange
from bot.service.campaign.seating import succession
from data.posts import News
from game.engine import ending, turns
from game.leaders.decided import sure_winner


def concede(change: CampaignChange) -> None:
    """If others play on, a stand-in defends the realm."""
    change.require_running()
    campaign, index = change.campaign, change.seat
    if sure_winner(turns.look(change.game, None)) in (None, campaign.setup.teams[index]):
        raise refusals.NotBeaten
    change.note("concession")
    succession.leave_to_stand_in(change, index, ending.places(change.game)[index])
    if campaign.humans:
        change.announce(News.CONCEDED, index)


def ends_the_game(change: CampaignChange) -> bool:
    """Whether someone has conceded, and no human is left who must play on for a lost cause."""
    campaign = change.campaign
    if not any(seat.conceded for seat in campaign.seats):
        return False
    winner = sure_winner(turns.look(change.game, None))
    return winner is not None and all(campaign.setup.teams[seat] == winner for seat in campaign.needed)
