"""Builds a Menger sponge in front of the player, from a numpy array.

python fractal.py            in the world "Fractal", and saves a picture of it
python fractal.py --connect  in the game that is running, with scripting on
"""

import argparse

import numpy as np

import voxelsea

COLOURS = ["purple", "blue", "light_blue", "cyan", "lime", "yellow", "orange", "red", "pink"]


def menger_sponge(depth):
    """A cube of bools, 3**depth to a side. Each step puts 20 small sponges in place of a cell."""
    is_middle = np.indices((3, 3, 3)) == 1
    step = is_middle.sum(axis=0) < 2
    sponge = np.ones((1, 1, 1), bool)
    for _ in range(depth):
        sponge = np.kron(sponge, step)
    return sponge


def build(world, depth):
    sponge = menger_sponge(depth)
    side = len(sponge)
    # A rainbow runs from one corner to the opposite one.
    along = np.indices(sponge.shape).sum(axis=0) * len(COLOURS) // (3 * side)
    colours = np.array([f"{colour}_concrete" for colour in COLOURS])[along]

    x, y, z = world.player.cell
    x += side // 3
    z += side
    world.blocks[x : x + side, y : y + side, z : z + side] = np.where(sponge, colours, "air")
    world.player.look_at((x + side / 2, y + side / 2.5, z + side / 2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--depth", type=int, choices=(1, 2, 3, 4), default=3)
    parser.add_argument("--connect", action="store_true")
    options = parser.parse_args()
    with (
        voxelsea.connect() if options.connect else voxelsea.open("Fractal", preset="flat") as world
    ):
        build(world, options.depth)
        if not options.connect:
            world.screenshot().save("fractal.png")
