"""A small picture of a build, from above its south-east corner. It needs no OpenGL."""

import math

import numpy as np
from PIL import Image, ImageOps

from voxelsea.render.frame.colours import ICON_TINTS
from voxelsea.render.terrain.atlas import block_image
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.models import Face
from voxelsea.world.base.arrays import Bool3, U8x3, U16x3
from voxelsea.world.base.space import EAST, NO_SIDE, SOUTH, UP
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.content.blocks import BlockRegistry

_MOST_ALONG = 64  # cells. In a larger build, one stands for several
_SHADES = {UP: 1.0, SOUTH: 0.82, EAST: 0.62, NO_SIDE: 0.9}  # of the sides that show
# From x, y and z to the picture's right and down, in steps of which a block is 8 wide and 9 high.
_PROJECTION = np.array([[4, 2], [0, -5], [-4, 2]])
_BLOCK_SIZE = np.array([8, 9])
_BLOCK_ORIGIN = np.array([4, 5])  # where its lowest corner is, in its own picture
_MARGIN = 6  # pixels, on both sides together
_FINEST_DRAWING = 4  # pixels in a step. A smaller block is drawn at that, and scaled down


def isometric_picture(
    states: U16x3, blocks: BlockRegistry, faces: Faces, size: tuple[int, int]
) -> U8x3:
    """RGBA pixels, in which the build is as large as fits, and centred."""
    states = _coarse(states)
    y, z, x = np.nonzero(_showing(states, blocks))  # in an order that is from back to front
    picture = Image.new("RGBA", size)
    if len(y):
        places = np.column_stack((x, y, z)) @ _PROJECTION
        places -= places.min(axis=0)
        extent = places.max(axis=0) + _BLOCK_SIZE
        room = size[0] - _MARGIN, size[1] - _MARGIN
        scale = math.ceil(min(room / extent))
        shown = states[y, z, x].tolist()
        sprites = {state: _sprite(faces.of(state), faces, scale) for state in set(shown)}
        whole = Image.new("RGBA", tuple(extent * scale))
        for state, place in zip(shown, (places * scale).tolist(), strict=True):
            whole.alpha_composite(sprites[state], place)
        fitted = ImageOps.contain(whole, room, Image.Resampling.LANCZOS)
        picture.paste(fitted, ((size[0] - fitted.width) // 2, (size[1] - fitted.height) // 2))
    return np.asarray(picture)


def _coarse(states: U16x3) -> U16x3:
    """Of each few cells, the block that is nearest to the eye, so that no thin wall is lost."""
    step = math.ceil(max(states.shape) / _MOST_ALONG)
    for _ in range(3):
        merged = states[::step].copy()
        for offset in range(1, min(step, len(states))):
            nearer = states[offset::step]
            np.copyto(merged[: len(nearer)], nearer, where=nearer != AIR)
        states = np.moveaxis(merged, 0, -1)
    return states


def _showing(states: U16x3, blocks: BlockRegistry) -> Bool3:
    """The blocks that have a side toward the eye which nothing covers."""
    padded = np.pad(states, (0, 1))
    is_covered = np.ones(states.shape, np.bool_)
    for beside in (padded[1:, :-1, :-1], padded[:-1, 1:, :-1], padded[:-1, :-1, 1:]):
        is_same_liquid = (beside == states) & (blocks.tables.fluid[states] != DRY)
        is_covered &= blocks.tables.opaque[beside] | is_same_liquid
    showing: Bool3 = (states != AIR) & ~is_covered
    return showing


def _sprite(model: list[Face], faces: Faces, scale: int) -> Image.Image:
    """The picture of one block, with `scale` pixels in a step."""
    fineness = max(scale, _FINEST_DRAWING)
    width, height = _BLOCK_SIZE * fineness
    points = (np.moveaxis(np.mgrid[:height, :width][::-1], 0, -1) + 0.5) / fineness
    pixels = np.zeros((height, width, 4), np.uint8)
    nearest = np.full((height, width), -np.inf)
    for face in [face for face in model if not face.liquid] or model:
        corners = np.array(face.corners) / 16
        flat = corners @ _PROJECTION + _BLOCK_ORIGIN
        edges = flat[[1, 3]] - flat[0]
        if face.side not in _SHADES or abs(np.linalg.det(edges)) < 1e-6:
            continue
        shares = (points - flat[0]) @ np.linalg.inv(edges)  # along the face's two edges
        colours = _colours(face, faces, _interpolated(np.array(face.texels), shares))
        nearness = _interpolated(corners, shares).sum(axis=2)
        is_inside = (np.abs(shares - 0.5) <= 0.51).all(axis=2)
        shows = is_inside & (colours[..., 3] > 0) & (nearness > nearest)
        pixels[shows] = colours[shows]
        nearest[shows] = nearness[shows]
    return Image.fromarray(pixels).resize(tuple(_BLOCK_SIZE * scale), Image.Resampling.BOX)


def _interpolated(at_corners: np.ndarray, shares: np.ndarray) -> np.ndarray:
    values: np.ndarray = at_corners[0] + shares @ (at_corners[[1, 3]] - at_corners[0])
    return values


def _colours(face: Face, faces: Faces, texels: np.ndarray) -> np.ndarray:
    """A face's texture at some places, tinted and shaded."""
    texture = block_image(face.texture, faces).frames[0]
    side = len(texture)
    indices = np.clip(texels * side // 16, 0, side - 1).astype(int)
    colours: np.ndarray = texture[indices[..., 1], indices[..., 0]].astype(float)
    is_tinted = colours[..., 3] > 0  # in a solid texture, that is all that alpha says
    colours[is_tinted, :3] *= ICON_TINTS[face.tint]
    colours[..., :3] *= _SHADES[face.side]
    if face.layer == "solid":
        colours[..., 3] = 255
    return colours
