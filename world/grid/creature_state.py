"""What a creature has beyond other entities: its health, its age, and what its body is doing."""

from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

HURT_TICKS = 10  # after a hit, for which nothing else hurts
DYING_TICKS = 20  # from the last hit until the body is gone
FUSE_TICKS = 30
GROWING_TICKS = 24_000
BABY_SCALE = 0.5
NOBODY = 0  # in place of an entity's id, or of a player's number, which is negative


class Activity(IntEnum):
    """What a creature is seen to do, beside walking and looking."""

    NONE = 0
    GRAZING = 1
    SITTING = 2
    CHASING = 3
    AIMING = 4
    SWELLING = 5  # its entity's `timer` counts up to FUSE_TICKS
    CLIMBING = 6
    LUNGING = 7
    BLOWING = 8


CREATURE_STATE = np.dtype(
    [
        ("owner", np.int64),  # the player who tamed it
        ("attacker", np.int64),  # who has hurt it since it last thought
        ("age", np.int32),  # below 0 it is young, and above 0 it cannot breed yet
        *((f"home_{axis}", np.int32) for axis in "xyz"),  # the middle of its territory
        ("gaze", np.float32, 2),  # of its head: a yaw from its body's, and a pitch, in radians
        ("fall_distance", np.float32),
        ("health", np.int16),
        ("love_ticks", np.int16),  # for which it seeks a mate
        ("burn_ticks", np.int16),
        ("airless_ticks", np.int16),
        ("hurt_ticks", np.uint8),  # they count down
        ("dying_ticks", np.uint8),  # they count up, from when it has no health
        ("activity", np.uint8),
        ("swings", np.uint8),  # its blows and shots, counted so that those who watch miss none
        ("is_sheared", np.bool_),
        ("is_sitting", np.bool_),  # it has been told to stay
    ],
    align=True,
)
CreatureState = Annotated[np.void, CREATURE_STATE]
CreatureStates = Annotated[NDArray[np.void], CREATURE_STATE, 1]
