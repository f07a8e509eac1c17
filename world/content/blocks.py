"""Block states: their names, and their properties as arrays that kernels can read."""

import functools
import itertools
import re
import threading
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.world.base.arrays import Bool1, U8x1, U8x2, U8x3, U16x1
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.content.declarations import NAME, added_entries, own_entries
from voxelsea.world.content.materials import load_materials
from voxelsea.world.content.shapes import (
    CUBE,
    MOST_BOXES,
    SHAPES,
    WHOLE_SIDE,
    Box,
    Properties,
    Shape,
    covered_quarters,
)

AIR = 0
UNKNOWN = 1  # what an unloaded cell reads as, and what a block from another version behaves like
DRY, WATER, LAVA = range(3)
SOURCE, FALLING = 0, 8  # levels of a liquid; those between are ever shallower
FLUIDS = {"water": WATER, "lava": LAVA}
TINTS = ("grass", "foliage", "water")

_SPARE_STATES = 4096  # for names in a saved world that this version does not know
_MOST_SMOOTH = 128  # kinds of smooth ground
_MOST_STATES = 16_000
_ESSENTIAL = ("air", "unknown", *FLUIDS)
_STATE_TEXT = re.compile(r"(?:minecraft:)?([^\[\]]+)(?:\[([^\[\]]*)\])?")
_Texture = Annotated[str, Meta(pattern=rf"^({NAME})?\Z")]
_Level = Annotated[int, Meta(ge=0, le=15)]


class BlockType(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of blocks.toml, where the keys are explained."""

    material: str = "stone"
    shape: str = "cube"
    layer: Literal["solid", "cutout", "translucent"] = "solid"
    texture: _Texture = ""
    top: _Texture = ""
    bottom: _Texture = ""
    front: _Texture = ""
    tint: Literal["", "grass", "foliage", "water"] = ""
    light: tuple[_Level, _Level, _Level] = (0, 0, 0)
    shades: bool = False
    joins: bool = False
    slippery: bool = False
    replaceable: bool = False
    scattered: bool = False
    rigidity: Annotated[float, Meta(ge=0, le=1)] = 1.0
    grows_on: tuple[str, ...] = ("any",)
    on_wall: str = ""
    item: str = ""
    stand_in: Annotated[str, Meta(pattern=r"^([a-z0-9_:]+(\[[a-z0-9_=,{}]+\])?)?\Z")] = ""

    def __post_init__(self) -> None:
        for key, known in (("shape", SHAPES), ("material", load_materials())):
            if getattr(self, key) not in known:
                raise unknown(key, getattr(self, key), known)


@dataclass(frozen=True)
class BlockState:
    name: str
    block: BlockType
    properties: Properties

    def __str__(self) -> str:
        pairs = ",".join(f"{key}={value}" for key, value in sorted(self.properties.items()))
        return f"{self.name}[{pairs}]" if pairs else self.name

    @property
    def bare_name(self) -> str:
        """The name of a block from another version holds its properties too."""
        return self.name.partition("[")[0]

    @property
    def smooth(self) -> bool:
        return "smooth" in self.properties

    @property
    def shape(self) -> Shape:
        return SHAPES[self.block.shape]

    @functools.cached_property
    def boxes(self) -> list[Box]:
        return self.shape.boxes(self.properties)

    @property
    def collides(self) -> bool:
        return self.shape.model in ("boxes", "pad") and bool(self.boxes)

    @property
    def fluid(self) -> int:
        return WATER if self.properties.get("waterlogged") == "true" else FLUIDS.get(self.name, DRY)

    @property
    def level(self) -> int:
        return int(self.properties.get("level", 0))


class BlockTables(NamedTuple):
    """Each array is indexed by state."""

    opaque: Bool1  # a whole cube that nothing shows through
    cover: U8x2  # [state, side]: the quarters of that side that stop light and sight
    smooth: Bool1  # it is ground that has a density, and shows as a surface in place of a cube
    shades: Bool1  # ends the free descent of skylight
    emission: U16x1  # packed like a cell's light
    optics: U16x1  # states with the same number here give and pass the same light
    fluid: U8x1
    level: U8x1  # of its liquid; a waterlogged block is a source
    collides: Bool1
    tall: Bool1  # it stops what is up to half a block above it
    box_count: U8x1
    boxes: U8x3  # [state, box]: see `shapes.Box`


class BlockRegistry:
    """Every block state, numbered. The numbers are never saved: they change as blocks are added."""

    def __init__(self, declared: dict[str, BlockType]) -> None:
        self.declared = declared
        self.states = [state for item in declared.items() for state in _states_of(*item)]
        if len(self.states) > _MOST_STATES:
            raise GameError(f"the blocks have more than {_MOST_STATES:,} states")
        self.first_smooth = len(self.states)
        plain = [number for number, state in enumerate(self.states) if _can_be_smooth(state)]
        plain = plain[:_MOST_SMOOTH]
        self.states += [replace(self.states[n], properties={"smooth": "true"}) for n in plain]
        self._numbers = {str(state): number for number, state in enumerate(self.states)}
        self.defaults: dict[str, int] = {}
        for number, state in enumerate(self.states):
            if number != UNKNOWN:
                self.defaults.setdefault(state.name, number)
        self.declared_count = len(self.states)
        self.tables = _compile(self.states)
        # [state]: what it is as smooth ground. Most cannot be that, and stay as they are.
        self.smoothed: U16x1 = np.arange(len(self.tables.smooth), dtype=np.uint16)
        self.smoothed[plain] = np.flatnonzero(self.tables.smooth)
        self._adopting = threading.Lock()

    def __getitem__(self, number: int) -> BlockState:
        return self.states[number]

    def parse(self, text: str) -> int:
        """The state meant by `stone`, `minecraft:stone` or `oak_slab[type=top]`."""
        name, properties = self._split(text)
        return self.variant(self.defaults[name], **properties)

    def matching(self, text: str) -> list[int]:
        """Every state of a block that has the properties given, whatever its others are."""
        name, properties = self._split(text)
        return [
            number
            for number, state in enumerate(self.states)
            if state.name == name and properties.items() <= state.properties.items()
        ]

    def variant(self, number: int, **changes: str) -> int:
        """The same block with some properties changed. Those that it lacks are ignored."""
        state = self.states[number]
        properties = {key: changes.get(key, value) for key, value in state.properties.items()}
        # A whole cube has no room for water.
        if properties.get("type") == "double":
            properties["waterlogged"] = "false"
        return self._numbers[str(BlockState(state.name, state.block, properties))]

    def shown(self, name: str) -> int:
        """The state by which a block is known, in its icon and in the hand."""
        number = self.defaults.get(name, AIR)
        return self.variant(number, **self.states[number].shape.shown)

    def adopt(self, text: str) -> int:
        """Like `parse`, for a saved name: an unknown one gets a number, to be saved again."""
        with self._adopting:
            if text not in self._numbers:
                try:
                    return self.parse(text)
                except GameError:
                    if len(self.states) == len(self.tables.opaque):
                        raise GameError(f"more than {_SPARE_STATES} unknown blocks") from None
                    self._numbers[text] = len(self.states)
                    self.states.append(BlockState(text, self.states[UNKNOWN].block, {}))
            return self._numbers[text]

    def _split(self, text: str) -> tuple[str, dict[str, str]]:
        match = _STATE_TEXT.fullmatch("".join(text.lower().split()))
        if not match:
            raise GameError(f"{quoted(text)} is not a block; write stone or oak_slab[type=top]")
        name, pairs = match.groups("")
        if name not in self.defaults:
            raise unknown("block", name, self.defaults)
        allowed = self.states[self.defaults[name]].shape.properties
        properties = dict(pair.partition("=")[::2] for pair in pairs.split(",") if pair)
        for key, value in properties.items():
            if key not in allowed:
                raise unknown(f"{name} property", key, allowed)
            if value not in allowed[key]:
                raise unknown(f"{name} {key}", value, allowed[key])
        return name, properties


def load_blocks(remembered: str = "{}") -> BlockRegistry:
    """The game's own, and those in the data folder.

    `remembered` has what a world's recipe needs of the latter, in case they have been taken away.
    """
    own, added = own_entries("blocks.toml", BlockType), added_entries("blocks.toml", BlockType)
    for name, block in added.items():
        if name in _ESSENTIAL or block.shape in ("none", "liquid"):
            raise GameError(
                f"blocks.toml, at {quoted(name)}: air and liquids cannot be changed or added"
            )
        for other in {block.on_wall, *block.grows_on} - {"", "any", *own, *added}:
            raise GameError(
                f"blocks.toml, at {quoted(name)}: {unknown('block', other, own | added)}"
            )
    for name, block in msgspec.json.decode(remembered, type=dict[str, BlockType]).items():
        if name not in own | added:
            added = added | {
                name: msgspec.structs.replace(
                    block, texture="unknown", top="", bottom="", front="", on_wall=""
                )
            }
    return _blocks_of(*(own | added).items())


def remember_added(recipe: str) -> str:
    """For `load_blocks`."""
    words, added = set(re.findall(r"\w+", recipe.lower())), added_entries("blocks.toml", BlockType)
    return msgspec.json.encode({name: added[name] for name in added if name in words}).decode()


@functools.cache
def _blocks_of(*declared: tuple[str, BlockType]) -> BlockRegistry:
    return BlockRegistry(dict(declared))


def _states_of(name: str, block: BlockType) -> list[BlockState]:
    properties = SHAPES[block.shape].properties
    combinations = itertools.product(*properties.values())
    states = [BlockState(name, block, dict(zip(properties, c, strict=True))) for c in combinations]
    return [state for state in states if not (state.fluid and state.boxes == [CUBE])]


def _can_be_smooth(state: BlockState) -> bool:
    block = state.block
    inert = not any(block.light) and state.name not in ("unknown", "tnt")
    return block.shape == "cube" and block.layer == "solid" and inert


@functools.cache
def _cover_of(*boxes: Box) -> list[int]:
    return [covered_quarters(list(boxes), side) for side in range(6)]


def _compile(states: list[BlockState]) -> BlockTables:
    count = len(states) + _SPARE_STATES
    tables = BlockTables(
        opaque=np.zeros(count, np.bool_),
        cover=np.zeros((count, 6), np.uint8),
        smooth=np.zeros(count, np.bool_),
        shades=np.zeros(count, np.bool_),
        emission=np.zeros(count, np.uint16),
        optics=np.zeros(count, np.uint16),
        fluid=np.zeros(count, np.uint8),
        level=np.zeros(count, np.uint8),
        collides=np.zeros(count, np.bool_),
        tall=np.zeros(count, np.bool_),
        box_count=np.zeros(count, np.uint8),
        boxes=np.zeros((count, MOST_BOXES, 6), np.uint8),
    )
    for number, state in enumerate(states):
        block, boxes = state.block, state.boxes
        if block.layer == "solid":
            tables.cover[number] = _cover_of(*boxes)
        tables.smooth[number], tables.shades[number] = state.smooth, block.shades
        red, green, blue = block.light
        tables.emission[number] = red << 8 | green << 4 | blue
        tables.fluid[number], tables.level[number] = state.fluid, state.level
        tables.collides[number], tables.tall[number] = state.collides, state.shape.tall
        tables.box_count[number] = len(boxes)
        if boxes:
            tables.boxes[number, : len(boxes)] = boxes
    tables.opaque[:] = (tables.cover == WHOLE_SIDE).all(axis=1)
    optics = np.column_stack((tables.cover, tables.shades, tables.emission))
    tables.optics[:] = np.unique(optics, axis=0, return_inverse=True)[1].ravel()
    for table in tables:
        table[len(states) :] = table[UNKNOWN]
    return tables
