"""Commands about creatures and other entities."""

import math
import re
from collections import Counter

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.places import rounded
from voxelsea.game.core.deaths import kill_creatures
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.creatures.births import summon_creature
from voxelsea.game.phrases import display_name
from voxelsea.game.player.surroundings import check_position, load_around_player
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import column_of
from voxelsea.world.ticking.block_ticks import simulated_rows

_SELECTOR = re.compile(r"@e(?:\[(?:type=(!?)([\w:]+))?\])?")
_PLAYER = "player"
_FOR_MINECRAFTS = {"item": "drop", "creeper": "blastcap", "falling_block": "falling"}


def summon(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    creatures = context.sim.content.creatures
    name = _kind_named(args.text(), list(creatures))
    feet = args.point() if args.numbers_ahead() else context.position
    yaw = math.radians(args.within("the yaw", -360, 360)) if args.numbers_ahead() else None
    is_young = args.flag("young")
    args.end()
    check_position(feet)
    yield from load_around([column_of(feet)])
    cause = context.new_cause()
    creature_id = summon_creature(context.sim, name, feet, cause, is_young=is_young, yaw=yaw)
    return Reply(f"Summoned a {display_name(name).lower()}", {"id": creature_id})


def entities(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    kinds = context.sim.content.entity_kinds
    name = _kind_named(args.text(), list(kinds.declared)) if args else None
    args.end()
    if context.sender.player:
        yield from load_around_player(context.sim, context.sender.player)
    indices = _simulated(context)
    if name:
        indices = indices[context.grid.entities.all.kind[indices] == kinds[name]]
    listed = [_describe(context, index) for index in indices.tolist()]
    counts = Counter(str(entity["kind"]) for entity in listed)
    text = ", ".join(f"{count} {kind}" for kind, count in counts.most_common())
    return Reply(text or "There are none", {"entities": listed})


def kill(context: CommandContext, args: ArgumentReader) -> Reply:
    """Undo brings back the entities, and takes away their loot."""
    target = args.text() if args else None
    args.end()
    players, indices = _select(context, target)
    for player in players:
        player.health = 0
        player.last_damage = "command"
    if len(indices):
        _kill_entities(context, indices)
    killed = len(players) + len(indices)
    return Reply(f"Killed {killed:,}" if killed else "There is nothing to kill", {"killed": killed})


def _kind_named(word: str, names: list[str]) -> str:
    name = word.lower().removeprefix("minecraft:")
    if name not in names:
        name = _FOR_MINECRAFTS.get(name, name)
    if name not in names:
        raise unknown("kind", word, names)
    return name


def _simulated(context: CommandContext) -> I64x1:
    """The entities near any player, or near the console, less the creatures that have died."""
    sim = context.sim
    entities = sim.grid.entities.all
    places = [context.position, *(player.position for player in sim.players.values())]
    centres = list(map(column_of, places))
    is_near = simulated_rows(sim.grid, centres, sim.settings.simulation_distance)
    is_creature = sim.content.entity_kinds.tables.is_creature[entities.kind]
    is_dead = is_creature & (entities.creature["health"] <= 0)
    return np.flatnonzero(is_near[entities.column_row] & ~is_dead)


def _describe(context: CommandContext, index: int) -> dict[str, object]:
    content = context.sim.content
    entities = context.grid.entities.all
    kind = content.entity_kinds.names[entities.kind[index]]
    x, y, z = entities.position[index].tolist()
    feet = rounded((x, y - float(entities.height[index]) / 2, z))
    facts: dict[str, object] = {"id": int(entities.id[index]), "kind": kind, "position": feet}
    if kind in content.creatures:
        state = entities.creature[index]
        facts["health"] = int(state["health"])
        facts["young"] = bool(state["age"] < 0)
        facts["tame"] = bool(state["owner"])
    elif entities.amount[index]:
        facts["item"] = content.items.numbered[entities.item[index]]
        facts["count"] = int(entities.amount[index])
    return facts


def _select(context: CommandContext, target: str | None) -> tuple[list[Player], I64x1]:
    """The players and the entities that a target means. A grave is never among them."""
    if not (target and target.lower().startswith("@e")):
        return context.select_players(target), np.zeros(0, np.int64)
    match = _SELECTOR.fullmatch(target.lower())
    if not match:
        raise GameError(f"{quoted(target)} is not like @e, @e[type=pig] or @e[type=!pig]")
    kinds = context.sim.content.entity_kinds
    names = {*kinds.declared, _PLAYER}
    if match[2]:
        named = {_kind_named(match[2], sorted(names))}
        names = names - named if match[1] else named
    players = list(context.sim.players.values()) if _PLAYER in names else []
    entities = context.grid.entities.all
    indices = _simulated(context)
    is_named = np.isin(entities.kind[indices], [kinds[name] for name in names - {_PLAYER}])
    return players, indices[is_named & (entities.grave[indices] == 0)]


def _kill_entities(context: CommandContext, indices: I64x1) -> None:
    sim = context.sim
    table = sim.grid.entities
    cause = context.new_cause()
    sim.grid.journal.note_removed(cause, table.all.only(indices))
    is_creature = sim.content.entity_kinds.tables.is_creature[table.all.kind[indices]]
    kill_creatures(sim, indices[is_creature], cause)
    table.remove(indices[~is_creature])
