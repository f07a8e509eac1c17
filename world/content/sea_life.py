"""Species of fish, kinds of sea plant, and what a rod catches. Their TOML explains the keys."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.world.base.arrays import Bool2
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import mistake, read_entries
from voxelsea.world.content.items import ItemRegistry

_MOST_SPECIES = 128
_MOST_SEA_PLANTS = 16
_LARGEST_DRAWING = 32
_Count = Annotated[int, Meta(ge=1, le=500)]
_Weight = Annotated[float, Meta(ge=0, le=100)]
_Measure = Annotated[float, Meta(ge=0.05, le=20)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]


class Habitat(msgspec.Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """Where a fish or a sea plant lives: its biomes, and its range of depth."""

    biomes: tuple[str, ...]
    depth: tuple[int, int]

    def lives_in(self, biome: str) -> bool:
        return plain_name(biome) in map(plain_name, self.biomes)


class FishSpecies(Habitat, frozen=True, kw_only=True):
    """A species of fish: one entry of fish.toml."""

    chance: _Share
    school: tuple[_Count, _Count]
    above_bed: tuple[_Weight, _Weight]
    size: _Measure
    speed: _Measure
    cohesion: _Weight = 1.0
    alignment: _Weight = 1.0
    separation: _Weight = 1.0
    shyness: _Weight = 3.0
    colours: dict[str, _Colour]
    glows: str = ""
    drawing: str

    def __post_init__(self) -> None:
        rows = self.drawing.split()
        letters = set("".join(rows).lower()) - {"."}
        fits = 1 < len(rows) <= _LARGEST_DRAWING and max(map(len, rows)) <= _LARGEST_DRAWING
        if not (letters and fits):
            raise ValueError(
                f"a drawing has 2 to {_LARGEST_DRAWING} rows, of up to as many letters"
            )
        if strays := sorted(letters - self.colours.keys()):
            raise ValueError(f"the letter {quoted(strays[0])} has no colour")
        if self.school[0] > self.school[1]:
            raise ValueError("`school` must have its lower end first")


class SeaPlant(Habitat, frozen=True, kw_only=True):
    """A kind of sea grass or anemone: one entry of sea_plants.toml."""

    shape: Literal["grass", "anemone"]
    ground: tuple[str, ...]
    cluster: Annotated[float, Meta(ge=1, le=1000)]
    cover: _Share
    density: _Weight
    width: tuple[_Weight, _Weight]
    height: tuple[_Weight, _Weight]
    rigidity: _Share
    colours: tuple[_Colour, _Colour]
    glow: _Share = 0.0


class Catch(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """An item that a fishing rod can bring in: one entry of catches.toml."""

    weight: _Weight
    count: tuple[_Count, _Count] = (1, 1)

    def __post_init__(self) -> None:
        if self.count[0] > self.count[1]:
            raise ValueError("`count` must have its lower end first")


def load_catches(additions: Additions, items: ItemRegistry) -> dict[str, Catch]:
    catches = read_entries("catches.toml", Catch, additions)
    for name in catches.keys() - set(items.names):
        raise mistake("catches.toml", name, unknown("item", name, items.names))
    if not any(catch.weight for catch in catches.values()):
        raise GameError("catches.toml: something must have a weight above 0")
    return catches


def load_fish(additions: Additions) -> dict[str, FishSpecies]:
    species = read_entries("fish.toml", FishSpecies, additions)
    if len(species) > _MOST_SPECIES:
        raise GameError(f"fish.toml: there can be at most {_MOST_SPECIES} species")
    return species


def load_sea_plants(blocks: BlockRegistry) -> dict[str, SeaPlant]:
    plants = read_entries("sea_plants.toml", SeaPlant, blocks.additions)
    if len(plants) > _MOST_SEA_PLANTS:
        raise GameError(f"sea_plants.toml: there can be at most {_MOST_SEA_PLANTS} kinds")
    for name, plant in plants.items():
        for ground in set(plant.ground) - blocks.defaults.keys():
            raise mistake("sea_plants.toml", name, unknown("block", ground, blocks.defaults))
    return plants


def habitats(species: Iterable[Habitat], biomes: Sequence[str]) -> Bool2:
    """[fish or plant, biome]: whether it lives there. A world need not have all their biomes."""
    return np.array([[one.lives_in(biome) for biome in biomes] for one in species])


def unknown_biomes(
    file: str, named: Mapping[str, Iterable[str]], biomes: Iterable[str]
) -> list[str]:
    """A message for each biome that an entry names, and that is not among these."""
    known = sorted(map(plain_name, biomes))
    return [
        str(mistake(file, name, unknown("biome", biome, known)))
        for name, own in named.items()
        for biome in own
        if plain_name(biome) not in known
    ]


def plain_name(biome: str) -> str:
    """From "Coral reef" to "coral_reef"."""
    return re.sub(r"[\s-]+", "_", biome.strip().lower())
