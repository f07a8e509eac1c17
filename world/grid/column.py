"""A column outside the grid: as a worker hands it over, and as its blocks are saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from voxelsea.world.base.arrays import I64x2, U8x2, U8x4, U16x2, U16x3
from voxelsea.world.base.space import COLUMN_SHAPE, SECTION_CELLS, SECTIONS, Cell
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.cells import lone_column
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.hermite import NO_HERMITE, HermiteData
from voxelsea.world.grid.light import light_lone_column
from voxelsea.world.jit.kernels import kernel

NO_TICKS: I64x2 = np.zeros((0, 2), np.int64)


class SavedColumn(NamedTuple):
    """The blocks of a column and their scheduled ticks, as a save stores them."""

    states: U16x3
    ticks: I64x2 = NO_TICKS  # rows of a cell and the tick at which it is due
    nearness: U16x3 | None = None  # this and the next are only for a smooth world
    hermite: HermiteData = NO_HERMITE
    tick_kinds: Sequence[str] = ()  # of each of the ticks; with none, they are all for physics


@dataclass(frozen=True)
class Climate:
    """The biome and the tints at each x and z of a column."""

    biomes: U8x2  # [z, x]: an index into the recipe's biomes
    tints: U8x4  # [tint, z, x]: RGBA, in the order of TINTS


@dataclass(frozen=True)
class Column:
    """A generated or loaded column that is ready to join the grid, lit as if it stood alone."""

    sections: U16x2  # 16 of states, 16 of light, and in a smooth world 16 of nearness
    climate: Climate
    uniform: int  # a bit for each section of one value, which the main thread then need not read
    ticks: I64x2
    hermite: HermiteData
    tick_kinds: Sequence[str] = ()
    block_entities: Mapping[Cell, BlockEntity] = field(default_factory=dict)
    entities: Entities | None = None

    @classmethod
    def lit(
        cls,
        sections: U16x2,
        climate: Climate,
        ticks: I64x2,
        blocks: BlockTables,
        hermite: HermiteData = NO_HERMITE,
    ) -> Self:
        """Takes sections whose states are set, and fills in their light."""
        light_lone_column(lone_column(sections), blocks)
        return cls(sections, climate, _find_uniform(sections), ticks, hermite)

    def as_saved(self) -> SavedColumn:
        """A copy of its blocks, as a save would take them."""
        states, _, *nearness = self.sections.reshape(-1, *COLUMN_SHAPE).copy()
        return SavedColumn(states, self.ticks, nearness[0] if nearness else None, self.hermite)

    @property
    def states(self) -> U16x3:
        return self.sections[:SECTIONS].reshape(COLUMN_SHAPE)

    @property
    def lights(self) -> U16x3:
        return self.sections[SECTIONS : 2 * SECTIONS].reshape(COLUMN_SHAPE)


@kernel
def _find_uniform(sections: U16x2) -> int:
    uniform = 0
    for index in range(len(sections)):
        values = sections[index]
        differs = False
        for cell in range(SECTION_CELLS):
            differs |= values[cell] != values[0]
        uniform |= (not differs) << index
    return uniform
