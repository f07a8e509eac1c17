"""The conditions that trees, ground cover and springs share: biome, height, depth and density."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.rng import roll
from voxelsea.world.gen.recipe import LARGEST, MOST_BIOMES, Rule, at
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn, in_lattice, on_sheet
from voxelsea.world.gen.terrain.stage import Kit
from voxelsea.world.jit.kernels import helper, routine

_CONDITION = np.dtype(
    [
        ("seed", np.int64),
        ("y", np.int64, 2),
        ("depth", np.float64, 2),
        ("density", np.int64),
        ("chance", np.float64),
        ("biomes", np.uint8, MOST_BIOMES + 1),
    ]
)
Condition = Annotated[np.void, _CONDITION]
Conditions = Annotated[NDArray[np.void], _CONDITION, 1]


def compile_conditions(rules: Sequence[Rule], kit: Kit) -> Conditions:
    conditions = np.zeros(len(rules), _CONDITION)
    for number, rule in enumerate(rules):
        with at(f"{kit.place}.rules[{number}]"):
            density = kit.fields.index(rule.density)
            conditions[number] = kit.own_seed(number), rule.y, rule.depth, density, rule.chance, 0
            conditions["biomes"][number, kit.biomes.numbers(rule.biomes)] = True
    return conditions


@routine
def possible_rules(draft: ProtoColumn, conditions: Conditions) -> Bool1:
    """Most rules are for other biomes and places, and need not be tried cell by cell."""
    present, possible = np.zeros(MOST_BIOMES + 1, np.bool_), np.zeros(len(conditions), np.bool_)
    for biome in draft.biomes.ravel():
        present[biome] = True
    for number, rule in enumerate(conditions):
        for index in range(len(present)):
            possible[number] |= present[index] & (rule["biomes"][index] != 0)
        possible[number] = possible[number] and draft.fields[rule["density"]].max() > 0
    return possible


@helper
def depth_of(draft: ProtoColumn, x: int, y: int, z: int) -> float:
    return max(in_lattice(draft.density, x, y, z), -LARGEST)


@helper
def holds(rule: Condition, draft: ProtoColumn, x: int, y: int, z: int, depth: float) -> bool:
    """For the cell in which the thing would stand."""
    if not (rule["depth"][0] <= depth <= rule["depth"][1] and rule["y"][0] <= y <= rule["y"][1]):
        return False
    if not rule["biomes"][draft.biomes[z + RIM, x + RIM]]:
        return False
    chance: float = rule["chance"] * on_sheet(draft.fields[rule["density"]], x, z)
    return chance > 0 and roll(rule["seed"], draft.west + x, y, draft.north + z) < chance
