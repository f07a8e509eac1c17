"""Turns a pack's pictures into what the game's shaders and shapes expect."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voxelsea.render.frame.colours import parse_colour
from voxelsea.world.base.arrays import U8x4
from voxelsea.world.content.animations import Animation
from voxelsea.world.content.texture_images import SIDES, TextureImage

ALPHA_TEST = 128
_LEAST_COLOURFUL = 24  # how far apart the channels of a picture's mean are, unless it is grey
_CRACK_ALPHA, _CRACK_GREY = 26, 120  # Minecraft darkens a block where a stage has more, and less

# The left, top, width and height of a piece of a picture, and the left and top of where it goes.
# A negative width or height mirrors the piece.
Patch = tuple[int, int, int, int, int, int]


def at_side(frames: U8x4, side: int) -> U8x4:
    """Enlarges some square frames, with each texel as a block of texels."""
    times = side // frames.shape[1]
    return frames.repeat(times, axis=2).repeat(times, axis=1) if times > 1 else frames


def with_gaps_filled(image: TextureImage) -> TextureImage:
    """Clear texels are often black or white. Mipmaps and far leaves would show that."""
    is_clear = image.frames[..., 3] == 0
    if not is_clear.any():
        return image
    frames = image.frames.copy()
    frames[is_clear, :3] = image.mean_colour.round()
    return replace(image, frames=frames)


def tinted_if_grey(image: TextureImage, colour: str) -> TextureImage:
    if np.ptp(image.mean_colour) >= _LEAST_COLOURFUL:
        return image
    tint = np.array([*parse_colour(colour), 1], np.float32)
    return replace(image, frames=(image.frames * tint).round().astype(np.uint8))


def greyed(image: TextureImage) -> TextureImage:
    frames = image.frames.copy()
    frames[..., :3] = frames[..., :3].max(axis=-1, keepdims=True)
    return replace(image, frames=frames)


def cut_out(image: TextureImage) -> TextureImage:
    """Makes each texel either opaque or clear."""
    frames = image.frames.copy()
    frames[..., 3] = 255 * (frames[..., 3] >= ALPHA_TEST)
    return replace(image, frames=frames)


def overlaid(image: TextureImage, overlay: TextureImage) -> TextureImage:
    side = max(image.side, overlay.side)
    over = at_side(overlay.frames[:1], side)
    return replace(image, frames=np.where(over[..., 3:] > 0, over, at_side(image.frames, side)))


def rearranged(image: TextureImage, patches: Sequence[Patch], across: int) -> TextureImage:
    """Builds a block's texture from pieces of a model's, which is `across` sixteenths wide."""
    source = at_side(image.frames, max(image.side, across))
    scale = source.shape[1] // across
    side = SIDES[0] * scale
    frames = np.zeros((len(source), side, side, 4), np.uint8)
    for patch in patches:
        left, top, width, height, x, y = (scale * number for number in patch)
        piece = source[:, top : top + abs(height), left : left + abs(width)]
        mirrored = piece[:, :: np.sign(height), :: np.sign(width)]
        frames[:, y : y + abs(height), x : x + abs(width)] = mirrored
    return replace(image, frames=frames)


def cracks_from(stages: Sequence[TextureImage]) -> TextureImage:
    """Merges the stages of breaking into one picture, whose alpha says how soon a texel cracks."""
    side = max(stage.side for stage in stages)
    frames = np.zeros((1, side, side, 4), np.uint8)
    for number, stage in reversed(list(enumerate(stages))):
        pixels = at_side(stage.frames[:1], side)
        is_dark = pixels[..., :3].mean(axis=-1) < _CRACK_GREY
        is_cracked = is_dark & (pixels[..., 3] >= _CRACK_ALPHA)
        frames[is_cracked, 3] = round(255 * (1 - number / len(stages)))
    return TextureImage(frames, Animation())
