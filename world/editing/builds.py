"""A box of blocks outside the world, as on the clipboard."""

import copy
import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.space import Cell
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.editing.transforms import mirrored, rotated, upside_down
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.surface import Surface


@dataclass(frozen=True)
class Build:
    """A copied box of blocks, block entities and smooth ground, which can be turned and pasted."""

    states: U16x3  # [y, z, x]
    block_entities: Mapping[Cell, BlockEntity] = field(default_factory=dict)  # from its low corner
    surface: Surface | None = None  # if it has smooth ground
    gaps: Bool3 | None = None  # cells that are no part of it. They hold air, which is never pasted

    @classmethod
    def read(cls, grid: Grid, region: Region) -> "Build":
        """A copy of a region, whose columns must be loaded."""
        west, bottom, north = region.low
        entities = {
            (x - west, y - bottom, z - north): copy.deepcopy(entity)
            for (x, y, z), entity in block_entities_in(grid, region).items()
        }
        states = region.read(grid)
        return cls(states, entities, Surface.read(grid, region, states))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.states.shape

    def pasted_cells(self, *, with_air: bool) -> Bool3 | bool:
        """The cells that a paste sets, or True for all."""
        if not with_air:
            is_block: Bool3 = self.states != AIR
            return is_block
        return True if self.gaps is None else ~self.gaps

    def rotated(self, blocks: BlockRegistry, quarters: int) -> "Build":
        """Turned clockwise, as seen from above."""
        _, length, width = self.shape
        entities = self.block_entities
        surface = self.surface
        for _ in range(quarters):
            surface = surface and surface.rotated()
            entities = {(length - 1 - z, y, x): own for (x, y, z), own in entities.items()}
            length, width = width, length
        gaps = None if self.gaps is None else np.rot90(self.gaps, -quarters, axes=(1, 2))
        return Build(rotated(self.states, blocks, quarters), entities, surface, gaps)

    def mirrored(self, blocks: BlockRegistry, axis: str) -> "Build":
        """Along x, east and west change places."""
        _, length, width = self.shape
        entities = {
            (width - 1 - x, y, z) if axis == "x" else (x, y, length - 1 - z): own
            for (x, y, z), own in self.block_entities.items()
        }
        surface = self.surface and self.surface.mirrored(axis)
        gaps = None if self.gaps is None else np.flip(self.gaps, "yzx".index(axis))
        return Build(mirrored(self.states, blocks, axis), entities, surface, gaps)

    def upside_down(self, blocks: BlockRegistry) -> "Build":
        """Its smooth ground loses its exact shape."""
        top = self.shape[0] - 1
        entities = {(x, top - y, z): own for (x, y, z), own in self.block_entities.items()}
        gaps = None if self.gaps is None else np.flip(self.gaps, 0)
        return Build(upside_down(self.states, blocks), entities, gaps=gaps)

    def tiled(self, shape: tuple[int, ...]) -> "Build":
        """Repeated to fill a larger box."""
        height, length, width = self.shape
        starts = (range(0, whole, own) for whole, own in zip(shape, self.shape, strict=True))
        entities = {
            (x + east, y + up, z + south): own
            for up, south, east in itertools.product(*starts)
            for (x, y, z), own in self.block_entities.items()
        }
        repeats = shape[0] // height, shape[1] // length, shape[2] // width
        surface = self.surface and self.surface.tiled(repeats)
        gaps = None if self.gaps is None else np.tile(self.gaps, repeats)
        return Build(np.tile(self.states, repeats), entities, surface, gaps)


def block_entities_in(grid: Grid, region: Region) -> dict[Cell, BlockEntity]:
    return {
        cell: entity
        for key in region.columns()
        for cell, entity in grid.block_entities.in_column(key).items()
        if all(region.low[axis] <= cell[axis] <= region.high[axis] for axis in range(3))
    }
