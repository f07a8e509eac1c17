"""The box models that a world can draw, numbered."""

import numpy as np

from voxelsea.render.models import player
from voxelsea.render.models.declared import build_model
from voxelsea.render.models.rigs import build_rigs
from voxelsea.world.base.arrays import I64x1, U8x4
from voxelsea.world.content.models import Models

# Every world has these, and under the same numbers.
PLAYER_MODELS = [*player.SKINS.values(), *player.GEAR.values()]
PLAYER_MODEL_NUMBERS = {model.name: number for number, model in enumerate(PLAYER_MODELS)}


class ModelRegistry:
    """The players' models, and then each look of a world, once for each of its textures.

    A look's index in `Models.looks` is also that of its rig.
    """

    def __init__(self, content: Models) -> None:
        self._content = content
        entries = [content.declared[look.model] for look in content.looks]
        self.models = list(PLAYER_MODELS)
        skeletons = []
        firsts = []
        for look, entry in zip(content.looks, entries, strict=True):
            model = build_model(look.model, entry)
            skeletons.append(model.skeleton)
            firsts.append(len(self.models))
            self.models += [model] * len(look.textures)
        self.rigs = build_rigs(list(zip(entries, skeletons, strict=True)))
        self.radii = np.array([model.radius for model in self.models])
        self._firsts = np.array(firsts)
        self._counts = np.array([len(look.textures) for look in content.looks])

    def numbers(self, looks: I64x1, variants: I64x1) -> I64x1:
        """The models of some looks. A variant is any number, and picks one of the textures."""
        numbers: I64x1 = self._firsts[looks] + variants % self._counts[looks]
        return numbers

    def textures(self) -> U8x4:
        """One for each of `models`, padded to the size of the largest."""
        content = self._content
        declared = [content.textures[name] for look in content.looks for name in look.textures]
        textures = [*(model.texture() for model in PLAYER_MODELS), *declared]
        side = max(map(len, textures))
        layers = np.zeros((len(textures), side, side, 4), np.uint8)
        for layer, texture in zip(layers, textures, strict=True):
            layer[: len(texture), : len(texture)] = texture
        return layers
