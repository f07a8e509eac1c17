"""Commands that list, hurt and kill creatures and other entities."""

import math
from collections import Counter

from voxelsea.game.commands.arguments import ArgumentReader, bare_id
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, rounded
from voxelsea.game.commands.targets import (
    Target,
    entity_at,
    indices_among,
    kind_named,
    names_of,
    players_among,
    simulated_entities,
)
from voxelsea.game.core.deaths import kill_creatures
from voxelsea.game.core.hazards import wound
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.player.surroundings import load_around_player
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER
from voxelsea.world.grid.creature_state import NOBODY

# Minecraft's types of damage, and the causes of death that they are here. Any other is "command".
DAMAGE_TYPES = {
    **{name: name for name in ("fall", "lava", "cactus", "arrow")},
    **{"generic": "command", "drown": "drowning", "in_fire": "fire", "on_fire": "fire"},
    **{"hot_floor": "magma", "in_wall": "suffocation", "starve": "hunger"},
    **{"lightning_bolt": "lightning", "explosion": "blast", "player_attack": "player"},
}
_MOST_DAMAGE = 1_000_000


def entities(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    kinds = context.sim.content.entity_kinds
    name = kind_named(args.text(), list(kinds.declared)) if args else None
    args.end()
    if context.sender.player:
        yield from load_around_player(context.sim, context.sender.player)
    indices = simulated_entities(context.sim, context.position)
    if name:
        indices = indices[context.grid.entities.all.kind[indices] == kinds[name]]
    listed = [_describe(context, index) for index in indices.tolist()]
    counts = Counter(str(entity["kind"]) for entity in listed)
    text = ", ".join(f"{count} {kind}" for kind, count in counts.most_common())
    return Reply(text or "There are none", {"entities": listed})


def _describe(context: CommandContext, index: int) -> dict[str, object]:
    content = context.sim.content
    entities = context.grid.entities.all
    own = entity_at(context.sim, index)
    facts: dict[str, object] = {"id": own.id, "kind": own.kind, "position": rounded(own.position)}
    if own.kind in content.creatures:
        state = entities.creature[index]
        facts["health"] = int(state["health"])
        facts["young"] = bool(state["age"] < 0)
        facts["tame"] = bool(state["owner"])
    elif entities.amount[index]:
        facts["item"] = content.items.numbered[entities.item[index]]
        facts["count"] = int(entities.amount[index])
    return facts


def kill(context: CommandContext, args: ArgumentReader) -> Reply:
    targets = context.matching(args.text() if args else None)
    args.end()
    return _kill(context, targets)


def butcher(context: CommandContext, args: ArgumentReader) -> Reply:
    """WorldEdit's: monsters, and on request animals, water creatures and pets."""
    switches = args.switches("awpf")
    radius = args.within("the radius", -1, BORDER) if args else -1
    args.end()
    sim = context.sim

    def is_wanted(creature: OneCreature) -> bool:
        if creature.state["owner"] != NOBODY:
            return "p" in switches or "f" in switches
        if creature.kind.monster:
            return True
        return "w" in switches if creature.kind.swims else "a" in switches or "f" in switches

    indices = simulated_entities(sim, context.position)
    living = indices[sim.damage.are_alive(sim.grid.entities.all, indices)].tolist()
    wanted = [entity_at(sim, index) for index in living if is_wanted(OneCreature(sim, index))]
    reach = math.inf if radius < 0 else radius
    near = [own for own in wanted if math.dist(own.position, context.position) <= reach]
    return _kill(context, list(near))


def _kill(context: CommandContext, targets: list[Target]) -> Reply:
    """Undo brings back the entities, and takes away their loot."""
    players = players_among(targets)
    for player in players:
        player.health = 0
        player.last_damage = "command"
    indices = indices_among(context.sim, targets)
    if len(indices):
        _kill_entities(context, indices)
    killed = len(players) + len(indices)
    return Reply(f"Killed {killed:,}" if killed else "There is nothing to kill", {"killed": killed})


def _kill_entities(context: CommandContext, indices: I64x1) -> None:
    sim = context.sim
    table = sim.grid.entities
    cause = context.new_cause()
    sim.grid.journal.note_removed(cause, table.all.only(indices))
    is_creature = sim.content.entity_kinds.tables.is_creature[table.all.kind[indices]]
    kill_creatures(sim, indices[is_creature], cause)
    table.remove(indices[~is_creature])


def damage(context: CommandContext, args: ArgumentReader) -> Reply:
    targets = context.select(args.text())
    amount = args.within("the damage", 0, _MOST_DAMAGE)
    cause = DAMAGE_TYPES.get(bare_id(args.text()), "command") if args else "command"
    args.end()
    hurt = [target for target in targets if _hurt(context, target, amount, cause)]
    if not hurt:
        raise GameError("only a creature, or a player in survival or adventure, can be hurt")
    return Reply(f"Did {amount:g} damage to {names_of(hurt)}", {"hurt": len(hurt)})


def _hurt(context: CommandContext, target: Target, amount: float, cause: str) -> bool:
    if isinstance(target, Player):
        target.hurt(amount, cause)
        return not target.creative
    creature = OneCreature.with_id(context.sim, target.id)
    if creature:
        wound(creature.state, math.ceil(amount), NOBODY)
        creature.mark_changed()
    return creature is not None


COMMANDS = (
    Command(kill, "kill [TARGET]", "Kills players, or entities as in @e[type=pig]"),
    Command(damage, "damage TARGET AMOUNT [DAMAGE_TYPE]", "Hurts players or creatures"),
    Command(
        butcher,
        "butcher [RADIUS] [-a] [-w] [-p] [-f]",
        "Kills monsters; with -a animals too, with -w those in water, and with -p pets",
    ),
    Command(entities, "entities [KIND]", "Lists those that are near", Role.PLAYER),
)
