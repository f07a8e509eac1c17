"""How fish steer and swim, as boids. Speeds are in blocks a tick."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, F32x2, F64x2, I32x1, I32x2, I64x1
from voxelsea.world.base.rng import roll, scramble
from voxelsea.world.base.space import NORMALS, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import WATER
from voxelsea.world.grid.cells import Cells, state_at
from voxelsea.world.grid.density import density_at, is_smooth
from voxelsea.world.jit.kernels import helper, kernel, routine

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
MOST_NEIGHBOURS = 7
COHESION, ALIGNMENT, SEPARATION = 0.0012, 0.09, 0.011  # for a weight of 1
SPACING = 3.0  # in body lengths
CROWD = 80
_ROAMING = 7.0  # blocks from home, beyond which it turns back
_HOMING, _LEVELLING, _WANDERING, _AVOIDING, _FLEEING = (
    0.006,
    0.006,
    0.03,
    0.22,
    0.9,
)  # shares of speed
_WANDER_TICKS = 50
_EASING, _FASTEST, _STEEPEST = 0.1, 4.0, 0.45
_CLEARANCE = 0.4  # of density, since the surface that is drawn can bulge beyond its zero
_HEADROOM = 0.75  # of water, which the trough of a wave never uncovers


class _SpatialHash(NamedTuple):
    """A spatial hash of the fish, by box and species. Box 0 stands for every empty one."""

    table: I32x1  # open-addressed, from a key to its box
    keys: I64x1  # [box]
    starts: I32x1  # [box], and one more
    places: I32x1  # [fish], in the sorted order
    motions: F32x2  # [place]: position within the box, and velocity


@helper
def _key(species: int, x: int, y: int, z: int) -> int:
    return species << 54 | (x & 0x7FFFFF) << 31 | (z & 0x7FFFFF) << 8 | y & 0xFF


@helper
def _slot(boxes: _SpatialHash, key: int) -> int:
    mask = len(boxes.table) - 1
    slot = (key ^ key >> 29) * 0x2545F4914F6CDD1D >> 40 & mask
    while (boxes.table[slot] != 0) & (boxes.keys[boxes.table[slot]] != key):
        slot = slot + 1 & mask
    return slot


@routine
def _sort(fish: FishArray) -> _SpatialHash:
    count = len(fish)
    slots, used = 1, 0
    while slots < 4 * count:
        slots *= 2
    starts = np.zeros(count + 3, np.int32)
    box_of = np.empty(count, np.int32)
    places = np.empty(count, np.int32)
    motions = np.empty((count, 6), np.float32)
    boxes = _SpatialHash(
        np.zeros(slots, np.int32), np.empty(count + 1, np.int64), starts, places, motions
    )
    for index in range(count):
        at = fish[index]["position"]
        x, y, z = math.floor(at[0] / BOX), math.floor(at[1] / BOX), math.floor(at[2] / BOX)
        key = _key(fish[index]["species"], x, y, z)
        slot = _slot(boxes, key)
        if not boxes.table[slot]:
            used += 1
            boxes.table[slot], boxes.keys[used] = used, key
        box_of[index] = boxes.table[slot]
        starts[box_of[index] + 2] += 1
    for earlier in range(used + 1):
        starts[earlier + 2] += starts[earlier + 1]
    for index, box in enumerate(box_of):
        place = starts[box + 1]
        starts[box + 1] += 1
        places[index] = place
        for axis in range(3):
            along = fish[index]["position"][axis]
            motions[place, axis] = along - BOX * math.floor(along / BOX)
            motions[place, 3 + axis] = fish[index]["velocity"][axis]
    return boxes


@helper
def _flock(
    boxes: _SpatialHash, near: I32x2, place: int, fish: Fish, habit: Habit, tick: int
) -> Point:
    """Steers by the eight nearest boxes, or by an even sample of them if they are crowded."""
    at, velocity = fish["position"], fish["velocity"]
    west = math.floor(at[0] / BOX - 0.5)
    low = math.floor(at[1] / BOX - 0.5)
    north = math.floor(at[2] / BOX - 0.5)
    total = 0
    for box in range(8):
        key = _key(fish["species"], west + (box & 1), low + (box >> 1 & 1), north + (box >> 2))
        found = boxes.table[_slot(boxes, key)]
        # The eight make one list. This notes where each starts in it, and how to get from there.
        near[0, box], near[1, box] = total, boxes.starts[found] - total
        total += boxes.starts[found + 1] - boxes.starts[found]
    stride = -(-total // MOST_NEIGHBOURS)
    skip = scramble(tick, fish["id"], 0, 0) % stride
    seen = 0
    # The push of separation adds up with the crowd, to a point. The other two are averages.
    repelling = SEPARATION * habit["separation"] * min(total, CROWD)
    pull = COHESION * habit["cohesion"]
    match = ALIGNMENT * habit["alignment"]
    nearness = 1 / (SPACING * habit["size"])
    east, up, south = 0.0, 0.0, 0.0
    for nth in range(skip, total, stride):
        box = 0
        for later in range(1, 8):  # counting is quicker than a search whose branches are guessed
            box += nth >= near[0, later]
        other = nth + near[1, box]
        if other != place:
            motion = boxes.motions[other]
            seen += 1
            dx = (west + (box & 1)) * BOX - at[0] + motion[0]
            dy = (low + (box >> 1 & 1)) * BOX - at[1] + motion[1]
            dz = (north + (box >> 2)) * BOX - at[2] + motion[2]
            distance = math.sqrt(dx * dx + dy * dy + dz * dz) + 1e-6
            toward = pull - repelling * max(1 / distance - nearness, 0.0)
            east += toward * dx + match * (motion[3] - velocity[0])
            up += toward * dy + match * (motion[4] - velocity[1])
            south += toward * dz + match * (motion[5] - velocity[2])
    return east / max(seen, 1), up / max(seen, 1), south / max(seen, 1)


@kernel
def flocking(fish: FishArray, habits: Habits, tick: int) -> F64x2:
    """Each one's change of velocity by cohesion, alignment and separation."""
    boxes = _sort(fish)
    steering = np.empty((len(fish), 3))
    near = np.empty((2, 8), np.int32)
    for index, place in enumerate(boxes.places):
        steer = _flock(boxes, near, place, fish[index], habits[fish[index]["species"]], tick)
        steering[index, 0], steering[index, 1], steering[index, 2] = steer
    return steering


@helper
def _is_open(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    state = state_at(cells, math.floor(x), math.floor(y), math.floor(z))
    return bool(blocks.fluid[state] == WATER and not blocks.collides[state])


@helper
def _has_room(cells: Cells, blocks: BlockTables, x: float, y: float, z: float) -> bool:
    if is_smooth(cells) and density_at(cells, blocks, (x, y, z)) > -_CLEARANCE:
        return False
    return _is_open(cells, blocks, x, y, z) and _is_open(cells, blocks, x, y + _HEADROOM, z)


@helper
def _roam(fish: Fish, speed: float, tick: int) -> None:
    """A whole school takes the same turns, and drifts back toward its home."""
    at, velocity, home = fish["position"], fish["velocity"], fish["home"]
    period = (tick + fish["school"]) // _WANDER_TICKS
    turn = _WANDERING * (2 * roll(fish["school"], period, 0, 0) - 1)
    velocity[0], velocity[2] = velocity[0] - turn * velocity[2], velocity[2] + turn * velocity[0]
    east, south = home[0] - at[0], home[2] - at[2]
    astray = max(1 - _ROAMING / (math.sqrt(east * east + south * south) + 1e-6), 0.0)
    velocity[0] += _HOMING * speed * astray * east
    velocity[1] += _LEVELLING * speed * (home[1] - at[1]) - _WANDERING * velocity[1]
    velocity[2] += _HOMING * speed * astray * south


@helper
def _veer(cells: Cells, blocks: BlockTables, fish: Fish, axis: int, push: float) -> None:
    """Turns it along a wall, further the way that it is going, unless that is into a corner."""
    at = fish["position"]
    way = math.copysign(1.0, fish["velocity"][axis])
    if _is_open(cells, blocks, at[0] + way * (axis == 0), at[1], at[2] + way * (axis == 2)):
        fish["velocity"][axis] += way * push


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
                _veer(cells, blocks, fish, 2 - axis, _AVOIDING * habit["speed"])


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
    player_eyes: F64x2,
    threats: F64x2,
    tick: int,
) -> Bool1:
    """Moves them all, and returns the stranded. A threat is x, y, z and how far it frightens."""
    stranded = np.empty(len(fish), np.bool_)
    for index in range(len(fish)):
        one = fish[index]
        habit = habits[one["species"]]
        at = one["position"]
        stranded[index] = not _has_room(cells, blocks, at[0], at[1], at[2])
        if stranded[index]:
            at[1] -= _HEADROOM  # it ducks under a new roof, or follows a sinking surface
            stranded[index] = not _has_room(cells, blocks, at[0], at[1], at[2])
        for axis in range(3):
            one["position_before"][axis] = at[axis]
            one["velocity_before"][axis] = one["velocity"][axis]
            one["velocity"][axis] += steering[index, axis]
        _roam(one, habit["speed"], tick)
        for eye in player_eyes:
            _flee(one, habit["speed"], eye[0], eye[1], eye[2], habit["shyness"])
        for threat in threats:
            _flee(one, habit["speed"], threat[0], threat[1], threat[2], threat[3])
        _avoid(cells, blocks, one, habit)
        _move(cells, blocks, one, habit)
        one["age"] += 1
    return stranded
