"""How fish steer and swim. Speeds are in blocks a tick."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from world.arrays import Bool1, F32x2, F64x2, I32x1, I64x1
from world.blocks import WATER, BlockTables
from world.cells import Cells, state_at
from world.chance import roll, scramble
from world.jit import helper, kernel, routine
from world.space import NORMALS, Point

FISH = np.dtype(
    [
        ("position", np.float64, 3),
        ("velocity", np.float64, 3),
        ("position_before", np.float64, 3),  # a tick ago, for drawing between ticks
        ("velocity_before", np.float64, 3),
        ("home", np.float64, 3),  # its school stays near
        ("stroke", np.float64),  # of its tail, in radians
        ("stroke_before", np.float64),
        ("id", np.uint32),
        ("school", np.uint32),
        ("age", np.int32),
        ("species", np.uint8),
    ],
    align=True,
)
HABIT_KEYS = ("size", "speed", "cohesion", "alignment", "separation", "shyness")
HABITS = np.dtype([(key, np.float64) for key in HABIT_KEYS])
Fish = Annotated[np.void, FISH]
FishArray = Annotated[NDArray[np.void], FISH, 1]
Habit = Annotated[np.void, HABITS]
Habits = Annotated[NDArray[np.void], HABITS, 1]  # by species

BOX = 4  # the side of a box of the spatial grid: 64 of them fill a section
MOST_NEIGHBOURS = 10
COHESION, ALIGNMENT, SEPARATION = 0.0012, 0.09, 0.011  # for a weight of 1
SPACING = 3.0  # in body lengths
_CROWD = 80
_ROAMING = 7.0  # blocks from home, beyond which it turns back
_HOMING, _LEVELLING, _WHIM, _AVOIDING, _FLEEING = 0.006, 0.006, 0.03, 0.22, 0.9  # shares of speed
_WHIM_TICKS = 50
_EASING, _FASTEST, _STEEPEST = 0.1, 4.0, 0.45
_HEADROOM = 0.75  # of water, which the trough of a wave never uncovers


class _Boxes(NamedTuple):
    """The fish, sorted by a hash of their box and species."""

    starts: I32x1  # [bucket], and one more
    order: I32x1
    motions: F32x2  # in that order: position within the box, and velocity
    keys: I64x1  # in that order, since boxes can share a bucket


@helper
def _key(species: int, x: int, y: int, z: int) -> int:
    return species << 54 | (x & 0x7FFFFF) << 31 | (z & 0x7FFFFF) << 8 | y & 0xFF


@helper
def _bucket(key: int, buckets: int) -> int:
    return ((key >> 31) * 0x2545F491 + (key & 0x7FFFFFFF) * 0x3C6EF372 + key) >> 7 & buckets - 1


@routine
def _sort(fish: FishArray) -> _Boxes:
    count, buckets = len(fish), 1
    while buckets < 2 * count:
        buckets *= 2
    keys, starts = np.empty(count, np.int64), np.zeros(buckets + 2, np.int32)
    for index in range(count):
        at = fish[index]["position"]
        x, y, z = math.floor(at[0] / BOX), math.floor(at[1] / BOX), math.floor(at[2] / BOX)
        keys[index] = _key(fish[index]["species"], x, y, z)
        starts[_bucket(keys[index], buckets) + 2] += 1
    for bucket in range(buckets):
        starts[bucket + 2] += starts[bucket + 1]
    order, motions = np.empty(count, np.int32), np.empty((count, 6), np.float32)
    boxes = _Boxes(starts[:-1], order, motions, np.empty(count, np.int64))
    for index in range(count):
        bucket = _bucket(keys[index], buckets)
        place, starts[bucket + 1] = starts[bucket + 1], starts[bucket + 1] + 1
        order[place], boxes.keys[place] = index, keys[index]
        for axis in range(3):
            along = fish[index]["position"][axis]
            motions[place, axis] = along - BOX * math.floor(along / BOX)
            motions[place, 3 + axis] = fish[index]["velocity"][axis]
    return boxes


@helper
def _flock(boxes: _Boxes, place: int, fish: Fish, habit: Habit, tick: int) -> Point:
    """Steers by the eight nearest boxes, or by an even sample of them if they are crowded."""
    at, velocity, buckets = fish["position"], fish["velocity"], len(boxes.starts) - 1
    west, low = math.floor(at[0] / BOX - 0.5), math.floor(at[1] / BOX - 0.5)
    north, total = math.floor(at[2] / BOX - 0.5), 0
    for box in range(8):
        key = _key(fish["species"], west + (box & 1), low + (box >> 1 & 1), north + (box >> 2))
        total += boxes.starts[_bucket(key, buckets) + 1] - boxes.starts[_bucket(key, buckets)]
    stride = max(-(-total // MOST_NEIGHBOURS), 1)
    skip, seen = scramble(tick, fish["id"], 0, 0) % stride, 0
    # Each one that it sees stands for those that it skips, up to a point.
    repelling = SEPARATION * habit["separation"] * min(total, _CROWD)
    spacing = SPACING * habit["size"]
    pull, match = COHESION * habit["cohesion"], ALIGNMENT * habit["alignment"]
    east = up = south = 0.0
    for box in range(8):
        x, y, z = west + (box & 1), low + (box >> 1 & 1), north + (box >> 2)
        key = _key(fish["species"], x, y, z)
        other, end = boxes.starts[_bucket(key, buckets)], boxes.starts[_bucket(key, buckets) + 1]
        other += skip
        while other < end:
            if other != place and boxes.keys[other] == key:
                motion, seen = boxes.motions[other], seen + 1
                dx, dy = x * BOX - at[0] + motion[0], y * BOX - at[1] + motion[1]
                dz = z * BOX - at[2] + motion[2]
                distance = math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6
                toward = pull - repelling * max(1 / distance - 1 / spacing, 0.0)
                east += toward * dx + match * (motion[3] - velocity[0])
                up += toward * dy + match * (motion[4] - velocity[1])
                south += toward * dz + match * (motion[5] - velocity[2])
            other += stride
        skip = other - end
    return east / max(seen, 1), up / max(seen, 1), south / max(seen, 1)


@kernel
def flocking(fish: FishArray, habits: Habits, tick: int) -> F64x2:
    """Each one's change of velocity by cohesion, alignment and separation."""
    boxes, steering = _sort(fish), np.empty((len(fish), 3))
    for place, index in enumerate(boxes.order):
        steer = _flock(boxes, place, fish[index], habits[fish[index]["species"]], tick)
        steering[index, 0], steering[index, 1], steering[index, 2] = steer
    return steering


@helper
def _is_open(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    state = state_at(cells, math.floor(x), math.floor(y), math.floor(z))
    return bool(blocks.fluid[state] == WATER and not blocks.collides[state])


@helper
def _has_room(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    return _is_open(cells, blocks, x, y, z) and _is_open(cells, blocks, x, y + _HEADROOM, z)


@helper
def _roam(fish: Fish, speed: float, tick: int) -> None:
    """A whole school takes the same turns, and drifts back toward its home."""
    at, velocity, home = fish["position"], fish["velocity"], fish["home"]
    spell = (tick + fish["school"]) // _WHIM_TICKS
    turn = _WHIM * (2 * roll(fish["school"], spell, 0, 0) - 1)
    velocity[0], velocity[2] = velocity[0] - turn * velocity[2], velocity[2] + turn * velocity[0]
    east, south = home[0] - at[0], home[2] - at[2]
    astray = max(1 - _ROAMING / (math.sqrt(east * east + south * south) + 1e-6), 0.0)
    velocity[0] += _HOMING * speed * astray * east
    velocity[1] += _LEVELLING * speed * (home[1] - at[1]) - _WHIM * velocity[1]
    velocity[2] += _HOMING * speed * astray * south


@helper
def _avoid(cells: Cells, blocks: BlockTables, fish: Fish, habit: Habit) -> None:
    at, velocity = fish["position"], fish["velocity"]
    for side in range(6):
        axis, sign = side >> 1, 2 * (side & 1) - 1
        feeler = 0.4 + habit["size"] / 2 + 9 * max(sign * velocity[axis], 0.0)
        feeler += _HEADROOM * max(NORMALS[side, 1], 0)
        x, y = at[0] + feeler * NORMALS[side, 0], at[1] + feeler * NORMALS[side, 1]
        if not _is_open(cells, blocks, x, y, at[2] + feeler * NORMALS[side, 2]):
            velocity[axis] -= sign * _AVOIDING * habit["speed"]
            if axis != 1:  # it veers too, or head on it would only stall
                velocity[2 - axis] += math.copysign(_AVOIDING * habit["speed"], velocity[2 - axis])


@helper
def _flee(fish: Fish, speed: float, x: float, y: float, z: float, reach: float) -> None:
    at, velocity = fish["position"], fish["velocity"]
    dx, dy, dz = at[0] - x, at[1] - y, at[2] - z
    distance = math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6
    fright = _FLEEING * speed * max(1 / distance - 1 / reach, 0.0) if reach > 0 else 0.0
    velocity[0] += fright * dx
    velocity[1] += fright * dy
    velocity[2] += fright * dz


@helper
def _move(cells: Cells, blocks: BlockTables, fish: Fish, habit: Habit) -> None:
    at, velocity = fish["position"], fish["velocity"]
    level = math.sqrt(velocity[0] * velocity[0] + velocity[2] * velocity[2])
    velocity[1] = max(-_STEEPEST * level, min(velocity[1], _STEEPEST * level))
    speed = math.sqrt(level * level + velocity[1] * velocity[1]) + 1e-9
    eased = min(speed + _EASING * (habit["speed"] - speed), _FASTEST * habit["speed"])
    fish["stroke_before"] = fish["stroke"]
    fish["stroke"] += 0.25 + 2.2 * eased / habit["size"] ** 0.5
    for axis in range(3):
        velocity[axis] *= eased / speed
        at[axis] += velocity[axis]
    if not _has_room(cells, blocks, at[0], at[1], at[2]):
        for axis in range(3):
            at[axis] = fish["position_before"][axis]
        for axis in range(3):  # it slides along what it has met
            at[axis] += velocity[axis]
            if not _has_room(cells, blocks, at[0], at[1], at[2]):
                at[axis] = fish["position_before"][axis]


@kernel
def swim(
    cells: Cells,
    blocks: BlockTables,
    fish: FishArray,
    habits: Habits,
    steering: F64x2,
    diver: Point,
    blast: tuple[Point, float],
    tick: int,
) -> Bool1:
    """Moves them all. `blast` is where one was, and how far it frightens. Returns the stranded."""
    stranded = np.empty(len(fish), np.bool_)
    for index in range(len(fish)):
        one, habit = fish[index], habits[fish[index]["species"]]
        at, (centre, reach) = one["position"], blast
        stranded[index] = not _is_open(cells, blocks, at[0], at[1], at[2])
        for axis in range(3):
            one["position_before"][axis] = at[axis]
            one["velocity_before"][axis] = one["velocity"][axis]
            one["velocity"][axis] += steering[index, axis]
        _roam(one, habit["speed"], tick)
        _flee(one, habit["speed"], diver[0], diver[1], diver[2], habit["shyness"])
        _flee(one, habit["speed"], centre[0], centre[1], centre[2], reach)
        _avoid(cells, blocks, one, habit)
        _move(cells, blocks, one, habit)
        one["age"] += 1
    return stranded
