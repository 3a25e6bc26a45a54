"""Remakes the pictures in docs/images from campaigns between AI leaders."""

from pathlib import Path

from data.atlas import find_map
from game.board import Map
from game.leaders.levels import leader
from game.leaders.play import think
from game.orders import Attack, Author, Dispatch, Move
from game.turns import look
from render import (
    Picture,
    battle_picture,
    ending_picture,
    map_picture,
    preview_picture,
    realm_picture,
    replay_picture,
    weightiest,
)
from render.news import victors_chance
from tools._campaigns import PLAYERS, history, played

IMAGES = Path(__file__).parent.parent / "docs" / "images"
SEED = 3


def war_room(world: Map) -> Picture:
    """The most compact realm's turn, with its attacks given by the leader and the rest left to the governor."""
    game = played(world, 6, 5, SEED, fog=True)
    plans = {seat: think(game.copy(), seat, leader("hard")) for seat in game.living}
    attacking = [seat for seat, plan in plans.items() if any(isinstance(order, Attack) for order in plan)]
    views = [look(game, seat) for seat in attacking or plans]
    view = min(views, key=lambda view: max(world.board.distances[a][b] for a in view.mine for b in view.mine))
    orders = [
        Dispatch(order, Author.LEADER if isinstance(order, Attack | Move) else Author.GOVERNOR)
        for order in plans[view.owners[view.mine[0]]]
    ]
    return realm_picture(world, view, PLAYERS, view.mine, orders)


def pictures() -> dict[str, Picture]:
    world = find_map("world", SEED)
    game = played(world, 6, 40, SEED)
    views, battles = history(game)
    board, rules = world.board, game.setup.rules
    lively = max(range(6, 12), key=lambda round_: len({battle.target for battle in battles[round_]}))
    closest = min(weightiest(battle for each in battles for battle in each)[:12], key=victors_chance)
    misty = history(played(world, 6, 8, SEED, fog=True), seat=0)
    return {
        "map": map_picture(world, views[lively], PLAYERS, battles[lively]),
        "fog": map_picture(world, misty.views[-1], PLAYERS, misty.battles[-1]),
        "war-room": war_room(world),
        "battle": battle_picture(board, rules, PLAYERS, [closest]),
        "battles": battle_picture(board, rules, PLAYERS, battles[lively]),
        "ending": ending_picture(world, PLAYERS, views, battles),
        "replay": replay_picture(world, PLAYERS, views, battles),
        "generated": preview_picture(find_map("random", SEED)),
    }


if __name__ == "__main__":
    IMAGES.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures().items():
        file = IMAGES / f"{name}.{picture.extension}"
        file.write_bytes(picture.data)
        print(f"{file.name}: {len(picture.data) // 1000} KB")
