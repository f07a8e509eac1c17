"""Chooses the picture for each layer of the blocks' texture array: a resource pack's, or ours."""

from dataclasses import replace

import numpy as np
from PIL import Image

from voxelsea.render.packs.fitting import ALPHA_TEST, overlaid
from voxelsea.render.packs.pack import NO_PACK, ResourcePack
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.arrays import F64x1, U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.registry import Content
from voxelsea.world.content.texture_images import TextureImage
from voxelsea.world.content.textures import TEXTURES

_MOST_LAYERS = 1 << 12  # a face has so many bits for its layer
_LEAF_GAP_SHADE = 0.5  # as in shaders/terrain/terrain.frag


def font_texture() -> U8x3:
    with Image.open(TEXTURES / "font.png") as image:
        return np.array(image.convert("RGBA"))


def sprite_layer(name: str, faces: Faces) -> int:
    """Returns the layer of a sprite, such as `items/apple`. They follow those of the blocks."""
    return len(faces.textures) + faces.images.sprites.index(name)


def check_item_textures(content: Content) -> None:
    """Raises an error for an item that has no texture, as `Atlas` does for a block."""
    for name in content.items.declared:
        if name not in content.blocks.defaults:
            content.textures.read(f"items/{name}")


class Atlas:
    """The pictures of the block textures and then the sprites, by layer, each at its own size."""

    def __init__(self, faces: Faces, pack: ResourcePack) -> None:
        if len(faces.textures) > _MOST_LAYERS:
            raise GameError(f"the blocks have more than {_MOST_LAYERS:,} textures; remove some")
        self.faces = faces
        self.pack = pack
        self._blocks = {name: block_image(name, faces, pack) for name in faces.textures}
        sprites = [pack.image(name, faces.images) for name in faces.images.sprites]
        self.images = [*self._blocks.values(), *sprites]
        self.sides = np.array([image.side for image in self.images])
        self.side = int(self.sides.max())  # to which all are enlarged
        cutouts = [faces.layer_of[name] == "cutout" for name in faces.textures]
        self.is_cutout = np.array(cutouts + [False] * len(sprites))

    def far_colour(self, name: str) -> F64x1:
        """The mean colour of a block's texture, in which the gaps between leaves are shady."""
        pixels = self._blocks[name].frames[0].reshape(-1, 4)
        is_gap = (pixels[:, 3:] < ALPHA_TEST) & (self.faces.layer_of[name] == "cutout")
        mean: F64x1 = (pixels[:, :3] * np.where(is_gap, _LEAF_GAP_SHADE, 1)).mean(axis=0)
        return mean


def block_image(name: str, faces: Faces, pack: ResourcePack = NO_PACK) -> TextureImage:
    """A block texture's picture. In a solid one, alpha marks the part that takes the tint."""
    own = f"blocks/{name}"
    overlay = f"{own}_overlay"
    image = pack.image(own, faces.images)
    is_replaced = own in pack.textures
    if (TEXTURES / f"{overlay}.png").exists():
        untinted = _with_alpha(image, 0)
        if is_replaced and overlay not in pack.textures:
            return untinted  # our overlay would hide the fringe that the pack has drawn
        return overlaid(untinted, pack.image(overlay, faces.images))
    if is_replaced and faces.layer_of[name] == "solid":
        return _with_alpha(image, 255)
    return image


def _with_alpha(image: TextureImage, alpha: int) -> TextureImage:
    frames = image.frames.copy()
    frames[..., 3] = alpha
    return replace(image, frames=frames)
