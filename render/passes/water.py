"""Finds how much of each pixel's ray is in water, and what that does to its light."""

from pyglet import gl

from render.gl.objects import blend_by_alpha, blended, enabled
from render.gl.program import Unit
from render.gl.targets import DEPTH, EXACT, LIGHT, SHARP, Target, Texture, halved
from render.meshing.visibility import Runs
from render.passes.horizon import HorizonPass
from render.passes.terrain import TerrainPass
from render.quad_store import QuadStore
from render.shot import Shot

_NO_CROSSINGS = (gl.GLfloat * 4)(0, 0, 0, 1 << 24)  # the last is a distance, as far as can be
_SPECKS = 900


class WaterPass:
    """The opaque world goes into one picture. It comes out, seen through water, in another."""

    def __init__(self, terrain: TerrainPass, horizon: HorizonPass, store: QuadStore) -> None:
        self._terrain, self._horizon, self._store = terrain, horizon, store
        depths = Texture(Unit.depths, DEPTH, SHARP)
        self._opaque = Target(Texture(Unit.scene, LIGHT), depths)
        tallies = (
            Texture(Unit.crossings, EXACT, SHARP),
            Texture(Unit.crossing_colours, LIGHT, SHARP),
        )
        self._crossings = Target(*tallies, depths)
        self._shafts = Target(Texture(Unit.shafts, LIGHT))
        # Later passes read the depths while they are tested against them, which takes a copy.
        self.picture = Texture(Unit.picture, LIGHT)
        self._seen = Target(self.picture, Texture(Unit.depth_copy, DEPTH))

    def begin(self, shot: Shot) -> None:
        self._opaque.draw_into(shot.camera.size)

    def flood(self, shot: Shot, runs: Runs) -> None:
        size = shot.camera.size
        self._tally_crossings(shot, runs)
        if shot.graphics.wants("light_shafts"):
            self._shafts.draw_into(halved(size))
            shot.cover("shafts.frag")
        self._seen.draw_into(size)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._opaque.id)
        gl.glBlitFramebuffer(0, 0, *size, 0, 0, *size, gl.GL_DEPTH_BUFFER_BIT, gl.GL_NEAREST)
        shot.cover("volume.frag")

    def _tally_crossings(self, shot: Shot, runs: Runs) -> None:
        self._crossings.draw_into(shot.camera.size)
        for attachment in range(2):
            gl.glClearBufferfv(gl.GL_COLOR, attachment, _NO_CROSSINGS)
        gl.glBlendEquationSeparate(gl.GL_FUNC_ADD, gl.GL_MIN)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE)
        # Unclipped, a surface counts however near to the eye it is.
        with enabled(gl.GL_DEPTH_TEST, gl.GL_DEPTH_CLAMP):
            self._terrain.draw_translucent(shot, runs, "crossings")
            self._horizon.draw_sea(shot, "crossings")
        blend_by_alpha()

    def draw_specks(self, shot: Shot) -> None:
        if shot.graphics.wants("specks") and shot.waterline > -0.25:
            shot.use("specks.vert", "specks.frag", "BLENDED")
            self._store.bind()
            with blended():
                gl.glDrawElements(gl.GL_TRIANGLES, 6 * _SPECKS, gl.GL_UNSIGNED_INT, None)
