"""The players, as records that the kernels of creatures can read."""

import math
from collections.abc import Mapping
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.core.player import Player
from voxelsea.game.creatures.agents import ABSENT, EYE_SHARE
from voxelsea.world.base.space import Point
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.jit.kernels import helper

PLAYER = np.dtype(
    [
        ("number", np.int64),  # see `Player.number`
        ("enemy", np.int64),  # the creature that they last fought
        ("feet", np.float64, 3),
        ("velocity", np.float64, 3),  # over the last few ticks, however they are moved
        ("width", np.float64),
        ("height", np.float64),
        ("is_prey", np.bool_),  # they can be attacked
        ("is_wounded", np.bool_),
        ("tempts", np.uint8, MOST_KINDS),  # [kind]: 1 if they hold its food
    ],
    align=True,
)
PlayerRecord = Annotated[np.void, PLAYER]
Players = Annotated[NDArray[np.void], PLAYER, 1]

_EASING = 0.15  # of a velocity, since a guest's steps come in bursts
_LONGEST_STEP = 4.0  # a player who moves further in a tick has teleported


class PlayerVelocities:
    """How fast each player moves, from their positions, so that it counts being carried."""

    def __init__(self) -> None:
        self._tick = 0
        self._places: dict[str, Point] = {}
        self._velocities: dict[str, Point] = {}

    def update(self, players: Mapping[str, Player], tick: int) -> dict[str, Point]:
        """It is called once in a tick. After a gap, all start again from rest."""
        before = self._places if tick == self._tick + 1 else {}
        self._tick = tick
        self._places = {name: player.position for name, player in players.items()}
        self._velocities = {name: self._eased(name, before.get(name)) for name in players}
        return self._velocities

    def _eased(self, name: str, before: Point | None) -> Point:
        now = self._places[name]
        if before is None or math.dist(before, now) > _LONGEST_STEP:
            return 0.0, 0.0, 0.0
        axes = zip(self._velocities[name], before, now, strict=True)
        x, y, z = (old + _EASING * (end - start - old) for old, start, end in axes)
        return x, y, z


@helper
def player_feet(player: PlayerRecord) -> Point:
    return player["feet"][0], player["feet"][1], player["feet"][2]


@helper
def player_eye(player: PlayerRecord) -> Point:
    return player["feet"][0], player["feet"][1] + EYE_SHARE * player["height"], player["feet"][2]


@helper
def find_player(players: Players, number: int) -> int:
    """The index of the one with a number, or ABSENT."""
    for index in range(len(players)):
        if players[index]["number"] == number:
            return index
    return ABSENT
