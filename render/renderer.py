"""The renderer: keeps the meshes current, and takes the passes through the phases of a frame."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Container, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from pyglet import gl

from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import Scene
from voxelsea.render.frame.weather import SceneWeather
from voxelsea.render.gl.context import links_ahead
from voxelsea.render.gl.objects import (
    Buffer,
    blend_by_alpha,
    enabled,
    unbind_buffer_textures,
)
from voxelsea.render.gl.program import FRAME_BINDING, ShaderError
from voxelsea.render.gl.targets import current_framebuffer
from voxelsea.render.packs.pack import ResourcePack
from voxelsea.render.passes import order
from voxelsea.render.passes.horizon import HorizonPass
from voxelsea.render.passes.plants import PlantPass
from voxelsea.render.passes.spray import SprayPass
from voxelsea.render.passes.terrain import TerrainPass
from voxelsea.render.pipeline.fallbacks import Fallbacks
from voxelsea.render.pipeline.render_pass import RenderPass, RenderResources, UpdateContext
from voxelsea.render.pipeline.uniforms import frame_uniforms, sea_overhead
from voxelsea.render.sea.waves import FADE, waves_at
from voxelsea.render.terrain.atlas import Atlas, check_item_textures
from voxelsea.render.terrain.block_textures import BlockTextures
from voxelsea.render.terrain.column_meshes import ColumnMeshes
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.weather import shelter_map
from voxelsea.world.base.arrays import F64x1, F64x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DAY_TICKS, Point
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_COMPLETING_SECONDS = 0.003  # between two uploads, while `complete` waits
# When the eye enters a new column, loading, meshing and the horizon each have a burst of work.
# The last two follow it so many frames late, so that no two bursts share a frame.
_LAGS = (2, 3)
_Context = TypeVar("_Context", FrameContext, UpdateContext)


class Renderer:
    """Draws one world, and keeps what is on the GPU in step with it."""

    def __init__(self, world: World, graphics: Callable[[], Graphics], pack: ResourcePack) -> None:
        check_item_textures(world.content)
        self._world = world
        self.fallbacks = Fallbacks()
        self._wanted_graphics = graphics
        self.faces = Faces(world.blocks)
        self.meshes = ColumnMeshes(world, self.faces)
        self.maps_shelter = False  # which only wet weather needs
        self._load_areas: deque[LoadArea] = deque(maxlen=max(_LAGS) + 1)  # the latest first
        self._textures = BlockTextures(Atlas(self.faces, pack), self.meshes.store)
        self._uniforms = Buffer()
        self._precompiled: set[object] = set()
        self._idle: set[RenderPass] = set()  # in this frame

        resources = RenderResources(world, self.faces, self.meshes.store, self._textures)
        self._resources = resources
        for pass_class in order.PASSES:
            resources.passes[pass_class] = pass_class(resources)
        self.swell = resources.swell
        self._shelter = resources.shelter
        self.plants = resources.find(PlantPass)
        self.horizon = resources.find(HorizonPass)
        self._terrain = resources.find(TerrainPass)
        self._spray = resources.find(SprayPass)

        passes = resources.passes.values()
        casters = sorted(passes, key=lambda render_pass: render_pass.shadow_order)
        self._update = _phase(passes, RenderPass.update, skipped=())
        self._cull = _phase(passes, RenderPass.start_culling, self._idle)
        self._prepare = _phase(passes, RenderPass.prepare, self._idle)
        self._draw_still_shadow = _phase(casters, RenderPass.draw_still_shadow, self._idle)
        self._draw_shadow = _phase(casters, RenderPass.draw_shadow, self._idle)
        self._draw_opaque = _phase(passes, RenderPass.draw_opaque, self._idle)
        self._draw_water_crossings = _phase(passes, RenderPass.draw_water_crossings, self._idle)
        self._draw_reflectors = _phase(passes, RenderPass.draw_reflectors, self._idle)
        self._draw_translucent = _phase(passes, RenderPass.draw_translucent, self._idle)
        self._post_process = _phase(passes, RenderPass.post_process, self._idle)

    def use_pack(self, pack: ResourcePack) -> None:
        """Changes the textures, unless they are this pack's already."""
        if pack is not self._textures.atlas.pack:
            self._textures.use(Atlas(self.faces, pack))
            self._precompiled.clear()
            self.horizon.tiles.recolour(self._textures.atlas)

    def update(self, camera: Camera, deadline: float | None) -> None:
        """Does one frame's share of the meshing. It only watches the grid, and loads nothing.

        With no deadline, it leaves what can wait for another frame.
        """
        camera = self.fallbacks.camera(camera)
        load_area = camera.load_area
        graphics = self._graphics()
        self._load_areas.appendleft(load_area)
        oldest = len(self._load_areas) - 1
        meshing, delayed = (self._load_areas[min(lag, oldest)] for lag in _LAGS)
        changes = self._world.grid.take_changes()
        self.meshes.refine(graphics)
        self.meshes.update(meshing, camera.eye, changes, deadline)
        wave_distance = min(FADE[1], camera.distance) if graphics.wants("waves", "foam") else 0
        self.swell.update(load_area.centre, wave_distance, changes)
        rain_distance = min(shelter_map.REACH, camera.distance) if self.maps_shelter else 0
        self._shelter.update(load_area.centre, rain_distance, changes)
        self._update(UpdateContext(camera, graphics, changes, load_area.centre, delayed.centre))

    @property
    def quads_drawn(self) -> int:
        """How many the last frame chose, before a software renderer's own culling."""
        return self._terrain.quads_drawn + self.horizon.quads_drawn

    @property
    def ground_triangles_drawn(self) -> int:
        return self._terrain.ground_triangles_drawn

    @property
    def gpu_bytes(self) -> int:
        """The size of the GPU buffers that grow with the view."""
        return self.meshes.store.gpu_bytes + self.horizon.vertices.buffer.size

    def complete(self, camera: Camera) -> None:
        """Waits until all that the camera could see is ready to draw. It must have loaded."""
        pool = self._world.pool

        def update() -> None:
            deadline = time.perf_counter() + _COMPLETING_SECONDS
            pool.collect(_COMPLETING_SECONDS)
            self.update(camera, deadline)

        self._load_areas.clear()
        update()
        while self.meshes.pending or self.horizon.busy:
            pool.wait()
            update()
        maps = self.swell, self._shelter, self.plants, self._spray
        while any(each.stale_columns.pending for each in maps):
            update()
        self.horizon.finish_fading()
        for key in self.meshes.failures.keys() & camera.load_area.in_view():
            raise GameError(self.meshes.failures[key])

    def draw(self, camera: Camera, scene: Scene) -> None:
        """Draws a frame into the framebuffer that is bound."""
        clear = self._graphics()
        graphics = scene.weather.graphics(clear)
        eye = self._world.grid.ground.open_point(camera.eye)
        waves = waves_at(scene.seconds, graphics.strengths.wave_height)
        (level,), (lift,) = self.swell.surface(np.array([eye]), eye, waves)
        surface = level + lift if graphics.wants("waves") else level
        waterline = surface - camera.eye[1] if level else -1.0
        sky = Atmosphere.at(scene.time, clear.cloud_thickness if clear.wants("clouds") else 0)
        sky = scene.weather.sky(sky, camera.eye)
        overhead = sea_overhead(eye, self._world.grid)
        screen = current_framebuffer()
        self._draw(FrameContext(camera, scene, graphics, sky, waterline, overhead, screen))

    def wave_lifts(self, points: F64x2, eye: Point, seconds: float, weather: SceneWeather) -> F64x1:
        """How far the drawn water is above its rest, at some points that are in it."""
        graphics = weather.graphics(self._graphics())
        if not graphics.wants("waves"):
            return np.zeros(len(points))
        return self.swell.surface(points, eye, waves_at(seconds, graphics.strengths.wave_height))[1]

    def precompile(self, camera: Camera, scene: Scene) -> None:
        """Compiles the shaders that night, a dive and rain will need, so that none stalls."""
        graphics = self._graphics()
        screen = current_framebuffer()
        clear_noon = Atmosphere.at(DAY_TICKS / 4), SceneWeather()
        rainy_night = Atmosphere.at(-DAY_TICKS / 4), SceneWeather(rain=1)
        for (sky, weather), waterline in itertools.product((rainy_night, clear_noon), (-1, 1)):
            variant = replace(scene, weather=weather)
            frame = FrameContext(camera, variant, graphics, sky, waterline, 0, screen)
            self._draw(replace(frame, is_precompiling=True))

    def _graphics(self) -> Graphics:
        return self.fallbacks.graphics(self._wanted_graphics())

    def _draw(self, wanted: FrameContext) -> None:
        """If the driver rejects a shader, this starts the frame again without what needs it."""
        while True:
            frame = self.fallbacks.frame(wanted)
            variant = frame.macros, frame.rain_macros, bool(frame.camera.horizon)
            if variant not in self._precompiled and links_ahead():
                frame = replace(frame, is_precompiling=True)
            try:
                self._run_phases(frame)
                self._precompiled.add(variant)
                break
            except ShaderError as error:
                self.fallbacks.recover(error, frame.graphics)
        if warning := self.fallbacks.take_warning(self._wanted_graphics()):
            self._world.warnings.append(warning)

    def _run_phases(self, frame: FrameContext) -> None:
        shadow_map = self._resources.shadow_map
        water_volume = self._resources.water_volume
        self._idle.clear()
        if not frame.is_precompiling:
            self._idle.update(own for own in self._resources.passes.values() if own.is_idle(frame))
        self._cull(frame)
        has_shadows = frame.graphics.wants("shadows", "light_shafts")
        if has_shadows:
            shadow_map.aim(frame)
        self._bind_shared_state(frame)
        self._prepare(frame)

        if has_shadows:
            version = self.meshes.store.version, self._terrain.slots.tobytes()
            shadow_map.draw(frame, version, self._draw_still_shadow, self._draw_shadow)

        if frame.direct_to_screen:
            frame.bind_screen()
        else:
            water_volume.begin_opaque(frame)
        _clear(frame)
        if not self.fallbacks.has_sky:
            _fill_with_plain_sky(frame)
        with enabled(gl.GL_DEPTH_TEST):
            self._draw_opaque(frame)

        if frame.reflects_coarsely:
            with self._resources.reflections.tracing(frame):
                self._draw_reflectors(frame)
        if not frame.direct_to_screen:
            with water_volume.counting_crossings(frame):
                self._draw_water_crossings(frame)
            water_volume.apply(frame)
        with enabled(gl.GL_DEPTH_TEST):
            self._draw_translucent(frame)

        if not frame.direct_to_screen:
            self._post_process(frame)
        unbind_buffer_textures()  # the tuning panel fills buffers of its own

    def _bind_shared_state(self, frame: FrameContext) -> None:
        to_shadow = self._resources.shadow_map.matrix
        shares = 0.0, 0.0
        if frame.scene.weather.is_wet:
            shares = self._shelter.shares_around(frame.camera.eye)
            self._shelter.bind()
        texture_side = self._textures.atlas.side
        self._uniforms.replace(frame_uniforms(frame, self._world, to_shadow, shares, texture_side))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, FRAME_BINDING, self._uniforms.id)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glDepthRange(0, 1)
        blend_by_alpha()
        self._textures.animate(frame.scene.seconds)
        self._textures.bind()
        self.swell.bind()


def _phase(
    passes: Iterable[RenderPass],
    hook: Callable[[Any, _Context], None],
    skipped: Container[RenderPass],
) -> Callable[[_Context], None]:
    """Returns a function that calls a hook of `RenderPass` on each pass that overrides it."""
    name = hook.__name__
    overriding = [each for each in passes if getattr(type(each), name) is not hook]

    def run(context: _Context) -> None:
        for each in overriding:
            if each not in skipped:
                getattr(each, name)(context)

    return run


def _clear(frame: FrameContext) -> None:
    buffers = gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT
    if frame.sky_shows_through:  # otherwise the sky covers every pixel that the world does not
        buffers |= gl.GL_COLOR_BUFFER_BIT
    gl.glClear(buffers)


def _fill_with_plain_sky(frame: FrameContext) -> None:
    light = frame.sky.horizon
    colour = np.sqrt(light) if frame.direct_to_screen else light
    gl.glClearBufferfv(gl.GL_COLOR, 0, (gl.GLfloat * 4)(*colour, 1))
