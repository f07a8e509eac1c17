"""The quads on the GPU: one shared buffer, and for each column a slot that says where it stands."""

import ctypes

import numpy as np
from pyglet import gl

from render.gl.objects import BufferTexture, VertexArray
from render.gl.program import Unit
from render.meshing.allocator import Allocator
from render.meshing.faces import LAYERS, Faces
from render.meshing.mesher import MOST_FACES
from world.arrays import I32x1, U8x4, U32x2
from world.space import SECTION_CELLS, SECTIONS, ColumnKey

_QUAD_BYTES = 16
_MORE_SLOTS = 256


class QuadStore:
    def __init__(self, faces: Faces) -> None:
        self.keys = np.zeros((0, 2), np.int32)  # [slot]
        self.spans = np.zeros((0, SECTIONS, 1 + len(LAYERS)), np.int32)  # see `visible_sections`
        self._free_slots: list[int] = []
        self._allocator = Allocator()
        self._quads = BufferTexture(Unit.quads, gl.GL_RGBA32UI, 1 << 22)
        self._column_keys = BufferTexture(Unit.column_keys, gl.GL_RG32I, 1 << 12)
        self._tints = BufferTexture(Unit.tints, gl.GL_RGBA8, 1 << 20)
        self._corners = BufferTexture.of(Unit.corners, gl.GL_RGBA32UI, faces.corners)
        first_corners = 4 * np.arange(SECTION_CELLS * MOST_FACES)
        self._vertex_array = VertexArray(first_corners[:, None] + (0, 1, 2, 2, 3, 0))

    def open_slot(self, key: ColumnKey, tints: U8x4) -> int:
        if not self._free_slots:
            self._free_slots = list(reversed(range(len(self.keys), len(self.keys) + _MORE_SLOTS)))
            self.keys = np.pad(self.keys, ((0, _MORE_SLOTS), (0, 0)))
            self.spans = np.pad(self.spans, ((0, _MORE_SLOTS), (0, 0), (0, 0)))
        slot = self._free_slots.pop()
        self.keys[slot] = key
        self._column_keys.write(slot * self.keys[slot].nbytes, self.keys[slot])
        self._tints.write(slot * tints.nbytes, tints)
        return slot

    def close_slot(self, slot: int) -> None:
        for start, *counts in self.spans[slot].tolist():
            if any(counts):
                self._allocator.give_back(start, sum(counts))
        self.spans[slot] = 0
        self._free_slots.append(slot)

    def put(self, slot: int, section: int, quads: U32x2, counts: list[int]) -> None:
        start, *old_counts = self.spans[slot, section].tolist()
        if any(old_counts):
            self._allocator.give_back(start, sum(old_counts))
        if len(quads):
            start = self._allocator.take(len(quads))
            self._quads.write(start * _QUAD_BYTES, quads)
        self.spans[slot, section] = start, *counts

    def reorder_translucent(self, slot: int, section: int, quads: U32x2) -> None:
        self._quads.write(int(self.spans[slot, section, :-1].sum()) * _QUAD_BYTES, quads)

    def bind(self) -> None:
        for texture in (self._quads, self._corners, self._column_keys, self._tints):
            texture.bind()
        self._vertex_array.bind()

    def draw(self, starts: I32x1, counts: I32x1) -> None:
        """Draws runs of quads in one call."""
        self.bind()
        index_counts, first_vertices = counts * 6, starts * 4
        gl.glMultiDrawElementsBaseVertex(
            gl.GL_TRIANGLES,
            index_counts.ctypes.data_as(ctypes.POINTER(gl.GLsizei)),
            gl.GL_UNSIGNED_INT,
            (ctypes.c_void_p * len(counts))(),
            len(counts),
            first_vertices.ctypes.data_as(ctypes.POINTER(gl.GLint)),
        )
