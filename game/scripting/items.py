"""Gives items to players and takes them away, for a program."""

from collections import Counter
from typing import NamedTuple

from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.stacks import Stack, remove_items, tally_with_wear
from voxelsea.game.player.surroundings import load_around_player
from voxelsea.world.base.space import column_of


class Transfer(NamedTuple):
    """What one call has given to a player or taken from them. Each key is a stack of one."""

    player: Player
    given: Counter[Stack]
    taken: Counter[Stack]


def give(sim: WorldSimulation, player: Player, name: str, count: int) -> Task[Transfer]:
    """In survival the hand stays as it is, since it may be about to be used up."""
    item = sim.content.items.parse(name)
    yield from load_around_player(sim, player)
    sim.drops.give(Stack(item, count), player)
    if player.creative:
        player.inventory.equip(item)
    return Transfer(player, Counter({Stack(item, 1): count}), Counter())


def take(sim: WorldSimulation, player: Player, name: str, count: int) -> Transfer | None:
    """None if the player has too few."""
    inventory = player.inventory
    item = sim.content.items.parse(name)
    if inventory.counts()[item] < count:
        return None
    before = tally_with_wear(inventory.stacks)
    for _ in range(count):
        inventory.remove_one(item)
    return Transfer(player, Counter(), before - tally_with_wear(inventory.stacks))


def reverse(sim: WorldSimulation, transfer: Transfer) -> Task[None]:
    """Takes a transfer back, even from a player who has left since."""
    name = transfer.player.name
    yield from load_around([column_of(sim.players.get(name, transfer.player).position)])
    player = sim.players.get(name) or sim.saved_player(name) or transfer.player
    if name not in sim.players:
        sim.absent_players[name] = player
    remove_items(player.inventory.stacks, transfer.given)
    for stack, count in transfer.taken.items():
        sim.drops.give(stack.with_count(count), player)
