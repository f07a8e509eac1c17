"""The brushes in the player's hand."""

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.items.catalogue import BRUSHES
from voxelsea.game.items.inventory import Inventory
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.space import cell_of, in_world
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing.edit import Edit
from voxelsea.world.editing.sculpting import sculpt
from voxelsea.world.grid.brush import Brush
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.raycast import Hit

RADII = (1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0)
_HANDFUL = 1.0  # the radius that is dug with no brush


class Sculptor:
    def __init__(self, grid: Grid, player: Player, inventory: Inventory) -> None:
        self._grid, self._player, self._inventory = grid, player, inventory
        self.radius = RADII[2]

    @property
    def in_hand(self) -> bool:
        return self._inventory.held in BRUSHES and self._player.creative

    def resize(self, steps: int) -> None:
        self.radius = RADII[max(0, min(RADII.index(self.radius) + steps, len(RADII) - 1))]

    def brush_at(self, hit: Hit) -> Brush:
        """A box keeps to a grid of half blocks, so that strokes line up into walls and floors."""
        shape = self._inventory.held.removesuffix("_brush")
        x, y, z = (round(2 * along) / 2 if shape == "box" else along for along in hit.point)
        return Brush(shape, (x, y, z), self.radius)

    def remove(self, hit: Hit, spared: Bool1 | None = None) -> Edit | None:
        brush = self.brush_at(hit) if self.in_hand else Brush("sphere", hit.point, _HANDFUL)
        return self._stroke(brush, AIR, spared)

    def add(self, hit: Hit) -> Edit | None:
        """More of what it touches. It stops short of the player."""
        if self.reaches_player(brush := self.brush_at(hit)):
            return None
        return self._stroke(brush, soil_like(self._grid, self._grid.state(hit.cell)))

    def reaches_player(self, brush: Brush) -> bool:
        box = self._player.box
        return bool(brush.depths(np.clip([brush.centre], box[:3], box[3:]))[0] > 0)

    def _stroke(self, brush: Brush, state: int, spared: Bool1 | None = None) -> Edit | None:
        ready = all(map(self._grid.surrounded, brush.region.columns()))
        if not (ready and in_world(cell_of(brush.centre))):
            return None
        return sculpt(self._grid, brush, state, self._grid.journal.new_cause(), spared)


def soil_like(grid: Grid, state: int) -> int:
    """That block, if ground can be made of it, and otherwise stone."""
    blocks = grid.blocks
    plain = blocks.defaults.get(blocks[state].name, AIR)
    usable = blocks.smoothed[plain] != plain and blocks[plain].name != "bedrock"
    return plain if usable else blocks.defaults["stone"]
