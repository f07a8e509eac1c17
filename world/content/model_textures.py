"""The textures of box models, and where each box's faces are in one."""

import io
from collections.abc import Mapping

import numpy as np
from PIL import Image

from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import AddedFile, Additions
from voxelsea.world.content.textures import TEXTURES, MissingTextureError

TEXTURE_SIDE = 64  # unless a model declares another

Patch = tuple[int, int, int, int]  # of a texture: left, top, width and height
Size = tuple[int, int, int]


def unfolded(sizes: Mapping[str, Size], side: int) -> dict[str, dict[str, Patch]]:
    """Where each face of some named boxes is in a texture. They are unfolded in order, in rows."""
    patches = {}
    left = top = row_height = 0
    for name, (width, height, depth) in sizes.items():
        if left + 2 * (width + depth) > side:
            left, top, row_height = 0, top + row_height, 0
        patches[name] = {
            "top": (left + depth, top, width, depth),
            "bottom": (left + depth + width, top, width, depth),
            "right": (left, top + depth, depth, height),
            "front": (left + depth, top + depth, width, height),
            "left": (left + depth + width, top + depth, depth, height),
            "back": (left + 2 * depth + width, top + depth, width, height),
        }
        left += 2 * (width + depth)
        row_height = max(row_height, depth + height)
        if max(left, top + row_height) > side:
            raise ValueError(
                f"the texture has no room for the box `{name}`; "
                "make the boxes smaller and the model's `scale` larger, or its `texture_size` 128"
            )
    return patches


def read_model_texture(name: str, side: int, additions: Additions) -> U8x3:
    """The RGBA pixels of an added texture, or else of the game's own."""
    file = f"textures/models/{name}.png"
    if file in additions.textures:
        return _decode(additions.textures[file], side)
    own = TEXTURES / "models" / f"{name}.png"
    if not own.is_file():
        hint = "; `voxelsea template` makes one to paint on"
        raise MissingTextureError("a model", additions.folder, file, hint)
    return _decode(AddedFile(own, own.read_bytes()), side)


def _decode(file: AddedFile, side: int) -> U8x3:
    try:
        with Image.open(io.BytesIO(file.data), formats=["PNG"]) as image:
            if image.size != (side, side):
                size = f"{image.width} by {image.height}"
                raise GameError(f"{file.path} is {size} pixels, and must be {side} by {side}")
            if image.mode == "I;16":  # Pillow would clip it to white
                grey = (np.asarray(image) >> 8).astype(np.uint8)
                return np.asarray(Image.fromarray(grey).convert("RGBA"))
            return np.asarray(image.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise GameError(f"{file.path} is not a whole PNG") from None
