"""No series of moves, crafts, deaths, saves and reloads makes or loses an item."""

import contextlib
import random
from collections import Counter

import pytest

from tests.game.support import lying
from tests.support import Game
from voxelsea.game.blocks.furnace import SMELTING_TICKS
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import Stack, click, gather, spread, swap
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import square
from voxelsea.world.content.crafting import FURNACE

CHEST, OVEN = (2, 64, 0), (2, 64, 1)
STATION_BLOCKS = "2 64 0 chest", "2 64 1 furnace", "2 64 2 crafting_table"
# Only one kind of each ingredient, so that the ledger can say what a recipe takes.
STOCK = {
    **{"oak_log": 90, "oak_planks": 200, "stick": 70, "cobblestone": 300, "iron_ingot": 40},
    **{"coal": 65, "raw_iron": 30, "bucket": 20, "flippers": 2, "air_tank": 1, "dirt": 900},
}
MADE = (
    *("oak_planks", "stick", "ladder", "stone_pickaxe", "iron_axe", "bucket", "chest"),
    *("iron_ingot", "diamond_axe"),
)


class Ledger:
    """Plays at random, and keeps its own count of every item by its wear."""

    def __init__(self, home, seed):
        self.home, self.random = home, random.Random(seed)
        self.open()
        self.game(*(f"setblock {block}" for block in STATION_BLOCKS))
        self.inventory.add(Stack("iron_pickaxe", 1, wear=17))
        self.game(*(f"give {item} {count}" for item, count in STOCK.items()))
        self.expected = Counter({(item, 0): n for item, n in STOCK.items()})
        self.expected["iron_pickaxe", 17] = 1
        self.done = Counter()

    def open(self):
        self.game = Game(self.home, preset="flat", mode="survival", simulation_distance=16)
        self.session = self.game.session
        self.inventory = self.session.inventory
        self.drops = self.game.sim.drops
        self.content = self.game.content
        self.game.enter_context(self.game.loaded(square((0, 0), 2)))  # so that no drop sleeps

    def container(self, cell):
        self.game("block {} {} {}".format(*cell))
        return self.game.sim.block_hooks.block_entity(cell)

    def others(self):
        return self.container(self.random.choice((CHEST, CHEST, OVEN))).slots(self.content)

    def slots(self, count):
        return self.random.sample(self.inventory.slots + self.inventory.gear + self.others(), count)

    def stacks(self):
        kept = stacks_in(entity for _, entity in self.game.grid.block_entities)
        return [*self.inventory.stacks, *self.drops.stacks(), *kept]

    def found(self):
        found = Counter()
        for stack in filter(None, self.stacks()):
            assert stack.count <= self.content.items[stack.item].stack
            found[stack.item, stack.wear] += stack.count
        return found

    def either(self):
        return self.random.random() < 0.5

    def click(self):
        click(self.inventory.carried, *self.slots(1), splitting=self.either())

    def sweep(self):
        spread(self.inventory.carried, self.slots(5), splitting=self.either())

    def gather(self):
        gather(self.inventory.carried, self.inventory.slots + self.others())

    def swap(self):
        swap(*self.slots(2))

    def shift(self):
        self.inventory.shift(*self.slots(1), self.others() if self.either() else ())

    def equip(self):
        self.inventory.equip(self.random.choice(list(STOCK)))
        self.inventory.put_on()

    def throw(self):
        self.drops.throw(self.slots(1)[0].take(self.random.choice((1, None))), self.game.player)

    def store(self):
        verb, item = self.random.choice(("store", "take")), self.random.choice(list(STOCK))
        self.game("tp 0.5 64 0.5", f"{verb} 2 64 0 {item} {self.random.randint(1, 99)}")

    def craft(self):
        recipe = self.content.recipes.by_item[item := self.random.choice(MADE)]
        try:
            count = self.game("tp 0.5 64 0.5", f"craft {item} {self.random.randint(1, 4)}")["count"]
        except GameError:
            return
        if recipe.station != FURNACE:
            self.done["made"] += 1
            self.expected[item, 0] += count
            for need in recipe.needs:
                (used,) = filter(need.fits, STOCK)
                self.expected[used, 0] -= need.number * count // recipe.amount

    def wait(self, ticks=45):
        """What the furnace takes in must come out, and what it burns must have given fire."""
        oven = self.container(OVEN)
        (raw, fuel, _), fire = oven.stacks, oven.burn_ticks
        self.game(f"tick {ticks}")
        done, burnt = raw.count - oven.stacks[0].count, fuel.count - oven.stacks[1].count
        assert done * SMELTING_TICKS < ticks + SMELTING_TICKS
        assert (
            burnt * self.content.items[fuel.item].burns <= oven.burn_ticks - fire + ticks
            or not burnt
        )
        self.expected[raw.item, 0] -= done
        if done:
            self.expected[self.content.recipes.smelting(raw.item).item, 0] += done
        self.expected[fuel.item, 0] -= burnt
        self.done["smelted"] += done

    def smelt(self):
        with contextlib.suppress(GameError):
            self.game("tp 0.5 64 0.5", "craft iron_ingot 2")
        self.wait(SMELTING_TICKS + 1)

    def fetch(self):
        if positions := self.game.entities("drop").position.tolist():
            x, _, z = self.random.choice(positions)
            before = lying(self.game).total()
            self.game(f"tp {x} 64 {z}")
            self.wait()
            self.done["picked up"] += lying(self.game).total() < before

    def die(self):
        self.game("tp 0.5 64 -4.5")
        self.game.player.hurt(20, "fall")
        self.wait()
        assert self.session.death
        self.done["died"] += 1

    def spill(self):
        block = self.random.choice(STATION_BLOCKS)
        self.game(f"setblock {block.rpartition(' ')[0]} air", f"setblock {block}")

    def reload(self):
        self.game("save")
        self.game.close()
        self.open()
        self.done["reloaded"] += 1


STEPS = {
    **{Ledger.click: 20, Ledger.sweep: 6, Ledger.gather: 3, Ledger.swap: 6, Ledger.shift: 12},
    **{Ledger.equip: 3, Ledger.throw: 3, Ledger.store: 5, Ledger.craft: 10, Ledger.wait: 1},
    **{Ledger.fetch: 5, Ledger.die: 1, Ledger.spill: 1, Ledger.reload: 2, Ledger.smelt: 1},
}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_no_series_of_moves_crafts_deaths_saves_and_reloads_makes_or_loses_an_item(home, seed):
    ledger = Ledger(home, seed)
    try:
        ledger.smelt()
        for step in ledger.random.choices(list(STEPS), list(STEPS.values()), k=500):
            step(ledger)
            assert ledger.found() == +ledger.expected, step.__name__
    finally:
        ledger.game.close()
    assert (+ledger.done).keys() == {"made", "smelted", "picked up", "died", "reloaded"}
