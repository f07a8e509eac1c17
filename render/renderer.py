"""One frame: the passes, in order."""

from pyglet import gl

from render.atlas import block_mipmaps
from render.atmosphere import Atmosphere
from render.camera import Camera
from render.column_meshes import ColumnMeshes
from render.frame import frame_uniforms
from render.gl.objects import Buffer, TextureArray
from render.gl.program import FRAME_BINDING, Unit
from render.instances import WATER_DEPTH, Instances
from render.meshing.faces import Faces
from render.meshing.visibility import visible_sections
from render.passes.bodies import BodyPass
from render.passes.outline import OutlinePass
from render.passes.particles import ParticlePass
from render.passes.sky import SkyPass
from render.passes.terrain import TerrainPass
from render.scene import Scene
from world.blocks import WATER
from world.errors import GameError
from world.sampling import liquid_at
from world.world import World

_COLLECT_SECONDS = 0.003  # of each frame, for taking in finished jobs


class Renderer:
    def __init__(self, world: World) -> None:
        self._world = world
        self.faces = Faces(world.blocks)
        self.meshes = ColumnMeshes(world, self.faces)
        self.quads_drawn = 0
        self._textures = TextureArray(Unit.blocks, block_mipmaps(self.faces))
        self._uniforms = Buffer()
        self._terrain = TerrainPass(self.meshes.store)
        self._instances = Instances(world.grid, self.faces, self.meshes.store)
        self._bodies, self._particles = BodyPass(self._instances), ParticlePass(self._instances)
        self._sky = SkyPass()
        self._outline = OutlinePass()

    def update(self, camera: Camera, seconds: float = _COLLECT_SECONDS) -> None:
        """One frame's share of the streaming and meshing."""
        focus = camera.focus
        self._world.streamer.follow(focus)
        self._world.pool.collect(seconds)
        self.meshes.update(focus, camera.eye)

    def complete(self, camera: Camera) -> None:
        """Waits until all that the camera could see is ready to draw."""
        focus = camera.focus
        self._world.streamer.follow(focus)
        with self._world.streamer.pinned(focus.working_set()):
            self.update(camera)
            while self.meshes.pending:
                self._world.pool.wait()
                self.update(camera)
        for key in self.meshes.failures.keys() & focus.in_view():
            raise GameError(self.meshes.failures[key])

    def draw(self, camera: Camera, scene: Scene) -> None:
        store = self.meshes.store
        spans = visible_sections(
            store.spans, store.keys, camera.frustum(), camera.eye, float(camera.distance)
        )
        self.quads_drawn = int(spans[:, 1:].sum())
        sky = Atmosphere.at(scene.time)
        self._uniforms.replace(frame_uniforms(camera, sky, self._world.grid, scene))
        gl.glBindBufferBase(gl.GL_UNIFORM_BUFFER, FRAME_BINDING, self._uniforms.id)
        self._textures.bind()

        gl.glViewport(0, 0, *camera.size)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glEnable(gl.GL_CULL_FACE)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ZERO, gl.GL_ONE)
        self._terrain.draw_opaque(spans)
        self._sky.draw()
        self._bodies.draw(self._instances.pack(scene.bodies, camera.eye))
        particles = self._instances.pack(scene.particles, camera.eye)
        diving = liquid_at(self._world.grid, camera.eye) == WATER
        beyond_the_surface = (particles[:, WATER_DEPTH] > 0) != diving
        self._particles.draw(particles[beyond_the_surface])
        self._terrain.draw_translucent(spans)
        self._particles.draw(particles[~beyond_the_surface])
        if scene.target:
            self._outline.draw(scene.target, camera.eye)
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
