"""The registry of block states: their numbers, their names, and their tables."""

import functools
import itertools
import math
import re
import threading
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, U16x1
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.block_connections import Connections, build_connections
from voxelsea.world.content.block_physics import BlockPhysics, build_physics
from voxelsea.world.content.block_tables import SPARE_STATES, BlockTables, build_tables
from voxelsea.world.content.block_types import (
    AIR,
    DRY,
    SOURCE,
    UNKNOWN,
    BlockState,
    BlockType,
    state_text,
)
from voxelsea.world.content.declarations import mistake
from voxelsea.world.content.materials import Material
from voxelsea.world.content.shapes import CUBE
from voxelsea.world.content.textures import Textures
from voxelsea.world.jit.memo import memoised_on_disk

_MOST_SMOOTH = 128  # kinds of smooth ground
_MOST_STATES = 24_000
_STATE_TEXT = re.compile(r"(?:minecraft:)?([^\[\]]+)(?:\[([^\[\]]*)\])?")


class BlockRegistry:
    """Every block state of a world, numbered, with the tables that kernels read.

    The numbers are never saved: they change as blocks are added.
    """

    def __init__(
        self, declared: dict[str, BlockType], materials: dict[str, Material], additions: Additions
    ) -> None:
        self.declared = declared
        self.materials = materials
        self.fingerprint = repr((declared, materials))  # all that its tables depend on
        self.additions = additions
        self.textures = Textures(additions)
        self._variants = _find_variants(declared)
        self.states = self._declared_states()
        self.first_smooth = len(self.states)
        soils = [number for number, state in enumerate(self.states) if _can_be_smooth(state)]
        soils.sort(key=lambda number: self.states[number].has_tag("smooth_last"))
        soils = soils[:_MOST_SMOOTH]
        self.states += [replace(self.states[n], properties={"smooth": "true"}) for n in soils]
        self.declared_count = len(self.states)
        self._numbers = {str(state): number for number, state in enumerate(self.states)}
        self._adopting = threading.Lock()

        self.defaults: dict[str, int] = {}  # by the name of a block, or of a variant
        for number, state in enumerate(self.states):
            if number != UNKNOWN:
                self.defaults.setdefault(state.name, number)
                self.defaults.setdefault(state.variant or state.name, number)

        self.tables = _tables_of(self)
        # [state]: what it is as smooth ground. Most cannot be that, and stay as they are.
        self.smoothed: U16x1 = np.arange(len(self.tables.smooth), dtype=np.uint16)
        self.smoothed[soils] = np.flatnonzero(self.tables.smooth)
        # [state]: the default state of the same block.
        self.block_of: U16x1 = np.arange(len(self.tables.smooth), dtype=np.uint16)
        self.block_of[: len(self.states)] = [
            self.defaults.get(state.name, UNKNOWN) for state in self.states
        ]

    def __getitem__(self, number: int) -> BlockState:
        return self.states[number]

    @functools.cached_property
    def physics(self) -> BlockPhysics:
        return _physics_of(self)

    @functools.cached_property
    def connections(self) -> Connections:
        return build_connections(self)

    @functools.cached_property
    def colliders(self) -> BlockTables:
        """The tables with only the boxes that stop things, so not those of plants and torches."""
        return self.tables._replace(box_count=self.tables.box_count * self.tables.collides)

    @functools.cached_property
    def solids(self) -> BlockTables:
        """The same without smooth ground, whose surface is not its cells' boxes."""
        return self.tables._replace(box_count=self.colliders.box_count * ~self.tables.smooth)

    @functools.cached_property
    def targets(self) -> BlockTables:
        """The tables with the boxes that a player can aim at. Smooth ground has none."""
        return self.tables._replace(box_count=self.tables.box_count * ~self.tables.smooth)

    @functools.cached_property
    def targets_and_sources(self) -> BlockTables:
        """Like `targets`, with each source of a liquid as a cube, for a bucket to aim at."""
        tables = self.targets
        sources = (tables.fluid != DRY) & (tables.level == SOURCE) & (tables.box_count == 0)
        box_count = tables.box_count.copy()
        box_count[sources] = 1
        boxes = tables.boxes.copy()
        boxes[sources, 0] = CUBE
        return tables._replace(box_count=box_count, boxes=boxes)

    @functools.cached_property
    def upright_logs(self) -> Bool1:
        """For each state, whether it stands on end as a trunk does."""
        return self.table(np.bool_, lambda state: state.properties.get("axis") == "y")

    @functools.cached_property
    def natural(self) -> Bool1:
        """For each state, whether it is a cube of soil or rock."""
        looks_natural = self.table(np.bool_, lambda state: state.block.varied or state.block.strata)
        natural: Bool1 = looks_natural & (self.smoothed != np.arange(len(self.smoothed)))
        return natural

    @functools.cached_property
    def leaves(self) -> Bool1:
        return self.tagged("leaves")

    @functools.cached_property
    def burning(self) -> Bool1:
        """For each state, whether it has flames that can be heard."""
        return self.table(np.bool_, lambda state: state.has_tag("fire") or state.has_tag("smoky"))

    def table(self, element: type, value_of: Callable[[BlockState], object]) -> NDArray[Any]:
        """An array with a value for each state. Those from other versions get UNKNOWN's."""
        declared = self.states[: self.declared_count]
        values: NDArray[Any] = np.full(len(self.smoothed), value_of(self[UNKNOWN]), element)
        values[: len(declared)] = [value_of(state) for state in declared]
        return values

    def tagged(self, tag: str) -> Bool1:
        """For each state, whether it has a tag."""
        return self.table(np.bool_, lambda state: state.has_tag(tag))

    def material_of(self, state: BlockState) -> Material:
        return self.materials[state.block.material]

    def parse(self, text: str) -> int:
        """The state meant by `stone`, `minecraft:stone` or `oak_slab[type=top]`."""
        name, properties = self._split(text)
        return self.variant(self.defaults[name], **properties)

    def matching(self, text: str) -> list[int]:
        """Every state of a block that has the properties given, whatever its others are."""
        name, properties = self._split(text)
        own = np.flatnonzero(self.block_of == self.defaults[name]).tolist()
        return [number for number in own if properties.items() <= self[number].properties.items()]

    def variant(self, number: int, **changes: str) -> int:
        """The same block with some properties changed. Those that it lacks are ignored."""
        state = self.states[number]
        properties = {key: changes.get(key, value) for key, value in state.properties.items()}
        # A double slab has no room for water.
        if properties.get("type") == "double" and "waterlogged" in properties:
            properties["waterlogged"] = "false"
        return self._numbers[state_text(state.name, properties)]

    def short_text(self, number: int) -> str:
        """A state's text without the properties that have their default values, or its smoothness.

        `parse` reads it back.
        """
        state = self.states[number]
        usual = {**self.states[self.block_of[number]].properties, "smooth": "true"}
        unusual = {key: value for key, value in state.properties.items() if usual[key] != value}
        return state_text(state.name, unusual)

    def shown(self, name: str) -> int:
        """The state by which a block is known, in its icon and in the hand."""
        number = self.defaults.get(name, AIR)
        return self.variant(number, **self.states[number].shape.shown)

    def adopt(self, text: str) -> int:
        """Like `parse`, for a saved name: an unknown one gets a number, to be saved again."""
        with self._adopting:
            if text in self._numbers:
                return self._numbers[text]
            try:
                return self.parse(text)
            except GameError:
                if len(self.states) == len(self.tables.opaque):
                    raise GameError(f"more than {SPARE_STATES} unknown blocks") from None
                self._numbers[text] = len(self.states)
                self.states.append(BlockState(text, self.states[UNKNOWN].block, {}))
                return self._numbers[text]

    def _split(self, text: str) -> tuple[str, dict[str, str]]:
        """The name of a block, and the properties that a text gives it."""
        name, properties = split_state(text)
        if name not in self.defaults:
            raise unknown("block", name, self.defaults)
        if name in self._variants:
            name, implied = self._variants[name]
            properties = implied | properties
        _check_properties(name, self.declared[name], properties)
        return name, properties

    def _declared_states(self) -> list[BlockState]:
        blocks = {name: own for name, own in self.declared.items() if not own.variant_of}
        count = sum(math.prod(map(len, own.all_properties.values())) for own in blocks.values())
        if count > _MOST_STATES:
            raise GameError(f"the blocks have more than {_MOST_STATES:,} states")
        return [state for name, own in blocks.items() for state in self._states_of(name, own)]

    def _states_of(self, name: str, block: BlockType) -> list[BlockState]:
        allowed = block.all_properties
        states = [
            BlockState(name, block, dict(zip(allowed, values, strict=True)))
            for values in itertools.product(*allowed.values())
        ]
        for variant, (base, properties) in self._variants.items():
            if base != name:
                continue
            look = _as_variant(variant, self.declared[variant], block)
            for index, state in enumerate(states):
                if properties.items() <= state.properties.items():
                    states[index] = BlockState(name, look, state.properties, variant)
        return [state for state in states if not (state.fluid and state.boxes == [CUBE])]


def _as_variant(name: str, variant: BlockType, base: BlockType) -> BlockType:
    """A variant's look and tags, with the shape, the behaviour and the tags of its block."""
    shared = {key: getattr(base, key) for key in ("shape", "behaviour", "properties")}
    shared["tags"] = base.tags + variant.tags
    return msgspec.structs.replace(variant, texture=variant.texture or name, **shared)


@memoised_on_disk(key=lambda blocks: blocks.fingerprint)
def _tables_of(blocks: BlockRegistry) -> BlockTables:
    return build_tables(blocks.states)


@memoised_on_disk(key=lambda blocks: blocks.fingerprint)
def _physics_of(blocks: BlockRegistry) -> BlockPhysics:
    return build_physics(blocks)


def _find_variants(declared: Mapping[str, BlockType]) -> dict[str, tuple[str, dict[str, str]]]:
    """For each entry with `variant_of`: its block, and the properties of the states that it is."""
    blocks = [name for name, block in declared.items() if not block.variant_of]
    variants = {}
    for name, entry in declared.items():
        if not entry.variant_of:
            continue
        try:
            base, properties = split_state(entry.variant_of)
            if base not in blocks:
                raise unknown("block", base, blocks)
            if not properties:
                raise GameError("`variant_of` needs a property, as in furnace[lit=true]")
            _check_properties(base, declared[base], properties)
        except GameError as error:
            raise mistake("blocks.toml", name, error) from None
        variants[name] = base, properties
    return variants


def split_state(text: str) -> tuple[str, dict[str, str]]:
    match = _STATE_TEXT.fullmatch("".join(text.lower().split()))
    if not match:
        raise GameError(f"{quoted(text)} is not a block; write stone or oak_slab[type=top]")
    name, pairs = match.groups("")
    return name, dict(pair.partition("=")[::2] for pair in pairs.split(",") if pair)


def _check_properties(name: str, block: BlockType, properties: Mapping[str, str]) -> None:
    allowed = block.all_properties
    for key, value in properties.items():
        if key not in allowed:
            raise unknown(f"{name} property", key, allowed)
        if value not in allowed[key]:
            raise unknown(f"{name} {key}", value, allowed[key])


def _can_be_smooth(state: BlockState) -> bool:
    block = state.block
    inert = not (any(block.light) or state.properties or state.name in ("unknown", "tnt"))
    is_cube = block.shape == "cube" and block.layer == "solid"
    return is_cube and inert and not state.has_tag("never_smooth")
