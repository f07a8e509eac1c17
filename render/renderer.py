"""One frame: the passes, in order."""

from collections.abc import Sequence

from pyglet import gl

from render.atlas import block_mipmaps
from render.atmosphere import Atmosphere
from render.camera import Camera
from render.column_meshes import ColumnMeshes
from render.frame import frame_uniforms
from render.gl.objects import Buffer, TextureArray
from render.gl.program import FRAME_BINDING, Unit
from render.meshing.faces import Faces
from render.meshing.visibility import visible_sections
from render.passes.outline import OutlinePass
from render.passes.sky import SkyPass
from render.passes.terrain import TerrainPass
from world.collision import Bounds
from world.errors import GameError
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

    def draw(self, camera: Camera, time: float, seconds: float, target: Sequence[Bounds]) -> None:
        """`time` is that of the day, in ticks, and `seconds` drives animation."""
        store = self.meshes.store
        spans = visible_sections(
            store.spans, store.keys, camera.frustum(), camera.eye, float(camera.distance)
        )
        self.quads_drawn = int(spans[:, 1:].sum())
        sky = Atmosphere.at(time)
        self._uniforms.replace(frame_uniforms(camera, sky, self._world.grid, seconds))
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
        self._terrain.draw_translucent(spans)
        if target:
            self._outline.draw(target, camera.eye)
        gl.glDisable(gl.GL_DEPTH_TEST)
        gl.glDisable(gl.GL_CULL_FACE)
