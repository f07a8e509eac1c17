"""What creatures.toml says of each kind, as records that kernels can read."""

import math
from enum import IntEnum
from typing import Annotated, get_args

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.world.content.creatures import MOST_GOALS, Swimming, TargetName, TraitName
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
    CHARGE = 14  # this and the rest are in sea/
    STING = 15
    RACE = 16
    GO_ASHORE = 17
    BREATHE = 18
    SCHOOL = 19
    VISIT = 20
    CRUISE = 21
    OF_A_MOD = 22  # which creatures.toml does not name: see game/mod_runtime/goals.py


SPECIES = np.dtype(
    [
        *((key, np.float64) for key in ("width", "height", "speed", "sight")),
        # Of a swimmer, in blocks, radians and ticks.
        *((key, np.float64) for key in ("swim_speed", "turn", "length", "breath", "territory")),
        *((key, np.float64) for key in ("shallowest", "deepest")),
        ("goals", np.uint8, MOST_GOALS),
        *((f"targets_{name}", np.bool_) for name in get_args(TargetName)),
        *((key, np.bool_) for key in (*get_args(TraitName), "is_monster", "lays", "only_swims")),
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
        if kind.swims:
            _set_swimming(species, kind.swims)
            species["only_swims"] = not kind.speed
    return table


def _set_swimming(species: Species, swims: Swimming) -> None:
    species["swim_speed"] = swims.speed / TICKS_PER_SECOND
    species["turn"] = math.radians(swims.turn) / TICKS_PER_SECOND
    species["length"] = swims.length
    species["breath"] = swims.breath * TICKS_PER_SECOND
    species["territory"] = swims.territory
    species["shallowest"], species["deepest"] = swims.depth
