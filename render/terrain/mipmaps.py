"""The mipmaps of the block textures, which are of mixed sizes and share one array."""

from collections.abc import Sequence

import numpy as np

from voxelsea.render.packs.fitting import ALPHA_TEST, at_side
from voxelsea.world.base.arrays import Bool1, U8x3, U8x4


def mipmaps(pictures: Sequence[U8x3], is_cutout: Bool1, side: int) -> list[U8x4]:
    """Returns every level, from `side` down to 1. A smaller picture is enlarged, with no blur."""
    sides = [side >> level for level in range(side.bit_length())]
    levels = [np.empty((len(pictures), each, each, 4), np.uint8) for each in sides]
    own_sides = np.array([len(picture) for picture in pictures])
    for own_side in set(own_sides.tolist()):
        alike = np.flatnonzero(own_sides == own_side)
        pixels = np.stack([pictures[index] for index in alike.tolist()])
        enlarged = [at_side(pixels, each) for each in sides if each >= own_side]
        for level, part in zip(levels, enlarged + _reduced(pixels, is_cutout[alike]), strict=True):
            level[alike] = part
    return levels


def _reduced(pixels: U8x4, is_cutout: Bool1) -> list[U8x4]:
    """Returns the levels below some pictures of one size."""
    coverage = (pixels[is_cutout, ..., 3] >= ALPHA_TEST).mean(axis=(1, 2))
    levels = []
    exact = pixels
    while (side := exact.shape[1] // 2) >= 1:
        rows = np.add(exact[:, 0::2], exact[:, 1::2], dtype=np.float32)
        exact = (rows[:, :, 0::2] + rows[:, :, 1::2]) / 4
        level = exact.round().astype(np.uint8)
        # Averaged alpha would make thin plants vanish in the distance, so keep the same coverage.
        alphas = exact[is_cutout, ..., 3].reshape(-1, side * side)
        ranks = np.argsort(-alphas, kind="stable").argsort()
        is_kept = ranks < np.rint(coverage * side * side)[:, None]
        level[is_cutout, ..., 3] = 255 * is_kept.reshape(-1, side, side)
        levels.append(level)
    return levels
