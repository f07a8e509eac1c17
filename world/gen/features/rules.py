"""The conditions that trees, decoration and springs share: biome, height, depth and chance."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, F64x2
from voxelsea.world.base.rng import roll
from voxelsea.world.gen.recipe import PlacementRule
from voxelsea.world.gen.recipe_types import MAX_BIOMES, MAX_VALUE, at
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn, bilinear, trilinear
from voxelsea.world.gen.terrain.stage import LayerContext
from voxelsea.world.jit.kernels import helper, routine

_CONDITION = np.dtype(
    [
        ("seed", np.int64),
        ("y", np.int64, 2),
        ("depth", np.float64, 2),
        ("density", np.int64),  # the index of a field
        ("chance", np.float64),
        ("biomes", np.uint8, MAX_BIOMES + 1),  # 1 for each that is allowed
    ]
)
Condition = Annotated[np.void, _CONDITION]
Conditions = Annotated[NDArray[np.void], _CONDITION, 1]


def compile_conditions(rules: Sequence[PlacementRule], context: LayerContext) -> Conditions:
    """Packs the conditions of a layer's rules into records for kernels, one for each rule."""
    conditions = np.zeros(len(rules), _CONDITION)
    for number, rule in enumerate(rules):
        with at(f"{context.place}.rules[{number}]"):
            condition = conditions[number]
            condition["seed"] = context.layer_seed(number)
            condition["y"] = rule.y
            condition["depth"] = rule.depth
            condition["density"] = context.fields.index(rule.density)
            condition["chance"] = rule.chance
            condition["biomes"][context.biomes.numbers(rule.biomes)] = True
    return conditions


@routine
def possible_rules(proto: ProtoColumn, conditions: Conditions) -> Bool1:
    """For each rule, whether its biomes and its density field allow it anywhere in a column.

    Most rules are for other places, and need not be tried cell by cell.
    """
    is_present = np.zeros(MAX_BIOMES + 1, np.bool_)
    for present in proto.biomes.ravel():
        is_present[present] = True
    possible = np.zeros(len(conditions), np.bool_)
    for biome in range(len(is_present)):
        for number in range(len(conditions) if is_present[biome] else 0):
            possible[number] |= conditions[number]["biomes"][biome] != 0
    for number, rule in enumerate(conditions):
        possible[number] = possible[number] and _any_positive(proto.fields[rule["density"]])
    return possible


@helper
def _any_positive(plane: F64x2) -> bool:
    for value in plane.flat:  # noqa: SIM110
        if value > 0:
            return True
    return False


@helper
def depth_below_surface(proto: ProtoColumn, x: int, y: int, z: int) -> float:
    """About how far a cell is below the surface, as it was before caves were carved."""
    return max(trilinear(proto.density, x, y, z), -MAX_VALUE)


@helper
def rule_holds(rule: Condition, proto: ProtoColumn, x: int, y: int, z: int, depth: float) -> bool:
    """Whether a rule's conditions hold, chance included, for the cell that a feature would take."""
    if not (rule["depth"][0] <= depth <= rule["depth"][1] and rule["y"][0] <= y <= rule["y"][1]):
        return False
    if not rule["biomes"][proto.biomes[z + RIM, x + RIM]]:
        return False
    chance: float = rule["chance"] * bilinear(proto.fields[rule["density"]], x, z)
    return chance > 0 and roll(rule["seed"], proto.west + x, y, proto.north + z) < chance
