"""Decorates every floor and ceiling: coats of moss or ice, and plants from grass to kelp."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voxelsea.world.base.arrays import Bool1, U8x3, U16x1
from voxelsea.world.base.rng import scramble
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.features.rules import (
    Conditions,
    compile_conditions,
    depth_below_surface,
    possible_rules,
    rule_holds,
)
from voxelsea.world.gen.recipe import DecorationLayer, DecorationRule
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel

_KEEP = -1  # in place of a state: leave the cell as it is
_DECORATION = np.dtype(
    [
        ("medium", np.int64),  # what the plant grows through: air or water
        ("direction", np.int64),  # 1 up from a floor, or -1 down from a ceiling
        ("coat", np.int64),
        ("plant", np.int64),
        ("tip", np.int64),
        ("length", np.int64, 2),
    ]
)
_Decoration = Annotated[np.void, _DECORATION]


class _DecorationConfig(NamedTuple):
    """A decoration layer, compiled for the kernel."""

    conditions: Conditions
    decorations: Annotated[NDArray[np.void], _DECORATION, 1]  # [rule]
    next_rule: U8x3  # [supporting state, situation, rule]: the first from that rule on that fits
    water: int


def decoration_stage(layer: DecorationLayer, context: LayerContext) -> Stage:
    blocks = context.blocks
    count = len(layer.rules)
    decorations = np.zeros(count, _DECORATION)
    next_rule = np.full((blocks.declared_count, 4, count + 1), count, np.uint8)
    for number, rule in reversed(list(enumerate(layer.rules))):
        with at(f"{context.place}.rules[{number}]"):
            decorations[number] = _compile_decoration(rule, blocks)
            supports = [state for text in rule.on for state in blocks.matching(text)]
        next_rule[supports, _situation(rule.hanging, rule.submerged), : number + 1] = number
    conditions = compile_conditions(layer.rules, context)
    config = _DecorationConfig(conditions, decorations, next_rule, blocks.defaults["water"])
    return lambda proto: _decorate(proto, config)


@helper
def _situation(hanging: bool, submerged: bool) -> int:
    """Numbers the four kinds of place: a floor or a ceiling, in air or in water."""
    return 2 * hanging + submerged


def _compile_decoration(rule: DecorationRule, blocks: BlockRegistry) -> tuple[object, ...]:
    """Returns a row of _DECORATION."""

    def plant_state(text: str) -> int:
        if not text:
            return _KEEP
        return blocks.variant(blocks.parse(text), waterlogged=str(rule.submerged).lower())

    plant = plant_state(rule.plant)
    tip = plant_state(rule.tip or rule.plant)
    coat = blocks.parse(rule.coat) if rule.coat else _KEEP
    medium = blocks.defaults["water"] if rule.submerged else AIR
    direction = -1 if rule.hanging else 1
    return medium, direction, coat, plant, tip, rule.length


@helper
def _grow_plant(
    proto: ProtoColumn, decoration: _Decoration, seed: int, x: int, y: int, z: int
) -> None:
    """Grows a stalk of random length from a cell.

    It stops a cell short of whatever is in its way, so kelp never breaks the surface.
    """
    direction = decoration["direction"]
    shortest, longest = decoration["length"][0], decoration["length"][1]
    bits = scramble(seed + 1, proto.west + x, y, proto.north + z)
    for _ in range(shortest - 1 + bits % (longest - shortest + 1)):
        if not 0 <= y + 2 * direction < HEIGHT:
            break
        ahead = proto.states[y + direction, z, x]
        if not ahead == proto.states[y + 2 * direction, z, x] == decoration["medium"]:
            break
        proto.states[y, z, x] = decoration["plant"]
        y += direction
    proto.states[y, z, x] = decoration["tip"]


@helper
def _decorate_cell(
    proto: ProtoColumn,
    config: _DecorationConfig,
    possible: Bool1,
    x: int,
    y: int,
    z: int,
    direction: int,
) -> None:
    """Tries the rules in order on an open cell, until one sets a plant.

    Later rules see the coat that an earlier one has laid.
    """
    situation = _situation(direction < 0, proto.states[y, z, x] != AIR)
    number = config.next_rule[proto.states[y - direction, z, x], situation, 0]
    while number < len(possible) and not possible[number]:
        number = config.next_rule[proto.states[y - direction, z, x], situation, number + 1]
    depth = depth_below_surface(proto, x, y, z) if number < len(possible) else 0.0
    while number < len(possible):
        decoration = config.decorations[number]
        rule = config.conditions[number]
        if possible[number] and rule_holds(rule, proto, x, y, z, depth):
            if decoration["coat"] != _KEEP:
                proto.states[y - direction, z, x] = decoration["coat"]
            if decoration["plant"] != _KEEP:
                _grow_plant(proto, decoration, rule["seed"], x, y, z)
                return
        number = config.next_rule[proto.states[y - direction, z, x], situation, number + 1]


@helper
def _find_edges(below: U16x1, above: U16x1, water: int, edges: Bool1) -> bool:
    """Marks where two planes of cells differ, with air or water on one side. True if any do."""
    found = False
    for xz in range(len(edges)):
        low, high = below[xz], above[xz]
        is_open = (low == AIR) | (high == AIR) | (low == water) | (high == water)
        edges[xz] = (low != high) & is_open
        found |= edges[xz]
    return found


@kernel
def _decorate(proto: ProtoColumn, config: _DecorationConfig) -> None:
    possible = possible_rules(proto, config.conditions)
    edges = np.empty(SIDE * SIDE, np.bool_)
    planes = proto.states.reshape(HEIGHT, SIDE * SIDE)
    for y in range(1, HEIGHT):
        if not _find_edges(planes[y - 1], planes[y], config.water, edges):
            continue
        for xz in range(len(edges)):
            if edges[xz]:
                x, z = xz % SIDE, xz // SIDE
                if planes[y, xz] in (AIR, config.water):  # a floor
                    _decorate_cell(proto, config, possible, x, y, z, 1)
                if planes[y - 1, xz] in (AIR, config.water):  # a ceiling
                    _decorate_cell(proto, config, possible, x, y - 1, z, -1)
