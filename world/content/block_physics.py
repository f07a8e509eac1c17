"""How each block state behaves when the world reacts, as arrays that kernels can read."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, F64x1, U8x1, U8x2, U16x1, U16x2
from voxelsea.world.content.blocks import (
    AIR,
    FALLING,
    FLUIDS,
    LAVA,
    SOURCE,
    UNKNOWN,
    WATER,
    BlockRegistry,
    BlockState,
)
from voxelsea.world.content.materials import Material, load_materials


class BlockPhysics(NamedTuple):
    """All but `liquids` are indexed by state."""

    liquids: U16x2  # [fluid, level]: the state
    fluid: U8x1
    cover: U8x2
    level: U8x1
    floods: Bool1  # a liquid can take its place
    replaceable: Bool1
    waterlogged: U16x1  # what it becomes when a source of water forms in its cell
    emptied: U16x1  # what is left when it is removed
    hardened: U16x1  # what a liquid becomes when it meets the other
    attached_side: U8x1  # the side on which a block holds it
    falls: Bool1
    explodes: Bool1
    resistance: F64x1
    density: F64x1
    bounce: F64x1


@functools.cache
def physics_of(blocks: BlockRegistry) -> BlockPhysics:
    materials = load_materials()
    states, water = blocks.states[: blocks.declared_count], blocks.defaults["water"]
    liquids = np.full((1 + len(FLUIDS), FALLING + 1), AIR, np.uint16)
    for name, fluid in FLUIDS.items():
        liquids[fluid] = blocks.matching(name)

    waterlogged = np.arange(len(blocks.tables.fluid), dtype=np.uint16)
    for number, state in enumerate(states):
        waterlogged[number] = (
            water if _floods(state) else blocks.variant(number, waterlogged="true")
        )

    def table(element: type, value: Callable[[BlockState], object]) -> NDArray[Any]:
        values: NDArray[Any] = np.full(len(blocks.tables.fluid), value(states[UNKNOWN]), element)
        values[: len(states)] = [value(state) for state in states]
        return values

    def material(state: BlockState) -> Material:
        return materials[state.block.material]

    def hardened(state: BlockState) -> int:
        rock = "obsidian" if state.level == SOURCE else "cobblestone"
        return blocks.defaults[rock if state.fluid == LAVA else "stone"]

    return BlockPhysics(
        liquids,
        blocks.tables.fluid,
        blocks.tables.cover,
        blocks.tables.level,
        floods=table(np.bool_, _floods),
        replaceable=table(np.bool_, lambda s: s.block.replaceable),
        waterlogged=waterlogged,
        emptied=table(np.uint16, lambda s: water if s.fluid == WATER and s.boxes else AIR),
        hardened=table(np.uint16, hardened),
        attached_side=table(np.uint8, lambda s: s.shape.attached_side(s.properties)),
        falls=table(np.bool_, lambda s: material(s).falls and not s.smooth),
        explodes=table(np.bool_, lambda s: material(s).explodes),
        resistance=table(
            float, lambda s: (materials["liquid"] if s.fluid else material(s)).resistance
        ),
        density=table(float, lambda s: material(s).density),
        bounce=table(float, lambda s: material(s).bounce),
    )


def _floods(state: BlockState) -> bool:
    return not state.boxes or (state.shape.frail and not state.fluid)
