"""What every pass knows about the frame that it is drawing."""

import functools
from dataclasses import dataclass

from pyglet import gl

from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import Scene
from voxelsea.render.gl.objects import draw_triangles
from voxelsea.render.gl.program import ShaderProgram, use_program

FINAL_SHADER = "post/final.frag"  # which puts an offscreen picture on the screen
WET_SHADER = "weather/wet.glsl"  # which the macro RAINY brings into use
_SCREEN_SPACE_EFFECTS = ("reflections", "refraction", "light_shafts", "bloom", "antialiasing")


@dataclass(frozen=True)
class FrameContext:
    """The camera, the scene and the settings of the frame that is being drawn."""

    camera: Camera
    scene: Scene
    graphics: Graphics
    sky: Atmosphere
    waterline: float  # how far the drawn surface is above the eye; -1 or less away from water
    sea_overhead: int  # cells of water between the eye and daylight, even over a glass dome
    screen: int  # the framebuffer in which the picture ends up
    # Whether to select every program, even one with nothing to draw, so that none compiles later.
    is_precompiling: bool = False
    skipped_shaders: frozenset[str] = frozenset()  # see render/pipeline/fallbacks.py

    @property
    def underwater_view(self) -> bool:
        """Whether any of the view may be from within water, or from beneath it."""
        return self.waterline > -0.5 or self.sea_overhead > 0

    @functools.cached_property
    def direct_to_screen(self) -> bool:
        """Whether to draw with no offscreen picture, which saves a software renderer much time."""
        if FINAL_SHADER in self.skipped_shaders:
            return True
        return not (self.underwater_view or self.graphics.wants(*_SCREEN_SPACE_EFFECTS))

    @property
    def reflects_coarsely(self) -> bool:
        """Whether reflections are traced for only some pixels. A diver's are always sharp."""
        is_coarse = self.graphics.detail == 1 and not self.underwater_view
        return is_coarse and self.graphics.wants("reflections")

    @property
    def sky_shows_through(self) -> bool:
        """Whether clouds and stars show through the fog, as they do where there is no horizon."""
        return not (self.direct_to_screen or self.camera.horizon)

    @property
    def rain_macros(self) -> tuple[str, ...]:
        """For the shaders of what rain can wet. In dry weather they have none of that code."""
        is_wet = self.scene.weather.is_wet and WET_SHADER not in self.skipped_shaders
        return ("RAINY",) if is_wet else ()

    @functools.cached_property
    def macros(self) -> frozenset[str]:
        """Those that every shader gets."""
        macros = {effect.upper() for effect in self.graphics.effects}
        if self.direct_to_screen:
            macros.add("DIRECT_TO_SCREEN")
        if self.underwater_view:
            macros.add("UNDERWATER_VIEW")
        if self.reflects_coarsely:
            macros.add("COARSE_REFLECTIONS")
        if self.graphics.brightness != 0.5:
            macros.add("CUSTOM_GAMMA")
        return frozenset(macros)

    def bind_screen(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.screen)
        gl.glViewport(0, 0, *self.camera.size)

    def use_program(self, *files_and_macros: str) -> ShaderProgram:
        """Selects a shader program, given its files and any macros beside those of the effects."""
        files, macros = _files_and_macros(files_and_macros, self.macros)
        if not self.skipped_shaders.isdisjoint(files):
            return use_program("post/nothing.vert", "post/nothing.frag")
        return use_program(*files, macros=macros)

    def draw_fullscreen(self, *files_and_macros: str) -> None:
        """Runs a fragment shader on every pixel."""
        self.use_program("post/screen.vert", *files_and_macros)
        draw_triangles(3)


@functools.cache
def _files_and_macros(
    names: tuple[str, ...], usual_macros: frozenset[str]
) -> tuple[tuple[str, ...], frozenset[str]]:
    files = tuple(name for name in names if "." in name)
    return files, usual_macros.union(names)
