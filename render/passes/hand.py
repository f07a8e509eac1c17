"""The view model: what is in the player's hand."""

import math
from dataclasses import replace

import numpy as np
from pyglet import gl
from pyglm import glm

from voxelsea.render.entities.box_models import BoxModelBatch
from voxelsea.render.entities.instances import single_instance
from voxelsea.render.entities.items import SPRITE_SCALE, ItemBatch
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import BoxModels, Hand, Items
from voxelsea.render.models.player import RIGHT_ARM, SKELETON, SKINS
from voxelsea.render.models.registry import PLAYER_MODEL_NUMBERS
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources

_SCALE = 0.4  # all of it shrinks toward the eye, so that it shares the eye's light and water
_USUAL_SLOPE = math.tan(math.radians(35))  # of half the usual field of view
_TIP = 0.4 * SPRITE_SCALE
_X = glm.vec3(1, 0, 0)
_Y = glm.vec3(0, 1, 0)
_Z = glm.vec3(0, 0, 1)


class HandPass(RenderPass):
    """Draws the held item, or else the arm, lit as anything else there would be."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._items = ItemBatch(
            resources.instances, resources.world.blocks, resources.textures, close_up=True
        )
        self._arm = BoxModelBatch(resources.instances, resources.models)
        self._pose = glm.mat4()

    def prepare(self, frame: FrameContext) -> None:
        hand = frame.scene.hand
        eye = frame.camera.eye
        if hand and hand.item:
            self._pose = _pose(frame.camera, hand, self._items.model(hand.item).flat)
            self._items.prepare(Items([hand.item], single_instance(eye)), eye)
        elif hand:
            only_box = SKINS[hand.skin].boxes.index(RIGHT_ARM)
            self._arm.prepare(_arm_model(frame.camera, hand), eye, only_box)

    def draw_opaque(self, frame: FrameContext) -> None:
        if hand := frame.scene.hand:
            gl.glDepthRange(0, 0.01)  # in front of any wall that it reaches into
            if hand.item:
                self._items.draw(frame, pose=self._pose)
            else:
                self._arm.draw(frame)
            gl.glDepthRange(0, 1)


def tip_of_tool(camera: Camera, hand: Hand) -> glm.vec3:
    """Returns where the upper right corner of the held sprite is, relative to the eye."""
    return glm.vec3(_pose(camera, hand, flat=True) * glm.vec4(_TIP, _TIP, 0, 1))


def _arm_model(camera: Camera, hand: Hand) -> BoxModels:
    """Returns the player's skin, posed so that its arm is where a held cube would be, fist up."""
    size = glm.vec3(RIGHT_ARM.size)
    matrix = glm.rotate(_pose(camera, hand, flat=False), math.pi, _X)
    matrix = glm.scale(matrix, 1 / size)
    matrix = glm.translate(matrix, -glm.vec3(RIGHT_ARM.corner) - size / 2)
    instance = single_instance(camera.eye, PLAYER_MODEL_NUMBERS[hand.skin])
    untinted = replace(instance, colours=np.zeros((1, 4)))
    return BoxModels(untinted, np.tile(np.array(matrix, float), (len(SKELETON.bones), 1, 1)))


def _pose(camera: Camera, hand: Hand, flat: bool) -> glm.mat4x4:
    """Returns the model matrix, relative to the eye. It looks alike at any field of view."""
    widening = math.tan(math.radians(camera.field_of_view) / 2) / _USUAL_SLOPE
    thrust = math.sin(math.pi * hand.swing**0.6)
    arc = math.sin(2 * math.pi * hand.swing**0.6)
    right = 0.36 * min(camera.size[0] / camera.size[1], 2.2) - 0.3 * thrust + hand.sway[0]
    right *= 1 - 0.85 * hand.raised
    up = (-0.3 if flat else -0.42) + 0.1 * arc - 0.5 * hand.lowered + hand.sway[1]
    up += 0.02 * hand.raised
    matrix = glm.rotate(math.radians(-camera.yaw - 180), _Y)
    matrix = glm.rotate(matrix, math.radians(-camera.pitch), _X)
    matrix = glm.rotate(matrix, math.radians(-camera.roll), _Z)
    matrix = glm.scale(matrix, glm.vec3(widening, widening, 1) * _SCALE)
    matrix = glm.translate(matrix, glm.vec3(right, up, -0.8 - 0.2 * thrust))
    if not hand.item:  # a punch, with the elbow out of sight
        matrix = glm.translate(matrix, glm.vec3(0.05, -0.08 - 0.04 * thrust, 0))
        matrix = glm.rotate(matrix, math.radians(-48), _X)
        matrix = glm.rotate(matrix, 0.17 + 0.3 * thrust, _Z)
        matrix = glm.rotate(matrix, math.radians(25), _Y)
        return glm.scale(matrix, glm.vec3(0.17, 0.66, 0.17))
    matrix = glm.rotate(matrix, -0.9 * thrust, _X)
    matrix = glm.rotate(matrix, 0.35 * thrust, _Z)
    if hand.item.startswith("fishing_rod"):  # it reaches out, so that its line hangs down
        matrix = glm.translate(matrix, glm.vec3(-0.03, 0.02, -0.08))
        matrix = glm.rotate(matrix, math.radians(88), _Y)
        matrix = glm.rotate(matrix, math.radians(10), _Z)
        return glm.scale(matrix, glm.vec3(0.36))
    if hand.gripped:
        matrix = glm.translate(matrix, glm.vec3(0, -0.08, 0))
        matrix = glm.rotate(matrix, math.radians(-72), _Y)
        matrix = glm.rotate(matrix, math.radians(58), _Z)
        return glm.scale(matrix, glm.vec3(0.3))
    if flat:
        matrix = glm.rotate(matrix, math.radians(-68 + 55 * hand.raised), _Y)
        matrix = glm.rotate(matrix, math.radians(14), _Z)
        return glm.scale(matrix, glm.vec3(0.26))
    matrix = glm.rotate(matrix, math.radians(6), _Y)
    return glm.scale(matrix, glm.vec3(0.3))
