"""Sea grass and anemones. The CPU scatters them, and the GPU poses them in each frame."""

import itertools
import math
from typing import NamedTuple

import numpy as np
from pyglet import gl

from voxelsea.render.frame.colours import parse_colour
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, VertexArray, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources, UpdateContext
from voxelsea.render.sea.scatter import scatter_plants, scatter_rules
from voxelsea.render.sea.stale_columns import StaleColumns
from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.rng import seed_for
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.content.sea_life import SeaPlant


class _PlantShape(NamedTuple):
    """A plant's mesh: several strands, each a grid of vertices."""

    strands: int
    rows: int  # along a strand
    across: int  # the vertices in a row


_SHAPES = {"grass": _PlantShape(5, 5, 2), "anemone": _PlantShape(27, 6, 4)}
_POSE_FLOATS = 8  # this and the next are as in shaders/water/plant_pose.comp
_WORK_GROUP = 64
_OVERHANG = 3  # how far a plant can reach from its root
_NO_PLANTS = np.zeros((0, 4), np.int32)


class PlantPass(RenderPass):
    """Scatters sea plants over the columns near the eye, and draws them instanced."""

    shadow_order = 2

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        world = resources.world
        kinds = list(resources.world.content.sea_plants.values())
        self.stale_columns = StaleColumns(world.grid)
        self.counts = [0] * len(_SHAPES)  # of the plants that are drawn, by shape
        self.poses = BufferTexture(Unit.plant_poses, gl.GL_RGBA32F, 16)
        seed = seed_for(world.file.info.seed, "sea plants")
        self._rules = scatter_rules(kinds, world.blocks, world.generator.biomes.names, seed)
        self._shape_of_kind = np.array([list(_SHAPES).index(kind.shape) for kind in kinds])
        kind_table = np.array([_kind_row(kind) for kind in kinds], np.float32)
        self._kinds = BufferTexture.of(Unit.plant_kinds, gl.GL_RGBA32F, kind_table)
        self._records = BufferTexture(Unit.plant_records, gl.GL_RGBA32I, 16)
        self._meshes = [VertexArray(_triangles(shape)) for shape in _SHAPES.values()]
        self._plants: dict[ColumnKey, I32x2] = {}
        self._bounding_spheres: dict[ColumnKey, tuple[float, ...]] = {}  # a centre and a radius
        self._uploaded: list[ColumnKey] | None = None

    def update(self, context: UpdateContext) -> None:
        distance = 0
        if context.graphics.wants("sea_plants"):
            distance = min(context.graphics.sea_plant_distance, context.camera.distance)
        for key in self.stale_columns.follow(context.centre, distance):
            self._set_plants(key, _NO_PLANTS)
        grid = self.resources.world.grid
        for key in self.stale_columns.take(context.changes):
            biomes = np.ascontiguousarray(grid.climates[key].biomes)
            self._set_plants(
                key, scatter_plants(grid.cells, grid.blocks.tables, self._rules, key, biomes)
            )

    def prepare(self, frame: FrameContext) -> None:
        if frame.graphics.wants("sea_plants"):
            self._upload_visible(frame)
            self._compute_poses(frame)

    def draw_shadow(self, frame: FrameContext) -> None:
        if frame.graphics.detail > 1:
            self._draw(frame, "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._draw(frame)

    def _set_plants(self, key: ColumnKey, records: I32x2) -> None:
        self._uploaded = None
        self._plants.pop(key, None)
        self._bounding_spheres.pop(key, None)
        if len(records):
            heights = records[:, 2] & 255
            half = SIDE / 2
            centre = key[0] * SIDE + half, (heights.min() + heights.max()) / 2, key[1] * SIDE + half
            radius = float(np.linalg.norm((half, np.ptp(heights) / 2, half))) + _OVERHANG
            self._plants[key] = records
            self._bounding_spheres[key] = (*centre, radius)

    def _upload_visible(self, frame: FrameContext) -> None:
        """Puts the plants of the columns in view on the GPU, sorted by shape."""
        spheres = np.reshape(list(self._bounding_spheres.values()), (-1, 4))
        centres = spheres[:, :3]
        radii = spheres[:, 3]
        distances = np.linalg.norm(centres - frame.camera.eye, axis=1) - radii
        visible = frame.camera.sees(centres, radii) & (
            distances < frame.graphics.sea_plant_distance
        )
        keys = sorted(itertools.compress(self._bounding_spheres, visible))
        if keys == self._uploaded:
            return
        self._uploaded = keys
        records = np.concatenate([_NO_PLANTS, *(self._plants[key] for key in keys)])
        shapes = self._shape_of_kind[records[:, 2] >> 8 & 15]
        self.counts = np.bincount(shapes, minlength=len(_SHAPES)).tolist()
        self._records.replace(records[shapes.argsort(kind="stable")])
        self.poses.replace(np.zeros((len(records), _POSE_FLOATS), np.float32))

    def _compute_poses(self, frame: FrameContext) -> None:
        """Finds each plant's place, size and sway, by a compute shader or transform feedback."""
        frame.bind_screen()  # not a texture that the shader reads
        has_compute = gl.gl_info.have_version(4, 3)
        shader = "water/plant_pose.comp" if has_compute else "water/plant_pose.vert"
        program = frame.use_program(shader)
        if not (count := sum(self.counts)):
            return
        self._records.bind()
        self._kinds.bind()
        gl.glUniform1f(program.location("max_distance"), frame.graphics.sea_plant_distance)
        if has_compute:
            gl.glBindBufferBase(gl.GL_SHADER_STORAGE_BUFFER, 0, self.poses.buffer.id)
            gl.glDispatchCompute(math.ceil(count / _WORK_GROUP), 1, 1)
            gl.glMemoryBarrier(gl.GL_TEXTURE_FETCH_BARRIER_BIT | gl.GL_BUFFER_UPDATE_BARRIER_BIT)
        else:
            gl.glBindBufferBase(gl.GL_TRANSFORM_FEEDBACK_BUFFER, 0, self.poses.buffer.id)
            self._meshes[0].bind()
            with enabled(gl.GL_RASTERIZER_DISCARD):
                gl.glBeginTransformFeedback(gl.GL_POINTS)
                gl.glDrawArrays(gl.GL_POINTS, 0, count)
                gl.glEndTransformFeedback()

    def _draw(self, frame: FrameContext, *macros: str) -> None:
        if not frame.graphics.wants("sea_plants"):
            return
        for number, (name, shape) in enumerate(_SHAPES.items()):
            program = frame.use_program(
                "water/plant.vert", "entities/coloured.frag", name.upper(), *macros
            )
            if count := self.counts[number]:
                gl.glUniform1i(program.location("first"), sum(self.counts[:number]))
                gl.glUniform3i(program.location("grid"), *shape)
                for texture in (self._records, self._kinds, self.poses):
                    texture.bind()
                mesh = self._meshes[number]
                mesh.bind()
                gl.glDrawElementsInstanced(
                    gl.GL_TRIANGLES, mesh.count, gl.GL_UNSIGNED_INT, None, count
                )


def _kind_row(kind: SeaPlant) -> tuple[float, ...]:
    """Returns the three texels that shaders/water/plant_record.glsl reads for a kind of plant."""
    root_colour = parse_colour(kind.colours[0])
    tip_colour = parse_colour(kind.colours[1])
    return (*kind.width, *kind.height, *root_colour, kind.rigidity, *tip_colour, kind.glow)


def _triangles(shape: _PlantShape) -> I32x2:
    corners = np.arange(math.prod(shape), dtype=np.int32).reshape(shape)
    quad = np.array((0, 1, shape.across + 1, shape.across + 1, shape.across, 0), np.int32)
    return corners[:, :-1, :-1].reshape(-1, 1) + quad
