"""The sculpting brushes in a player's hand."""

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BRUSHES
from voxelsea.game.player.whole_blocks import replace_whole_blocks
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, cell_of, in_world
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import Hit

RADII = (1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0)
_HANDFUL = 1.0  # the radius that is dug with no brush


class BrushTool:
    """A player's sculpting brush: its size, and the strokes that add and remove ground."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player
        self.radius = RADII[2]

    @property
    def in_hand(self) -> bool:
        return self._player.inventory.held in BRUSHES and self._player.creative

    def resize(self, steps: int) -> None:
        self.radius = RADII[max(0, min(RADII.index(self.radius) + steps, len(RADII) - 1))]

    def brush_at(self, hit: Hit) -> Brush:
        """A box keeps to a grid of half blocks, so that strokes line up into walls and floors."""
        shape = self._player.inventory.held.removesuffix("_brush")
        x, y, z = (round(2 * along) / 2 if shape == "box" else along for along in hit.point)
        return Brush(shape, (x, y, z), self.radius)

    def remove(self, hit: Hit, spared: Bool1 | None = None) -> Edit | None:
        """With no brush in hand, it digs a handful."""
        brush = self.brush_at(hit) if self.in_hand else Brush("sphere", hit.point, _HANDFUL)
        return self._stroke(brush, AIR, spared)

    def add(self, hit: Hit) -> Edit | None:
        """Adds more of what it touches, unless that would bury somebody."""
        brush = self.brush_at(hit)
        if self.reaches_a_player(brush):
            raise GameError("that would bury somebody")
        return self._stroke(brush, soil_at(self._grid, hit.cell))

    def reaches_a_player(self, brush: Brush) -> bool:
        boxes = np.array([player.box for player in self._sim.players.values()])
        nearest = np.clip([brush.centre], boxes[:, :3], boxes[:, 3:])
        return bool((brush.depths(nearest) > 0).any())

    def _stroke(self, brush: Brush, state: int, spared: Bool1 | None = None) -> Edit | None:
        grid = self._grid
        ready = all(map(grid.surrounded, brush.region.columns()))
        if not (ready and in_world(cell_of(brush.centre))):
            return None
        plan = grid.ground.plan_stroke(brush, state, spared)
        return replace_whole_blocks(self._sim, plan, grid.journal.new_cause(self._player.name))


def soil_at(grid: Grid, cell: Cell) -> int:
    """The first solid block at or below a cell if ground can be made of it, and otherwise stone."""
    blocks = grid.blocks
    x, y, z = cell
    below = grid.stack(x, z)[y::-1]
    solid = int(below[blocks.tables.opaque[below].argmax()])
    plain = blocks.defaults.get(blocks[solid].name, AIR)
    usable = blocks.smoothed[plain] != plain and blocks[plain].name != "bedrock"
    return plain if usable else blocks.defaults["stone"]
