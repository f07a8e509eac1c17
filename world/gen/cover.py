"""Dresses every floor and ceiling: coats of moss or ice, and plants from grass to kelp."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from world.arrays import I64x1, U16x3
from world.blocks import AIR
from world.gen.chance import scramble
from world.gen.draft import Draft
from world.gen.recipe import MOST_SUPPORTS, Cover, CoverRule, at
from world.gen.rules import Conditions, compile_conditions, holds, possible_rules
from world.gen.stage import Kit, Stage
from world.jit import helper, kernel
from world.space import HEIGHT, SIDE

_KEEP = -1
_GROWTH = np.dtype(
    [
        *((name, np.int64) for name in ("medium", "way", "coat", "plant", "tip")),
        ("length", np.int64, 2),
        ("on", np.uint16, MOST_SUPPORTS),
    ]
)
_Growth = Annotated[np.void, _GROWTH]


class _Plan(NamedTuple):
    conditions: Conditions
    growths: Annotated[NDArray[np.void], _GROWTH, 1]
    water: int


def cover_stage(layer: Cover, kit: Kit) -> Stage:
    growths = np.zeros(len(layer.rules), _GROWTH)
    for number, rule in enumerate(layer.rules):
        with at(f"{kit.place}.rules[{number}]"):
            growths[number] = _growth(rule, kit)
    plan = _Plan(compile_conditions(layer.rules, kit), growths, kit.blocks.defaults["water"])
    return lambda draft: _cover(draft, plan)


def _growth(rule: CoverRule, kit: Kit) -> tuple[object, ...]:
    blocks, wet = kit.blocks, str(rule.submerged).lower()
    plant, tip = (
        blocks.variant(blocks.parse(text), waterlogged=wet) if text else _KEEP
        for text in (rule.plant, rule.tip or rule.plant)
    )
    medium = blocks.defaults["water"] if rule.submerged else AIR
    coat = blocks.parse(rule.coat) if rule.coat else _KEEP
    supports = np.resize([blocks.parse(text) for text in rule.on], MOST_SUPPORTS)
    return medium, -1 if rule.hanging else 1, coat, plant, tip, rule.length, supports


@helper
def _grow(draft: Draft, growth: _Growth, seed: int, x: int, y: int, z: int) -> None:
    """A stalk stops a cell short of whatever is in its way, so kelp never breaks the surface."""
    way, shortest, longest = growth["way"], growth["length"][0], growth["length"][1]
    bits = scramble(seed + 1, draft.west + x, y, draft.north + z)
    for _ in range(shortest - 1 + bits % (longest - shortest + 1)):
        if not 0 <= y + 2 * way < HEIGHT:
            break
        if not draft.states[y + way, z, x] == draft.states[y + 2 * way, z, x] == growth["medium"]:
            break
        draft.states[y, z, x] = growth["plant"]
        y += way
    draft.states[y, z, x] = growth["tip"]


@helper
def _rests_on(growth: _Growth, support: int) -> bool:
    found = False
    for index in range(MOST_SUPPORTS):
        found |= growth["on"][index] == support
    return found


@helper
def _dress(draft: Draft, plan: _Plan, rules: I64x1, x: int, y: int, z: int, way: int) -> None:
    """Tries each rule on an open cell. Later rules see an earlier one's coat; a plant ends it."""
    for number in rules:
        growth, rule = plan.growths[number], plan.conditions[number]
        fits = growth["way"] == way and growth["medium"] == draft.states[y, z, x]
        if fits and _rests_on(growth, draft.states[y - way, z, x]) and holds(rule, draft, x, y, z):
            if growth["coat"] != _KEEP:
                draft.states[y - way, z, x] = growth["coat"]
            if growth["plant"] != _KEEP:
                _grow(draft, growth, rule["seed"], x, y, z)
                return


@helper
def _has_edge(states: U16x3, y: int, z: int, water: int) -> bool:
    found = False
    for x in range(SIDE):
        below, above = states[y - 1, z, x], states[y, z, x]
        is_open = (below == AIR) | (above == AIR) | (below == water) | (above == water)
        found |= is_open & (below != above)
    return found


@kernel
def _cover(draft: Draft, plan: _Plan) -> None:
    rules = possible_rules(draft, plan.conditions)
    for y in range(1, HEIGHT):
        for z in range(SIDE):
            for x in range(SIDE if _has_edge(draft.states, y, z, plan.water) else 0):
                below, above = draft.states[y - 1, z, x], draft.states[y, z, x]
                if below != above:
                    if above in (AIR, plan.water):
                        _dress(draft, plan, rules, x, y, z, 1)
                    if below in (AIR, plan.water):
                        _dress(draft, plan, rules, x, y - 1, z, -1)
