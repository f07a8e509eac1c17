"""Box models, such as the players, and the items in their hands."""

import functools
import math
from dataclasses import replace

import numpy as np
from pyglm import glm

from voxelsea.render.entities.box_models import BoxModelBatch
from voxelsea.render.entities.instances import BoneMatrices, plain_instances
from voxelsea.render.entities.items import SPRITE_SCALE, ItemBatch
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import Items
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources
from voxelsea.world.base.arrays import F64x2

_MARGIN = 2  # around the view, so that a model just outside it still casts its shadow into it
_X = glm.vec3(1, 0, 0)
_Y = glm.vec3(0, 1, 0)
_Z = glm.vec3(0, 0, 1)


class BoxModelPass(RenderPass):
    """Draws all the box models that are in view."""

    shadow_order = 1

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._models = BoxModelBatch(resources.instances, resources.models)

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.models

    def prepare(self, frame: FrameContext) -> None:
        models = frame.scene.models
        if models:
            instances = models.instances
            radii = self.resources.models.radii[instances.states]
            seen = frame.camera.sees(instances.positions, instances.sizes * (radii + _MARGIN))
            models = replace(models, instances=instances.only(seen))
        self._models.prepare(models, frame.camera.eye)

    def draw_shadow(self, frame: FrameContext) -> None:
        self._models.draw(frame, "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._models.draw(frame)


class HeldItemPass(RenderPass):
    """Draws what the box models hold: a block as a small cube, and a tool by its handle."""

    shadow_order = 1

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._items = ItemBatch(resources.instances, resources.world.blocks, resources.textures)
        self._bones = BoneMatrices()
        self._grip = functools.cache(self._make_grip)

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.held_items

    def prepare(self, frame: FrameContext) -> None:
        held = frame.scene.held_items
        if not held:
            self._items.clear()
            return
        numbers = np.arange(len(held.items))
        instances = plain_instances(held.positions, held.items, np.outer(numbers, (0, 1)))
        self._items.prepare(Items(held.names, instances), frame.camera.eye)
        grips = np.array([self._grip(name) for name in held.names])
        self._bones.replace(held.hands @ grips[held.items])

    def draw_shadow(self, frame: FrameContext) -> None:
        self._items.draw(frame, "SHADOW_PASS", bones=self._bones)

    def draw_opaque(self, frame: FrameContext) -> None:
        self._items.draw(frame, bones=self._bones)

    def _make_grip(self, item: str) -> F64x2:
        """Returns the matrix from an item to the fist of a hanging arm, in texels."""
        if not self._items.model(item).flat:
            matrix = glm.translate(glm.vec3(0, -1.5, 2.5))
            matrix = glm.rotate(matrix, math.radians(20), _X)
            matrix = glm.rotate(matrix, math.radians(45), _Y)
            return np.array(glm.scale(matrix, glm.vec3(5.5)))
        if item == "bow":
            # Its grip is in the upper left of the texture, and leads when the arm is raised.
            matrix = glm.translate(glm.vec3(0, 2.6, 0))
            matrix = glm.rotate(matrix, math.radians(90), _Y)
            matrix = glm.rotate(matrix, math.radians(135), _Z)
            return np.array(glm.scale(matrix, glm.vec3(14 / SPRITE_SCALE)))
        if self.resources.world.content.items[item.removesuffix("_cast")].tool:
            # Its handle runs up the texture from the lower left, and is to point ahead.
            matrix = glm.translate(glm.vec3(0, 0.6, 4.2))
            matrix = glm.rotate(matrix, math.radians(90), _Y)
            matrix = glm.rotate(matrix, math.radians(127), _Z)
            return np.array(glm.scale(matrix, glm.vec3(13 / SPRITE_SCALE)))
        matrix = glm.translate(glm.vec3(0, 1.5, 3.8))
        matrix = glm.rotate(matrix, math.radians(45), _X)
        matrix = glm.rotate(matrix, math.radians(-25), _Y)
        return np.array(glm.scale(matrix, glm.vec3(10 / SPRITE_SCALE)))
