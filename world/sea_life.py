"""Species of fish and kinds of sea plant. data/fish.toml and sea_plants.toml explain the keys."""

import functools
from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec
import numpy as np

from world.arrays import Bool2
from world.blocks import DATA


class Dweller(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    biomes: tuple[str, ...]
    depth: tuple[int, int]


class Species(Dweller, frozen=True, kw_only=True):
    chance: float
    school: tuple[int, int]
    above_bed: tuple[float, float]
    size: float
    speed: float
    cohesion: float
    alignment: float
    separation: float
    shyness: float
    colours: dict[str, str]
    glows: str = ""
    drawing: str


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


@functools.cache
def load_species() -> dict[str, Species]:
    return msgspec.toml.decode((DATA / "fish.toml").read_bytes(), type=dict[str, Species])


@functools.cache
def load_sea_plants() -> dict[str, SeaPlant]:
    return msgspec.toml.decode((DATA / "sea_plants.toml").read_bytes(), type=dict[str, SeaPlant])


def habitats(dwellers: Iterable[Dweller], biomes: Sequence[str]) -> Bool2:
    """[dweller, biome]. A world's recipe need not have every biome that they name."""
    return np.array([[biome in dweller.biomes for biome in biomes] for dweller in dwellers])
