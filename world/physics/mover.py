"""The one kernel that moves entities, by gravity, liquids and collision."""

import math

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2, I64x1
from voxelsea.world.base.space import HEIGHT, NORMALS, SIDEWAYS, UP, Cell
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import DRY
from voxelsea.world.content.entity_kinds import EntityTables
from voxelsea.world.grid.cells import Cells, locate, state_at
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import NearbyGround
from voxelsea.world.jit.kernels import helper, kernel, quick_kernel
from voxelsea.world.physics.collision import snap, swept, swept_over
from voxelsea.world.physics.liquids import current, surface_height

KEEP = 0.98  # of its speed, from one tick to the next
FASTEST = 8.0  # along each axis
NO_ROOM = -2  # see `landing_addresses`
_KEEP_SLIDING, _KEEP_IN_LIQUID = 0.7, 0.8
_LEAST_BOUNCE = 0.04  # slower than this is none
_TIPPING = 0.08
_STILL = 0.003
_WAYS_OUT = (*SIDEWAYS, UP)  # so that it makes heaps, not towers
_QUARTER_TURN = math.pi / 2


def move_entities(grid: Grid, kinds: EntityTables, simulated: Bool1) -> Bool1:
    """Moves the entities in the simulated rows of the grid by one tick. Returns which those are.

    A kind that moves itself is among them, but is left where it is.
    """
    table = grid.entities
    tables = grid.blocks.tables
    wanted = simulated[table.all.column_row] & ~kinds.moves_itself[table.all.kind]
    ground = grid.ground.near_entities(wanted)
    return _move_all(
        grid.cells, tables, grid.physics, ground, kinds, table.all, simulated, table.unsaved_rows
    )


def landing_addresses(grid: Grid, indices: I64x1) -> I64x1:
    """The cell in which each of some entities would become a block, or else NO_ROOM."""
    entities = grid.entities.all
    return _landing_addresses(
        grid.cells, grid.blocks.tables, grid.physics, entities.position, entities.size, indices
    )


def entities_within(entities: Entities, low: F64x1, high: F64x1) -> I64x1:
    """The indices of the entities whose middles lie in a box."""
    return _within(entities.position, low, high)


@helper
def limited(speed: float) -> float:
    return max(-FASTEST, min(speed, FASTEST))


@helper
def _cell_under(position: F64x1, size: float) -> Cell:
    """The cell that holds the middle of a box's underside."""
    bottom = position[1] - size / 2 + 0.01
    return math.floor(position[0]), math.floor(bottom), math.floor(position[2])


@helper
def _escape(
    cells: Cells, blocks: BlockTables, physics: BlockPhysics, position: F64x1, size: float
) -> None:
    """Moves an entity out of a block that has taken its place: aside, or else on top."""
    x, y, z = _cell_under(position, size)
    state = state_at(cells, x, y, z)
    if not blocks.opaque[state] or blocks.smooth[state]:
        return
    for side in _WAYS_OUT:
        i, j, k = x + NORMALS[side, 0], y + NORMALS[side, 1], z + NORMALS[side, 2]
        has_headroom = side == UP or physics.replaceable[state_at(cells, i, j + 1, k)]
        if has_headroom and physics.replaceable[state_at(cells, i, j, k)]:
            position[0], position[1], position[2] = i + 0.5, j + size / 2, k + 0.5
            return


@helper
def _float(
    cells: Cells, physics: BlockPhysics, kinds: EntityTables, entities: Entities, index: int
) -> None:
    """Buoyancy, drag and the current, by the share of an entity that is under the surface."""
    position = entities.position[index]
    velocity = entities.velocity[index]
    bottom = position[1] - entities.size[index] / 2
    x, y, z = math.floor(position[0]), math.floor(bottom), math.floor(position[2])
    state = state_at(cells, x, y, z)
    above = state_at(cells, x, y + 1, z)
    surface = y + surface_height(physics.level[state])
    if physics.fluid[above] == physics.fluid[state]:
        deeper = physics.fluid[state_at(cells, x, y + 2, z)] == physics.fluid[state]
        surface = y + 1 + (1.0 if deeper else surface_height(physics.level[above]))
    submerged = min((surface - bottom) / entities.size[index], 1.0)
    fluid = physics.fluid[state] if submerged > 0 else DRY
    entities.fluid[index] = fluid
    if fluid == DRY:
        return
    if not entities.persistent[index]:
        east, south = current(cells, physics, x, y, z)
        velocity[0] += east
        velocity[2] += south
    kind = entities.kind[index]
    if kinds.buoyant[kind]:
        density = kinds.density[kind, int(fluid) - 1]
        if density == 0:
            density = physics.density[entities.state[index]]
        velocity[1] += kinds.gravity[kind] * submerged / density
        for axis in range(3):
            velocity[axis] *= _KEEP_IN_LIQUID
        entities.spin[index, 0] *= _KEEP_IN_LIQUID
        entities.spin[index, 1] *= _KEEP_IN_LIQUID


@helper
def _collide(
    cells: Cells,
    blocks: BlockTables,
    ground: NearbyGround,
    entities: Entities,
    index: int,
    bounce: float,
) -> bool:
    """Moves an entity as far as the blocks let it. Returns whether it met the ground."""
    position = entities.position[index]
    velocity = entities.velocity[index]
    half = snap(entities.size[index] / 2)
    on_ground = False
    for axis in (1, 0, 2):
        speed = snap(limited(velocity[axis]))
        x, y, z = snap(position[0]), snap(position[1]), snap(position[2])
        box = (x - half, y - half, z - half, x + half, y + half, z + half)
        moved = swept(cells, blocks, box, axis, speed, False) if speed else 0.0
        moved = swept_over(ground, index, box, axis, moved)
        position[axis] = snap(position[axis]) + moved
        if moved != speed:
            on_ground |= axis == 1 and speed < 0
            speed = -speed * bounce if abs(speed) * bounce > _LEAST_BOUNCE else 0.0
        velocity[axis] = speed * KEEP if abs(speed) > _STILL or axis == 1 else 0.0
    if on_ground:
        velocity[0] *= _KEEP_SLIDING
        velocity[2] *= _KEEP_SLIDING
    return on_ground


@helper
def _rotate(rotation: F64x1, spin: F64x1, on_ground: bool) -> None:
    if on_ground:  # it tips onto the nearest face
        spin[0] *= _KEEP_SLIDING
        tilt = rotation[1] - math.floor(rotation[1] / _QUARTER_TURN + 0.5) * _QUARTER_TURN
        spin[1] = (spin[1] - tilt) / 2
    rotation[0] += spin[0]
    rotation[1] += spin[1]


@helper
def _tip_off_ledge(
    cells: Cells, blocks: BlockTables, position: F64x1, velocity: F64x1, size: float
) -> None:
    """An entity with nothing under its middle slides off what holds its edge."""
    x, y, z = _cell_under(position, size)
    if blocks.collides[state_at(cells, x, y, z)] or blocks.collides[state_at(cells, x, y - 1, z)]:
        return
    velocity[0] += _TIPPING * (x + 0.5 - position[0])
    velocity[2] += _TIPPING * (z + 0.5 - position[2])


@helper
def _move(
    cells: Cells,
    blocks: BlockTables,
    physics: BlockPhysics,
    ground: NearbyGround,
    kinds: EntityTables,
    entities: Entities,
    index: int,
) -> None:
    kind = entities.kind[index]
    size = entities.size[index]
    position = entities.position[index]
    velocity = entities.velocity[index]
    if kinds.escapes[kind]:
        _escape(cells, blocks, physics, position, size)
    velocity[1] -= kinds.gravity[kind]
    _float(cells, physics, kinds, entities, index)
    bounce = physics.bounce[entities.state[index]] if kinds.tumbles[kind] else 0.0
    on_ground = _collide(cells, blocks, ground, entities, index, bounce)
    _rotate(entities.rotation[index], entities.spin[index], on_ground)
    if on_ground and kinds.tumbles[kind]:
        _tip_off_ledge(cells, blocks, position, velocity, size)
    entities.on_ground[index] = on_ground
    # What has not loaded is solid, so the column that it is in has a row.
    address = locate(cells, math.floor(position[0]), 0, math.floor(position[2]))
    entities.column_row[index] = address >> 16


@kernel
def _move_all(
    cells: Cells,
    blocks: BlockTables,
    physics: BlockPhysics,
    ground: NearbyGround,
    kinds: EntityTables,
    entities: Entities,
    simulated: Bool1,
    unsaved_rows: Bool1,
) -> Bool1:
    moved = np.empty(len(entities.id), np.bool_)
    for index in range(len(moved)):
        for axis in range(3):
            entities.previous_position[index, axis] = entities.position[index, axis]
        for axis in range(2):
            entities.previous_rotation[index, axis] = entities.rotation[index, axis]
        moved[index] = simulated[entities.column_row[index]] and kinds.known[entities.kind[index]]
        if moved[index] and not kinds.moves_itself[entities.kind[index]]:
            unsaved_rows[entities.column_row[index]] = True
            _move(cells, blocks, physics, ground, kinds, entities, index)
            unsaved_rows[entities.column_row[index]] = True
    return moved


@kernel
def _landing_addresses(
    cells: Cells,
    blocks: BlockTables,
    physics: BlockPhysics,
    positions: F64x2,
    sizes: F64x1,
    indices: I64x1,
) -> I64x1:
    addresses = np.empty(len(indices), np.int64)
    for nth, index in enumerate(indices):
        x, y, z = _cell_under(positions[index], sizes[index])
        y += blocks.smooth[state_at(cells, x, y, z)]  # the surface may lie within a cell of ground
        fits = y < HEIGHT and physics.replaceable[state_at(cells, x, y, z)]
        addresses[nth] = locate(cells, x, y, z) if fits else NO_ROOM
    return addresses


@quick_kernel
def _within(positions: F64x2, low: F64x1, high: F64x1) -> I64x1:
    found = np.empty(len(positions), np.int64)
    count = 0
    for index in range(len(positions)):
        inside = True
        for axis in range(3):
            inside &= low[axis] <= positions[index, axis] <= high[axis]
        found[count] = index
        count += inside
    return found[:count]
