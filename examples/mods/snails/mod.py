"""Snails, which eat weeds and leave flowers in their place. Try /summon snail."""

import random

import numpy as np

import voxelsea

mod = voxelsea.Mod()
world = mod.world

WEEDS = ["short_grass", "fern"]
FLOWERS = ["poppy", "dandelion", "cornflower", "oxeye_daisy", "allium"]
SIGHT = 6  # in blocks, to each side


@mod.goal("snail", before="wander")
def eat_weeds(snail):
    """Returns where the snail is to go, or None to let it wander."""
    x, y, z = snail.cell
    west, bottom, north = x - SIGHT, max(y - 1, 0), z - SIGHT
    near = world.block_types[west : x + SIGHT + 1, bottom : min(y + 2, 256), north : z + SIGHT + 1]
    weeds = np.argwhere(np.isin(near, WEEDS))
    if not len(weeds):
        return None

    middles = weeds + np.array([west + 0.5, bottom, north + 0.5])
    distances = np.linalg.norm(middles - snail.position, axis=1)
    nearest = middles[distances.argmin()]
    if distances.min() < 1:
        world.blocks[nearest] = random.choice(FLOWERS)
        world.play_sound("pop", nearest)
    return nearest
