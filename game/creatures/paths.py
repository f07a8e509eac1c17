"""Path-finding: a straight line if a creature can walk one, and otherwise A* over the cells."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.game.creatures.terrain import STEP_HEIGHT, Terrain, footing, is_water, span_of
from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, I32x1, I64x2
from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import helper, routine

MOST_NODES = 700  # of one search
WATER_COST, JUMP_COST = 3.0, 0.5  # beyond the distance
_BUCKETS = 2048
_NO_NODE = -1
_STRIDE = 0.5  # between the samples of a straight line
# The diagonals come last, since each needs the two straight ways beside it.
_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Walker(NamedTuple):
    """Where a creature's feet are, and how much room it needs."""

    feet: Point
    width: float
    height: float


class Search(NamedTuple):
    """The working memory of A*. A node is a place to stand."""

    cells: I64x2  # [node]: its x and z, and the y of the cell that holds the feet
    feet: F64x1  # [node]
    costs: F64x1  # [node]: of the best way to it so far
    parents: I32x1  # [node]
    is_done: Bool1  # [node]
    buckets: I32x1  # a hash table from cell to node
    heap: I32x1  # the open nodes, as a binary heap. One may be there more than once
    priorities: F64x1  # of each place in the heap
    sides: F64x1  # [straight way]: the footing beside the node that is being expanded


@routine
def new_search() -> Search:
    return Search(
        np.empty((MOST_NODES, 3), np.int64),
        np.empty(MOST_NODES),
        np.empty(MOST_NODES),
        np.empty(MOST_NODES, np.int32),
        np.empty(MOST_NODES, np.bool_),
        np.empty(_BUCKETS, np.int32),
        np.empty(len(_WAYS) * MOST_NODES, np.int32),
        np.empty(len(_WAYS) * MOST_NODES),
        np.empty(4),
    )


@helper
def corner_cell(along: float, span: int) -> int:
    """The first cell, on one axis, of the square that is nearest to being centred on a point."""
    return math.floor(along - (span - 1) / 2)


@helper
def can_walk_straight(terrain: Terrain, walker: Walker, end: Point) -> bool:
    """Whether a line has footing under both of a creature's sides, and leads into no water."""
    x, feet, z = walker.feet
    length = math.hypot(end[0] - x, end[2] - z)
    samples = math.ceil(length / _STRIDE)
    right_x = (z - end[2]) / max(length, _STRIDE) * walker.width / 2
    right_z = (end[0] - x) / max(length, _STRIDE) * walker.width / 2
    is_swimming = is_water(terrain, x, feet, z)
    for sample in range(1, samples + 1):
        highest = 0.0
        for side in range(-1, 2):
            i = x + (end[0] - x) * sample / samples + side * right_x
            k = z + (end[2] - z) * sample / samples + side * right_z
            floor = footing(terrain, math.floor(i), math.floor(k), feet, 1, walker.height)
            if floor < 0 or (not is_swimming and is_water(terrain, i, floor, k)):
                return False
            highest = max(highest, floor)
        feet = highest
    return abs(feet - end[1]) < 1.5


@helper
def _push(search: Search, size: int, node: int, priority: float) -> None:
    place = size
    while place and search.priorities[(place - 1) // 2] > priority:
        search.heap[place] = search.heap[(place - 1) // 2]
        search.priorities[place] = search.priorities[(place - 1) // 2]
        place = (place - 1) // 2
    search.heap[place] = node
    search.priorities[place] = priority


@helper
def _pop(search: Search, size: int) -> int:
    """Takes the best node from a heap, which has one fewer than `size` afterwards."""
    best: int = search.heap[0]
    last = size - 1
    place = 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        if child + 1 < last and search.priorities[child + 1] < search.priorities[child]:
            child += 1
        if search.priorities[child] >= search.priorities[last]:
            break
        search.heap[place] = search.heap[child]
        search.priorities[place] = search.priorities[child]
        place = child
    search.heap[place] = search.heap[last]
    search.priorities[place] = search.priorities[last]
    return best


@helper
def _node_at(search: Search, count: int, x: int, z: int, feet: float) -> int:
    """The node of a place. If it is new, that is `count`, or _NO_NODE when there is no room."""
    y = math.floor(feet)
    bucket = (x * 73 + z * 1279 + y * 331) % _BUCKETS
    while search.buckets[bucket] != _NO_NODE:
        node: int = search.buckets[bucket]
        if search.cells[node, 0] == x and search.cells[node, 1] == z and search.cells[node, 2] == y:
            return node
        bucket = (bucket + 1) % _BUCKETS
    if count == MOST_NODES:
        return _NO_NODE
    search.buckets[bucket] = count
    search.cells[count, 0], search.cells[count, 1], search.cells[count, 2] = x, z, y
    search.feet[count] = feet
    search.costs[count] = math.inf
    search.parents[count] = _NO_NODE
    search.is_done[count] = False
    return count


@helper
def distance_left(search: Search, node: int, span: int, end: Point) -> float:
    east = search.cells[node, 0] + span / 2 - end[0]
    south = search.cells[node, 1] + span / 2 - end[2]
    return math.sqrt(east * east + south * south + (search.feet[node] - end[1]) ** 2)


@helper
def _footing_toward(terrain: Terrain, search: Search, node: int, way: int, walker: Walker) -> float:
    """The footing of a neighbour. A diagonal is open only if neither corner is in the way."""
    feet = search.feet[node]
    if way >= len(search.sides):
        first, second = search.sides[way - 4], search.sides[(way - 3) % 4]
        if min(first, second) < 0 or max(first, second) > feet + STEP_HEIGHT:
            return -1.0
    x = search.cells[node, 0] + _WAYS[way][0]
    z = search.cells[node, 1] + _WAYS[way][1]
    floor = footing(terrain, x, z, feet, span_of(walker.width), walker.height)
    if way < len(search.sides):
        search.sides[way] = floor
    return floor


@helper
def search_path(
    terrain: Terrain, search: Search, walker: Walker, end: Point, near_enough: float, most: int
) -> tuple[int, int]:
    """Runs A* until it has expanded `most` nodes. Returns the nearest to `end`, and that count."""
    span = span_of(walker.width)
    x, feet, z = walker.feet
    search.buckets[:] = _NO_NODE
    nearest = _node_at(search, 0, corner_cell(x, span), corner_cell(z, span), feet)
    search.costs[nearest] = 0.0
    _push(search, 0, nearest, 0.0)
    count, size, expanded = 1, 1, 0
    while size and expanded < most:
        node = _pop(search, size)
        size -= 1
        if search.is_done[node]:
            continue
        search.is_done[node] = True
        expanded += 1
        left = distance_left(search, node, span, end)
        if left < distance_left(search, nearest, span, end):
            nearest = node
        if left <= near_enough:
            break
        for way in range(len(_WAYS)):
            floor = _footing_toward(terrain, search, node, way, walker)
            i = search.cells[node, 0] + _WAYS[way][0]
            k = search.cells[node, 1] + _WAYS[way][1]
            beside = _node_at(search, count, i, k, floor) if floor >= 0 else _NO_NODE
            if beside == _NO_NODE:
                continue
            count += beside == count
            cost = search.costs[node] + (1.0 if way < len(search.sides) else math.sqrt(2))
            cost += WATER_COST * is_water(terrain, float(i), floor, float(k))
            cost += JUMP_COST * (floor > search.feet[node] + STEP_HEIGHT)
            if cost < search.costs[beside] and not search.is_done[beside]:
                search.costs[beside] = cost
                search.parents[beside] = node
                _push(search, size, beside, cost + distance_left(search, beside, span, end))
                size += 1
    return nearest, expanded


@helper
def write_path(search: Search, last: int, span: int, path: F64x2) -> int:
    """Fills `path` with the first waypoints of the way to a node, and returns their number."""
    length = 0
    node = last
    while search.parents[node] != _NO_NODE:
        length += 1
        node = search.parents[node]
    node = last
    for waypoint in range(length - 1, -1, -1):
        if waypoint < len(path):
            path[waypoint, 0] = search.cells[node, 0] + span / 2
            path[waypoint, 1] = search.feet[node]
            path[waypoint, 2] = search.cells[node, 1] + span / 2
        node = search.parents[node]
    return min(length, len(path))
