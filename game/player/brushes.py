"""The sculpting brushes in a player's hand."""

import numpy as np

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BRUSHES
from voxelsea.game.player.building import propose_placing
from voxelsea.game.player.whole_blocks import replace_whole_blocks
from voxelsea.world.base.arrays import Bool1, F64x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, cell_of, in_world
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.terraforming import plan_flattening, plan_painting, plan_smoothing
from voxelsea.world.grid.brush import BRUSH_SHAPES, Brush
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import EditPlan, Hit
from voxelsea.world.grid.journal import NO_CAUSE

RADII = (1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0)
_HANDFUL = 1.0  # the radius that is dug with no brush
_BURIES = "that would bury somebody"


class BrushTool:
    """A player's sculpting brush: its size, and its strokes."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player
        self.radius = RADII[2]
        # These two last until the button comes up.
        self._level: int | None = None  # to which it flattens
        self._cause = NO_CAUSE

    @property
    def in_hand(self) -> bool:
        return self._player.inventory.held in BRUSHES and self._player.creative

    @property
    def kind(self) -> str:
        return self._player.inventory.held.removesuffix("_brush")

    @property
    def adds_and_removes(self) -> bool:
        """The other kinds do one thing, with either button."""
        return self.kind in BRUSH_SHAPES

    @property
    def paint(self) -> int | None:
        """The next block along the hotbar that ground can be made of."""
        inventory = self._player.inventory
        for item in inventory.hotbar[inventory.selected :] + inventory.hotbar[: inventory.selected]:
            state = self._grid.blocks.defaults.get(item, AIR)
            if _is_soil(self._grid, state):
                return state
        return None

    def resize(self, steps: int) -> None:
        self.radius = RADII[max(0, min(RADII.index(self.radius) + steps, len(RADII) - 1))]

    def release(self) -> None:
        """Ends a stroke."""
        self._level = None
        self._cause = NO_CAUSE

    def brush_at(self, hit: Hit) -> Brush:
        """A box keeps to a grid of half blocks, so that strokes line up into walls and floors."""
        if self.kind != "box":
            return Brush("sphere", hit.point, self.radius)
        x, y, z = (round(2 * along) / 2 for along in hit.point)
        return Brush("box", (x, y, z), self.radius)

    def remove(self, hit: Hit, spared: Bool1 | None = None) -> Edit | None:
        """With no brush in hand, it digs a handful."""
        brush = self.brush_at(hit) if self.in_hand else Brush("sphere", hit.point, _HANDFUL)
        if not self._can_reach(brush):
            return None
        return self._apply(self._grid.ground.plan_stroke(brush, AIR, spared))

    def add(self, hit: Hit) -> Edit | None:
        """Adds more of what it touches, unless that would bury somebody."""
        brush = self.brush_at(hit)
        if self.reaches_a_player(brush):
            raise GameError(_BURIES)
        if not self._can_reach(brush):
            return None
        soil = soil_at(self._grid, hit.cell)
        propose_placing(self._sim, self._player, hit.cell, soil)
        return self._apply(self._grid.ground.plan_stroke(brush, soil))

    def rework(self, hit: Hit) -> None:
        """Smooths, flattens or paints."""
        brush = self.brush_at(hit)
        if not self._can_reach(brush):
            return
        plan = self._plan_reworking(brush)
        if self._puts_a_cube_on_a_player(plan):
            raise GameError(_BURIES)
        self._apply(plan)
        if len(plan.addresses) or (plan.density and len(plan.density.addresses)):
            self._sim.play_sound("brush", hit.point)

    def reaches_a_player(self, brush: Brush) -> bool:
        boxes = self._player_boxes()
        nearest = np.clip([brush.centre], boxes[:, :3], boxes[:, 3:])
        return bool((brush.depths(nearest) > 0).any())

    def _plan_reworking(self, brush: Brush) -> EditPlan:
        if self.kind == "smooth":
            return plan_smoothing(self._grid, brush)
        if self.kind == "flatten":
            if self._level is None:
                self._level = round(brush.centre[1])  # so that blocks stand on it
            return plan_flattening(self._grid, brush, self._level)
        if self.paint is None:
            raise GameError("put a block to paint with in the hotbar, such as sand")
        return plan_painting(self._grid, brush, self.paint)

    def _puts_a_cube_on_a_player(self, plan: EditPlan) -> bool:
        """Smooth ground that rises under a player lifts them instead."""
        tables = self._grid.blocks.tables
        is_cube = tables.collides[plan.states] & ~tables.smooth[plan.states]
        cells = self._grid.cells_at(plan.addresses[is_cube])[:, None]
        boxes = self._player_boxes()
        return bool(((cells < boxes[:, 3:]) & (cells + 1 > boxes[:, :3])).all(axis=2).any())

    def _player_boxes(self) -> F64x2:
        return np.array([player.box for player in self._sim.bodily_players])

    def _can_reach(self, brush: Brush) -> bool:
        is_loaded = all(map(self._grid.surrounded, brush.region.columns()))
        return is_loaded and in_world(cell_of(brush.centre))

    def _apply(self, plan: EditPlan) -> Edit:
        """All of a brush's stroke is one transaction."""
        journal = self._grid.journal
        if not (self.in_hand and self._cause != NO_CAUSE and journal.keeps(self._cause)):
            self._cause = journal.new_cause(self._player.name)
        return replace_whole_blocks(self._sim, plan, self._cause)


def _is_soil(grid: Grid, state: int) -> bool:
    return bool(grid.blocks.smoothed[state] != state)


def soil_at(grid: Grid, cell: Cell) -> int:
    """The first solid block at or below a cell if ground can be made of it, and otherwise stone."""
    blocks = grid.blocks
    x, y, z = cell
    below = grid.stack(x, z)[y::-1]
    solid = int(below[blocks.tables.opaque[below].argmax()])
    plain = blocks.defaults.get(blocks[solid].name, AIR)
    usable = _is_soil(grid, plain) and blocks[plain].name != "bedrock"
    return plain if usable else blocks.defaults["stone"]
