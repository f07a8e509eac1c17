"""The low-detail land and sea beyond the loaded columns."""

import functools
from concurrent.futures import Future
from time import perf_counter

import numpy as np
from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import BufferTexture, TextureArray, VertexArray, blended, enabled
from voxelsea.render.gl.program import Unit
from voxelsea.render.horizon.depth_culling import GROUND, SEA, TREES, unhidden_triangles
from voxelsea.render.horizon.edited_columns import EditedColumns
from voxelsea.render.horizon.fading import CrossFade
from voxelsea.render.horizon.far_edits import FarEdits
from voxelsea.render.horizon.tiles import HorizonTiles, TileMesh
from voxelsea.render.horizon.tree_sprites import tree_sprites
from voxelsea.render.horizon.triangles import HorizonView, Triangles, choose_triangles
from voxelsea.render.passes.terrain import TerrainPass
from voxelsea.render.pipeline.render_pass import (
    RenderPass,
    RenderResources,
    UpdateContext,
    culling_thread,
)
from voxelsea.render.terrain.meshing.depth_culling import DepthTiles
from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.space import Point, column_of

_VERTEX_BYTES = 32
_LAND_SHADERS = ("terrain/horizon.vert", "terrain/horizon.frag")
_TREE_SHADERS = ("terrain/horizon_tree.vert", "terrain/horizon_tree.frag")
_NO_TRIANGLES = Triangles(*np.zeros((len(Triangles._fields), 0), np.uint32))
_KINDS = (TREES, GROUND, GROUND, GROUND, SEA)  # of the fields of `Triangles`


class _Batch:
    """The triangles of the tiles that are at one stage of a fade."""

    def __init__(self) -> None:
        self._arrays = [VertexArray(np.zeros(0, int)) for _ in Triangles._fields]
        self.trees, self.boxes, self.land, self.sea_bed, self.sea = self._arrays
        self._chosen = _NO_TRIANGLES
        self._culling: Future[Triangles] | None = None

    @property
    def quads(self) -> int:
        return sum(map(len, self._chosen)) // 6

    def start_culling(self, view: HorizonView, meshes: list[TileMesh], vertices: I32x2) -> None:
        if meshes or self.quads:
            tiles = np.array(meshes, np.int64).reshape(-1, len(TileMesh._fields))
            self._culling = culling_thread.submit(choose_triangles, view, tiles, vertices)

    def finish_culling(self) -> None:
        if self._culling:
            self._chosen = self._culling.result()
            self._culling = None
            for array, indices in zip(self._arrays, self._chosen, strict=True):
                array.replace(indices)

    def cull_by_depth(self, vertices: I32x2, sea_level: int, eye: Point, tiles: DepthTiles) -> None:
        for array, indices, kind in zip(self._arrays, self._chosen, _KINDS, strict=True):
            if len(indices):
                array.replace(unhidden_triangles(indices, kind, vertices, sea_level, eye, tiles))


class HorizonPass(RenderPass):
    """Streams and culls the horizon's tiles, and draws their land, builds and trees."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        world = resources.world
        faces = resources.faces
        self.vertices = BufferTexture(Unit.far_vertices, gl.GL_RGBA32I, 1 << 22)
        write = self.vertices.write
        self.tiles = HorizonTiles(
            world, resources.textures.atlas, lambda first, data: write(first * _VERTEX_BYTES, data)
        )
        self.edited_columns = EditedColumns(world)
        self._far_edits = FarEdits(self.edited_columns, world.pool, self.tiles.show_edits)
        self._fade = CrossFade()
        self._terrain = resources.find(TerrainPass)
        self._land_macros = ["SMOOTH"] if world.grid.ground.is_smooth else []
        self._sea_level = world.generator.sea_level
        water = faces.of(world.blocks.defaults["water"])[0]
        self._water_layer = faces.textures.index(water.texture)
        self._steady = _Batch()
        self._entering = _Batch()
        self._leaving = _Batch()
        self._culled_for: object = None

    @property
    def quads_drawn(self) -> int:
        return self._steady.quads + self._entering.quads + self._leaving.quads

    @property
    def busy(self) -> bool:
        """Whether any tile is still to be built, or any edit to be read."""
        return bool(self.tiles.pending) or self._far_edits.busy

    @functools.cached_property
    def _sprites(self) -> TextureArray:
        trees = self.resources.world.generator.recipe.trees
        return TextureArray(Unit.tree_sprites, tree_sprites(list(trees.values())))

    def update(self, context: UpdateContext) -> None:
        camera = context.camera
        fade = self._fade
        self._far_edits.update(context.delayed_centre, camera.distance, camera.horizon)
        self.tiles.update(context.delayed_centre, camera.horizon, context.graphics.detail)
        fade.update(self.tiles.shown, perf_counter())
        self.tiles.free_retired(fade.steady, fade.entering, fade.leaving)

    def finish_fading(self) -> None:
        self._fade.jump_to(self.tiles.shown)
        self.tiles.free_retired()

    def start_culling(self, frame: FrameContext) -> None:
        camera = frame.camera.rounded
        slots = self._terrain.slots
        fade = self._fade
        inputs = (camera, slots.tobytes(), fade.steady, fade.entering, fade.leaving)
        if inputs == self._culled_for:
            return
        self._culled_for = inputs
        view = HorizonView(
            camera.eye,
            column_of(camera.eye),
            camera.frustum(),
            slots,
            float(camera.horizon),
            self._sea_level,
        )
        self._steady.start_culling(view, fade.steady, self.tiles.vertices)
        self._entering.start_culling(view, fade.entering, self.tiles.vertices)
        self._leaving.start_culling(view, fade.leaving, self.tiles.vertices)

    def draw_opaque(self, frame: FrameContext) -> None:
        for batch, _ in self._batches():
            batch.finish_culling()
        if not frame.camera.horizon:
            return
        culler = self.resources.depth_culler
        self._sprites.bind()
        for batch, dither_range in self._batches():
            if culler.is_on:
                eye = frame.camera.eye
                batch.cull_by_depth(self.tiles.vertices, self._sea_level, eye, culler.tiles)
            fading = () if batch is self._steady else ("FADING",)
            for triangles, shaders in (
                (batch.trees, _TREE_SHADERS),
                (batch.boxes, _LAND_SHADERS),
                (batch.land, (*_LAND_SHADERS, "SHORES", *self._land_macros)),
                (batch.sea_bed, (*_LAND_SHADERS, "SMOOTH")),
            ):
                if not (triangles.count or frame.is_precompiling):
                    continue
                program = frame.use_program(*shaders, *fading)
                gl.glUniform2f(program.location("dither_range"), *dither_range)
                with enabled(gl.GL_CULL_FACE):
                    self._draw(triangles)

    def draw_water_crossings(self, frame: FrameContext) -> None:
        self.draw_sea(frame, "water/crossings")

    def draw_reflectors(self, frame: FrameContext) -> None:
        self.draw_sea(frame, "water/translucent", "REFLECTORS")

    def draw_sea(self, frame: FrameContext, shader: str, *more_macros: str) -> None:
        """Draws the far sea with a pair of the near water's shaders, named without a suffix."""
        if not frame.camera.horizon:
            return
        for batch, dither_range in self._batches():
            if not (batch.sea.count or frame.is_precompiling):
                continue
            fading = () if batch is self._steady else ("FADING",)
            shaders = f"{shader}.vert", f"{shader}.frag"
            macros = "TRANSLUCENT", "BLENDED", "FAR", *fading, *frame.rain_macros, *more_macros
            program = frame.use_program(*shaders, *macros)
            gl.glUniform1f(program.location("water_layer"), self._water_layer)
            gl.glUniform2f(program.location("dither_range"), *dither_range)
            with blended():
                self._draw(batch.sea)

    def _batches(self) -> list[tuple[_Batch, tuple[float, float]]]:
        """Returns each batch with its share of the pixels. A fade thus needs no blending."""
        progress = self._fade.progress
        return [
            (self._steady, (0, 1)),
            (self._entering, (0, progress)),
            (self._leaving, (progress, 1)),
        ]

    def _draw(self, triangles: VertexArray) -> None:
        if triangles.count:
            self.vertices.bind()
            triangles.draw()


class HorizonSeaPass(RenderPass):
    """Draws the surface of the horizon's sea."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._horizon = resources.find(HorizonPass)

    def draw_translucent(self, frame: FrameContext) -> None:
        self._horizon.draw_sea(frame, "water/translucent")
