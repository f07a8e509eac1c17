"""Random play accounts for every item, and undoing it all puts the world back exactly."""

import contextlib
import copy
import random
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pytest

from tests.game.support import look_at
from tests.support import Game
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import Stack, tally
from voxelsea.game.protocol.requests import TakeFromPalette
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import square
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.reshaping import nearness_at

AREA = Region((-32, 40, -32), (31, 90, 31))
# The item that each block is worth in survival, written out apart from the game's loot tables.
WORTH = {
    **{"grass_block": "dirt", "dirt": "dirt", "stone": "cobblestone", "diamond_ore": "diamond"},
    **{name: name for name in ("cobblestone", "oak_planks", "chest", "furnace")},
}
STOCK = {"diamond_pickaxe": 1, "cobblestone": 64, "chest": 40, "oak_log": 64, "coal": 192}
FREE = "glass"  # it comes from the palette, and is not counted


@dataclass
class Action:
    """What one transaction did to the loose items, and what the player has picked up since."""

    change: Counter
    picked_up: Counter = field(default_factory=Counter)


def difference(after, before):
    change = Counter(after)
    change.subtract(before)
    return change


class Play:
    """Plays at random. Each step returns the change in loose items that it should have made."""

    def __init__(self, home, seed, style):
        self.home, self.random, self.style = home, random.Random(seed), style
        self.done = Counter()
        self.open()
        self.game(
            "sculpt add 3 64 -3 2.6 box", "sculpt remove -4 63 4 2.5", "sculpt add -3 64 -4 2"
        )
        self.game("fill -2 62 -2 2 63 2 diamond_ore")
        for x, z, block in ((0, 3, "chest"), (1, 3, "chest"), (4, 1, "chest"), (-3, 0, "furnace")):
            self.game(f"setblock {x} 64 {z} {block}")
            stacks = self.game.sim.block_hooks.block_entity((x, 64, z)).stacks
            stacks[0] = Stack("raw_gold", 20 + x)
            stacks[2] = Stack("emerald", 9 + x)
        self.game(*(f"give {item} {count}" for item, count in STOCK.items()))
        self.reload()

    def open(self):
        options = {"preset": "flat", "mode": "survival", "simulation_distance": 32}
        self.game = Game(self.home, style=self.style, **options)
        self.game.enter_context(self.game.loaded(square((0, 0), 3)))  # so that no drop sleeps
        self.game.sim.rules.random_tick_speed = 0  # so that only the player changes the world
        self.grid, self.player = self.game.grid, self.game.player
        self.actions, self.undone = [], []
        self.start = self.snapshot()
        self.first_chests = self.chests()

    def snapshot(self):
        found = {"blocks": AREA.read(self.grid).tobytes()}
        for cell, entity in self.grid.block_entities:
            found[cell] = copy.deepcopy(entity)
        if self.grid.ground.is_smooth:
            found["densities"] = AREA.read(self.grid, nearness_at).tobytes()
            edges = self.grid.hermite.items()
            found["hermite"] = {key: own.tobytes() for key, own in edges if len(own)}
        return found

    def loose(self):
        """All that is carried, stored or lying about."""
        stored = stacks_in(entity for _, entity in self.grid.block_entities)
        counts = tally([*self.player.inventory.stacks, *self.game.sim.drops.stacks(), *stored])
        del counts[FREE]
        return counts

    def built(self):
        """What the blocks are worth."""
        worth = Counter()
        by_state = np.bincount(AREA.read(self.grid).ravel())
        for state in np.flatnonzero(by_state[1:]) + 1:
            worth[WORTH[self.grid.blocks[state].name]] += int(by_state[state])
        return worth

    def take(self, step):
        loose, carried = self.loose(), tally(self.player.inventory.stacks)
        transactions = set(self.grid.journal.transactions)
        self.player.health = 20
        expected = step(self) or Counter()
        self.fetch_graves()
        assert difference(self.loose(), loose) == expected, step.__name__
        if (
            step not in (Play.undo, Play.redo)
            and self.grid.journal.transactions.keys() - transactions
        ):
            self.actions.append(Action(expected))
            self.undone.clear()
            self.done[step.__name__] += 1
        used = -expected  # a placed block would hide one of its kind that was picked up
        for action in self.actions:
            action.picked_up += tally(self.player.inventory.stacks) + used - carried

    def cell(self):
        return self.random.randint(-6, 6), self.random.randint(62, 65), self.random.randint(-6, 6)

    def box(self):
        """Half of them hold a container."""
        containers = sorted(cell for cell, _ in self.grid.block_entities if max(cell[::2]) < 9)
        corner = self.random.choice([self.cell(), self.random.choice(containers or [self.cell()])])
        x, y, z = (along + self.random.randint(-3, 3) for along in corner)
        return "{} {} {} ".format(*corner) + f"{x} {min(max(y, 58), 70)} {z}"

    def stand_near(self, cell):
        x, y, z = cell
        self.game(f"tp {x + 2.5} {y + 2} {z + 0.5}")
        look_at(self.game, (x + 0.5, y + 0.5, z + 0.5))

    @contextlib.contextmanager
    def conserving(self):
        """In survival, the loose items gain just what the blocks lose."""
        before, gained = self.built(), Counter()
        yield gained
        if not self.player.creative:
            gained.update(difference(before, self.built()))

    def mine(self):
        self.stand_near(self.cell())
        self.player.inventory.equip("diamond_pickaxe")
        before = len(self.grid.journal.transactions)
        with self.conserving() as gained:
            for _ in range(40):
                if len(self.grid.journal.transactions) == before:
                    self.game("hold attack 1")
        return gained

    def place(self):
        self.stand_near(self.cell())
        self.player.inventory.equip(self.random.choice(("cobblestone", "chest")))
        with self.conserving() as gained:
            self.game("hold sneak,use 1")
        return gained

    def explode(self):
        with self.conserving() as gained:
            self.game("explode {} {} {} 2".format(*self.cell()))
        return gained

    def craft(self):
        self.game("craft oak_planks")
        self.done["craft"] += 1
        return Counter(oak_planks=4, oak_log=-1)

    def chests(self):
        is_chest = np.isin(AREA.read(self.grid), self.grid.blocks.matching("chest"))
        return set(map(tuple, (np.argwhere(is_chest)[:, (2, 0, 1)] + AREA.low).tolist()))

    def store(self):
        """Storing is no edit and is not undone, so it keeps off the chests of the start."""
        if cells := sorted(self.chests() - self.first_chests):
            self.stand_near(cell := self.random.choice(cells))
            verb = self.random.choice(("store", "store", "take"))
            self.done["store"] += bool(self.game("{} {} {} {} coal 2".format(verb, *cell))["items"])

    def move(self):
        offset = (self.random.randint(-2, 2) for _ in range(3))
        self.game("move {} {} {} {}".format(self.box(), *offset))

    def fill(self):
        self.game(f"fill {self.box()} {self.random.choice(('air', 'stone', 'diamond_ore'))}")

    def paste(self):
        self.game(f"copy {self.box()}", self.random.choice(("rotate 90", "mirror z", "status")))
        corner = self.cell()
        copied = [
            entity
            for cell, entity in self.game.session.editor.clipboard.block_entities.items()
            if entity != self.grid.block_entities.get(tuple(np.add(cell, corner).tolist()))
        ]
        self.game("paste {} {} {}".format(*corner))
        return tally(stacks_in(copied))

    def undo(self):
        """It takes back all that the action made, but for what has been picked up."""
        if not self.actions:
            return None
        action, before = self.actions.pop(), self.loose()
        self.game("undo")
        change = difference(self.loose(), before)
        kept = difference(change, difference({}, action.change))
        assert Counter() <= kept <= +action.change & action.picked_up
        self.undone.append(change)
        self.done["undo"] += 1
        return change

    def redo(self):
        if not self.undone:
            return None
        self.game("redo")
        self.actions.append(Action(difference({}, self.undone.pop())))
        self.done["redo"] += 1
        return self.actions[-1].change

    def change_mode(self):
        self.game(f"gamemode {'survival' if self.player.creative else 'creative'}")
        if self.player.creative:
            self.game.session.ask(TakeFromPalette(FREE))

    def collect(self):
        if positions := self.game.entities("drop").position.tolist():
            x, y, z = self.random.choice(positions)
            self.game(f"tp {x} {y} {z}", "tick 10")

    def die(self):
        self.game("gamemode survival")
        self.player.hurt(20, "fall")
        self.done["die"] += bool(self.game("tick 10")["graves"])

    def fetch_graves(self):
        for _ in range(100):
            drops = self.game.entities("drop")
            if not drops.grave.any():
                return
            self.player.health = 20
            x, y, z = drops.position[drops.grave.argmax()].tolist()
            self.game(f"tp {x} {y - 0.5} {z}", "tick 2")
        raise GameError("a grave cannot be fetched")

    def save(self):
        self.game("save")

    def reload(self):
        """The history does not outlast the world's closing, so this begins a new one."""
        self.game("save")
        self.game.close()
        self.open()


STEPS = {
    **{Play.mine: 6, Play.place: 8, Play.explode: 3, Play.craft: 1, Play.store: 6, Play.move: 4},
    **{Play.fill: 2, Play.paste: 4, Play.undo: 5, Play.redo: 4, Play.change_mode: 1},
    **{Play.collect: 4, Play.die: 1, Play.save: 1},
}


@pytest.mark.slow
@pytest.mark.parametrize("style", ["blocks", "smooth"])
@pytest.mark.parametrize("seed", range(2))
def test_every_item_is_accounted_for_and_undoing_it_all_restores_the_world(home, style, seed):
    play = Play(home, seed, style)
    try:
        for _ in range(3):
            for step in play.random.choices(list(STEPS), list(STEPS.values()), k=50):
                play.take(step)
            played, count = play.snapshot()["blocks"], len(play.actions)
            for _ in range(2):  # what has been redone can be undone again
                for _ in range(count):
                    play.take(Play.undo)
                assert play.snapshot() == play.start and not play.grid.journal.transactions
                for _ in range(count):
                    play.take(Play.redo)
                assert play.snapshot()["blocks"] == played
            play.take(Play.reload)
    finally:
        play.game.close()
    assert (+play.done).keys() >= {"mine", "place", "store", "explode", "move", "paste", "redo"}
