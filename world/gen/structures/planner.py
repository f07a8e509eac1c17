"""Plans the world by regions: squares that each hold at most one structure of a layer.

A plan depends only on the recipe, the seed and the region, and stays within the region. So every
column of it arrives at the same plan, and stamps its own share. A plan costs several columns, so it
is made only when a column is within reach of one of the region's candidate sites.
"""

import functools
import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x2, F64x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, HEIGHT, SIDE, Cell, ColumnKey, column_of, square
from voxelsea.world.gen.noise.fields import sample_fields
from voxelsea.world.gen.recipe import PlannedLayer, TerrainLayer
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.ground import Probe
from voxelsea.world.gen.structures.pieces import Box, PlacedPiece, Structure
from voxelsea.world.gen.structures.stamping import stamp_piece
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import LayerContext

SEARCH_RANGE = 6_000
_MOST_RINGS = 12  # of regions, that a search goes through
_SITES_ACROSS = 8  # the sites that are considered along each side of a region
_KEPT_PLANS = 256
_KEPT_REGIONS = 64

Region = tuple[int, int]  # its x and z, counted in regions
Site = tuple[int, int]  # the x and z of a block


class _Plan(NamedTuple):
    """A region's structure, if it has one, and the pieces of it that reach each column."""

    structure: Structure | None
    pieces: dict[ColumnKey, list[PlacedPiece]]


class Planner:
    """Decides where the structures of one layer are. A subclass says what is built at a site."""

    margin = 0  # how far a structure may reach from its site

    def __init__(
        self, layer: PlannedLayer, context: LayerContext, probe: Probe, earlier: Sequence["Planner"]
    ) -> None:
        """Its structures keep clear of those of the `earlier` planners."""
        self.name = context.place.removeprefix("layers.")
        self.layer = layer
        self._context = context
        self._probe = probe
        self._earlier = earlier
        self._biomes = np.zeros(len(context.biomes.names), np.bool_)
        with at(f"{context.place}.biomes"):
            self._biomes[context.biomes.numbers(layer.biomes)] = True
        with at(f"{context.place}.when"):
            self._ranges = {context.fields.index(name): own for name, own in layer.when.items()}
        terrains = [own for own in context.recipe.layers.values() if isinstance(own, TerrainLayer)]
        self._height = context.fields.index(terrains[0].height) if terrains else None
        self._plan = functools.lru_cache(_KEPT_PLANS)(self._make_plan)
        self._reachable = functools.lru_cache(_KEPT_PLANS)(self._find_reachable)
        self._reachable_columns = functools.lru_cache(_KEPT_REGIONS)(self._find_reachable_columns)

    def build(self, site: Site, choices: Choices) -> Structure | None:
        """The structure at a site, or None if the ground there will not do."""
        raise NotImplementedError

    def suits(self, heights: F64x2) -> F64x2:
        """How well each of a grid of sites suits, by the land's rough heights. 0 rules it out."""
        raise NotImplementedError

    def looks_right(self, site: Site) -> bool:
        """A quick look at the land around a site, to spare generating any of it."""
        raise NotImplementedError

    def check_spacing(self) -> None:
        """A region must have room for sites inside its margins."""
        least = 2 * self.margin + SIDE
        if self.layer.spacing < least:
            raise GameError(f"its `spacing` must be at least {least}")

    def stamp(self, proto: ProtoColumn) -> None:
        """The layer's stage."""
        for key in _columns_under(proto.west, proto.north):
            for piece in self.pieces_in(key):
                stamp_piece(proto, piece.cells, piece.palette, piece.box[:3])

    def pieces_in(self, key: ColumnKey) -> Sequence[PlacedPiece]:
        spacing = self.layer.spacing // SIDE
        region = key[0] // spacing, key[1] // spacing
        if key in self._reachable_columns(region):
            return self._plan(region).pieces.get(key, ())
        return ()

    def covers(self, cell: Cell) -> bool:
        return any(piece.box.distance_to(cell) == 0 for piece in self.pieces_in(column_of(cell)))

    def structure_around(self, cell: Cell, within: int) -> Structure | None:
        """The structure of the region that a cell is in. None if it cannot be `within` so far."""
        region = self._region_of(cell)
        if any(box.distance_to(cell) <= within for box in self._reachable(region)):
            return self._plan(region).structure
        return None

    def nearest(self, cell: Cell, within: int = SEARCH_RANGE) -> Structure | None:
        """The structure nearest to a cell, as the crow flies, and within `search_range`."""
        cell = cell[0], 0, cell[2]
        centre = self._region_of(cell)
        nearest, least = None, float(min(self.search_range, within))
        regions = square(centre, math.ceil(least / self.layer.spacing))
        for gap, region in sorted((self._gap(cell, region), region) for region in regions):
            if gap > least:
                break
            if all(box.distance_to(cell) > least for box in self._reachable(region)):
                continue
            structure = self._plan(region).structure
            if structure and (distance := _distance(cell, structure.position)) < least:
                nearest, least = structure, distance
        return nearest

    @property
    def search_range(self) -> int:
        return min(SEARCH_RANGE, _MOST_RINGS * self.layer.spacing)

    def rough_heights(self, west: int, north: int, spacing: int, count: int) -> F64x2 | None:
        """The land's height on a grid, but for its 3D noise. None in a world with no such field."""
        return self._heights_in(self._sample(west, north, spacing, count))

    def _sample(self, west: int, north: int, spacing: int, count: int) -> F64x3:
        return sample_fields(self._context.fields.program, west, north, spacing, count)

    def _heights_in(self, fields: F64x3) -> F64x2 | None:
        return None if self._height is None else fields[self._height]

    def _region_of(self, cell: Cell) -> Region:
        return cell[0] // self.layer.spacing, cell[2] // self.layer.spacing

    def _gap(self, cell: Cell, region: Region) -> float:
        """The distance from a cell to the nearest place in a region."""
        spacing = self.layer.spacing
        x = min(max(cell[0], region[0] * spacing), (region[0] + 1) * spacing)
        z = min(max(cell[2], region[1] * spacing), (region[1] + 1) * spacing)
        return _distance(cell, (x, 0, z))

    def _make_plan(self, region: Region) -> _Plan:
        structure = self._first_that_fits(region)
        pieces = defaultdict[ColumnKey, list[PlacedPiece]](list)
        for piece in structure.pieces if structure else ():
            for key in piece.box.columns():
                pieces[key].append(piece)
        return _Plan(structure, dict(pieces))

    def _find_reachable(self, region: Region) -> list[Box]:
        """The boxes that a structure would lie within, one for each candidate site."""
        reach = self.margin + 1
        sites = self._candidates(region, self._choices_for(region))
        return [Box(x - reach, 0, z - reach, x + reach, HEIGHT, z + reach) for x, z in sites]

    def _find_reachable_columns(self, region: Region) -> set[ColumnKey]:
        return {key for box in self._reachable(region) for key in box.columns()}

    def _choices_for(self, region: Region) -> Choices:
        return Choices(self._context.seed, self._context.place, *region)

    def _candidates(self, region: Region, choices: Choices) -> Iterator[Site]:
        if choices.fraction() < self.layer.chance:
            sites = filter(self.looks_right, self._sites(region, choices))
            yield from itertools.islice(sites, self.layer.tries)

    def _first_that_fits(self, region: Region) -> Structure | None:
        choices = self._choices_for(region)
        for site in self._candidates(region, choices):
            structure = self.build(site, choices)
            if structure and all(self._has_room_for(piece.box) for piece in structure.pieces):
                return structure
        return None

    def _sites(self, region: Region, choices: Choices) -> Iterator[Site]:
        """The points of a grid whose biomes and fields suit the layer, the likeliest first."""
        step = (self.layer.spacing - 2 * self.margin) // _SITES_ACROSS
        west = region[0] * self.layer.spacing + self.margin + choices.below(step)
        north = region[1] * self.layer.spacing + self.margin + choices.below(step)
        fields = self._sample(west, north, step, _SITES_ACROSS)
        allowed = self._biomes[self._context.biomes.classify(fields)]
        for index, (low, high) in self._ranges.items():
            allowed &= (low <= fields[index]) & (fields[index] < high)
        heights = self._heights_in(fields)
        scores = allowed * (1.0 if heights is None else self.suits(heights))
        points = choices.shuffled(np.argwhere(scores > 0).tolist())
        for k, i in sorted(points, key=lambda point: -scores[point[0], point[1]]):
            yield west + i * step, north + k * step

    def _has_room_for(self, box: Box) -> bool:
        if max(-box.west, -box.north, box.east, box.south) > BORDER:
            return False
        for planner in self._earlier:
            for key in box.columns():
                if any(box.overlaps(piece.box) for piece in planner.pieces_in(key)):
                    return False
        return True


@functools.lru_cache(16)
def _columns_under(west: int, north: int) -> list[ColumnKey]:
    """There are several only for a proto-column that lies astride them."""
    return list(Box(west, 0, north, west + SIDE, 1, north + SIDE).columns())


def _distance(one: Cell, other: Cell) -> float:
    return math.sqrt((one[0] - other[0]) ** 2 + (one[2] - other[2]) ** 2)
