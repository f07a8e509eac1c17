"""Draws sea grass and anemones. The CPU sows them, and the GPU grows them anew in each frame."""

import itertools
from collections.abc import Iterable

import numpy as np
from pyglet import gl

from voxelsea.render.frame.colours import shown
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, VertexArray, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.sea.scatter import flora_of, sow
from voxelsea.render.sea.surveys import Surveys
from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.rng import seed_for
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.content.sea_life import load_sea_plants
from voxelsea.world.world import World

# Each shape's strands, the rows of vertices along a strand, and the vertices in a row.
_GRIDS = {"grass": (5, 5, 2), "anemone": (27, 6, 4)}
_GROWN_FLOATS, _GROUP = 8, 64  # see shaders/water/grow.comp
_OVERHANG = 3  # how far a plant can reach from its root


class PlantPass:
    def __init__(self, world: World) -> None:
        kinds = list(load_sea_plants().values())
        self._grid, self.surveys = world.grid, Surveys(world.grid)
        biomes, seed = world.generator.biomes.names, world.file.info.seed
        self._flora = flora_of(kinds, world.blocks, biomes, seed_for(seed, "sea plants"))
        self._shapes = np.array([list(_GRIDS).index(kind.shape) for kind in kinds])
        looks = [
            (*k.width, *k.height, *shown(k.colours[0]), k.rigidity, *shown(k.colours[1]), k.glow)
            for k in kinds
        ]
        self._kinds = BufferTexture.of(Unit.plant_kinds, gl.GL_RGBA32F, np.array(looks, np.float32))
        self._seeds = BufferTexture(Unit.seeds, gl.GL_RGBA32I, 16)
        self.grown = BufferTexture(Unit.grown, gl.GL_RGBA32F, 16)
        self._strands = [VertexArray(_triangles(*grid)) for grid in _GRIDS.values()]
        self._beds: dict[ColumnKey, I32x2] = {}
        self._balls: dict[ColumnKey, tuple[float, ...]] = {}  # a middle and a radius
        self._uploaded: list[ColumnKey] | None = None
        self.counts = [0] * len(_GRIDS)  # that are drawn, by shape

    def update(self, centre: ColumnKey, reach: int, changed: Iterable[ColumnKey]) -> None:
        for key in self.surveys.follow(centre, reach):
            self._replant(key, np.zeros((0, 4), np.int32))
        for key in self.surveys.take(changed):
            grid = self._grid
            biomes = np.ascontiguousarray(grid.climates[key].biomes)
            self._replant(key, sow(grid.cells, grid.blocks.tables, self._flora, key, biomes))

    def _replant(self, key: ColumnKey, seeds: I32x2) -> None:
        self._uploaded = None
        self._beds.pop(key, None)
        self._balls.pop(key, None)
        if len(seeds):
            heights, half = seeds[:, 2] & 255, SIDE / 2
            middle = key[0] * SIDE + half, (heights.min() + heights.max()) / 2, key[1] * SIDE + half
            radius = float(np.linalg.norm((half, np.ptp(heights) / 2, half))) + _OVERHANG
            self._beds[key], self._balls[key] = seeds, (*middle, radius)

    def grow(self, frame: FrameContext) -> None:
        """Fills each plant's place, size and sway."""
        if not frame.graphics.wants("sea_plants"):
            return
        self._upload_visible(frame)
        computing = gl.gl_info.have_version(4, 3)
        program = frame.use("water/grow.comp" if computing else "water/grow.vert")
        if not (count := sum(self.counts)):
            return
        self._seeds.bind()
        self._kinds.bind()
        gl.glUniform1f(program.location("reach"), frame.graphics.plant_reach)
        if computing:
            gl.glBindBufferBase(gl.GL_SHADER_STORAGE_BUFFER, 0, self.grown.buffer.id)
            gl.glDispatchCompute(-(-count // _GROUP), 1, 1)
            gl.glMemoryBarrier(gl.GL_TEXTURE_FETCH_BARRIER_BIT | gl.GL_BUFFER_UPDATE_BARRIER_BIT)
        else:
            gl.glBindBufferBase(gl.GL_TRANSFORM_FEEDBACK_BUFFER, 0, self.grown.buffer.id)
            self._strands[0].bind()
            with enabled(gl.GL_RASTERIZER_DISCARD):
                gl.glBeginTransformFeedback(gl.GL_POINTS)
                gl.glDrawArrays(gl.GL_POINTS, 0, count)
                gl.glEndTransformFeedback()

    def _upload_visible(self, frame: FrameContext) -> None:
        balls = np.reshape(list(self._balls.values()), (-1, 4))
        gaps = np.linalg.norm(balls[:, :3] - frame.camera.eye, axis=1) - balls[:, 3]
        seen = frame.camera.sees(balls[:, :3], balls[:, 3]) & (gaps < frame.graphics.plant_reach)
        keys = sorted(itertools.compress(self._balls, seen))
        if keys != self._uploaded:
            seeds = np.concatenate([np.zeros((0, 4), np.int32), *map(self._beds.__getitem__, keys)])
            shapes = self._shapes[seeds[:, 2] >> 8 & 15]
            self._uploaded, self.counts = keys, np.bincount(shapes, minlength=len(_GRIDS)).tolist()
            self._seeds.buffer.replace(seeds[shapes.argsort(kind="stable")])
            self.grown.buffer.replace(np.zeros((len(seeds), _GROWN_FLOATS), np.float32))

    def draw(self, frame: FrameContext, *macros: str) -> None:
        if not frame.graphics.wants("sea_plants"):
            return
        for number, (shape, (strands, rows, across)) in enumerate(_GRIDS.items()):
            program = frame.use(
                "water/plant.vert", "entities/coloured.frag", shape.upper(), *macros
            )
            if count := self.counts[number]:
                gl.glUniform1i(program.location("first"), sum(self.counts[:number]))
                gl.glUniform3i(program.location("grid"), strands, rows, across)
                self.grown.bind()
                self._strands[number].bind()
                indices = 6 * strands * (rows - 1) * (across - 1)
                gl.glDrawElementsInstanced(
                    gl.GL_TRIANGLES, indices, gl.GL_UNSIGNED_INT, None, count
                )


def _triangles(strands: int, rows: int, across: int) -> I32x2:
    corners = np.arange(strands * rows * across, dtype=np.int32).reshape(strands, rows, across)
    quad = np.array((0, 1, across + 1, across + 1, across, 0), np.int32)
    return corners[:, :-1, :-1].reshape(-1, 1) + quad
