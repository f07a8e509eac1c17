"""Creatures as the records of an `Update`: only what shows of each. See docs/protocol.md."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, F64x2, I64x1
from voxelsea.world.grid.entities import Entities
from voxelsea.world.jit.kernels import quick_kernel

GRAINS = 128  # of a position, in one block
# The steps of an angle in one radian. A body's are finer, or a whale would turn in jerks.
GAZE_STEPS, TURN_STEPS = 128 / math.pi, 32_768 / math.pi
YOUNG, SHEARED, TAME, BURNING, IN_LOVE, ON_GROUND = (1 << bit for bit in range(6))
_COUNTERS = ("activity", "hurt_ticks", "dying_ticks", "swings")
CREATURE_RECORD = np.dtype(
    [
        ("id", "<i8"),
        ("feet", "<i4", 3),
        ("coat", "<u2"),
        ("kind", "u1"),
        ("rotation", "<i2", 2),
        ("gaze", "i1", 2),
        *((name, "u1") for name in (*_COUNTERS, "fuse", "fluid", "flags")),
    ]
)
CreatureRecords = Annotated[NDArray[np.void], CREATURE_RECORD, 1]
NO_CREATURES: CreatureRecords = np.zeros(0, CREATURE_RECORD)


def creature_records(entities: Entities, is_creature: Bool1) -> CreatureRecords:
    """One for each creature, in order of id. `is_creature` is by kind."""
    indices = np.flatnonzero(is_creature[entities.kind])
    records = np.zeros(len(indices), CREATURE_RECORD)
    _fill(records, entities, indices)
    return records


def feet_of(records: CreatureRecords) -> F64x2:
    feet: F64x2 = records["feet"] / GRAINS
    return feet


def show_records(records: CreatureRecords, entities: Entities, indices: I64x1) -> None:
    """Copies all but the place, the size and the rotation into a guest's entities."""
    flags = records["flags"]
    states = entities.creature
    entities.state[indices] = records["coat"]
    entities.timer[indices] = records["fuse"]
    entities.fluid[indices] = records["fluid"]
    entities.on_ground[indices] = flags & ON_GROUND
    states["gaze"][indices] = records["gaze"] / GAZE_STEPS
    for name in _COUNTERS:
        states[name][indices] = records[name]
    states["age"][indices] = np.where(flags & YOUNG, -1, 0)
    states["owner"][indices] = np.where(flags & TAME, -1, 0)
    states["is_sheared"][indices] = flags & SHEARED
    states["burn_ticks"][indices] = flags & BURNING
    states["love_ticks"][indices] = flags & IN_LOVE


@quick_kernel
def _fill(records: CreatureRecords, entities: Entities, indices: I64x1) -> None:
    for nth, index in enumerate(indices):
        record, state = records[nth], entities.creature[index]
        x, y, z = entities.position[index]
        record["id"] = entities.id[index]
        record["feet"][0] = round(x * GRAINS)
        record["feet"][1] = round((y - entities.height[index] / 2) * GRAINS)
        record["feet"][2] = round(z * GRAINS)
        record["coat"] = entities.state[index]
        record["kind"] = entities.kind[index]
        for angle in range(2):
            record["rotation"][angle] = round(entities.rotation[index, angle] * TURN_STEPS)
            record["gaze"][angle] = round(state["gaze"][angle] * GAZE_STEPS)
        record["activity"] = state["activity"]
        record["hurt_ticks"] = state["hurt_ticks"]
        record["dying_ticks"] = state["dying_ticks"]
        record["swings"] = state["swings"]
        record["fuse"] = entities.timer[index]
        record["fluid"] = entities.fluid[index]
        flags = YOUNG * (state["age"] < 0) | SHEARED * state["is_sheared"]
        flags |= TAME * (state["owner"] != 0) | BURNING * (state["burn_ticks"] > 0)
        flags |= IN_LOVE * (state["love_ticks"] > 0) | ON_GROUND * entities.on_ground[index]
        record["flags"] = flags
