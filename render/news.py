"""Which battles matter most, and how alt text tells of them."""

from collections.abc import Iterable, Sequence

from game.board import Board
from game.events import Battle
from game.rules import NEUTRAL
from game.view import View
from render.standings import ranking
from render.words import Player, counted, percent, spoken


def weightiest(battles: Iterable[Battle]) -> list[Battle]:
    """Fallen capitals first, then fights between leaders, each by the men lost. Hidden figures count for nothing."""

    def weight(battle: Battle) -> tuple[bool, bool, int, bool]:
        return battle.capital and battle.won, battle.defender != NEUTRAL, losses(battle), battle.won

    return sorted(battles, key=weight, reverse=True)


def losses(battle: Battle) -> int:
    if not (figures := battle.figures):
        return 0
    return figures.matchup.attack.men + figures.matchup.defence.men - figures.attackers_left - figures.defenders_left


def victor(battle: Battle) -> int:
    return battle.attacker if battle.won else battle.defender


def victors_chance(battle: Battle) -> float:
    """As it stood beforehand. It is taken for 1 where fog hides the figures."""
    if not battle.figures:
        return 1
    return battle.figures.matchup.chance if battle.won else 1 - battle.figures.matchup.chance


def headline(board: Board, players: Sequence[Player], battle: Battle) -> str:
    attacker, defender = spoken(players, battle.attacker), spoken(players, battle.defender)
    place = "the capital " * battle.capital + board.territories[battle.target].name
    if battle.won:
        return f"{attacker} took {place} from {defender}"
    return f"{attacker} failed to take {place} from {defender}"


def story(board: Board, players: Sequence[Player], battle: Battle) -> str:
    if not (figures := battle.figures):
        return f"{headline(board, players, battle)}."
    matchup, left = figures.matchup, figures.attackers_left + figures.defenders_left
    return (
        f"{headline(board, players, battle)}: {matchup.attack.men:,} against {matchup.defence.men:,}, "
        f"with a {percent(matchup.chance)} chance; {left:,} survived."
    )


def holdings(view: View, players: Sequence[Player]) -> str:
    return "; ".join(
        f"{players[realm.seat].name} holds {counted(realm.territories, 'territory', 'territories')}"
        if realm.territories
        else f"{players[realm.seat].name} has fallen"
        for realm in ranking(view)
    )
