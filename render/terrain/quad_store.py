"""The terrain's meshes on the GPU."""

import contextlib
import ctypes
import itertools
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from pyglet import gl

from voxelsea.render.gl.objects import BufferTexture, VertexArray
from voxelsea.render.gl.program import Unit
from voxelsea.render.terrain.meshing.allocator import Allocator
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.groups import GROUPS, TRANSLUCENT_FACES
from voxelsea.render.terrain.meshing.mesher import Mesh
from voxelsea.render.terrain.meshing.portals import OPEN_AIR
from voxelsea.world.base.arrays import I32x1, U8x4, U32x2, longer
from voxelsea.world.base.space import SECTIONS, ColumnKey

_QUAD_BYTES = 16
_MORE_SLOTS = 256
_UNUSED_KEY = 1 << 30
_INITIAL_INDEXED_QUADS = 1 << 14  # the quads that one draw can take, until a section has more


class QuadStore:
    """One buffer with the quads of all columns, and a slot for each column that locates its own."""

    def __init__(self, faces: Faces) -> None:
        # Each is indexed by slot. The first row is that of OPEN_SLOT.
        self.keys = np.full((1, 2), _UNUSED_KEY, np.int32)
        self.offsets = np.zeros((1, SECTIONS, 1 + GROUPS), np.int32)  # see `visible_ranges`
        self.sunlit = np.zeros((1, SECTIONS), np.bool_)
        self.portals = np.tile(OPEN_AIR, (1, SECTIONS, 1, 1, 1))
        self.version = 0  # it rises with each change to a mesh
        self._free_slots: list[int] = []
        self._allocator = Allocator()
        self._quads = BufferTexture(Unit.quads, gl.GL_RGBA32UI, 1 << 22)
        self._column_keys = BufferTexture(Unit.column_keys, gl.GL_RG32I, 1 << 12)
        self._tints = BufferTexture(Unit.tints, gl.GL_RGBA8, 1 << 20)
        self._corners = BufferTexture.of(Unit.corners, gl.GL_RGBA32UI, faces.corners)
        self._soil_layers = BufferTexture.of(Unit.soil_layers, gl.GL_RG32I, faces.soil_layers)
        self._ground_array = VertexArray(np.zeros(0, int))
        self._vertex_array = VertexArray(_quad_indices(_INITIAL_INDEXED_QUADS))

    def replace_corners(self, corners: NDArray[np.uint32]) -> None:
        """Takes a variant of `Faces.corners`, which needs no remeshing."""
        self._corners.replace(corners)
        self.version += 1

    def open_slot(self, key: ColumnKey, tints: U8x4) -> int:
        """Returns a new slot for a column. It is not drawn until `show`."""
        if not self._free_slots:
            self._grow()
        slot = self._free_slots.pop()
        self._column_keys.write(slot * self.keys[slot].nbytes, np.array(key, np.int32))
        self._tints.write(slot * tints.nbytes, tints)
        return slot

    def show(self, slot: int, key: ColumnKey) -> None:
        self.keys[slot] = key

    def close_slot(self, slot: int) -> None:
        for start, end in self.offsets[slot, :, ::GROUPS].tolist():
            if end > start:
                self._allocator.free(start, end - start)
        self.offsets[slot] = 0
        self.sunlit[slot] = False
        self.keys[slot] = _UNUSED_KEY
        self._free_slots.append(slot)

    def put(self, slot: int, sections: list[int], mesh: Mesh, portals: U8x4) -> None:
        """Replaces some sections of a column."""
        self.version += 1
        ends = np.zeros((SECTIONS, 1 + GROUPS), np.int32)
        mesh.counts.cumsum(axis=1, out=ends[:, 1:])
        old_ranges = self.offsets[slot, :, ::GROUPS].tolist()
        sizes = ends[:, -1].tolist()
        for section in sections:
            start, end = old_ranges[section]
            if end > start:
                self._allocator.free(start, end - start)
        if 6 * max(sizes) > self._vertex_array.count:
            self._vertex_array.replace(_quad_indices(max(sizes)))
        # The sections are allocated as one range, and may be freed one by one.
        first = self._allocator.allocate(len(mesh.quads)) if len(mesh.quads) else 0
        self._quads.write(first * _QUAD_BYTES, mesh.quads)
        starts = list(itertools.accumulate(sizes[:-1], initial=first))
        ends += np.array(starts, np.int32)[:, None]
        self.offsets[slot, sections] = ends[sections]
        self.sunlit[slot, sections] = mesh.sunlit[sections]
        self.portals[slot, sections] = portals[sections]

    def reorder_translucent(self, slot: int, section: int, quads: U32x2) -> None:
        self._quads.write(int(self.offsets[slot, section, TRANSLUCENT_FACES]) * _QUAD_BYTES, quads)

    @contextlib.contextmanager
    def mapped(self) -> Iterator[U32x2]:
        """Lends all the quads, to be read within a `with` block."""
        with self._quads.buffer.mapped() as data:
            yield data[: len(data) - len(data) % _QUAD_BYTES].view(np.uint32).reshape(-1, 4)

    @property
    def gpu_bytes(self) -> int:
        return sum(part.buffer.size for part in (self._quads, self._column_keys, self._tints))

    def _grow(self) -> None:
        self._free_slots = list(reversed(range(len(self.keys), len(self.keys) + _MORE_SLOTS)))
        self.keys = np.pad(self.keys, ((0, _MORE_SLOTS), (0, 0)), constant_values=_UNUSED_KEY)
        self.offsets = longer(self.offsets, _MORE_SLOTS)
        self.sunlit = longer(self.sunlit, _MORE_SLOTS)
        self.portals = longer(self.portals, _MORE_SLOTS)

    def bind(self) -> None:
        for texture in (self._quads, self._corners, self._column_keys, self._tints):
            texture.bind()
        self._vertex_array.bind()

    def draw(self, starts: I32x1, counts: I32x1) -> None:
        """Draws ranges of quads in one call. The store must be bound."""
        _multi_draw(gl.GL_UNSIGNED_INT, counts * 6, np.zeros(len(counts), np.intp), starts * 4)

    def draw_generated(self, count: float) -> None:
        """Draws quads that a shader makes from `gl_VertexID` alone. The store must be bound."""
        self._vertex_array.draw(0, 6 * int(count))

    def draw_ground(self, starts: I32x1, counts: I32x1) -> None:
        """Draws ranges of smooth triangles, whose indices share the buffer with their vertices."""
        self._soil_layers.bind()
        self._ground_array.bind()
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._quads.buffer.id)
        offsets = starts.astype(np.intp) * _QUAD_BYTES
        _multi_draw(gl.GL_UNSIGNED_SHORT, counts * 8, offsets, starts.copy())
        self._vertex_array.bind()


def _quad_indices(quads: int) -> NDArray[np.integer]:
    return 4 * np.arange(quads, dtype=np.uint32)[:, None] + np.array((0, 1, 2, 2, 3, 0), np.uint32)


def _multi_draw(index_type: int, counts: I32x1, offsets: NDArray[np.intp], bases: I32x1) -> None:
    gl.glMultiDrawElementsBaseVertex(
        gl.GL_TRIANGLES,
        counts.ctypes.data_as(ctypes.POINTER(gl.GLsizei)),
        index_type,
        offsets.ctypes.data_as(ctypes.POINTER(ctypes.c_void_p)),
        len(counts),
        bases.ctypes.data_as(ctypes.POINTER(gl.GLint)),
    )
