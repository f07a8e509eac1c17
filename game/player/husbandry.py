"""What the use button does to a creature: feeding, taming, shearing, dyeing and milking."""

from voxelsea.game.core.deaths import coat_of
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.items.names import BOW, BUCKETS, SHEARS
from voxelsea.game.items.stacks import Stack
from voxelsea.game.phrases import display_name
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.creature_state import NOBODY

LOVE_TICKS = 600
_TAMING_TRIES = 3  # on average
_MOST_SHORN = 3


def answers_to(creature: OneCreature, player: Player) -> bool:
    """Whether a creature takes the use button, with what a player holds."""
    kind = creature.kind
    held = player.inventory.held
    if held in (*kind.food, *kind.tamed_by, *kind.fills):
        return True
    if kind.coats and (held == SHEARS or held.endswith("_dye")):
        return True
    item = player.inventory.held_type
    is_a_block = player.inventory.items.placed_as(held) != AIR
    has_its_own_use = is_a_block or item.food or item.heals or held in (BOW, *BUCKETS)
    return bool(creature.state["owner"] != NOBODY and not has_its_own_use)


def tend(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    """Uses the held item on a creature that `answers_to` it. A refusal raises an error."""
    kind = creature.kind
    held = player.inventory.held
    creature.mark_changed()
    if held in kind.tamed_by and creature.state["owner"] == NOBODY:
        _tame(sim, creature, player)
    elif held in kind.food:
        _feed(sim, creature, player)
    elif held in kind.fills:
        _milk(sim, creature, player)
    elif kind.coats and held == SHEARS:
        _shear(sim, creature, player)
    elif kind.coats and held.endswith("_dye"):
        _dye(sim, creature, player)
    elif creature.state["owner"] == player.number:
        creature.state["is_sitting"] = not creature.state["is_sitting"]
    else:
        raise GameError(f"that {display_name(creature.name)} is someone else's")


def _use_up(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    """One that has been given something no longer counts as wild."""
    sim.grid.entities.all.persistent[creature.index] = True
    if not player.creative:
        player.inventory.hand.take(1)


def _tame(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    _use_up(sim, creature, player)
    sim.play_sound("bite", creature.middle)
    if sim.seed_for("taming", creature.id) % _TAMING_TRIES == 0:
        creature.state["owner"] = player.number
        creature.state["health"] = creature.kind.health
        name = display_name(creature.name)
        sim.tell(player, f"The {name} is yours. Use it to make it sit, or follow you again")


def _feed(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    """Food heals a pet, makes the young grow faster, and makes the grown seek a mate."""
    state = creature.state
    kind = creature.kind
    name = display_name(creature.name)
    if kind.tamed_by and state["owner"] == NOBODY:
        raise GameError(f"tame the {name} first, with a {display_name(kind.tamed_by[0])}")
    if state["owner"] != NOBODY and state["health"] < kind.health:
        nourishment = max(player.inventory.held_type.food, 1)
        state["health"] = min(state["health"] + nourishment, kind.health)
    elif state["age"] < 0:
        state["age"] = min(state["age"] * 9 // 10 + 1, -1)
    elif state["age"] > 0 or state["love_ticks"]:
        raise GameError(f"that {name} is not hungry")
    else:
        state["love_ticks"] = LOVE_TICKS
    _use_up(sim, creature, player)
    sim.play_sound("bite", creature.middle)


def _check_grown(creature: OneCreature) -> None:
    if creature.state["age"] < 0:
        raise GameError(f"that {display_name(creature.name)} is too young")


def _milk(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    _check_grown(creature)
    full = Stack(creature.kind.fills[player.inventory.held], 1)
    hand = player.inventory.hand
    _use_up(sim, creature, player)
    sim.play_sound("stroke", creature.middle)
    if hand.stack:
        sim.drops.give(full, player)
    else:
        hand.stack = full


def _shear(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    _check_grown(creature)
    coat = coat_of(sim, sim.grid.entities.all, creature.index)
    if not coat:
        raise GameError("its coat grows back when it has eaten grass")
    creature.state["is_sheared"] = True
    count = 1 + sim.seed_for("shearing", creature.id) % _MOST_SHORN
    sim.play_sound("snip", creature.middle)
    sim.drops.scatter([Stack(coat, 1)] * count, creature.middle)
    if not player.creative and player.inventory.wear_out():
        sim.play_sound("snap", player.eye)


def _dye(sim: WorldSimulation, creature: OneCreature, player: Player) -> None:
    coats = sim.grid.entities.all.state
    wool = sim.grid.blocks.defaults.get(player.inventory.held.removesuffix("dye") + "wool")
    if wool is None or not sim.grid.blocks[int(coats[creature.index])].name.endswith("_wool"):
        raise GameError("only wool takes that dye")
    if wool != coats[creature.index]:
        coats[creature.index] = wool
        _use_up(sim, creature, player)
        sim.play_sound("place_snow", creature.middle)
