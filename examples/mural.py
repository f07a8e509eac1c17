"""Builds a picture as a wall of blocks, south of the player.

python mural.py [PICTURE]            in the world "Mural", and saves a picture of it
python mural.py [PICTURE] --connect  in the game that is running, with scripting on
"""

import argparse

import numpy as np
from PIL import Image, ImageDraw, ImageOps

import voxelsea


def sunset():
    """A picture for whoever has brought none."""
    sky = ImageOps.colorize(
        Image.linear_gradient("L"), "midnightblue", "darkorange", "crimson", 0, 170, 90
    )
    picture = sky.resize((384, 256))
    pen = ImageDraw.Draw(picture)
    pen.ellipse((205, 110, 315, 220), "yellow")
    pen.rectangle((0, 184, 384, 256), "teal")
    pen.polygon([(60, 190), (170, 190), (150, 212), (80, 212)], "saddlebrown")
    pen.polygon([(118, 70), (118, 182), (62, 182)], "white")
    pen.polygon([(126, 96), (126, 182), (166, 182)], "white")
    return picture


def build(world, picture, side):
    picture = ImageOps.contain(ImageOps.exif_transpose(picture).convert("RGBA"), (side, side))
    is_clear = np.asarray(picture)[:, :, 3] < 128
    rows = np.where(is_clear, "", world.blocks_like(picture))  # "" leaves a cell as it is

    # A picture runs right and down. To one who faces south, x runs left, and y runs up.
    wall = rows.T[::-1, ::-1]
    width, height = wall.shape
    x, y, z = world.player.cell
    x -= width // 2
    z += side * 2 // 3
    world.blocks[x : x + width, y : y + height, z] = wall
    world.player.look_at((x + width / 2, y + height / 2.5, z))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("picture", nargs="?")
    parser.add_argument("--side", type=int, default=72, help="its longer side, in blocks")
    parser.add_argument("--connect", action="store_true")
    options = parser.parse_args()
    picture = Image.open(options.picture) if options.picture else sunset()
    with voxelsea.connect() if options.connect else voxelsea.open("Mural", preset="flat") as world:
        build(world, picture, options.side)
        if not options.connect:
            world.screenshot().save("mural.png")
