"""Food on a campfire."""

import numpy as np

from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import cell_of
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.entities import Entities

COOKING_TICKS = 600


class Cooking(EntityBehaviour):
    """An item that cooks while its campfire is lit. It drops when done, or if that has gone."""

    def tick(self, entities: Entities, indices: I64x1) -> None:
        content = self.sim.content
        grid = self.sim.grid
        leaving = {}
        for index in indices.tolist():
            item = content.items.numbered[entities.item[index]]
            recipe = content.recipes.smelting(item)
            place = point_of(entities.position[index])
            fire = grid.blocks[grid.state(cell_of(place))]
            if fire.properties.get("lit") == "true":
                entities.timer[index] += 1
            if fire.behaviour != "campfire" or not recipe:
                leaving[index] = Stack(item, 1), place
            elif entities.timer[index] >= COOKING_TICKS:
                leaving[index] = Stack(recipe.item, recipe.amount), place
        self.table.mark_changed(indices)
        if leaving:
            self.table.remove(np.array(list(leaving)))
            stacks, places = zip(*leaving.values(), strict=True)
            self.sim.drops.scatter(stacks, places)
