"""When a game is over, and who comes where."""

from collections import Counter

from game.rules import NEUTRAL
from game.state import Ending, Game, Result


def conquered(game: Game) -> bool:
    return len({game.setup.teams[seat] for seat in game.living}) == 1


def ending_of_round(game: Game) -> Ending | None:
    setup, state = game.setup, game.state
    if conquered(game):
        return Ending.CONQUEST
    held = Counter(setup.teams[land.owner] for land in state.lands if land.owner != NEUTRAL)
    if setup.territories_to_win and max(held.values()) >= setup.territories_to_win:
        return Ending.DOMINATION
    return Ending.ROUND_LIMIT if state.round >= setup.rules.round_limit else None


def finish(game: Game, ending: Ending) -> None:
    state = game.state
    unplayed = ending is Ending.AGREEMENT and state.round == 1  # economy and men would only rank the allowances
    state.result = Result(ending, places(game, by_land_alone=unplayed))
    state.queue = []
    game.records.append(state.copy())


def places(game: Game, by_land_alone: bool = False) -> tuple[int, ...]:
    """By seat, as things stand."""
    scores = {team: _score(game, team, by_land_alone) for team in set(game.setup.teams)}
    return tuple(1 + sum(score > scores[team] for score in scores.values()) for team in game.setup.teams)


def _score(game: Game, team: int, by_land_alone: bool) -> tuple[int, ...]:
    """Territories, then economy, then men; among the fallen, how long they lasted."""
    teams = game.setup.teams
    lands = [land for land in game.state.lands if land.owner != NEUTRAL and teams[land.owner] == team]
    lasted = 0 if lands else max(when for when, seat in enumerate(game.state.fallen) if teams[seat] == team)
    strength = () if by_land_alone else (sum(land.economy for land in lands), sum(land.men for land in lands))
    return len(lands), *strength, lasted
