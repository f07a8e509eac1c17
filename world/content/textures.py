"""The textures of blocks and items: the game's own, and those in the data folder."""

import numpy as np
from PIL import Image

from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT, data_folder

TEXTURES = ROOT / "textures"
TEXTURE_SIDE = 16


class Textures:
    """The textures of a world, by names such as `blocks/stone`. Each is read when first needed."""

    def __init__(self) -> None:
        self._added = data_folder() / "textures"
        self._pixels: dict[str, U8x3] = {}
        paths = [
            path
            for folder in (TEXTURES / "items", TEXTURES / "signs", self._added / "items")
            for path in folder.glob("*.png")
        ]
        # The flat pictures of items and of the HUD.
        self.sprites = sorted({f"{path.parent.name}/{path.stem}" for path in paths})

    def read(self, name: str) -> U8x3:
        """A texture's RGBA pixels, which the caller must not change."""
        if name not in self._pixels:
            self._pixels[name] = self._load(name)
        return self._pixels[name]

    def _load(self, name: str) -> U8x3:
        added = self._added / f"{name}.png"
        path = added if added.is_file() else TEXTURES / f"{name}.png"
        if not path.is_file():
            raise GameError(f"a block needs the texture {added}")
        try:
            with Image.open(path) as image:
                if image.size != (TEXTURE_SIDE, TEXTURE_SIDE):
                    size = f"{image.width} by {image.height}"
                    raise GameError(f"{path} is {size} pixels, and must be 16 by 16")
                return np.asarray(image.convert("RGBA"))
        except (OSError, SyntaxError, Image.DecompressionBombError):
            raise GameError(f"{path} is not a whole PNG") from None
