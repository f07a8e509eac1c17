"""Builds a height map as terrain, north of the player. In a picture, white is high.

python terrain.py [PICTURE]            in the world "Terrain", and saves a picture of it
python terrain.py [PICTURE] --connect  in the game that is running, with scripting on
"""

import argparse

import numpy as np
from PIL import Image

import voxelsea

SIDE, HEIGHT = 128, 48
SHORE, TREE_LINE, SNOW_LINE = 3, 22, 34


def volcano():
    """Heights from 0 to 1 by [x, z], for whoever has brought no picture."""
    x, z = np.indices((SIDE, SIDE)) / SIDE * 2 - 1
    radius = np.hypot(x, z)
    ridges = 1 + 0.12 * np.sin(7 * np.arctan2(z, x) + 5 * radius)
    cone = np.exp(-((radius * ridges / 0.48) ** 1.5))
    crater = 0.45 * np.exp(-((radius / 0.11) ** 2))
    return cone - crater


def heights_in(path):
    return np.asarray(Image.open(path).convert("F").resize((SIDE, SIDE))).T


def build(world, levels):
    levels = (levels - levels.min()) / (np.ptp(levels) or 1)
    top = (levels * (HEIGHT - 1)).astype(int)[:, None, :]  # so that it broadcasts along y
    y = np.arange(HEIGHT)[None, :, None]

    cover = np.select(
        [top <= SHORE, top < TREE_LINE, top < SNOW_LINE],
        ["sand", "grass_block", "stone"],
        "snow_block",
    )
    blocks = np.select([y < top, y == top, y <= SHORE], ["stone", cover, "water"], "air")

    x, ground, z = world.player.cell
    x -= SIDE // 2
    z -= SIDE + 4
    bottom = ground - SHORE - 1  # so that its sea is level with the ground
    world.blocks[x : x + SIDE, bottom : bottom + HEIGHT, z : z + SIDE] = blocks
    world.player.look_at((x + SIDE / 2, ground + HEIGHT / 3, z + SIDE / 2))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("picture", nargs="?")
    parser.add_argument("--connect", action="store_true")
    options = parser.parse_args()
    levels = heights_in(options.picture) if options.picture else volcano()
    with (
        voxelsea.connect() if options.connect else voxelsea.open("Terrain", preset="flat") as world
    ):
        build(world, levels)
        if not options.connect:
            world.screenshot().save("terrain.png")
