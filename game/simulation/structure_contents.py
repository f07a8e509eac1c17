"""Fills the chests, the spawners and the signs of generated structures."""

import contextlib
from collections.abc import Iterator

from voxelsea.game.blocks.chest import CHEST_SLOTS, ChestData
from voxelsea.game.blocks.spawner import SpawnerData
from voxelsea.game.items.sign_text import SIGN, SignText
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.treasure_maps import map_data
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, ColumnKey
from voxelsea.world.content.items import ItemRegistry
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.contents import Loot, contents_in, signs_in
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.world import World


def generated_block_entities(world: World, key: ColumnKey) -> dict[Cell, BlockEntity]:
    """Those of a column that has never been saved. It runs on a worker."""
    generator = world.generator
    signs = signs_in(key, generator.planners)
    entities = {cell: BlockEntity(SIGN, SignText.of(lines)) for cell, lines in signs.items()}
    for cell, loot, creature in contents_in(key, generator.planners, generator.seed):
        if creature:
            entities[cell] = BlockEntity("spawner", SpawnerData(creature))
            continue
        chest = ChestData()
        slots = Choices(generator.seed, "slots", *cell).shuffled(range(CHEST_SLOTS))
        for slot, stack in zip(slots, _stacks(loot, world.content.items), strict=False):
            chest.stacks[slot] = stack
        entities[cell] = BlockEntity("chest", chest)
    return entities


def _stacks(loot: list[Loot], items: ItemRegistry) -> Iterator[Stack]:
    for entry, count, destination in loot:
        item = entry.item
        with contextlib.suppress(GameError):  # one that the game lacks keeps its name
            item = items.parse(item)
        data = map_data(destination) if destination else entry.data
        most = items[item].stack
        for given in range(0, count, most):
            yield Stack(item, min(count - given, most), entry.wear, data=data)
