"""Weights found by self-play. `./run tool tune` writes this file."""

from game.leaders.weights import Weights

WITH_CAPITALS = Weights()
WITHOUT_CAPITALS = Weights()
