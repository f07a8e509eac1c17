"""Species of fish and kinds of sea plant. data/fish.toml and sea_plants.toml explain the keys."""

import functools
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.world.base.arrays import Bool2
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.content.declarations import added_entries, own_entries

_MOST_SPECIES, _LARGEST_DRAWING = 128, 32
_Count = Annotated[int, Meta(ge=1, le=500)]
_Weight = Annotated[float, Meta(ge=0, le=100)]
_Measure = Annotated[float, Meta(ge=0.05, le=20)]


class Dweller(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    biomes: tuple[str, ...]
    depth: tuple[int, int]


class Species(Dweller, frozen=True, kw_only=True):
    chance: Annotated[float, Meta(ge=0, le=1)]
    school: tuple[_Count, _Count]
    above_bed: tuple[_Weight, _Weight]
    size: _Measure
    speed: _Measure
    cohesion: _Weight = 1.0
    alignment: _Weight = 1.0
    separation: _Weight = 1.0
    shyness: _Weight = 3.0
    colours: dict[str, Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]]
    glows: str = ""
    drawing: str

    def __post_init__(self) -> None:
        rows = self.drawing.split()
        letters = set("".join(rows).lower()) - {"."}
        if not (letters and 1 < len(rows) <= _LARGEST_DRAWING >= max(map(len, rows))):
            raise ValueError(
                f"a drawing has 2 to {_LARGEST_DRAWING} rows, of up to as many letters"
            )
        if strays := sorted(letters - self.colours.keys()):
            raise ValueError(f"the letter {quoted(strays[0])} has no colour")
        if self.school[0] > self.school[1]:
            raise ValueError("`school` must have its lower end first")


class SeaPlant(Dweller, frozen=True, kw_only=True):
    shape: Literal["grass", "anemone"]
    ground: tuple[str, ...]
    cluster: float
    cover: float
    density: float
    width: tuple[float, float]
    height: tuple[float, float]
    rigidity: float
    colours: tuple[str, str]
    glow: float = 0.0


def load_species() -> dict[str, Species]:
    species = own_entries("fish.toml", Species) | added_entries("fish.toml", Species)
    if len(species) > _MOST_SPECIES:
        raise GameError(f"fish.toml: there can be at most {_MOST_SPECIES} species")
    return species


@functools.cache
def load_sea_plants() -> dict[str, SeaPlant]:
    return own_entries("sea_plants.toml", SeaPlant)


def habitats(dwellers: Iterable[Dweller], biomes: Sequence[str]) -> Bool2:
    """[dweller, biome]. A world's recipe need not have every biome that they name."""
    return np.array([[biome in dweller.biomes for biome in biomes] for dweller in dwellers])
