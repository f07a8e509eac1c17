"""One frame: the passes, in order."""

import itertools
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pyglet import gl

from voxelsea.render.entities.instances import Instances
from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FrameContext
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import Cracks, InstanceBatch, Scene
from voxelsea.render.gl.objects import Buffer, TextureArray, blend_by_alpha, enabled
from voxelsea.render.gl.program import FRAME_BINDING, Unit
from voxelsea.render.gl.targets import current_framebuffer, draw_into
from voxelsea.render.passes.bloom import BloomPass
from voxelsea.render.passes.brush import draw_brush
from voxelsea.render.passes.cracks import draw_cracks
from voxelsea.render.passes.entities import BodyPass, FishPass, ParticlePass
from voxelsea.render.passes.hand import HandPass
from voxelsea.render.passes.horizon import HorizonPass
from voxelsea.render.passes.items import ItemPass
from voxelsea.render.passes.outline import draw_frames, draw_outline
from voxelsea.render.passes.patterns import PatternPass
from voxelsea.render.passes.plants import PlantPass
from voxelsea.render.passes.shadows import ShadowPass
from voxelsea.render.passes.sky import SkyPass
from voxelsea.render.passes.terrain import TerrainPass, quads_in
from voxelsea.render.passes.uniforms import frame_uniforms, sea_overhead
from voxelsea.render.passes.water import WaterPass
from voxelsea.render.sea.swell_map import SwellMap
from voxelsea.render.sea.waves import FADE, waves_at
from voxelsea.render.terrain.atlas import block_mipmaps
from voxelsea.render.terrain.column_meshes import ColumnMeshes
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.render.terrain.meshing.visibility import Runs
from voxelsea.world.base.arrays import I32x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DAY_TICKS
from voxelsea.world.smooth.probing import in_the_open
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.world import World

_COLLECT_SECONDS = 0.003  # of each frame, for taking in finished jobs
# Following the eye into a new column takes each of three jobs a while, so each waits some frames.
_LAGS = (1, 2, 3)
_STREAMING_SHARE, _LONGEST_FRAME = 0.08, 0.5
_AFLOAT = ((0.6, 1.2), (1, 0))  # how much a body rides the waves, by its distance from the surface


class Renderer:
    def __init__(self, world: World, graphics: Callable[[], Graphics]) -> None:
        self._world, self._graphics = world, graphics
        self.faces = Faces(world.blocks)
        self.meshes = ColumnMeshes(world, self.faces)
        self.swell, self.plants = SwellMap(world.grid), PlantPass(world)
        self.horizon = HorizonPass(world, self.faces)
        self.quads_drawn = 0
        self._load_areas: deque[LoadArea] = deque(maxlen=max(_LAGS) + 1)  # the latest first
        self._textures = TextureArray(Unit.blocks, block_mipmaps(self.faces))
        self._uniforms = Buffer()
        self._terrain = TerrainPass(self.meshes.store, smooth=world.grid.smooth)
        self._instances = instances = Instances(world.grid, self.meshes.store)
        self._bodies, self._fish = BodyPass(instances, self.faces), FishPass(instances)
        self._drops, held = (ItemPass(instances, world.blocks, self.faces) for _ in range(2))
        self._hand = HandPass(held)
        self._particles = ParticlePass(instances, self.faces)
        self._patterns, self._shadows, self._bloom = PatternPass(), ShadowPass(), BloomPass()
        self._sky = SkyPass()
        self._water = WaterPass(self._terrain, self.horizon, self.meshes.store)

    def update(self, camera: Camera, seconds: float = _COLLECT_SECONDS) -> None:
        """One frame's share of the streaming and meshing."""
        load_area, graphics = camera.load_area, self._graphics()
        deadline = time.perf_counter() + seconds
        self._load_areas.appendleft(load_area)
        loading, meshing, outlining = (
            self._load_areas[min(lag, len(self._load_areas) - 1)] for lag in _LAGS
        )
        self._world.streamer.follow(loading)
        self._world.pool.collect(seconds)
        changes = self._world.grid.take_changes()
        self.meshes.refine(graphics)
        self.meshes.update(meshing, camera.eye, changes, deadline)
        self.horizon.tiles.update(outlining.centre, camera.horizon, graphics.detail)
        waves = FADE[1] * graphics.wants("waves", "foam")
        plants = graphics.plant_reach * graphics.wants("sea_plants")
        self.swell.update(load_area.centre, min(waves, camera.distance), changes)
        self.plants.update(load_area.centre, min(plants, camera.distance), changes)

    def keep_up(self, camera: Camera, frame_seconds: float) -> None:
        """A slow frame takes in more, or streaming would be as slow as the drawing."""
        self.update(camera, min(frame_seconds, _LONGEST_FRAME) * _STREAMING_SHARE)

    @property
    def gpu_bytes(self) -> int:
        """Of the buffers that grow."""
        return self.meshes.store.gpu_bytes + self.horizon.vertices.buffer.size

    def complete(self, camera: Camera) -> None:
        """Waits until all that the camera could see is ready to draw."""
        load_area = camera.load_area
        self._load_areas.clear()
        self._world.streamer.follow(load_area)
        with self._world.streamer.pinned(load_area.working_set()):
            self.update(camera)
            while self.meshes.pending or self.horizon.tiles.pending:
                self._world.pool.wait()
                self.update(camera)
            while self.swell.surveys.pending or self.plants.surveys.pending:
                self.update(camera)
        for key in self.meshes.failures.keys() & load_area.in_view():
            raise GameError(self.meshes.failures[key])

    def draw(self, camera: Camera, scene: Scene) -> None:
        """Into the framebuffer that is bound."""
        self._draw(self._compose(camera, scene), scene)

    def precompile(self, camera: Camera, scene: Scene) -> None:
        """Compiles what night and a dive will need, so that neither stalls the game."""
        for hour, waterline in itertools.product((DAY_TICKS / 4, -DAY_TICKS / 4), (-1, 1)):
            self._draw(
                FrameContext(camera, self._graphics(), Atmosphere.at(hour), waterline, 0), scene
            )

    def _draw(self, frame: FrameContext, scene: Scene) -> None:
        screen, camera = current_framebuffer(), frame.camera
        slots = self._terrain.slots(camera)
        runs = self._terrain.in_sight(frame, slots)
        self.horizon.prepare(camera, slots)
        self.quads_drawn = quads_in(runs) + self.horizon.quads
        self._prepare(frame, scene)
        draw_into(screen, camera.size)
        self.plants.grow(frame)
        if frame.graphics.wants("shadows", "light_shafts"):
            self._cast_shadows(frame, slots)
        if frame.direct:
            draw_into(screen, camera.size)
            self._draw_opaque(frame, runs, scene.marks.cracks)
            self._draw_translucent(frame, runs, scene)
            return
        self._water.begin(frame)
        self._draw_opaque(frame, runs, scene.marks.cracks)
        self._water.flood(frame, runs)
        self._draw_translucent(frame, runs, scene)
        if frame.graphics.wants("bloom"):
            self._bloom.draw(frame, self._water.picture)
        draw_into(screen, camera.size)
        frame.cover("post/final.frag")

    def _compose(self, camera: Camera, scene: Scene) -> FrameContext:
        eye, graphics = in_the_open(self._world.grid, camera.eye), self._graphics()
        waves = waves_at(scene.seconds, graphics.strengths.wave_height)
        (level,), (lift,) = self.swell.surface(np.array([eye]), eye, waves)
        waterline = level + lift * graphics.wants("waves") - camera.eye[1] if level else -1.0
        sky = Atmosphere.at(scene.time, graphics.cloud_thickness * graphics.wants("clouds"))
        return FrameContext(camera, graphics, sky, waterline, sea_overhead(eye, self._world.grid))

    def _prepare(self, frame: FrameContext, scene: Scene) -> None:
        self._shadows.aim(frame)
        self._uniforms.replace(frame_uniforms(frame, scene, self._world, self._shadows.matrix))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, FRAME_BINDING, self._uniforms.id)
        gl.glDepthFunc(gl.GL_LEQUAL)
        blend_by_alpha()
        self._textures.bind()
        self.swell.bind()
        self._patterns.draw(frame)
        self._sky.prepare(frame)
        self._bodies.prepare(frame, self._riding_waves(frame, scene))
        self._drops.prepare(scene.drops, frame.camera.eye)
        self._fish.prepare(frame, scene.fish)
        self._hand.prepare(frame, scene.hand)

    def _riding_waves(self, frame: FrameContext, scene: Scene) -> InstanceBatch:
        if not (frame.graphics.wants("waves") and len(scene.bodies.sizes)):
            return scene.bodies
        positions = scene.bodies.positions.copy()
        waves = waves_at(scene.seconds, frame.graphics.strengths.wave_height)
        levels, lifts = self.swell.surface(positions, frame.camera.eye, waves)
        positions[:, 1] += lifts * np.interp(np.abs(levels - positions[:, 1]), *_AFLOAT)
        return replace(scene.bodies, positions=positions)

    def _cast_shadows(self, frame: FrameContext, slots: I32x2) -> None:
        runs = self._terrain.in_sun(frame, slots, self._shadows.planes)
        with enabled(gl.GL_DEPTH_TEST), self._shadows.casting(frame):
            self._terrain.draw_opaque(frame, runs, "CASTING")
            self._bodies.draw(frame, "CASTING")
            self._drops.draw(frame, "CASTING")
            self._fish.draw(frame, "CASTING")
            if frame.graphics.detail > 1:
                self.plants.draw(frame, "CASTING")

    def _draw_opaque(self, frame: FrameContext, runs: Runs, cracks: Cracks | None) -> None:
        colours = gl.GL_COLOR_BUFFER_BIT * frame.sky_shows_through  # otherwise it covers the rest
        gl.glClear(colours | gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT)
        with enabled(gl.GL_DEPTH_TEST):
            self._terrain.draw_opaque(frame, runs)
            self.plants.draw(frame)
            self._fish.draw(frame)
            self.horizon.draw_land(frame)
        self._sky.draw(frame)
        with enabled(gl.GL_DEPTH_TEST):
            self._bodies.draw(frame)
            self._drops.draw(frame)
            draw_cracks(frame, cracks, self._instances, self.faces)
            self._hand.draw(frame)

    def _draw_translucent(self, frame: FrameContext, runs: Runs, scene: Scene) -> None:
        beyond_the_surface, on_this_side = self._particles.split(frame, scene.particles)
        with enabled(gl.GL_DEPTH_TEST):
            self._particles.draw(frame, beyond_the_surface)
            self.horizon.draw_sea(frame)
            self._terrain.draw_translucent(frame, runs)
            self._particles.draw(frame, on_this_side)
            self._water.draw_specks(frame)
            self._bodies.draw_ghosts(frame, scene.marks.ghosts)
            draw_outline(frame, scene.marks.target)
            draw_brush(frame, scene.marks.brush, blocked=scene.marks.blocked)
        draw_frames(frame, scene.marks.frames)
