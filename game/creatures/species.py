"""What creatures.toml says of each kind, as records that kernels can read."""

from enum import IntEnum
from typing import Annotated, get_args

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.content.creatures import MOST_GOALS, TargetName, TraitName
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.content.registry import Content


class Goal(IntEnum):
    """Something that a creature can be doing. creatures.toml names each in lower case."""

    NONE = 0
    SIT = 1
    PANIC = 2
    EXPLODE = 3
    SHOOT = 4
    LEAP = 5
    MELEE = 6
    FOLLOW_OWNER = 7
    BREED = 8
    FOLLOW_FOOD = 9
    FOLLOW_PARENT = 10
    GRAZE = 11
    WANDER = 12
    WATCH = 13


SPECIES = np.dtype(
    [
        *((key, np.float64) for key in ("width", "height", "speed", "sight")),
        ("goals", np.uint8, MOST_GOALS),
        *((f"targets_{name}", np.bool_) for name in get_args(TargetName)),
        *((key, np.bool_) for key in (*get_args(TraitName), "is_monster", "lays")),
    ],
    align=True,
)
Species = Annotated[np.void, SPECIES]
SpeciesTable = Annotated[NDArray[np.void], SPECIES, 1]  # by the kind of entity


def species_table(content: Content) -> SpeciesTable:
    table = np.zeros(MOST_KINDS, SPECIES)
    for name, kind in content.creatures.items():
        species = table[content.entity_kinds[name]]
        species["width"], species["height"] = kind.size
        species["speed"] = kind.speed
        species["sight"] = kind.sight
        species["goals"][: len(kind.goals)] = [Goal[goal.upper()] for goal in kind.goals]
        species["is_monster"] = kind.monster
        species["lays"] = bool(kind.lays)
        for target in kind.targets:
            species[f"targets_{target}"] = True
        for trait in kind.traits:
            species[trait] = True
    return table
