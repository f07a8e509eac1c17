"""The blocks and the smooth ground of the loaded columns."""

from collections.abc import Iterable
from concurrent.futures import Future

import numpy as np
from pyglet import gl

from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, enabled
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources, culling_thread
from voxelsea.render.pipeline.terrain_draws import (
    CulledDraws,
    Draws,
    starts_and_counts,
    whole_draws,
)
from voxelsea.render.pipeline.uniforms import is_in_rock
from voxelsea.render.sea.waves import FADE
from voxelsea.render.terrain.meshing.occlusion import OPEN_SLOT, find_visible_sections
from voxelsea.render.terrain.meshing.visibility import (
    DRY_CUTOUT,
    DRY_PLANTS,
    DRY_SOLID,
    FAR_LEAVES,
    GROUND,
    LAVA,
    NO_RANGES,
    TRANSLUCENT,
    WET_CUTOUT,
    WET_GROUND,
    WET_PLANTS,
    WET_SOLID,
    DetailDistances,
    DrawRanges,
    shadow_ranges,
    slots_around,
    visible_ranges,
)
from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.space import SIDE, Point, column_of

_CLOSE_WATER = 16  # nearer than this, the coarser lighting of merged water would show
# The opaque batches in the order of drawing, with the macros of their shaders.
_GROUND_BATCHES = {GROUND: ("DRY",), WET_GROUND: ()}
_BLOCK_BATCHES = {
    FAR_LEAVES: ("DRY", "FAR_LEAVES"),
    DRY_SOLID: ("DRY",),
    DRY_CUTOUT: ("DRY", "CUTOUT"),
    LAVA: (),
    WET_SOLID: (),
    WET_CUTOUT: ("CUTOUT",),
    DRY_PLANTS: ("DRY", "CUTOUT"),
    WET_PLANTS: ("CUTOUT",),
}
_OPAQUE = list(_BLOCK_BATCHES)
_SWAYING = [batch for batch, macros in _BLOCK_BATCHES.items() if "CUTOUT" in macros]
_STILL = [batch for batch in _OPAQUE if batch not in _SWAYING]
_TWO_SIDED = (DRY_PLANTS, WET_PLANTS)


class TerrainPass(RenderPass):
    """Culls the loaded columns, and draws their opaque faces with a multi-draw for each shader."""

    slots: I32x2  # of the columns that are drawn in this frame, in a square around the eye's
    _culling: Future[DrawRanges]

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._store = resources.quads
        self._smooth = resources.world.grid.ground.is_smooth
        self._visible = self._casters = NO_RANGES
        self._translucent: Draws = {}
        self._culled = CulledDraws(resources)
        self._style = ("SMOOTH",) if self._smooth else ()  # the macro for the shaders of quads

    @property
    def quads_drawn(self) -> int:
        """Two triangles of smooth ground count as one quad."""
        return self._quads_in(range(GROUND)) + self.ground_triangles_drawn // 2

    @property
    def ground_triangles_drawn(self) -> int:
        return self._quads_in(_GROUND_BATCHES) * 8 // 3  # a record holds eight indices

    def _quads_in(self, batches: Iterable[int]) -> int:
        return sum(int(starts_and_counts(self._visible, batch)[1].sum()) for batch in batches)

    def start_culling(self, frame: FrameContext) -> None:
        camera = frame.camera
        eye = _eye_in_column(camera.rounded)
        self.slots = slots_around(self._store.keys, column_of(camera.eye), eye, camera.distance)
        self._culling = culling_thread.submit(self.cull, frame, self.slots)

    def cull(self, frame: FrameContext, slots: I32x2) -> DrawRanges:
        """Returns the quads that the camera may see."""
        eye = _eye_in_column(frame.camera)
        planes = frame.camera.frustum()
        # Rock has no faces within, so from inside it nothing hides the caves beyond.
        sees_all = frame.scene.is_spectating and is_in_rock(
            frame.camera.eye, self.resources.world.grid
        )
        hiding = np.full_like(slots, OPEN_SLOT) if sees_all else slots
        sections = find_visible_sections(
            hiding, self._store.portals, frame.camera.matrix(), planes, eye
        )._replace(slots=slots)
        # What sways reaches a little out of its section, and so does smooth ground.
        overhanging = frame.graphics.wants("sway", "waves") or self._smooth
        distances = _detail_distances(frame)
        return visible_ranges(self._store.offsets, sections, planes, eye, distances, overhanging)

    def draw_still_shadow(self, frame: FrameContext) -> None:
        store = self._store
        planes = self.resources.shadow_map.planes
        eye = _eye_in_column(frame.camera)
        x, y, z = frame.sky.light_direction.tolist()
        # Only a fine map shows the gaps between leaves, or the shadow of a flower.
        fine = frame.graphics.detail > 1
        distances = _detail_distances(frame) if fine else DetailDistances(0, 0, 0)
        self._casters = shadow_ranges(
            store.offsets, store.sunlit, self.slots, planes, eye, (x, y, z), distances
        )
        self._draw_ground(frame, self._casters, "SHADOW_PASS")
        self._draw_blocks(frame, whole_draws(store, self._casters, _STILL), "SHADOW_PASS")

    def draw_shadow(self, frame: FrameContext) -> None:
        self._draw_blocks(frame, whole_draws(self._store, self._casters, _SWAYING), "SHADOW_PASS")

    def draw_opaque(self, frame: FrameContext) -> None:
        self._visible = self._culling.result()
        self._draw_ground(frame, self._visible)
        if self.resources.depth_culler.is_on:
            for draws in self._culled.shells(frame, self._visible, _OPAQUE):
                self._draw_blocks(frame, draws)
            self._translucent = self._culled.translucent(frame, self._visible)
        else:
            self._draw_blocks(frame, whole_draws(self._store, self._visible, _OPAQUE))
            self._translucent = whole_draws(self._store, self._visible, [TRANSLUCENT])

    def draw_water_crossings(self, frame: FrameContext) -> None:
        self.draw_translucent_faces(frame, "water/crossings")

    def draw_translucent_faces(self, frame: FrameContext, shader: str, *more_macros: str) -> None:
        """Draws them from far to near, with a pair of shaders that is named without a suffix.

        No depth is written, so a face that is out of order is still never missing.
        """
        self._store.bind()
        # Water in a waterlogged block shares planes with it, and must lose the depth test.
        gl.glPolygonOffset(0.05, 2)
        with blended(), enabled(gl.GL_POLYGON_OFFSET_FILL):
            macros = "TRANSLUCENT", "BLENDED", *self._style, *frame.rain_macros, *more_macros
            frame.use_program(f"{shader}.vert", f"{shader}.frag", *macros)
            for draw in self._translucent.values():
                draw()

    def draw_solids(self, frame: FrameContext, fragment_shader: str) -> None:
        """Draws the ground and the solid cubes that are in view again, in another way."""
        self._store.bind()
        with enabled(gl.GL_CULL_FACE):
            for vertex_shader, draw, batches in (
                ("terrain/ground.vert", self._store.draw_ground, _GROUND_BATCHES),
                ("terrain/terrain.vert", self._store.draw, (DRY_SOLID, WET_SOLID)),
            ):
                for batch in batches:
                    if self._visible.lengths[batch]:
                        frame.use_program(vertex_shader, fragment_shader)
                        draw(*starts_and_counts(self._visible, batch))

    def _draw_blocks(self, frame: FrameContext, draws: Draws, *macros: str) -> None:
        self._store.bind()
        if "blocks/lava" in self.resources.textures.atlas.pack.textures:
            macros += ("TEXTURED_LAVA",)
        for batch, batch_macros in _BLOCK_BATCHES.items():
            if batch not in draws and not frame.is_precompiling:
                continue
            shader = "terrain/lava" if batch == LAVA else "terrain/terrain"
            all_macros = _with_rain(frame, *batch_macros, *macros, *self._style)
            frame.use_program(f"{shader}.vert", f"{shader}.frag", *all_macros)
            if batch in draws:
                culling = () if batch in _TWO_SIDED else (gl.GL_CULL_FACE,)
                with enabled(*culling):
                    draws[batch]()

    def _holds_a_lamp(self, frame: FrameContext) -> bool:
        emission = self.resources.world.blocks.tables.emission[frame.scene.lamp]
        return bool(emission) and frame.graphics.wants("held_light")

    def _draw_ground(self, frame: FrameContext, ranges: DrawRanges, *macros: str) -> None:
        if not self._smooth:
            return
        self._store.bind()
        for batch, batch_macros in _GROUND_BATCHES.items():
            all_macros = _with_rain(frame, *batch_macros, *macros)
            program = ("terrain/ground.vert", "terrain/ground.frag", *all_macros)
            # A lamp in the hand would fall between the vertices of a large triangle. The variant
            # for it is chosen first in any case, so that it is compiled before it is needed.
            if "SHADOW_PASS" not in macros:
                frame.use_program(*program, "LAMPS_PER_PIXEL")
            if "SHADOW_PASS" in macros or not self._holds_a_lamp(frame):
                frame.use_program(*program)
            if ranges.lengths[batch]:
                with enabled(gl.GL_CULL_FACE):
                    self._store.draw_ground(*starts_and_counts(ranges, batch))


class TranslucentTerrainPass(RenderPass):
    """Draws the water, glass and ice of the loaded columns."""

    def __init__(self, resources: RenderResources) -> None:
        super().__init__(resources)
        self._terrain = resources.find(TerrainPass)

    def draw_reflectors(self, frame: FrameContext) -> None:
        self._terrain.draw_translucent_faces(frame, "water/translucent", "REFLECTORS")

    def draw_translucent(self, frame: FrameContext) -> None:
        self._terrain.draw_translucent_faces(frame, "water/translucent")


def _with_rain(frame: FrameContext, *macros: str) -> tuple[str, ...]:
    """Adds the macro for rain to those of a batch that is out of the water, and is to be lit."""
    can_get_wet = "DRY" in macros and "SHADOW_PASS" not in macros
    return macros + frame.rain_macros if can_get_wet else macros


def _detail_distances(frame: FrameContext) -> DetailDistances:
    graphics = frame.graphics
    water_cells = FADE[1] if graphics.wants("waves", "foam") else _CLOSE_WATER
    return DetailDistances(graphics.leaf_distance, graphics.small_plant_distance, int(water_cells))


def _eye_in_column(camera: Camera) -> Point:
    """Returns the eye's position, relative to the corner of its column."""
    x, y, z = camera.eye
    column_x, column_z = column_of(camera.eye)
    return x - column_x * SIDE, y, z - column_z * SIDE
