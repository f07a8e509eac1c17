"""One frame: the passes, in order."""

import itertools
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from pyglet import gl

from render.atlas import block_mipmaps
from render.atmosphere import Atmosphere
from render.camera import Camera
from render.column_meshes import ColumnMeshes
from render.frame import frame_uniforms, sea_overhead
from render.gl.objects import Buffer, TextureArray, blend_by_alpha, enabled
from render.gl.program import FRAME_BINDING, Unit
from render.gl.targets import current_framebuffer, draw_into
from render.graphics import Graphics
from render.instances import Instances
from render.meshing.faces import Faces
from render.meshing.visibility import Runs
from render.passes.bloom import BloomPass
from render.passes.brush import draw_brush
from render.passes.cracks import draw_cracks
from render.passes.hand import HandPass
from render.passes.horizon import HorizonPass
from render.passes.items import ItemPass
from render.passes.outline import draw_frames, draw_outline
from render.passes.patterns import PatternPass
from render.passes.plants import PlantPass
from render.passes.shadows import ShadowPass
from render.passes.sky import SkyPass
from render.passes.terrain import TerrainPass, quads_in
from render.passes.things import BodyPass, FishPass, ParticlePass
from render.passes.water import WaterPass
from render.scene import Cracks, Scene, Things
from render.sea.waves import FADE, waves_at
from render.shot import Shot
from render.swell_map import SwellMap
from world.arrays import I32x2
from world.errors import GameError
from world.focus import Focus
from world.smooth.probing import in_the_open
from world.space import DAY_TICKS
from world.world import World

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
        self._foci: deque[Focus] = deque(maxlen=max(_LAGS) + 1)  # the latest first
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
        focus, graphics = camera.focus, self._graphics()
        deadline = time.perf_counter() + seconds
        self._foci.appendleft(focus)
        loading, meshing, outlining = (self._foci[min(lag, len(self._foci) - 1)] for lag in _LAGS)
        self._world.streamer.follow(loading)
        self._world.pool.collect(seconds)
        changes = self._world.grid.take_changes()
        self.meshes.refine(graphics)
        self.meshes.update(meshing, camera.eye, changes, deadline)
        self.horizon.tiles.update(outlining.centre, camera.horizon, graphics.detail)
        waves = FADE[1] * graphics.wants("waves", "foam")
        plants = graphics.plant_reach * graphics.wants("sea_plants")
        self.swell.update(focus.centre, min(waves, camera.distance), changes)
        self.plants.update(focus.centre, min(plants, camera.distance), changes)

    def keep_up(self, camera: Camera, frame_seconds: float) -> None:
        """A slow frame takes in more, or streaming would be as slow as the drawing."""
        self.update(camera, min(frame_seconds, _LONGEST_FRAME) * _STREAMING_SHARE)

    @property
    def gpu_bytes(self) -> int:
        """Of the buffers that grow."""
        return self.meshes.store.gpu_bytes + self.horizon.vertices.buffer.size

    def complete(self, camera: Camera) -> None:
        """Waits until all that the camera could see is ready to draw."""
        focus = camera.focus
        self._foci.clear()
        self._world.streamer.follow(focus)
        with self._world.streamer.pinned(focus.working_set()):
            self.update(camera)
            while self.meshes.pending or self.horizon.tiles.pending:
                self._world.pool.wait()
                self.update(camera)
            while self.swell.surveys.pending or self.plants.surveys.pending:
                self.update(camera)
        for key in self.meshes.failures.keys() & focus.in_view():
            raise GameError(self.meshes.failures[key])

    def draw(self, camera: Camera, scene: Scene) -> None:
        """Into the framebuffer that is bound."""
        self._draw(self._compose(camera, scene), scene)

    def rehearse(self, camera: Camera, scene: Scene) -> None:
        """Compiles what night and a dive will need, so that neither stalls the game."""
        for hour, waterline in itertools.product((DAY_TICKS / 4, -DAY_TICKS / 4), (-1, 1)):
            self._draw(Shot(camera, self._graphics(), Atmosphere.at(hour), waterline, 0), scene)

    def _draw(self, shot: Shot, scene: Scene) -> None:
        screen, camera = current_framebuffer(), shot.camera
        slots = self._terrain.slots(camera)
        runs = self._terrain.in_sight(shot, slots)
        self.horizon.prepare(camera, slots)
        self.quads_drawn = quads_in(runs) + self.horizon.quads
        self._prepare(shot, scene)
        draw_into(screen, camera.size)
        self.plants.grow(shot)
        if shot.graphics.wants("shadows", "light_shafts"):
            self._cast_shadows(shot, slots)
        if shot.direct:
            draw_into(screen, camera.size)
            self._draw_opaque(shot, runs, scene.marks.cracks)
            self._draw_translucent(shot, runs, scene)
            return
        self._water.begin(shot)
        self._draw_opaque(shot, runs, scene.marks.cracks)
        self._water.flood(shot, runs)
        self._draw_translucent(shot, runs, scene)
        if shot.graphics.wants("bloom"):
            self._bloom.draw(shot, self._water.picture)
        draw_into(screen, camera.size)
        shot.cover("final.frag")

    def _compose(self, camera: Camera, scene: Scene) -> Shot:
        eye, graphics = in_the_open(self._world.grid, camera.eye), self._graphics()
        waves = waves_at(scene.seconds, graphics.strengths.wave_height)
        (level,), (lift,) = self.swell.surface(np.array([eye]), eye, waves)
        waterline = level + lift * graphics.wants("waves") - camera.eye[1] if level else -1.0
        sky = Atmosphere.at(scene.time, graphics.cloud_thickness * graphics.wants("clouds"))
        return Shot(camera, graphics, sky, waterline, sea_overhead(eye, self._world.grid))

    def _prepare(self, shot: Shot, scene: Scene) -> None:
        self._shadows.aim(shot)
        self._uniforms.replace(frame_uniforms(shot, scene, self._world, self._shadows.matrix))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, FRAME_BINDING, self._uniforms.id)
        gl.glDepthFunc(gl.GL_LEQUAL)
        blend_by_alpha()
        self._textures.bind()
        self.swell.bind()
        self._patterns.draw(shot)
        self._sky.prepare(shot)
        self._bodies.prepare(shot, self._riding_waves(shot, scene))
        self._drops.prepare(scene.drops, shot.camera.eye)
        self._fish.prepare(shot, scene.fish)
        self._hand.prepare(shot, scene.hand)

    def _riding_waves(self, shot: Shot, scene: Scene) -> Things:
        if not (shot.graphics.wants("waves") and len(scene.bodies.sizes)):
            return scene.bodies
        positions = scene.bodies.positions.copy()
        waves = waves_at(scene.seconds, shot.graphics.strengths.wave_height)
        levels, lifts = self.swell.surface(positions, shot.camera.eye, waves)
        positions[:, 1] += lifts * np.interp(np.abs(levels - positions[:, 1]), *_AFLOAT)
        return replace(scene.bodies, positions=positions)

    def _cast_shadows(self, shot: Shot, slots: I32x2) -> None:
        runs = self._terrain.in_sun(shot, slots, self._shadows.planes)
        with enabled(gl.GL_DEPTH_TEST), self._shadows.casting(shot):
            self._terrain.draw_opaque(shot, runs, "CASTING")
            self._bodies.draw(shot, "CASTING")
            self._drops.draw(shot, "CASTING")
            self._fish.draw(shot, "CASTING")
            if shot.graphics.detail > 1:
                self.plants.draw(shot, "CASTING")

    def _draw_opaque(self, shot: Shot, runs: Runs, cracks: Cracks | None) -> None:
        colours = gl.GL_COLOR_BUFFER_BIT * shot.sky_shows_through  # otherwise it covers the rest
        gl.glClear(colours | gl.GL_DEPTH_BUFFER_BIT | gl.GL_STENCIL_BUFFER_BIT)
        with enabled(gl.GL_DEPTH_TEST):
            self._terrain.draw_opaque(shot, runs)
            self.plants.draw(shot)
            self._fish.draw(shot)
            self.horizon.draw_land(shot)
        self._sky.draw(shot)
        with enabled(gl.GL_DEPTH_TEST):
            self._bodies.draw(shot)
            self._drops.draw(shot)
            draw_cracks(shot, cracks, self._instances, self.faces)
            self._hand.draw(shot)

    def _draw_translucent(self, shot: Shot, runs: Runs, scene: Scene) -> None:
        beyond_the_surface, on_this_side = self._particles.split(shot, scene.particles)
        with enabled(gl.GL_DEPTH_TEST):
            self._particles.draw(shot, beyond_the_surface)
            self.horizon.draw_sea(shot)
            self._terrain.draw_translucent(shot, runs)
            self._particles.draw(shot, on_this_side)
            self._water.draw_specks(shot)
            self._bodies.draw_ghosts(shot, scene.marks.ghosts)
            draw_outline(shot, scene.marks.target)
            draw_brush(shot, scene.marks.brush, blocked=scene.marks.blocked)
        draw_frames(shot, scene.marks.frames)
