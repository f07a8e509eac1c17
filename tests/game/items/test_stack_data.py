"""The text that a stack can carry."""

import numpy as np

from voxelsea.game.blocks.chest import ChestData
from voxelsea.game.items.minecraft_tags import fill_from_tags, to_tags
from voxelsea.game.items.stacks import Stack
from voxelsea.world.storage.json_codec import decode_entities, encode_entities

NORTH, SOUTH = Stack("stick", 2, data="north"), Stack("stick", 3, data="south")


def test_only_stacks_with_the_same_data_merge_in_an_inventory(game):
    inventory = game.player.inventory
    inventory.take_all()
    for stack in (NORTH, SOUTH, NORTH):
        inventory.add(stack)
    assert list(filter(None, inventory.stacks)) == [NORTH.with_count(4), SOUTH]


def test_drops_keep_their_data_apart_and_are_saved_with_it(game):
    sim = game.sim
    game("tick 1")
    sim.drops.spawn([NORTH, SOUTH, NORTH], np.add(game.player.position, (6, 0.2, 0)))
    game("tick 30")
    assert sim.drops.stacks() == [NORTH.with_count(4), SOUTH]
    (saved,) = encode_entities(sim.grid.entities.all, sim.content).values()
    assert sim.drops.stacks_in(decode_entities(saved, sim.content)) == sim.drops.stacks()


def test_a_schematic_keeps_the_data_of_what_is_in_a_chest():
    chest, copy = ChestData(), ChestData()
    chest.stacks[4] = NORTH
    fill_from_tags(copy, to_tags("chest", chest), {})
    assert copy == chest
