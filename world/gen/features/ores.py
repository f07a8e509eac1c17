"""Scatters ragged blobs of ore and rock through stone."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.recipe import OresLayer
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel

_ORE = np.dtype(
    [
        ("seed", np.int64),
        ("state", np.int64),
        ("low", np.int64),
        ("high", np.int64),
        ("count", np.int64),  # blobs in each column
        ("radius", np.float64),
    ]
)
_Ore = Annotated[np.void, _ORE]
_Ores = Annotated[NDArray[np.void], _ORE, 1]
_REACH = SIDE // 2  # the largest radius that a recipe may give


def ores_stage(layer: OresLayer, context: LayerContext) -> Stage:
    rock = context.state(layer.within, "within")
    ores = np.zeros(len(layer.rules), _ORE)
    for number, rule in enumerate(layer.rules):
        state = context.state(rule.block, f"rules[{number}]")
        ores[number] = context.layer_seed(number), state, *rule.y, rule.count, rule.radius
    return lambda proto: _scatter_ores(proto, ores, rock)


@helper
def _cheap_roll(bits: int, dx: int, dy: int, dz: int) -> float:
    """A faster `roll`, which is random enough to roughen the edge of a blob."""
    return ((bits + 73 * dx + 151 * dy + 283 * dz & 0xFFFF) ** 2 * 0x9E3779B1 >> 24 & 255) / 256


@helper
def _place_blob(proto: ProtoColumn, ore: _Ore, rock: int, bits: int, x: int, z: int) -> None:
    """Places the column's part of one blob, whose size and height come from the random `bits`."""
    radius = ore["radius"] * (0.7 + 0.3 * (bits >> 24) / 255)
    # The sum of two draws makes an ore commonest in the middle of its range.
    draws = (bits >> 8 & 255) + (bits >> 16 & 255)
    y = ore["low"] + (ore["high"] - ore["low"]) * draws // 510
    reach = math.floor(radius)
    outside = radius * radius + 1  # a squared distance that is surely beyond its edge
    for dy in range(max(-reach, -y), min(reach + 1, HEIGHT - y)):
        for dz in range(max(-reach, -z), min(reach + 1, SIDE - z)):
            if dy * dy + dz * dz > outside:
                continue
            row = proto.states[y + dy, z + dz]
            for dx in range(max(-reach, -x), min(reach + 1, SIDE - x)):
                depth = 1 - (dx * dx + dy * dy + dz * dz) / (radius * radius)  # 0 at the edge
                is_inside = depth >= 0.6 * _cheap_roll(bits, dx, dy, dz)
                present = row[x + dx]
                row[x + dx] = ore["state"] if is_inside & (present == rock) else present


@kernel
def _scatter_ores(proto: ProtoColumn, ores: _Ores, rock: int) -> None:
    """Places the blobs of this column, and those of its neighbours that reach into it."""
    for ore in ores:
        for cz in range((proto.north - _REACH) // SIDE, (proto.north + _REACH - 1) // SIDE + 2):
            for cx in range((proto.west - _REACH) // SIDE, (proto.west + _REACH - 1) // SIDE + 2):
                for number in range(ore["count"]):
                    bits = scramble(ore["seed"], cx, number, cz)
                    x = cx * SIDE + (bits & 15) - proto.west
                    z = cz * SIDE + (bits >> 4 & 15) - proto.north
                    if min(x, z) >= -ore["radius"] and max(x, z) < SIDE + ore["radius"]:
                        _place_blob(proto, ore, rock, bits, x, z)
