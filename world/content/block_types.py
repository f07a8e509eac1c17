"""Block types as blocks.toml declares them, and the states that each can be in."""

import functools
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.additions import NAME
from voxelsea.world.content.shape_table import SHAPES
from voxelsea.world.content.shapes import Box, Properties, Shape

AIR = 0
UNKNOWN = 1  # what an unloaded cell reads as, and what a block from another version behaves like
DRY, WATER, LAVA = range(3)
FLUIDS = {"water": WATER, "lava": LAVA}
SOURCE, FALLING = 0, 8  # levels of a liquid; those between are ever shallower
TINTS = ("grass", "foliage", "water")

Layer = Literal["solid", "cutout", "translucent"]
Tint = Literal["", "grass", "foliage", "water"]
_Name = Annotated[str, Meta(pattern=rf"^({NAME})?\Z")]
_TextureName = Annotated[str, Meta(pattern=rf"^({NAME}(\.png)?)?\Z")]
_StateText = Annotated[str, Meta(pattern=r"^([a-z0-9_:]+(\[[a-z0-9_=,{}]+\])?)?\Z")]
_Level = Annotated[int, Meta(ge=0, le=15)]
_Values = Annotated[tuple[str | bool | int, ...], Meta(min_length=1)]


class BlockType(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of block: one entry of blocks.toml, where the keys are explained."""

    material: str = "stone"
    shape: str = "cube"
    layer: Layer = "solid"
    texture: _TextureName = ""
    top: _TextureName = ""
    bottom: _TextureName = ""
    front: _TextureName = ""
    frames: Annotated[int, Meta(ge=1, le=32)] = 1
    tint: Tint = ""
    light: tuple[_Level, _Level, _Level] = (0, 0, 0)
    shades: bool = False
    joins: bool = False
    slippery: bool = False
    replaceable: bool = False
    scattered: bool = False
    varied: bool = False
    strata: bool = False
    rigidity: Annotated[float, Meta(ge=0, le=1)] = 1.0
    grows_on: tuple[str, ...] = ("any",)
    grows_into: _Name = ""
    on_wall: str = ""
    item: str = ""
    stand_in: _StateText = ""
    behaviour: _Name = ""
    tags: tuple[_Name, ...] = ()
    properties: dict[str, _Values] = {}
    variant_of: _StateText = ""

    def __post_init__(self) -> None:
        for key in ("texture", "top", "bottom", "front"):
            msgspec.structs.force_setattr(self, key, getattr(self, key).removesuffix(".png"))
        if self.shape not in SHAPES:
            raise unknown("shape", self.shape, SHAPES)
        for key in self.properties:
            if key == "smooth" or key in SHAPES[self.shape].properties:
                raise ValueError(f"it has the property `{key}` already")
        for key, values in self.all_properties.items():
            if not all(re.fullmatch(r"[a-z0-9_]+", word) for word in (key, *values)):
                raise ValueError("a property and its values are of letters, digits and underscores")

    @property
    def all_properties(self) -> Mapping[str, tuple[str, ...]]:
        """The values of each property, its shape's included. The first is the default."""
        own = {
            key: tuple(dict.fromkeys(str(value).lower() for value in values))
            for key, values in self.properties.items()
        }
        return {**SHAPES[self.shape].properties, **own}


@dataclass(frozen=True)
class BlockState:
    """A block with a value for each of its properties, such as `oak_slab[type=top]`."""

    name: str
    block: BlockType
    properties: Properties
    variant: str = ""  # the entry that gives it its look, if that is not the block's own

    def __str__(self) -> str:
        return state_text(self.name, self.properties)

    @property
    def bare_name(self) -> str:
        """The name with no properties, which that of a block from another version includes."""
        return self.name.partition("[")[0]

    @property
    def smooth(self) -> bool:
        return "smooth" in self.properties

    @property
    def shape(self) -> Shape:
        return SHAPES[self.block.shape]

    @property
    def behaviour(self) -> str:
        return self.block.behaviour or self.shape.behaviour

    def has_tag(self, tag: str) -> bool:
        return tag in self.block.tags or tag in self.shape.tags

    @functools.cached_property
    def boxes(self) -> list[Box]:
        return self.shape.boxes(self.properties)

    @property
    def collides(self) -> bool:
        shape = self.shape
        return bool(self.boxes) and not shape.is_thin and shape.is_solid(self.properties)

    @property
    def attached_side(self) -> int:
        """The side on which it needs a block to hold it, or NO_SIDE."""
        return self.shape.attached_side(self.properties)

    @property
    def fluid(self) -> int:
        if self.properties.get("waterlogged") == "true":
            return WATER
        return FLUIDS.get(self.name, DRY)

    @property
    def level(self) -> int:
        """The level of its liquid. A waterlogged block is a source."""
        return int(self.properties["level"]) if self.name in FLUIDS else 0


def state_text(name: str, properties: Properties) -> str:
    pairs = ",".join(f"{key}={value}" for key, value in sorted(properties.items()))
    return f"{name}[{pairs}]" if pairs else name
