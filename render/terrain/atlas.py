"""Reads the block textures into the layers of one array, with its mipmaps."""

import functools

import numpy as np
from PIL import Image

from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import U8x3, U8x4
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT, data_folder

TEXTURES = ROOT / "textures"
_SIDE = 16
_ALPHA_TEST = 128


def read_texture(name: str) -> U8x3:
    """Reads a 16 x 16 texture from the data folder, or else from the game's own."""
    added = data_folder() / "textures" / f"{name}.png"
    path = added if added.is_file() else TEXTURES / f"{name}.png"
    if not path.is_file():
        raise GameError(f"a block needs the texture {added}")
    try:
        with Image.open(path) as image:
            if image.size != (_SIDE, _SIDE):
                raise GameError(
                    f"{path} is {image.width} by {image.height} pixels, and must be 16 by 16"
                )
            return np.array(image.convert("RGBA"))
    except (OSError, SyntaxError, Image.DecompressionBombError):
        raise GameError(f"{path} is not a whole PNG") from None


def font_texture() -> U8x3:
    with Image.open(TEXTURES / "font.png") as image:
        return np.array(image.convert("RGBA"))


@functools.cache
def sprites() -> tuple[str, ...]:
    """Returns the names of the sprites, such as `items/apple`. Their layers follow the blocks'."""
    paths = (path for folder in ("items", "signs") for path in (TEXTURES / folder).glob("*.png"))
    return tuple(sorted(f"{path.parent.name}/{path.stem}" for path in paths))


def sprite_layer(name: str, faces: Faces) -> int:
    return len(faces.textures) + sprites().index(name)


def block_mipmaps(faces: Faces) -> list[U8x4]:
    """Returns every mipmap level of the block textures and the sprites."""
    levels = [np.stack([*map(block_texture, faces.textures), *map(read_texture, sprites())])]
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


def block_texture(name: str) -> U8x3:
    """Reads a block's texture. In a solid one, alpha marks the part that takes the tint."""
    pixels = read_texture(f"blocks/{name}")
    if (TEXTURES / "blocks" / f"{name}_overlay.png").exists():
        overlay = read_texture(f"blocks/{name}_overlay")
        pixels[..., 3] = 0
        pixels = np.where(overlay[..., 3:] > 0, overlay, pixels)
    return pixels
