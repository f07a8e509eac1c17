"""The chests and furnaces of a world. One that is broken, in whatever way, spills."""

import math

import msgspec
import numpy as np

from voxelsea.game.core.drops import SPILLED, Drops
from voxelsea.game.items.catalogue import item_of
from voxelsea.game.items.containers import CONTAINERS, Container, Furnace
from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.editing.edit import can_edit, set_blocks
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.storage.file import decoded


def decode_containers(text: str) -> list[Container]:
    return decoded(text, list[Container], "the saved containers are")


class Stores:
    def __init__(self, grid: Grid, drops: Drops, saved: str) -> None:
        containers = decode_containers(saved)
        self._grid, self._drops, blocks = grid, drops, grid.blocks
        self.by_cell = {container.cell: container for container in containers}
        self._furnaces = [own for own in containers if isinstance(own, Furnace)]
        self._kinds = np.zeros(len(grid.physics.fluid), np.uint8)  # by state; 0 holds nothing
        for kind, name in enumerate(CONTAINERS, 1):
            own = [
                n for n, state in enumerate(blocks.states) if item_of(blocks, state.name) == name
            ]
            self._kinds[own] = kind
        grid.watchers.append(self._spill)

    def encoded(self) -> str:
        return msgspec.json.encode(list(self.by_cell.values())).decode()

    def at(self, cell: Cell) -> Container | None:
        if (kind := self._kinds[self._grid.state(cell)]) and cell not in self.by_cell:
            self.by_cell[cell] = new = list(CONTAINERS.values())[kind - 1](cell)
            self._furnaces += [new] if isinstance(new, Furnace) else []
        return self.by_cell.get(cell) if kind else None

    def tick(self, centre: Point, distance: int) -> None:
        for furnace in self._furnaces:
            cell, busy = furnace.cell, furnace.fire or furnace.stacks[0]
            if busy and math.dist(cell[::2], centre[::2]) < distance and can_edit(self._grid, cell):
                furnace.tick()
                self._show_fire(furnace)

    def _show_fire(self, furnace: Furnace) -> None:
        grid, name = self._grid, "lit_furnace" if furnace.fire else "furnace"
        state = grid.blocks[grid.state(furnace.cell)]
        if state.name != name and self.at(furnace.cell):
            changed = grid.blocks.variant(grid.blocks.defaults[name], **state.properties)
            set_blocks(grid, {furnace.cell: changed}, NO_CAUSE)

    def _spill(self, addresses: I64x1, old_states: U16x1, states: U16x1, cause: int) -> None:
        if not self.by_cell or not (were := self._kinds[old_states]).any():
            return
        broken = self._grid.cells_at(addresses[(were != 0) & (were != self._kinds[states])])
        for cell in sorted(self.by_cell.keys() & set(map(tuple, broken.tolist()))):
            stacks = [slot.take() for slot in self.by_cell.pop(cell).slots if slot.stack]
            self._drops.scatter(stacks, np.add(cell, 0.5), SPILLED)
        self._furnaces = [furnace for furnace in self._furnaces if furnace.cell in self.by_cell]
