"""The blocks as a creature judges them: where it can stand, and what it can see."""

import math
from typing import NamedTuple

import numpy as np

from voxelsea.game.core.hazards import Hazard, hazard_table
from voxelsea.world.base.arrays import F64x1, U8x1
from voxelsea.world.base.space import HEIGHT, NO_SIDE, Point
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR, WATER, BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.cells import NOWHERE, Cells, light_of, locate, state_at, state_of
from voxelsea.world.grid.density import SAMPLE, crossing_between, density_at, density_of, is_smooth
from voxelsea.world.grid.grid import Grid
from voxelsea.world.jit.kernels import helper
from voxelsea.world.jit.memo import memoised_on_disk
from voxelsea.world.physics.raycast import trace

STEP_HEIGHT, JUMP_HEIGHT, DEEPEST_DROP = 0.6, 1.25, 3.0
WALL, UNSAFE = -1.0, -2.0  # in place of a footing: there is no room; there is a cliff or a hazard
_FENCE_HEIGHT = 1.5
_SLACK = 0.01
_ROOF_CLEARANCE = 0.2  # between a head and the nearest sample of smooth ground over it
_GROUND_SAMPLES = 0.7  # the distance between those along a line of sight


class Terrain(NamedTuple):
    """The grid and its tables, as the kernels of creatures take them."""

    cells: Cells
    blocks: BlockTables  # with only the boxes that stop things, and none for smooth ground
    tops: F64x1  # [state]: how high it is to one who walks, or 0 if one can walk through it
    hazards: U8x1  # [state]


class TerrainTables:
    """The tables of a world's `Terrain`, which are made once."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._tops = _tops_of(grid.blocks)
        self._hazards = hazard_table(grid.blocks)

    def now(self) -> Terrain:
        """It is stale once a column has loaded, or a block has changed."""
        grid = self._grid
        return Terrain(grid.cells, grid.blocks.solids, self._tops, self._hazards)


@memoised_on_disk(key=lambda blocks: blocks.fingerprint)
def _tops_of(blocks: BlockRegistry) -> F64x1:
    tops = blocks.table(np.float64, _top_of)
    tops[blocks.declared_count :] = 1
    return tops


def _top_of(state: BlockState) -> float:
    is_open = state.properties.get("open") == "true"
    if is_open or state.has_tag("climbable") or not (state.collides and state.boxes):
        return 0.0
    return _FENCE_HEIGHT if state.shape.tall else max(box[4] for box in state.boxes) / 16


@helper
def _surface_of(terrain: Terrain, state: int, x: int, y: int, z: int) -> float:
    """The height at which one stands on the block in a cell."""
    if not terrain.blocks.smooth[state] or y == HEIGHT - 1:
        return float(y + terrain.tops[state])
    address = locate(terrain.cells, x, y, z)
    below = density_of(terrain.cells, terrain.blocks, address)
    above = density_of(terrain.cells, terrain.blocks, address + 256)
    return y + SAMPLE[1] + crossing_between(below, above)


@helper
def _is_in_the_way(terrain: Terrain, state: int, y: int, top: float) -> bool:
    """Whether a block meets a body that reaches into its cell. Smooth ground may be only a roof."""
    is_overhead = terrain.blocks.smooth[state] and y + SAMPLE[1] > top + _ROOF_CLEARANCE
    return bool(terrain.tops[state] > 0 and not is_overhead)


@helper
def _cell_footing(terrain: Terrain, x: int, z: int, feet: float, height: float) -> float:
    """Looks down from the head for the first block or water, and then up from that for room."""
    head = math.ceil(feet + height - _SLACK) - 1
    bottom = locate(terrain.cells, x, 0, z)
    if bottom == NOWHERE:
        return WALL
    floor = UNSAFE
    for y in range(head, max(math.floor(feet - DEEPEST_DROP - _SLACK), 0) - 1, -1):
        state = state_of(terrain.cells, bottom + 256 * y) if y < HEIGHT else AIR
        if terrain.hazards[state] != Hazard.NONE:
            return UNSAFE
        if _is_in_the_way(terrain, state, y, feet + height):
            floor = _surface_of(terrain, state, x, y, z)
            is_a_fence = terrain.blocks.tall[state] and floor > feet + _SLACK
            if is_a_fence or floor > feet + JUMP_HEIGHT:
                return WALL
            break
        if terrain.blocks.fluid[state] == WATER and y <= feet:
            floor = float(y)
            break
    if floor < feet - DEEPEST_DROP - _SLACK:
        return UNSAFE
    for y in range(head + 1, math.ceil(floor + height - _SLACK)):
        if _is_in_the_way(terrain, state_at(terrain.cells, x, y, z), y, floor + height):
            return WALL
    return floor


@helper
def span_of(width: float) -> int:
    """The side of the square of cells that a creature stands on."""
    return math.ceil(width)


@helper
def footing(terrain: Terrain, x: int, z: int, feet: float, span: int, height: float) -> float:
    """The height at which a creature would stand or swim in a square of cells, or WALL or UNSAFE.

    It comes there from the height `feet`. `x` and `z` are of the square's north-west cell.
    """
    highest = UNSAFE
    for cell in range(span * span):
        floor = _cell_footing(terrain, x + cell % span, z + cell // span, feet, height)
        if floor < 0:
            return floor
        highest = max(highest, floor)
    return highest


@helper
def is_water(terrain: Terrain, x: float, y: float, z: float) -> bool:
    state = state_at(terrain.cells, math.floor(x), math.floor(y), math.floor(z))
    return bool(terrain.blocks.fluid[state] == WATER)


@helper
def light_at(cells: Cells, point: Point) -> tuple[int, int]:
    """The skylight at a point, and the brightest colour of the light of blocks."""
    x, y, z = point
    address = locate(cells, math.floor(x), min(math.floor(y), HEIGHT - 1), math.floor(z))
    if address == NOWHERE:
        return 0, 0
    light = light_of(cells, address)
    return light >> 12, max(light >> 8 & 15, light >> 4 & 15, light & 15)


@helper
def is_in_sight(terrain: Terrain, start: Point, end: Point) -> bool:
    """Whether no block that stops things, even glass, and no ground is between two points."""
    way = (end[0] - start[0], end[1] - start[1], end[2] - start[2])
    if trace(terrain.cells, terrain.blocks, start, way, 1.0)[1] != NO_SIDE:
        return False
    length = math.sqrt(way[0] ** 2 + way[1] ** 2 + way[2] ** 2)
    samples = math.ceil(length / _GROUND_SAMPLES) + 1 if is_smooth(terrain.cells) else 0
    for sample in range(1, samples):
        share = sample / samples
        point = (start[0] + way[0] * share, start[1] + way[1] * share, start[2] + way[2] * share)
        if density_at(terrain.cells, terrain.blocks, point) > 0:
            return False
    return True
