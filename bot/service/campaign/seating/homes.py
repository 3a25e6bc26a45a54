"""Picked homes. They are ranked while the lobby is open, so the start never waits for anyone."""

from bot.service import refusals
from bot.service.campaign.change import CampaignChange
from data.campaign import Campaign, Phase
from data.posts import LobbyPost
from game.dice import Dice
from game.engine import picking
from game.engine.homes import Home


def offered(campaign: Campaign) -> list[Home]:
    rules = campaign.rules
    if not (rules.picked_homes and rules.capitals and campaign.phase is Phase.LOBBY):
        return []
    return picking.offered(campaign.map.board, rules.capitals.neighbours, len(campaign.seats), campaign.options.seed)


def allotted(campaign: Campaign) -> list[Home]:
    """By seat; none where homes are not picked."""
    homes = offered(campaign)
    return homes and picking.allotted(homes, [seat.ranking for seat in campaign.seats], Dice(campaign.secret))


def ranking(campaign: Campaign, seat: int) -> list[int]:
    """Without the homes that are no longer on offer."""
    capitals = [home[0] for home in offered(campaign)]
    return [capital for capital in campaign.seats[seat].ranking if capital in capitals]


def rank_next(change: CampaignChange, capital: int | None) -> None:
    """None starts the ranking afresh."""
    campaign, seat = change.campaign, change.seat
    if campaign.phase is not Phase.LOBBY:
        raise refusals.AlreadyStarted
    homes, before = offered(campaign), ranking(campaign, seat)
    if not homes or capital not in (None, *(home[0] for home in homes)):
        raise refusals.LobbyChanged
    after = campaign.seats[seat].ranking = () if capital is None else tuple(dict.fromkeys([*before, capital]))
    if bool(after) != bool(before):  # the lobby shows only who has ranked
        change.posts.append(LobbyPost())
