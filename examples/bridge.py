"""A bridge of glass that follows the player over air and water, and melts away behind them.

Switch Scripting on in the game's pause menu, and then run: python bridge.py
"""

import argparse
import itertools
from collections import deque

import voxelsea

GLASS = "light_blue_stained_glass"
LONGEST = 60  # blocks, after which the oldest go


def follow(world, ticks):
    player = world.player
    laid = deque()  # each cell, with what was there
    level = player.cell[1] - 1
    world.show("Walk off an edge!", seconds=5)
    for _ in range(ticks):
        x, y, z = player.cell
        if player.on_ground:  # or each jump would raise the bridge
            level = y - 1
        for cell in itertools.product(range(x - 1, x + 2), [level], range(z - 1, z + 2)):
            if world.block_types[cell] in ("air", "water", "lava"):
                laid.append((cell, world.blocks[cell]))
                world.blocks[cell] = GLASS
        while len(laid) > LONGEST:
            take_up(world, *laid.popleft())
        world.tick()


def take_up(world, cell, before):
    if world.blocks[cell] == GLASS:
        world.blocks[cell] = before


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=int, default=600)
    parser.add_argument("--port", type=int, default=4711)
    options = parser.parse_args()
    with voxelsea.connect(options.port) as world:
        follow(world, 20 * options.seconds)
