"""Scatters ragged lumps of ore and rock through stone."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.gen.recipe import Veins
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.jit.kernels import helper, kernel

_VEIN = np.dtype(
    [*((name, "i8") for name in ("seed", "state", "low", "high", "count")), ("radius", "f8")]
)
_Vein = Annotated[np.void, _VEIN]
_REACH = SIDE // 2


def veins_stage(layer: Veins, kit: Kit) -> Stage:
    rock = kit.state(layer.within, "within")
    rows = [
        (kit.own_seed(n), kit.state(vein.block, f"rules[{n}]"), *vein.y, vein.count, vein.radius)
        for n, vein in enumerate(layer.rules)
    ]
    veins = np.array(rows, _VEIN)
    return lambda draft: _scatter(draft, veins, rock)


@helper
def _flake(bits: int, dx: int, dy: int, dz: int) -> float:
    """A cheaper `roll`, which is random enough for the rim of a lump."""
    return ((bits + 73 * dx + 151 * dy + 283 * dz & 0xFFFF) ** 2 * 0x9E3779B1 >> 24 & 255) / 256


@helper
def _lump(draft: ProtoColumn, vein: _Vein, rock: int, bits: int, x: int, z: int) -> None:
    """The sum of two draws sets its height, so a vein is commonest in the middle of its range."""
    radius = vein["radius"] * (0.7 + 0.3 * (bits >> 24) / 255)
    y = vein["low"] + (vein["high"] - vein["low"]) * ((bits >> 8 & 255) + (bits >> 16 & 255)) // 510
    reach = math.floor(radius)
    for dz in range(max(-reach, -z), min(reach + 1, SIDE - z)):
        for dx in range(max(-reach, -x), min(reach + 1, SIDE - x)):
            for dy in range(max(-reach, -y), min(reach + 1, HEIGHT - y)):
                spare = 1 - (dx * dx + dy * dy + dz * dz) / (radius * radius)
                ragged = spare < 0.6 and (spare < 0 or spare < 0.6 * _flake(bits, dx, dy, dz))
                if not ragged and draft.states[y + dy, z + dz, x + dx] == rock:
                    draft.states[y + dy, z + dz, x + dx] = vein["state"]


@kernel
def _scatter(draft: ProtoColumn, veins: Annotated[NDArray[np.void], _VEIN, 1], rock: int) -> None:
    for vein in veins:
        for cz in range((draft.north - _REACH) // SIDE, (draft.north + _REACH - 1) // SIDE + 2):
            for cx in range((draft.west - _REACH) // SIDE, (draft.west + _REACH - 1) // SIDE + 2):
                for number in range(vein["count"]):
                    bits = scramble(vein["seed"], cx, number, cz)
                    x, z = cx * SIDE + (bits & 15), cz * SIDE + (bits >> 4 & 15)
                    x, z, radius = x - draft.west, z - draft.north, vein["radius"]
                    if min(x, z) >= -radius and max(x, z) < SIDE + radius:
                        _lump(draft, vein, rock, bits, x, z)
