"""How each block state floods, falls and stands a blast, as arrays that kernels can read."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, F64x1, U8x1, U8x2, U16x1, U16x2
from voxelsea.world.content.block_types import AIR, FALLING, FLUIDS, LAVA, SOURCE, WATER, BlockState

if TYPE_CHECKING:
    from voxelsea.world.content.blocks import BlockRegistry


class BlockPhysics(NamedTuple):
    """How every block state meets liquids, gravity and blasts, in arrays indexed by state."""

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


def build_physics(blocks: "BlockRegistry") -> BlockPhysics:
    water = blocks.defaults["water"]
    liquids = np.full((1 + len(FLUIDS), FALLING + 1), AIR, np.uint16)
    for name, fluid in FLUIDS.items():
        liquids[fluid] = blocks.matching(name)

    waterlogged = np.arange(len(blocks.tables.fluid), dtype=np.uint16)
    for number, state in enumerate(blocks.states[: blocks.declared_count]):
        if _floods(state):
            waterlogged[number] = water
        elif "waterlogged" in state.properties:
            waterlogged[number] = blocks.variant(number, waterlogged="true")

    def emptied(state: BlockState) -> int:
        return water if state.fluid == WATER and state.boxes else AIR

    def hardened(state: BlockState) -> int:
        if state.fluid != LAVA:
            return blocks.defaults["stone"]
        return blocks.defaults["obsidian" if state.level == SOURCE else "cobblestone"]

    def resistance(state: BlockState) -> float:
        material = blocks.materials["liquid"] if state.fluid else blocks.material_of(state)
        return material.resistance

    def falls(state: BlockState) -> bool:
        return blocks.material_of(state).falls and not state.smooth

    return BlockPhysics(
        liquids=liquids,
        fluid=blocks.tables.fluid,
        cover=blocks.tables.cover,
        level=blocks.tables.level,
        floods=blocks.table(np.bool_, _floods),
        replaceable=blocks.table(np.bool_, lambda state: state.block.replaceable),
        waterlogged=waterlogged,
        emptied=blocks.table(np.uint16, emptied),
        hardened=blocks.table(np.uint16, hardened),
        attached_side=blocks.table(np.uint8, lambda state: state.attached_side),
        falls=blocks.table(np.bool_, falls),
        explodes=blocks.table(np.bool_, lambda state: blocks.material_of(state).explodes),
        resistance=blocks.table(float, resistance),
        density=blocks.table(float, lambda state: blocks.material_of(state).density),
        bounce=blocks.table(float, lambda state: blocks.material_of(state).bounce),
    )


def _floods(state: BlockState) -> bool:
    return not state.boxes or (state.shape.washes_away and not state.fluid)
