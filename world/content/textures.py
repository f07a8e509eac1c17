"""The textures of blocks and items: the game's own, and the added ones."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.content.additions import Additions

TEXTURES = ROOT / "textures"
TEXTURE_SIDE = 16
_BIT_DEPTH_OFFSET = 24  # in a PNG file


class Textures:
    """The textures of a world, by names such as `blocks/stone`. Each is decoded when needed."""

    def __init__(self, additions: Additions) -> None:
        self._folder = additions.folder / "textures"
        self._added = {
            name.removeprefix("textures/").removesuffix(".png"): file
            for name, file in additions.files.items()
            if name.startswith("textures/")
        }
        self._pixels: dict[str, U8x3] = {}
        own_sprites = {
            f"{kind}/{path.stem}"
            for kind in ("items", "signs")
            for path in (TEXTURES / kind).glob("*.png")
        }
        added_sprites = {name for name in self._added if name.startswith("items/")}
        self.sprites = sorted(own_sprites | added_sprites)  # the flat pictures of items and the HUD

    def read(self, name: str) -> U8x3:
        """A texture's RGBA pixels, which the caller must not change."""
        if name not in self._pixels:
            self._pixels[name] = self._load(name)
        return self._pixels[name]

    def _load(self, name: str) -> U8x3:
        if name in self._added:
            return _decode(*self._added[name])
        own = TEXTURES / f"{name}.png"
        if not own.is_file():
            user = "an item" if name.startswith("items/") else "a block"
            raise GameError(f"{user} needs the texture {self._folder / name}.png")
        return _decode(own, own.read_bytes())


def _decode(path: Path, png: bytes) -> U8x3:
    try:
        with Image.open(io.BytesIO(png)) as image:
            if image.size != (TEXTURE_SIDE, TEXTURE_SIDE):
                size = f"{image.width} by {image.height}"
                raise GameError(f"{path} is {size} pixels, and must be 16 by 16")
            return _to_rgba(image, png[_BIT_DEPTH_OFFSET])
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise GameError(f"{path} is not a whole PNG") from None


def _to_rgba(image: Image.Image, bit_depth: int) -> U8x3:
    """Pillow clips 16-bit grey, and leaves a transparent colour at the file's own bit depth."""
    transparent = image.info.get("transparency")
    if image.mode == "I;16":
        levels = np.asarray(image)
        grey = levels >> 8
        alpha = np.where(levels == transparent, 0, 255)
        return np.dstack((grey, grey, grey, alpha)).astype(np.uint8)
    if transparent is not None and image.mode == "L":
        image.info["transparency"] = transparent * 255 // (2**bit_depth - 1)
    if transparent is not None and image.mode == "RGB" and bit_depth == 16:
        image.info["transparency"] = tuple(channel >> 8 for channel in transparent)
    return np.asarray(image.convert("RGBA"))
