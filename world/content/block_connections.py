"""Which states of fences, walls, panes and stairs go with which neighbours, as arrays."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from voxelsea.world.base.arrays import Bool1, Bool2, U8x1, U16x2
from voxelsea.world.base.space import SIDE_NAMES, SIDEWAYS
from voxelsea.world.content.block_types import BlockState
from voxelsea.world.content.shapes import CORNERS, CUBE, STAIRS, WHOLE_SIDE

if TYPE_CHECKING:
    from voxelsea.world.content.blocks import BlockRegistry

CONNECTED_PROPERTIES = {"shape", *(SIDE_NAMES[side] for side in SIDEWAYS)}
UPSIDE_DOWN = 8


class Connections(NamedTuple):
    """How fences, walls, panes and stairs connect to their neighbours, indexed by state."""

    group: U8x1  # a block connects to those of its own group; 0 is none
    orientation: U8x1  # of stairs: the side that they face, plus UPSIDE_DOWN if they are
    sturdy: Bool2  # [state, side]: a fence or a pane can end on it
    matters: Bool1  # what is beside it may connect to it
    variants: U16x2  # [state, a bit for each of SIDEWAYS that connects, or an index into CORNERS]


def build_connections(blocks: "BlockRegistry") -> Connections:
    tables = blocks.tables
    count = len(tables.opaque)
    whole = tables.collides & (tables.boxes[:, 0] == CUBE).all(axis=1) & ~tables.shades
    connections = Connections(
        group=blocks.table(np.uint8, lambda state: state.shape.connects),
        orientation=np.zeros(count, np.uint8),
        sturdy=whole[:, None] | (tables.cover == WHOLE_SIDE),
        matters=tables.collides.copy(),
        variants=np.zeros((count, 16), np.uint16),
    )
    for number, state in enumerate(blocks.states[: blocks.declared_count]):
        for side in state.shape.holds_fence(state.properties):
            connections.sturdy[number, side] = connections.matters[number] = True
    # The states that differ only in what they connect to.
    families: dict[tuple[str, ...], list[int]] = {}
    for number in np.flatnonzero(connections.group).tolist():
        state = blocks[number]
        rest = (value for key, value in state.properties.items() if key not in CONNECTED_PROPERTIES)
        family = families.setdefault((state.name, *rest), [number] * 16)
        family[_variant_index(state)] = number
        if state.shape.connects == STAIRS:
            flipped = UPSIDE_DOWN if state.properties["half"] == "top" else 0
            connections.orientation[number] = SIDE_NAMES.index(state.properties["facing"]) | flipped
    for family in families.values():
        connections.variants[family] = family
    return connections


def _variant_index(state: BlockState) -> int:
    if state.shape.connects == STAIRS:
        return CORNERS.index(state.properties["shape"])
    arms = (state.properties[SIDE_NAMES[side]] not in ("false", "none") for side in SIDEWAYS)
    return sum(1 << bit for bit, arm in enumerate(arms) if arm)
