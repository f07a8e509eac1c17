"""Patterns, which say what blocks to set, and masks, which say what blocks to set them over."""

import re
from dataclasses import dataclass

import numpy as np

from voxelsea.game.commands.arguments import bare_id, parse_within
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool1, U16x3
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.formats.legacy.ids import state_of_id
from voxelsea.world.formats.translation import nearest_state
from voxelsea.world.grid.region import Region

Mask = Bool1  # for each state, whether it matches
# Minecraft's tags, and how the names of their blocks end.
GROUPS = {
    **{name: name for name in ("planks", "leaves", "wool", "stairs", "terracotta", "concrete")},
    **{f"{name}s": name for name in ("log", "slab", "fence", "fence_gate", "wall", "door", "sign")},
    **{f"{name}s": name for name in ("trapdoor", "sapling", "ore", "bed", "button", "coral")},
}
_PART = re.compile(r"(?:\[[^\[\]]*\]|[^,])+")  # up to a comma that is outside brackets
_OLD_ID = re.compile(r"([0-9]{1,4})(?::(1[0-5]|[0-9]))?")
_AIRS = ("cave_air", "void_air")
_IDLE_PROPERTIES = {"persistent", "distance", "snowy", "powered", "occupied", "stage", "unstable"}
_HEAVIEST = 1_000_000


@dataclass(frozen=True)
class Pattern:
    """One block, or a random mix such as `70%stone,30%dirt`."""

    states: tuple[int, ...]
    weights: tuple[float, ...] = (1.0,)
    spelled: frozenset[str] = frozenset()  # the properties that were typed
    keeps_properties: bool = False  # of the block that it replaces, as in `^oak_stairs`

    def states_in(self, sim: WorldSimulation, region: Region) -> U16x3 | int:
        """What it puts in a loaded region. A mix depends on the world, the tick and the place."""
        if self.keeps_properties:
            return self._like_the_old(sim.grid.blocks, region.read(sim.grid))
        if len(self.states) == 1:
            return self.states[0]
        rng = np.random.default_rng(sim.seed_for("pattern", *region.low))
        shares = np.divide(self.weights, sum(self.weights))
        states = np.empty(region.shape, np.uint16)
        for layer in states:  # which bounds the memory
            layer[:] = rng.choice(self.states, layer.shape, p=shares)
        return states

    def _like_the_old(self, blocks: BlockRegistry, old_states: U16x3) -> U16x3:
        (state,) = self.states
        allowed = blocks[state].block.all_properties
        table = np.zeros(old_states.max() + 1, np.uint16)
        for old in np.flatnonzero(np.bincount(old_states.ravel())).tolist():
            kept = {
                key: value
                for key, value in blocks[old].properties.items()
                if value in allowed.get(key, ()) and key not in self.spelled
            }
            table[old] = blocks.variant(state, **kept)
        return table[old_states]


NOTHING = Pattern((AIR,))


def parse_pattern(context: CommandContext, text: str) -> Pattern:
    states = []
    weights = []
    for part in _parts_of(text.removeprefix("^")):
        weight, percent, block = part.rpartition("%")
        states.append(_state_named(context, block))
        weights.append(parse_within(weight, "a share", 0, _HEAVIEST) if percent else 1.0)
    if not any(weights):
        raise GameError("some block needs a share above 0")
    if len(states) > 1:
        require_one_cell(context, states, "a mix")
        if text.startswith("^"):
            raise GameError("^ takes one block, and not a mix")
    spelled = frozenset(re.findall(r"(\w+)\s*=", text.lower()))
    # A door that replaces another keeps its properties anyway.
    keeps_properties = text.startswith("^") and not _has_two_parts(context, states[0])
    return Pattern(tuple(states), tuple(weights), spelled, keeps_properties)


def require_one_cell(context: CommandContext, states: list[int], what: str) -> None:
    for state in states:
        if _has_two_parts(context, state):
            raise GameError(f"{what} cannot be made of {context.blocks[state].name}")


def parse_mask(blocks: BlockRegistry, text: str) -> Mask:
    """The states of any of some blocks, or with a leading `!` of none of them."""
    mask = np.zeros(len(blocks.block_of), np.bool_)
    for part in _parts_of(text.removeprefix("!")):
        if part.startswith("#") or part == "*":
            mask |= _group(blocks, bare_id(part.lstrip("#")))
        elif part[0] in "!<>%=$":
            raise GameError(f"{quoted(part)} is not a mask here; write like stone,dirt or !air")
        else:
            mask[blocks.matching(_own_name(blocks, part, whole_block=True))] = True
    return ~mask if text.startswith("!") else mask


def not_air(blocks: BlockRegistry) -> Mask:
    is_block: Mask = np.arange(len(blocks.block_of)) != AIR
    return is_block


def solid(blocks: BlockRegistry) -> Mask:
    """The states that stop a body."""
    stops: Mask = blocks.tables.collides | blocks.tables.smooth
    return stops


def _group(blocks: BlockRegistry, name: str) -> Mask:
    if name == "*":
        return np.ones(len(blocks.block_of), np.bool_)
    if name == "existing":
        return not_air(blocks)
    if name == "solid":
        return solid(blocks)
    if name not in GROUPS:
        raise unknown("group of blocks", name, [*GROUPS, "existing", "solid"])
    ending = f"_{GROUPS[name]}"
    members = [state for own, state in blocks.defaults.items() if f"_{own}".endswith(ending)]
    return np.isin(blocks.block_of, blocks.block_of[members])


def _parts_of(text: str) -> list[str]:
    parts = [part.strip() for part in _PART.findall(text)]
    if not (parts and all(parts)):
        raise GameError(f"{quoted(text)} names no block")
    return parts


def _state_named(context: CommandContext, text: str) -> int:
    if text.lower() != "hand":
        return context.blocks.parse(
            _less_idle_properties(context.blocks, _own_name(context.blocks, text))
        )
    state = context.sim.content.items.placed_as(context.player.inventory.held)
    if state == AIR:
        raise GameError("you are holding no block")
    return state


def _own_name(blocks: BlockRegistry, text: str, *, whole_block: bool = False) -> str:
    """Our name for a block, or its state, that may be given by an old number such as `35:14`."""
    if bare_id(text) == "grass":
        raise GameError("write grass_block for the ground, or short_grass for the plant")
    if not (numbers := _OLD_ID.fullmatch(text)):
        return "air" if bare_id(text) in _AIRS else text
    theirs = state_of_id(int(numbers[1]), int(numbers[2] or 0))
    name = bare_id(theirs).partition("[")[0]
    if name not in blocks.defaults:
        raise GameError(f"unknown block {quoted(text)}, which would be {name}")
    return name if whole_block else str(blocks[nearest_state(theirs, blocks)])


def _less_idle_properties(blocks: BlockRegistry, text: str) -> str:
    """A state without those of Minecraft's properties for which its block has no use here."""
    name, _, rest = bare_id(text).partition("[")
    if not (name in blocks.defaults and rest.endswith("]")):
        return text
    idle = _IDLE_PROPERTIES - blocks[blocks.defaults[name]].block.all_properties.keys()
    pairs = [pair for pair in rest[:-1].split(",") if pair.partition("=")[0].strip() not in idle]
    return f"{name}[{','.join(pairs)}]"


def _has_two_parts(context: CommandContext, state: int) -> bool:
    return context.sim.block_hooks.of(state).second_part(state) is not None
