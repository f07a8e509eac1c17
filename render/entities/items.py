"""Item models: a block is drawn as itself, and anything flat as its texture, extruded."""

import functools
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from pyglet import gl
from pyglm import glm

from voxelsea.render.entities.instances import BoneMatrices, Instances
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import Items
from voxelsea.render.gl.objects import enabled
from voxelsea.render.terrain.atlas import sprite_layer
from voxelsea.render.terrain.block_textures import BlockTextures
from voxelsea.render.ui.icons import is_flat
from voxelsea.world.base.arrays import F32x2
from voxelsea.world.base.space import Point
from voxelsea.world.content.block_types import AIR, UNKNOWN
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.texture_images import SIDES

_MOST_STRIPS = 32  # each way across a sprite, unless it is seen close up
_DRAW_DISTANCE = 48
SPRITE_SCALE = 1.7  # since a sprite fills less of its cell


class ItemModel(NamedTuple):
    """How an item is drawn."""

    state: int
    flat: bool
    layer: int  # a texture in place of the block's own textures, unless it is -1
    shown_layer: int  # of the texture that is extruded, if it is flat
    faces: int


class ItemBatch:
    """Some items, packed once in a frame and then drawn in any of its phases."""

    def __init__(
        self,
        instances: Instances,
        blocks: BlockRegistry,
        textures: BlockTextures,
        *,
        close_up: bool = False,
    ) -> None:
        """`close_up` is for one large item. Its vertices cost more, and its pixels less."""
        self._macro = "CLOSE_UP" if close_up else "UNFILTERED"
        self._most_strips = SIDES[-1] if close_up else _MOST_STRIPS
        self._instances = instances
        self._blocks = blocks
        self._textures = textures
        self._faces = textures.atlas.faces
        self.model = functools.cache(self._model)
        self._batches: list[tuple[F32x2, int]] = []  # records, and the quads of each

    def clear(self) -> None:
        self._batches = []

    def prepare(self, items: Items, eye: Point) -> None:
        self.clear()
        if items.instances.is_empty:
            return
        distances = np.linalg.norm(items.instances.positions - eye, axis=1)
        near = items.instances.only(distances < _DRAW_DISTANCE)
        models = np.array([self.model(name) for name in items.names])[near.states]
        states, flat, layers, shown_layers, faces = models.T
        strips = flat * np.minimum(self._textures.atlas.sides[shown_layers], self._most_strips)
        quads = np.where(flat, 2 + 4 * strips, faces)  # see shaders/entities/item.vert
        batch = replace(
            near,
            sizes=near.sizes * np.where(flat, SPRITE_SCALE, 1),
            states=states,
            extras=np.column_stack((strips, layers, near.extras)),
        )
        records = self._instances.pack(batch, self._faces.tables.span, eye)
        self._batches = [(records[quads == count], count) for count in np.unique(quads).tolist()]

    def draw(
        self,
        frame: FrameContext,
        *macros: str,
        pose: glm.mat4x4 | None = None,
        bones: BoneMatrices | None = None,
    ) -> None:
        """`pose` moves all the items alike, and `bones` each by its own matrix."""
        buffers = []
        if bones:
            macros += ("HELD_BY_BONE",)
            buffers.append(bones.texture)
        program = frame.use_program(
            "entities/item.vert", "entities/textured.frag", self._macro, *macros
        )
        matrix = pose or glm.mat4()
        for records, quads in self._batches:
            gl.glUniformMatrix4fv(program.location("pose"), 1, False, glm.value_ptr(matrix))
            with enabled(gl.GL_BLEND, gl.GL_CULL_FACE):
                self._instances.draw(records, quads, *buffers)

    def _model(self, item: str) -> ItemModel:
        if f"items/{item}" in self._faces.images.sprites:
            layer = sprite_layer(f"items/{item}", self._faces)
            return ItemModel(AIR, True, layer, layer, 0)
        state = self._blocks.shown(item) or UNKNOWN
        first_layer = self._faces.textures.index(self._faces.of(state)[0].texture)
        faces = int(np.ptp(self._faces.tables.span[state]))
        return ItemModel(state, is_flat(self._blocks[state]), -1, first_layer, faces)
