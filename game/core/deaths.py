"""The deaths of creatures, and their loot."""

from typing import TYPE_CHECKING

import numpy as np

from voxelsea.game.core.game_events import ref_to_entity
from voxelsea.game.items.stacks import Stack, tally_with_wear
from voxelsea.game.phrases import display_name
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.vectors import point_of
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.entities import Entities
from voxelsea.world.grid.journal import NO_CAUSE

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation


def kill_creatures(sim: "WorldSimulation", indices: I64x1, cause: int = NO_CAUSE) -> None:
    """Makes some creatures fall over, and drops their loot. It only adds entities.

    An undo of the cause takes away the bodies and the loot.
    """
    entities = sim.grid.entities.all
    entities.creature["health"][indices] = 0
    entities.creature["dying_ticks"][indices] = 1
    entities.cause[indices] = cause
    sim.grid.entities.mark_changed(indices)
    _tell_owners(sim, entities, indices)
    for index in indices.tolist():
        target = ref_to_entity(sim, index)
        position = point_of(entities.position[index])
        sim.game_events.announce("CreatureDeath", target=target, position=position)
    loot = [(stack, at) for at in indices.tolist() for stack in _loot_of(sim, entities, at)]
    if loot:
        stacks, owners = zip(*loot, strict=True)
        sim.drops.scatter(stacks, entities.position[list(owners)], cause=cause)
        sim.grid.journal.note_made(cause, tally_with_wear(stacks))


def coat_of(sim: "WorldSimulation", entities: Entities, index: int) -> str:
    """The block that a creature wears, if any. It has none if it is older than its kind's coats."""
    state = int(entities.state[index])
    is_bare = state == AIR or entities.creature["is_sheared"][index]
    return "" if is_bare else sim.content.blocks[state].name


def _tell_owners(sim: "WorldSimulation", entities: Entities, indices: I64x1) -> None:
    for player in sim.players.values():
        for index in indices[entities.creature["owner"][indices] == player.number].tolist():
            name = display_name(sim.content.entity_kinds.names[entities.kind[index]])
            sim.tell(player, f"Your {name.lower()} has died")


def _loot_of(sim: "WorldSimulation", entities: Entities, index: int) -> list[Stack]:
    content = sim.content
    state = entities.creature[index]
    kind = content.creatures[content.entity_kinds.names[entities.kind[index]]]
    if state["age"] < 0:
        return []
    rng = np.random.default_rng(sim.seed_for("loot", entities.id[index]))
    stacks = []
    for item, mean in kind.loot.items():
        is_cooked = state["burn_ticks"] and content.items[item].food
        cooking = content.recipes.smelting(item) if is_cooked else None
        count = int(mean + rng.random())
        stacks += sim.drops.split(Stack(cooking.item if cooking else item, count))
    if coat := coat_of(sim, entities, index):
        stacks.append(Stack(coat, 1))
    return stacks
