"""The names over players' heads."""

import functools
from collections.abc import Sequence

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import InstanceBatch, NameTags
from voxelsea.render.gl.objects import blended, disabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import BYTES, MIPMAPPED, Texture
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources
from voxelsea.render.ui.font import LINE_HEIGHT, shortened
from voxelsea.render.ui.system_fonts import MAGNIFIED
from voxelsea.render.ui.text_pictures import text_coverage
from voxelsea.world.base.arrays import F32x2, F64x2, U8x2

# By the distance in blocks: a tag's height as a share of the picture's, and its opacity.
# It shrinks more slowly than its owner does, so that it can be read for as long as it shows.
_HEIGHTS = ((2, 5, 10, 20, 40), (0.066, 0.044, 0.033, 0.024, 0.016))
_OPACITIES = ((0.7, 1.2, 56, 64), (0, 1, 1, 0))
_THROUGH_WALLS = 0.45
_LONGEST = 120  # in pixels of the font
_PADDING = 3 * MAGNIFIED
_ROW = LINE_HEIGHT * MAGNIFIED
_ROW_PITCH = _ROW + 2 * MAGNIFIED  # with a gap, or mipmaps would mix two names
_ONE_QUAD = np.array([[0, 1]], np.int32)


class NameTagPass(RenderPass):
    """Draws the name tags, which show faintly through whatever hides them."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._atlas = _Atlas()

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.name_tags

    def draw_translucent(self, frame: FrameContext) -> None:
        program = frame.use_program("ui/name_tag.vert", "ui/name_tag.frag")
        tags = frame.scene.name_tags
        if not tags or not len(records := self._pack(frame, tags)):
            return
        self._atlas.texture.bind()
        with blended():
            gl.glUniform1f(program.location("strength"), _THROUGH_WALLS)
            with disabled(gl.GL_DEPTH_TEST):
                self.resources.instances.draw(records, 1)
            gl.glUniform1f(program.location("strength"), 1)
            self.resources.instances.draw(records, 1)

    def _pack(self, frame: FrameContext, tags: NameTags) -> F32x2:
        """Returns the records of those that show, from far to near."""
        camera = frame.camera
        distances = np.linalg.norm(tags.positions - camera.eye, axis=1)
        heights = np.rint(np.interp(distances, *_HEIGHTS) * camera.size[1])
        opacities = tags.opacities * np.interp(distances, *_OPACITIES)
        batch = InstanceBatch(
            positions=tags.positions,
            sizes=np.maximum(heights, LINE_HEIGHT),
            states=np.zeros(len(distances), np.uint16),
            colours=np.outer(opacities, (0, 0, 0, 1)),
            extras=self._atlas.places(tags.names),
        )
        shown = (opacities > 0) & camera.sees(tags.positions, distances / 8)
        records = self.resources.instances.pack(batch.only(shown), _ONE_QUAD, camera.eye)
        return records[np.argsort(-distances[shown])]


class _Atlas:
    """A texture with one name in each row. It is made anew when another name is wanted."""

    def __init__(self) -> None:
        self.texture = Texture(Unit.name_tags, BYTES, MIPMAPPED)
        self._places: dict[str, tuple[float, ...]] = {}

    def places(self, names: Sequence[str]) -> F64x2:
        """Returns the `extras` of shaders/ui/name_tag.vert for each name."""
        if not self._places.keys() >= set(names):
            self._fill(names)
        return np.array([self._places[name] for name in names])

    def _fill(self, names: Sequence[str]) -> None:
        inks = {name: _padded_ink(name) for name in names}
        width = max(ink.shape[1] for ink in inks.values())
        height = len(inks) * _ROW_PITCH
        pixels = np.zeros((height, width, 4), np.uint8)
        self._places = {}
        for row, (name, ink) in enumerate(inks.items()):
            top = row * _ROW_PITCH
            length = ink.shape[1]
            pixels[top : top + _ROW, :length, 3] = ink
            self._places[name] = top / height, _ROW / height, length / width, length / _ROW
        self.texture.fill(pixels)
        gl.glGenerateMipmap(gl.GL_TEXTURE_2D)


@functools.lru_cache(maxsize=256)
def _padded_ink(name: str) -> U8x2:
    ink = text_coverage(shortened(name, _LONGEST))
    return np.pad(ink, ((0, 0), (_PADDING, _PADDING - MAGNIFIED)))  # a letter ends with a gap
