"""Reads the block textures into the layers of one array, with its mipmaps."""

import numpy as np
from PIL import Image

from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import U8x3, U8x4
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.registry import Content
from voxelsea.world.content.textures import TEXTURES, Textures

_ALPHA_TEST = 128
_MOST_LAYERS = 1 << 12  # a face has so many bits for its layer


def font_texture() -> U8x3:
    with Image.open(TEXTURES / "font.png") as image:
        return np.array(image.convert("RGBA"))


def sprite_layer(name: str, faces: Faces) -> int:
    """Returns the layer of a sprite, such as `items/apple`. They follow those of the blocks."""
    return len(faces.textures) + faces.images.sprites.index(name)


def check_item_textures(content: Content) -> None:
    """Raises an error for an item that has no texture, as `block_mipmaps` does for a block."""
    for name in content.items.declared:
        if name not in content.blocks.defaults:
            content.textures.read(f"items/{name}")


def block_mipmaps(faces: Faces) -> list[U8x4]:
    """Returns every mipmap level of the block textures and the sprites."""
    if len(faces.textures) > _MOST_LAYERS:
        raise GameError(f"the blocks have more than {_MOST_LAYERS:,} textures; remove some")
    layers = [block_texture(faces.images, name) for name in faces.textures]
    layers += map(faces.images.read, faces.images.sprites)
    levels = [np.stack(layers)]
    cut_out = [
        index for index, name in enumerate(faces.textures) if faces.layer_of[name] == "cutout"
    ]
    coverage = (levels[0][..., 3] >= _ALPHA_TEST).mean(axis=(1, 2))
    exact = levels[0].astype(np.float64)
    while (side := exact.shape[1] // 2) >= 1:
        exact = exact.reshape(-1, side, 2, side, 2, 4).mean(axis=(2, 4))
        level = exact.round().astype(np.uint8)
        # Averaged alpha would make thin plants vanish in the distance, so keep the same coverage.
        for index in cut_out:
            ranks = np.argsort(-exact[index, ..., 3], axis=None, kind="stable").argsort()
            kept = ranks.reshape(side, side) < round(coverage[index] * side * side)
            level[index, ..., 3] = 255 * kept
        levels.append(level)
    return levels


def block_texture(images: Textures, name: str) -> U8x3:
    """Reads a block's texture. In a solid one, alpha marks the part that takes the tint."""
    pixels = images.read(f"blocks/{name}").copy()
    if (TEXTURES / "blocks" / f"{name}_overlay.png").exists():
        overlay = images.read(f"blocks/{name}_overlay")
        pixels[..., 3] = 0
        pixels = np.where(overlay[..., 3:] > 0, overlay, pixels)
    return pixels
