"""The textures of blocks and items: the game's own, and the added ones."""

from pathlib import Path

from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.texture_images import TextureImage, TextureTotals, decode_texture

TEXTURES = ROOT / "textures"


class MissingTextureError(GameError):
    """A texture that neither the game nor any addition has."""

    def __init__(self, user: str, folder: Path, file: str, hint: str = "") -> None:
        super().__init__(f"{user} needs the texture {folder / file}{hint}")
        self.file = file


class Textures:
    """The textures of a world, by names such as `blocks/stone`. Each is decoded when needed.

    A resource pack never changes these, so a rule of the game may depend on them.
    """

    def __init__(self, additions: Additions) -> None:
        self._folder = additions.folder
        self._added = {
            name.removeprefix("textures/"): file for name, file in additions.textures.items()
        }
        self._images: dict[str, TextureImage] = {}
        self._totals = TextureTotals()
        own_sprites = {
            f"{kind}/{path.stem}"
            for kind in ("items", "signs")
            for path in (TEXTURES / kind).glob("*.png")
        }
        added_sprites = {
            name.removesuffix(".png")
            for name in self._added
            if name.startswith("items/") and name.endswith(".png")
        }
        self.sprites = sorted(own_sprites | added_sprites)  # the flat pictures of items and the HUD

    def read(self, name: str) -> U8x3:
        """The RGBA pixels of a texture's first frame, which the caller must not change."""
        first: U8x3 = self.image(name).frames[0]
        return first

    def image(self, name: str) -> TextureImage:
        if name not in self._images:
            self._images[name] = self._load(name)
        return self._images[name]

    def _load(self, name: str) -> TextureImage:
        if png := self._added.get(f"{name}.png"):
            beside = self._added.get(f"{name}.png.mcmeta")
            mcmeta = beside.data if beside else b""
            self._totals.add(str(png.path), png.data, mcmeta)
            self._totals.check("the added textures")
            return decode_texture(str(png.path), png.data, mcmeta)
        own = TEXTURES / f"{name}.png"
        if not own.is_file():
            user = "an item" if name.startswith("items/") else "a block"
            raise MissingTextureError(user, self._folder, f"textures/{name}.png")
        return decode_texture(str(own), own.read_bytes())
