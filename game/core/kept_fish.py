"""Fish that have been set free from a bucket. Unlike wild ones, they are entities, and so stay."""

import functools
import re
from typing import NamedTuple

from voxelsea.world.base.space import Cell, Point, cell_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.content.sea_life import FishSpecies
from voxelsea.world.grid.grid import Grid

KEPT_FISH = "kept_fish"  # their kind of entity
_LONGEST = 0.7  # so that any of them can turn round in one block of water
_DATA = re.compile(r"(\w+) (-?\d+) (-?\d+) (-?\d+)")


class KeptFish(NamedTuple):
    """What the `data` of such an entity says."""

    species: str
    home: Cell  # where it was set free, and near which it stays

    @property
    def data(self) -> str:
        return "{} {} {} {}".format(self.species, *self.home)


@functools.lru_cache(maxsize=1024)
def kept_fish_of(data: str) -> KeptFish:
    match = _DATA.fullmatch(data)
    if not match:
        return KeptFish("", (0, 0, 0))
    return KeptFish(match[1], (int(match[2]), int(match[3]), int(match[4])))


def kept_length(species: FishSpecies) -> float:
    return min(species.size, _LONGEST)


def is_open_water(grid: Grid, point: Point) -> bool:
    """Whether a fish can be at a point."""
    state = grid.state(cell_of(point))
    tables = grid.blocks.tables
    return bool(tables.fluid[state] == WATER and not tables.collides[state])
