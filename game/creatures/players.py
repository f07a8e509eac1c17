"""The players, as records that the kernels of creatures can read."""

from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.creatures.agents import ABSENT, EYE_SHARE
from voxelsea.world.base.space import Point
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.jit.kernels import helper

PLAYER = np.dtype(
    [
        ("number", np.int64),  # see `Player.number`
        ("enemy", np.int64),  # the creature that they last fought
        ("feet", np.float64, 3),
        ("width", np.float64),
        ("height", np.float64),
        ("is_prey", np.bool_),  # they can be attacked
        ("tempts", np.uint8, MOST_KINDS),  # [kind]: 1 if they hold its food
    ],
    align=True,
)
PlayerRecord = Annotated[np.void, PLAYER]
Players = Annotated[NDArray[np.void], PLAYER, 1]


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
