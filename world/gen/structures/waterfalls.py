"""Plans wide waterfalls: a pool cut into a hillside, a gorge below it, and a plunge pool.

The water is set as it would come to rest, so a fall runs from the first frame and costs no ticks.
A fall is drawn flowing south, with `z` along the stream, and then turned to face down its hill.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool2, F64x2, I64x2, U16x3
from voxelsea.world.base.masks import dilated
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.gen.recipe_structures import WaterfallsLayer
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.ground import TILE, GroundMap, Patch, Probe
from voxelsea.world.gen.structures.pieces import Box, PlacedPiece, Structure
from voxelsea.world.gen.structures.planner import Planner, Site
from voxelsea.world.gen.structures.stamping import PALETTE_ENTRY, Palette, Replaces
from voxelsea.world.gen.terrain.proto_column import STEP
from voxelsea.world.gen.terrain.stage import LayerContext

_SIDE = TILE - STEP  # of the square that holds a fall: so small that one probe covers it
_LIP = 9  # the z at which the water leaves the upper pool
_DEEPEST_CUT = 10  # of the upper pool into the hill behind it
_HIGHEST_BANK = 2  # that is built up where the ground is lower than a pool
_PLUNGE_DEPTH = 2
_LEDGES = 5
_SEARCH_SPACING, _SEARCH_POINTS = 8, 9  # of the grid around a site in which the steepest is taken
_RUN = 2  # in steps of that grid: the distance over which the land must drop
_DOWNSTREAM = ((0, 1), (-1, 0), (0, -1), (1, 0))  # east and south, by turn

_KEEP, _AIR, _BANK, _SOURCE, _OVERFLOW, _FALLING = range(6)  # the entries of the palette


class _Outline(NamedTuple):
    """A fall as seen from above. Each mask is [z, x]."""

    pool: Bool2
    gorge: Bool2
    plunge_pool: Bool2
    ledges: list[Bool2]  # the gorge as it widens, from the bottom up


class WaterfallPlanner(Planner):
    """The planner of a `waterfalls` layer."""

    layer: WaterfallsLayer
    margin = _SEARCH_POINTS // 2 * _SEARCH_SPACING + _SIDE

    def __init__(
        self,
        layer: WaterfallsLayer,
        context: LayerContext,
        probe: Probe,
        earlier: Sequence[Planner],
    ) -> None:
        super().__init__(layer, context, probe, earlier)
        self.check_spacing()
        self._palette = _palette(context.state(layer.rock, "rock"), context)

    def suits(self, heights: F64x2) -> F64x2:
        """The steepest are tried first."""
        low, high = self.layer.y
        steps = np.abs(np.gradient(heights)).max(axis=0)
        suits: F64x2 = (low <= heights) * (heights <= high) * steps
        return suits

    def looks_right(self, site: Site) -> bool:
        return self._brink_near(site) is not None

    def build(self, site: Site, choices: Choices) -> Structure | None:
        brink = self._brink_near(site)
        if brink is None:
            return None
        (x, z), turn = brink
        west, north = x - _SIDE // 2, z - _SIDE // 2
        patch = GroundMap(self._probe, west, north).patch(west, north, _SIDE, _SIDE)
        patch = Patch(np.rot90(patch.heights, turn), np.rot90(patch.obstacles, turn))
        outline = _outline(choices.between(*self.layer.width), choices)
        levels = self._water_levels(patch, outline)
        if levels is None:
            return None
        foot, top = levels
        cells = _draw(outline, patch.heights - foot, top - foot)
        cells = np.rot90(cells, -turn, axes=(1, 2)).copy()
        box = Box.of((west, foot - _PLUNGE_DEPTH, north), cells)
        east, south = _DOWNSTREAM[turn]
        mouth = x + east * (_SIDE // 2 - 2), foot + 1, z + south * (_SIDE // 2 - 2)
        return Structure(self.name, [PlacedPiece(box, cells, self._palette)], foot, front=mouth)

    def _brink_near(self, site: Site) -> tuple[Site, int] | None:
        """The middle of the greatest drop around a site, and the turn that faces down it."""
        west, north = (along - _SEARCH_POINTS // 2 * _SEARCH_SPACING for along in site)
        heights = self.rough_heights(west, north, _SEARCH_SPACING, _SEARCH_POINTS)
        if heights is None:
            return None
        heights = np.maximum(heights, self._context.sea_level)
        south = (heights[:-_RUN] - heights[_RUN:])[:, 1:-1]
        east = (heights[:, :-_RUN] - heights[:, _RUN:])[1:-1]
        drops = np.array([south, -east, -south, east])  # by turn
        turn, k, i = map(int, np.unravel_index(drops.argmax(), drops.shape))
        if drops[turn, k, i] < self.layer.fall_height[0]:
            return None
        middle = west + (i + 1) * _SEARCH_SPACING, north + (k + 1) * _SEARCH_SPACING
        return middle, turn

    def _water_levels(self, patch: Patch, outline: _Outline) -> tuple[int, int] | None:
        """The y of the plunge pool's surface and of the upper pool's, if a fall fits there."""
        around_pool = dilated(outline.pool) & ~outline.gorge
        top = int(patch.heights[around_pool].min()) + _HIGHEST_BANK
        foot = int(patch.heights[dilated(outline.gorge)].min())
        foot = max(foot, self._context.sea_level - 1)
        shortest, tallest = self.layer.fall_height
        is_tall = shortest <= top - foot <= tallest
        is_shallow_cut = patch.heights[around_pool].max() <= top + _DEEPEST_CUT
        is_clear = not patch.obstacles[np.any([around_pool, *outline.ledges], axis=0)].any()
        in_world = foot > _PLUNGE_DEPTH and top + _DEEPEST_CUT < HEIGHT
        return (foot, top) if is_tall and is_shallow_cut and is_clear and in_world else None


def _palette(rock: int, context: LayerContext) -> Palette:
    names = ("water", "water[level=1]", "water[level=8]")
    entries = np.zeros(_FALLING + 1, PALETTE_ENTRY)
    entries["state"][_BANK:] = rock, *map(context.blocks.parse, names)
    entries["replaces"][_AIR:] = Replaces.ANYTHING
    entries["replaces"][_BANK] = Replaces.AIR
    entries["outcomes"] = np.arange(len(entries))[:, None]
    return Palette(entries, 0, 0, context.blocks.tables.opaque, 0)


def _outline(width: int, choices: Choices) -> _Outline:
    z, x = np.indices((_SIDE, _SIDE))
    across = np.abs(x - (_SIDE + width % 2 - 1) / 2)
    half = width / 2

    def oval(middle: float, length: float, breadth: float) -> Bool2:
        along, sideways = (z - middle) / length, across / breadth
        inside: Bool2 = along * along + sideways * sideways < 1
        return inside

    lips = _LIP + np.array([choices.below(2) for _ in range(_SIDE // 2)]).repeat(2)

    def gorge_wider_by(extra: float) -> Bool2:
        wobble = np.array([1.5 * choices.fraction() for _ in range(_SIDE // 2)]).repeat(2)
        flare = (z - _LIP) / 5 + np.where(z > _LIP + 2, extra + wobble[:, None], 0)
        inside: Bool2 = (z >= lips) & (z < _SIDE - 1) & (across < half + 1 + flare)
        return inside

    gorge = gorge_wider_by(0)
    ledges = [gorge | gorge_wider_by(2 * step / _LEDGES) for step in range(_LEDGES)]
    channel = (z > _LIP // 2) & (z < lips) & (across < half)
    pool = oval(_LIP / 2 + 0.2, _LIP / 2 - 0.6, half + 2.2) & (z < _LIP - 1) | channel
    plunge_pool = gorge & (oval(_LIP + 4.5, 6.5, half + 2.5) | dilated(pool))
    return _Outline(pool, gorge, plunge_pool, ledges)


def _draw(outline: _Outline, heights: I64x2, fall: int) -> U16x3:
    """The cells of a fall. `heights` are of the ground, above the plunge pool's surface."""
    pool, gorge, plunge_pool, ledges = outline
    cleared = np.any([pool, *ledges], axis=0)
    cells = np.zeros((_PLUNGE_DEPTH + heights[cleared].max() + 3, _SIDE, _SIDE), np.uint16)
    foot, top = _PLUNGE_DEPTH, _PLUNGE_DEPTH + fall
    cells[: foot + 1, dilated(plunge_pool)] = _BANK
    cells[top - _HIGHEST_BANK - 2 : top + 1, dilated(pool)] = _BANK
    for step, ledge in enumerate(ledges):
        cells[foot + 1 + step * fall // _LEDGES :, ledge] = _AIR
    cells[top + 1 :, pool] = _AIR
    for level, water in ((foot, plunge_pool), (top, pool)):
        cells[level, water] = _SOURCE
        cells[level - 1, ~dilated(~water)] = _SOURCE  # deeper away from the shore
    lip = dilated(pool) & gorge
    cells[foot + 1 : top, lip] = _FALLING
    cells[top, lip] = _OVERFLOW
    return cells
