"""Small positions for tests, written as text."""

from msgspec.structs import replace

from data.rulesets import rule_sets
from game.board import Board, Territory
from game.dice import Dice
from game.engine.turns import end_turn
from game.rules import NEUTRAL, Setup
from game.state import Game, Land, Plan, State
from game.troops import Troop, only

CLASSIC, STANDARD = rule_sets()["classic"], rule_sets()["standard"]
TROOPS = {"s": Troop.SPEARS, "c": Troop.CAVALRY, "a": Troop.ARCHERS}


def grid(width, height=1):
    """Territories in rows, each bordering those beside, above and below it. Each pair of rows is a region."""
    cells = [divmod(index, width) for index in range(width * height)]
    territories = tuple(
        Territory(
            f"T{index}",
            tuple(other for other, (r, c) in enumerate(cells) if abs(row - r) + abs(column - c) == 1),
            row // 2,
            Troop(index % 3),
        )
        for index, (row, column) in enumerate(cells)
    )
    return Board(territories, tuple(f"R{region}" for region in range((height + 1) // 2)))


def position(text, rules=CLASSIC, teams=None, secret=b"test", **options):
    """Round 1 on a grid, with A to play first and 100 gold in each leader's territory.

    `A50* B10c / N8 B5` is two rows: an owner (N for neutral), men, a troop type (spears unless c or a), and * for a
    capital.
    """
    rows = [row.split() for row in text.split("/")]
    lands, capitals = [], {}
    for index, cell in enumerate(cell for row in rows for cell in row):
        owner = NEUTRAL if cell[0] == "N" else ord(cell[0]) - ord("A")
        troop = TROOPS.get(cell.rstrip("*")[-1], Troop.SPEARS)
        lands.append(Land(owner, only(troop, int(cell[1:].rstrip("sca*"))), 50, 100 * (owner != NEUTRAL), 100, troop))
        if cell.endswith("*"):
            capitals[owner] = index
    seats = list(range(1 + max(land.owner for land in lands)))
    setup = Setup(grid(len(rows[0]), len(rows)), rules, teams or tuple(seats), **options)
    return Game(setup, State(lands, [Plan() for _ in seats], capitals, round=1, turn=1, queue=seats), Dice(secret))


def alter(game, territory, **figures):
    game.state.lands[territory] = replace(game.state.lands[territory], **figures)


def men(game):
    return [land.men for land in game.state.lands]


def owners(game):
    return "".join("N" if land.owner == NEUTRAL else chr(ord("A") + land.owner) for land in game.state.lands)


def next_round(game):
    for seat in list(game.state.queue):
        end_turn(game, seat)
