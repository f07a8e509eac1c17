"""The grid of loaded columns. Only the main thread changes it."""

from collections.abc import Callable, Collection

import numpy as np

from voxelsea.world.base.arrays import (
    Bool1,
    I32x1,
    I64x1,
    I64x2,
    U16x1,
    U16x2,
    U16x3,
    longer,
)
from voxelsea.world.base.space import (
    COLUMN_SHAPE,
    HEIGHT,
    SECTION_CELLS,
    SECTIONS,
    SIDE,
    Cell,
    ColumnKey,
)
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.block_entities import BlockEntities
from voxelsea.world.grid.cells import (
    HERE,
    NOWHERE,
    Cells,
    find_bucket,
    home_bucket,
    light_of,
    locate,
    release_slot,
    state_at,
    state_of,
    take_slot,
)
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.column import Climate, Column
from voxelsea.world.grid.entities import Entities, EntityTable
from voxelsea.world.grid.ground import Ground
from voxelsea.world.grid.hermite import NO_HERMITE, HermiteData, with_rows
from voxelsea.world.grid.journal import Journal
from voxelsea.world.grid.light import FULL_SKY, join_light
from voxelsea.world.grid.scheduled_ticks import PHYSICS, ScheduledTicks
from voxelsea.world.jit.kernels import helper, kernel, quick_kernel

_FIRST_SLOTS = 1 << 16  # address space is cheap, and growing the pool copies it


class Grid:
    """The loaded part of a world: its columns of blocks and light, and all that belongs to them."""

    def __init__(self, blocks: BlockRegistry, ground: type[Ground]) -> None:
        self.blocks = blocks
        self.physics = blocks.physics
        self.connections = blocks.connections
        self.ground = ground(self)
        self.scheduled_ticks = ScheduledTicks()
        self.block_entities = BlockEntities()
        self.entities = EntityTable()
        self.journal = Journal()
        self.rows: dict[ColumnKey, int] = {}
        self.columns_added = 0  # so far, which tells a watcher when to look again
        self.climates: dict[ColumnKey, Climate] = {}
        self.hermite: dict[ColumnKey, HermiteData] = {}  # each is replaced, and never changed
        self._joined_hermite = NO_HERMITE
        self._unjoined_hermite: dict[int, HermiteData] = {}  # by row: what has changed since
        self.unsaved: set[ColumnKey] = set()  # whose blocks or scheduled ticks have changed
        self.listeners: list[Callable[[Edit], None]] = []  # are called after each edit
        self._density_planes = 1 if ground.is_smooth else 0
        self.cells = Cells(
            pool=np.empty((0, SECTION_CELLS), np.uint16),
            shared=np.zeros(0, np.bool_),
            extra_holders=np.zeros(0, np.uint8),
            free=np.zeros(1, np.int32),
            state_slots=np.zeros(0, np.int32),
            light_slots=np.zeros(0, np.int32),
            nearness_slots=np.zeros(0, np.int32),
            touched=np.zeros(0, np.int32),
            keys=np.zeros((0, 2), np.int32),
            links=np.zeros((0, 9), np.int32),
            table=np.full(1, NOWHERE, np.int32),
        )
        self._free_rows: list[int] = []
        self._uniform_slots = np.full(1 << 16, NOWHERE, np.int32)  # by the value that fills them

    def add(self, key: ColumnKey, column: Column) -> None:
        """Takes a column in, and lets light cross its borders."""
        if not self._free_rows:
            self._grow_rows()
        self.reserve(columns=9)
        row = self.rows[key] = self._free_rows.pop()
        self.columns_added += 1
        self.climates[key] = column.climate
        tables = self.blocks.tables
        _take_in(self.cells, tables, self._uniform_slots, row, key, column.sections, column.uniform)
        self.set_hermite(key, column.hermite)
        self.scheduled_ticks.load(key, row, column.ticks, column.tick_kinds)
        self.block_entities.load(column.block_entities)
        self.entities.wake(key, row, column.entities)

    def remove(self, key: ColumnKey) -> None:
        self.set_hermite(key, NO_HERMITE)
        row = self.rows.pop(key)
        del self.climates[key]
        self.scheduled_ticks.unload(key, row)
        self.block_entities.unload(key)
        self.entities.put_to_sleep(key, row)
        _release(self.cells, row)
        self._free_rows.append(row)

    def set_hermite(self, key: ColumnKey, hermite: HermiteData) -> None:
        """Replaces a column's Hermite data."""
        if self.hermite.pop(key, None) is None and not len(hermite):
            return
        if len(hermite):
            self.hermite[key] = hermite
        self._unjoined_hermite[self.rows[key]] = hermite

    @property
    def hermite_by_address(self) -> HermiteData:
        """The Hermite data of all columns in one array, for kernels."""
        if self._unjoined_hermite:
            self._joined_hermite = with_rows(self._joined_hermite, self._unjoined_hermite)
            self._unjoined_hermite = {}
        return self._joined_hermite

    def has_unsaved(self, keys: Collection[ColumnKey]) -> bool:
        """Whether anything in some columns has changed since the last save."""
        if not (self.unsaved.isdisjoint(keys) and self.block_entities.unsaved.isdisjoint(keys)):
            return True
        rows = [self.rows[key] for key in keys if key in self.rows]
        return bool(self.entities.unsaved_rows[rows].any())

    def schedule(self, addresses: I64x1, delays: I64x1, cause: int, kind: str = PHYSICS) -> None:
        """Gives each of some cells a scheduled tick, so many ticks from now."""
        if len(addresses):
            self.scheduled_ticks.add(addresses, self.scheduled_ticks.now + delays, cause, kind)
            self.unsaved.update(self.columns_at(addresses).values())

    def spawn(self, entities: Entities) -> None:
        """Adds new entities. Their columns must be loaded."""
        if entities.total:
            rows = self.addresses_of(np.floor(entities.position * (1, 0, 1)).astype(np.int64)) >> 16
            assert rows.min() != NOWHERE, "an entity is in a column that has not loaded"
            entities.column_row[:] = rows
            self.entities.add(entities)

    def reserve(self, columns: int) -> None:
        """Makes room for a kernel to write every section of this many columns."""
        cells = self.cells
        wanted = columns * SECTIONS * (2 + self._density_planes)
        size = len(cells.pool)
        unused = int(cells.free[0])
        if unused < wanted:
            added = max(size, wanted, _FIRST_SLOTS)
            # Used slots stay on top of the stack: fresh pages cost no memory until written.
            fresh = np.arange(size + added - 1, size - 1, -1, dtype=np.int32)
            free = np.concatenate(([unused + added], fresh, cells.free[1:]), dtype=np.int32)
            self.cells = cells._replace(
                pool=longer(cells.pool, added),
                shared=longer(cells.shared, added),
                extra_holders=longer(cells.extra_holders, added),
                free=free,
            )

    def surrounded(self, key: ColumnKey) -> bool:
        """Whether a column and its eight neighbours are loaded. Only then is its light exact."""
        return key in self.rows and NOWHERE not in self.cells.links[self.rows[key]].tolist()

    def state(self, cell: Cell) -> int:
        return _read(self.cells, *cell)[0]

    def light(self, cell: Cell) -> int:
        return _read(self.cells, *cell)[1]

    def biome(self, cell: Cell) -> int:
        x, _, z = cell
        return int(self.climates[x >> 4, z >> 4].biomes[z & 15, x & 15])

    def states_at(self, addresses: I64x1) -> U16x1:
        return _gather(self.cells, addresses)

    def emptied_at(self, addresses: I64x1) -> U16x1:
        """What each cell would hold without its block: air, or the water that stands in it."""
        return self.physics.emptied[self.states_at(addresses)]

    def address_of(self, cell: Cell) -> I64x1:
        """The address of one cell, as a batch."""
        return self.addresses_of(np.array([cell]))

    def addresses_of(self, cells: I64x2) -> I64x1:
        """The address of each x, y and z, or NOWHERE."""
        return _locate_all(self.cells, np.ascontiguousarray(cells, np.int64))

    def removed_by(self, edit: Edit, wanted: Bool1) -> tuple[I64x2, U16x1]:
        """The cells and old states of the blocks that an edit removed. `wanted` is by state."""
        chosen = wanted[edit.old_states] & (self.blocks.tables.box_count[edit.states] == 0)
        cells = self.cells_at(edit.addresses[chosen])
        order = np.lexsort(cells.T)
        return cells[order], edit.old_states[chosen][order]

    def cells_at(self, addresses: I64x1) -> I64x2:
        """The x, y and z of each address."""
        x, z = self.cells.keys[addresses >> 16].T.astype(np.int64) * SIDE
        return np.column_stack(
            (x + (addresses & 15), addresses >> 8 & 255, z + (addresses >> 4 & 15))
        )

    def columns_at(self, addresses: I64x1) -> dict[int, ColumnKey]:
        """The columns that some addresses lie in, by row."""
        rows = np.flatnonzero(np.bincount(addresses >> 16))
        return dict(zip(rows.tolist(), map(tuple, self.cells.keys[rows].tolist()), strict=True))

    def column_states(self, key: ColumnKey) -> U16x3:
        """A copy of a column's states."""
        return self._plane(self.cells.state_slots, key)

    def column_lights(self, key: ColumnKey) -> U16x3:
        """A copy of a column's light."""
        return self._plane(self.cells.light_slots, key)

    def column_nearness(self, key: ColumnKey) -> U16x3 | None:
        """A copy of a column's nearness, which only smooth ground has."""
        return self._plane(self.cells.nearness_slots, key) if self.ground.is_smooth else None

    def stack(self, x: int, z: int) -> U16x1:
        """The states at one x and z, from the bottom up."""
        slots = self.cells.state_slots.reshape(-1, SECTIONS)[self.rows[x >> 4, z >> 4]]
        states: U16x1 = self.cells.pool[slots, (z & 15) << 4 | x & 15 :: SIDE * SIDE].ravel()
        return states

    def take_changes(self) -> dict[ColumnKey, int]:
        """For each column that looks different since the last call, a bit per such section."""
        masks = _take_touched(self.cells)
        keys = self.cells.keys
        return {(int(keys[r, 0]), int(keys[r, 1])): int(masks[r]) for r in np.flatnonzero(masks)}

    def _plane(self, slots: I32x1, key: ColumnKey) -> U16x3:
        own = slots.reshape(-1, SECTIONS)[self.rows[key]]
        plane: U16x3 = self.cells.pool[own].reshape(COLUMN_SHAPE)
        return plane

    def _grow_rows(self) -> None:
        cells = self.cells
        size = len(cells.keys)
        added = max(size, 64)
        self._free_rows = list(reversed(range(size, size + added)))
        self.cells = cells._replace(
            state_slots=longer(cells.state_slots, added * SECTIONS),
            light_slots=longer(cells.light_slots, added * SECTIONS),
            nearness_slots=longer(cells.nearness_slots, added * SECTIONS * self._density_planes),
            touched=longer(cells.touched, added * SECTIONS),
            keys=longer(cells.keys, added),
            links=longer(cells.links, added),
            table=np.full(4 * (size + added), NOWHERE, np.int32),
        )
        self.entities.unsaved_rows = longer(self.entities.unsaved_rows, added)
        for key, row in self.rows.items():
            _link(self.cells, row, *key)


@helper
def _stored(cells: Cells, uniform_slots: I32x1, values: U16x1, uniform: int) -> int:
    """A slot that holds these values."""
    known: int = uniform_slots[values[0]]
    if uniform and known != NOWHERE:
        return known
    slot = take_slot(cells)
    copy = cells.pool[slot]
    for cell in range(SECTION_CELLS):
        copy[cell] = values[cell]
    if uniform:
        uniform_slots[values[0]] = slot
        cells.shared[slot] = True
    return slot


@kernel
def _link(cells: Cells, row: int, column_x: int, column_z: int) -> None:
    cells.keys[row, 0], cells.keys[row, 1] = column_x, column_z
    cells.table[find_bucket(cells, column_x, column_z)] = row
    for link in range(9):
        other = cells.table[find_bucket(cells, column_x + link % 3 - 1, column_z + link // 3 - 1)]
        cells.links[row, link] = other
        if other != NOWHERE:
            cells.links[other, 8 - link] = row


@kernel
def _take_in(
    cells: Cells,
    blocks: BlockTables,
    uniform_slots: I32x1,
    row: int,
    key: ColumnKey,
    sections: U16x2,
    uniform: int,
) -> None:
    """One kernel, because each return to Python waits for the GIL."""
    for index in range(len(sections)):
        slots = (cells.state_slots, cells.light_slots, cells.nearness_slots)[index // SECTIONS]
        slot = _stored(cells, uniform_slots, sections[index], uniform >> index & 1)
        slots[row * SECTIONS + index % SECTIONS] = slot
    _link(cells, row, key[0], key[1])
    join_light(cells, blocks, row)


@helper
def _forget_key(cells: Cells, row: int) -> None:
    """Empties a bucket, and moves back the entries that had probed past it."""
    last = len(cells.table) - 1
    hole = find_bucket(cells, cells.keys[row, 0], cells.keys[row, 1])
    bucket = hole + 1 & last
    while cells.table[bucket] != NOWHERE:
        other = cells.table[bucket]
        home = home_bucket(cells, cells.keys[other, 0], cells.keys[other, 1])
        if bucket - home & last >= bucket - hole & last:
            cells.table[hole] = other
            hole = bucket
        bucket = bucket + 1 & last
    cells.table[hole] = NOWHERE


@quick_kernel
def _release(cells: Cells, row: int) -> None:
    _forget_key(cells, row)
    for link in range(9):
        if link != HERE and cells.links[row, link] != NOWHERE:
            cells.links[cells.links[row, link], 8 - link] = NOWHERE
    for section in range(row * SECTIONS, (row + 1) * SECTIONS):
        cells.touched[section] = 0
        release_slot(cells, cells.state_slots[section])
        release_slot(cells, cells.light_slots[section])
        if len(cells.nearness_slots):
            release_slot(cells, cells.nearness_slots[section])


@quick_kernel
def _read(cells: Cells, x: int, y: int, z: int) -> tuple[int, int]:
    address = locate(cells, x, y, z)
    outside = FULL_SKY if y >= HEIGHT else 0
    return state_at(cells, x, y, z), outside if address == NOWHERE else light_of(cells, address)


@kernel
def _locate_all(cells: Cells, places: I64x2) -> I64x1:
    addresses = np.empty(len(places), np.int64)
    for index in range(len(places)):
        addresses[index] = locate(cells, places[index, 0], places[index, 1], places[index, 2])
    return addresses


@kernel
def _gather(cells: Cells, addresses: I64x1) -> U16x1:
    states = np.empty(len(addresses), np.uint16)
    for index in range(len(addresses)):
        states[index] = state_of(cells, addresses[index])
    return states


@kernel
def _take_touched(cells: Cells) -> I32x1:
    masks = np.zeros(len(cells.keys), np.int32)
    for section in range(len(cells.touched)):
        if cells.touched[section]:
            for bit in range(27):
                row = cells.links[section // SECTIONS, bit % 9]
                level = section % SECTIONS + bit // 9 - 1
                if cells.touched[section] >> bit & 1 and row != NOWHERE and 0 <= level < SECTIONS:
                    masks[row] |= 1 << level
            cells.touched[section] = 0
    return masks
