"""The rules of liquids, told the other way round: every liquid pushes, and nothing ever sleeps."""

import functools

from tests.support import own_content
from voxelsea.world.content.block_types import AIR, DRY, LAVA, UNKNOWN, WATER
from voxelsea.world.physics.liquids import current

BLOCKS = own_content().blocks
NAME, LOSS, SEEK = {WATER: "water", LAVA: "lava"}, {WATER: 1, LAVA: 2}, {WATER: 4, LAVA: 2}
WEST, EAST, DOWN, UP, NORTH, SOUTH = range(6)
FLAT = (WEST, EAST, NORTH, SOUTH)
WAYS = ((-1, 0, 0), (1, 0, 0), (0, -1, 0), (0, 1, 0), (0, 0, -1), (0, 0, 1))


def toward(cell, side):
    return cell[0] + WAYS[side][0], cell[1] + WAYS[side][1], cell[2] + WAYS[side][2]


class SlowWorld(dict):
    """States by cell. It is walled in."""

    def __missing__(self, cell):
        return UNKNOWN

    def block(self, cell):
        return BLOCKS[self[cell]]

    def is_source(self, cell, fluid):
        return self.block(cell).fluid == fluid and self.block(cell).level == 0

    def gives_way(self, cell):
        block = self.block(cell)
        return block.name in ("air", "water", "lava") or (
            block.shape.washes_away and not block.fluid
        )

    def joins(self, cell, side):
        cover = BLOCKS.tables.cover
        return cover[self[cell], side] | cover[self[toward(cell, side)], side ^ 1] != 0b1111

    def is_drop(self, cell, fluid):
        below = toward(cell, DOWN)
        return self.gives_way(below) or (
            self.block(below).fluid == fluid and self.joins(cell, DOWN)
        )

    def steps(self, cell, fluid):
        near = (toward(cell, side) for side in FLAT if self.joins(cell, side))
        return {n for n in near if self.gives_way(n) and not self.is_source(n, fluid)}

    def spreads_to(self, cell, fluid, steps):
        """The neighbours that are nearest to a drop, or all of them if none is near one."""
        below = toward(cell, DOWN)
        if not self.is_source(cell, fluid):
            if self.is_drop(cell, fluid):
                return []
        elif self.gives_way(below) and not self.block(below).fluid and self.joins(cell, DOWN):
            return []
        reached = {first: {first} for first in steps(cell)}
        for _ in range(SEEK[fluid] + 1):
            if best := [f for f, r in reached.items() if any(self.is_drop(c, fluid) for c in r)]:
                return best
            for first, cells in reached.items():
                reached[first] = cells.union(*map(steps, cells)) - {cell}
        return list(reached)

    def flowed(self, fluid):
        """Every change that one step of one liquid makes."""
        wet = [cell for cell in self if self.block(cell).fluid == fluid]
        levels, reached, sources, falls = {}, set(wet), {}, set()
        steps = functools.cache(lambda cell: self.steps(cell, fluid))
        for cell in wet:
            level = self.block(cell).level % 8 + LOSS[fluid]
            if self.joins(cell, DOWN):
                falls.add(toward(cell, DOWN))
            for near in (toward(cell, side) for side in FLAT if self.joins(cell, side)):
                levels[near] = min(levels.get(near, 8), level)
                sources[near] = sources.get(near, 0) + self.is_source(cell, fluid)
            if level < 8:
                reached.update(self.spreads_to(cell, fluid, steps))

        new = {}
        for cell in reached | falls | set(sources):
            if self.is_source(cell, fluid) or self.block(cell).fluid not in (DRY, fluid):
                continue
            below = toward(cell, DOWN)
            held = not self.gives_way(below) or self.is_source(below, WATER)
            if fluid == WATER and sources.get(cell, 0) >= 2 and held:
                waterlogged = (
                    BLOCKS.variant(self[cell], waterlogged="true") if cell in self else UNKNOWN
                )
                new[cell] = BLOCKS.parse("water") if self.gives_way(cell) else waterlogged
            elif self.gives_way(cell) and cell in reached | falls:
                level = 8 if cell in falls else levels.get(cell, 8) % 8
                new[cell] = BLOCKS.parse(f"{NAME[fluid]}[level={level}]") if level else AIR
        return {cell: state for cell, state in new.items() if state != self[cell]}

    def settle(self, fluid):
        while changes := self.flowed(fluid):
            self.update(changes)


def current_at(grid, cell):
    """The game's own helper, run as plain Python."""
    return current(grid.cells, grid.physics, *cell)
