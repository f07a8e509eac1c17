"""The schema of a recipe's structures and waterfalls. docs/structures.md explains each key."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, UnsetType

from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.items import Count, StackData
from voxelsea.world.gen.recipe_types import (
    BaseLayer,
    Fraction,
    Letter,
    Model,
    Ranges,
    RecipeTable,
    ShortList,
    YLevel,
)

MOST_LOOT = 27  # the slots of a chest
# How a schematic's own loot tables begin. Like an import, they may have items that the game lacks.
FOUND_CHEST = "chest at"
_Count = Annotated[int, Meta(ge=0, le=64)]
# msgspec misreads the length of a fixed tuple that is in a union with a bounded number.
_CountRange = Annotated[tuple[_Count, ...], Meta(min_length=2, max_length=2)]
_Width = Annotated[int, Meta(ge=1, le=7)]
_Fall = Annotated[int, Meta(ge=4, le=64)]


class LegendEntry(RecipeTable, frozen=True):
    """What a letter of a model stands for, when that is more than a block."""

    block: str
    replaces: Literal["anything", "ground", "air"] = "anything"
    smooth: bool = False
    joins: bool = False
    loot: str = ""
    creature: str = ""
    # Unset, it is left out of a saved recipe, which so stays as it was before there were signs.
    text: Annotated[tuple[str, ...], Meta(max_length=4)] | UnsetType = UNSET


class Piece(RecipeTable, frozen=True):
    """One model of a structure: a variant of it, or a part that is added to one."""

    model: Model
    sink: YLevel = 0
    weight: Annotated[int, Meta(ge=1, le=100)] = 1
    collapse: Fraction = 0.0


class Weathering(RecipeTable, frozen=True):
    """The chance that a block of a structure has become another, or has gone."""

    block: str
    chance: Fraction
    becomes: str = ""


class LootEntry(RecipeTable, frozen=True):
    """One stack that a chest may hold."""

    item: str
    count: _Count | _CountRange = 1
    chance: Fraction = 1.0
    leads_to: str = ""
    wear: Count = 0
    data: StackData = ""

    @property
    def count_range(self) -> tuple[int, ...]:
        return (self.count, self.count) if isinstance(self.count, int) else self.count


class _PlannedLayer(BaseLayer, frozen=True, kw_only=True):
    """The base of the layers that put at most one thing in each square region of the world."""

    spacing: Annotated[int, Meta(ge=2 * SIDE, le=4096, multiple_of=SIDE)] = 256
    chance: Fraction = 1.0
    tries: Annotated[int, Meta(ge=1, le=16)] = 3
    biomes: ShortList[str] = ()
    when: Ranges = {}
    y: tuple[YLevel, YLevel] = (1, HEIGHT - 1)


class StructureLayer(_PlannedLayer, frozen=True, tag="structure"):
    """Scatters one kind of building, such as a shipwreck, over the places that suit it."""

    variants: Annotated[dict[str, Piece], Meta(min_length=1, max_length=32)]
    legend: dict[Letter, str | LegendEntry]
    on: Literal["land", "sea_bed", "cave"] = "land"
    uneven: YLevel = 3
    apart: Annotated[int, Meta(ge=0, le=256)] = 0
    foundation: str = ""
    palettes: Annotated[tuple[dict[str, str], ...], Meta(min_length=1, max_length=16)] = ({},)
    weathering: ShortList[Weathering] = ()
    parts: Annotated[dict[str, Piece], Meta(max_length=32)] = {}
    part_count: tuple[_Count, _Count] = (0, 0)
    reach: Annotated[int, Meta(ge=0, le=128)] = 0
    loot: dict[str, Annotated[tuple[LootEntry, ...], Meta(max_length=MOST_LOOT)]] = {}


class WaterfallsLayer(_PlannedLayer, frozen=True, tag="waterfalls"):
    """Cuts a pool into the top of a cliff, with a wide fall into another at its foot."""

    rock: str = "stone"
    width: tuple[_Width, _Width] = (3, 7)
    fall_height: tuple[_Fall, _Fall] = (14, 40)
