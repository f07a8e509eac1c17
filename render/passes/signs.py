"""The text on signs."""

from collections import OrderedDict

import numpy as np
from PIL import Image
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.scene import InstanceBatch
from voxelsea.render.gl.objects import blended, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.gl.targets import MIPMAPPED, Texture
from voxelsea.render.pipeline.render_pass import RenderPass
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.render.ui.system_fonts import MAGNIFIED
from voxelsea.render.ui.text_pictures import text_coverage

READ_WITHIN = 30  # blocks
MOST_LINES = 512
LINE_WIDTH = 96  # in pixels of the font. A longer line is squeezed
_PIXEL = 0.97 / LINE_WIDTH  # of the font, in blocks
LINE_PITCH = 11.5 * _PIXEL
_FADING = ((READ_WITHIN - 8, READ_WITHIN), (1, 0))
_SLOT = (128, 16)  # the room for a line in the atlas, in pixels of the font
_TEXELS = 2  # along one of those pixels
_SLOTS_ACROSS = 8
_LEVELS = 5
_ONE_QUAD = np.array([[0, 1]], np.int32)


class SignPass(RenderPass):
    """Draws each line of a sign as one quad, lit as its board is."""

    _atlas: "_Atlas | None" = None  # most worlds never need it

    def is_idle(self, frame: FrameContext) -> bool:
        return not frame.scene.signs

    def draw_opaque(self, frame: FrameContext) -> None:
        program = frame.use_program("entities/sign.vert", "entities/sign.frag")
        if not (lines := frame.scene.signs):
            return
        self._atlas = self._atlas or _Atlas()
        slots = np.array([self._atlas.slot_of(text) for text in lines.texts])
        distances = np.linalg.norm(lines.positions - frame.camera.eye, axis=1)
        batch = InstanceBatch(
            positions=lines.positions,
            sizes=np.full(len(slots), _PIXEL),
            states=np.zeros(len(slots), np.uint16),
            colours=np.column_stack((lines.colours[:, :3], np.interp(distances, *_FADING))),
            extras=np.column_stack((slots % _SLOTS_ACROSS, slots // _SLOTS_ACROSS, lines.angles)),
        )
        instances = self.resources.instances
        self._atlas.texture.bind()
        gl.glUniform2f(program.location("slot_size"), *_SLOT)
        gl.glUniform2f(program.location("slot_count"), _SLOTS_ACROSS, MOST_LINES // _SLOTS_ACROSS)
        with blended(), enabled(gl.GL_CULL_FACE):
            instances.draw(instances.pack(batch, _ONE_QUAD, frame.camera.eye), quads=1)


class _Atlas:
    """A texture with a slot for each line. A new line takes that of the one shown longest ago."""

    def __init__(self) -> None:
        self.texture = Texture(
            Unit.sign_lines, gl.GL_R8, MIPMAPPED | {gl.GL_TEXTURE_MAX_LEVEL: _LEVELS - 1}
        )
        self._slots = OrderedDict[str, int]()
        width = _SLOT[0] * _TEXELS * _SLOTS_ACROSS
        height = _SLOT[1] * _TEXELS * MOST_LINES // _SLOTS_ACROSS
        for level in range(_LEVELS):
            size = width >> level, height >> level
            gl.glTexImage2D(
                gl.GL_TEXTURE_2D, level, gl.GL_R8, *size, 0, gl.GL_RED, gl.GL_UNSIGNED_BYTE, None
            )

    def slot_of(self, text: str) -> int:
        if text not in self._slots:
            is_full = len(self._slots) == MOST_LINES
            self._slots[text] = self._slots.popitem(last=False)[1] if is_full else len(self._slots)
            self._fill(self._slots[text], _picture_of(text))
        self._slots.move_to_end(text)
        return self._slots[text]

    def _fill(self, slot: int, picture: Image.Image) -> None:
        """It makes the slot's mipmaps itself, since OpenGL would make them for the whole atlas."""
        self.texture.bind()
        row, column = divmod(slot, _SLOTS_ACROSS)
        for level in range(_LEVELS):
            reduced = picture.reduce(1 << level)
            place = column * reduced.width, row * reduced.height, *reduced.size
            gl.glTexSubImage2D(
                gl.GL_TEXTURE_2D, level, *place, gl.GL_RED, gl.GL_UNSIGNED_BYTE, reduced.tobytes()
            )


def _picture_of(text: str) -> Image.Image:
    """The ink of a line, in the middle of a slot."""
    ink = Image.fromarray(text_coverage(text))
    width = min(ink.width * _TEXELS // MAGNIFIED, LINE_WIDTH * _TEXELS)
    ink = ink.resize((max(width, 1), LINE_HEIGHT * _TEXELS), Image.Resampling.BOX)
    picture = Image.new("L", (_SLOT[0] * _TEXELS, _SLOT[1] * _TEXELS))
    picture.paste(ink, ((picture.width - ink.width) // 2, (picture.height - ink.height) // 2))
    return picture
