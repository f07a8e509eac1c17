"""What every pass knows about the frame that it is drawing."""

import functools
from dataclasses import dataclass

from voxelsea.render.frame.atmosphere import Atmosphere
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import Scene
from voxelsea.render.gl.objects import draw_triangles
from voxelsea.render.gl.program import Program, use_program
from voxelsea.render.gl.targets import draw_into

_READ_THE_PICTURE = ("reflections", "refraction", "light_shafts", "bloom", "antialiasing")


@dataclass(frozen=True)
class FrameContext:
    camera: Camera
    scene: Scene
    graphics: Graphics
    sky: Atmosphere
    waterline: float  # how far the drawn surface is above the eye; -1 or less away from water
    sea_overhead: int  # cells of water between the eye and daylight, even over a glass dome
    screen: int  # the framebuffer in which the picture ends up

    @property
    def afloat(self) -> bool:
        """Whether any of the view may be from within water, or from beneath it."""
        return self.waterline > -0.5 or self.sea_overhead > 0

    @functools.cached_property
    def direct(self) -> bool:
        """Whether it can go straight to the screen, which saves a software renderer much time."""
        return not (self.afloat or self.graphics.wants(*_READ_THE_PICTURE))

    @property
    def sky_shows_through(self) -> bool:
        """Where the world ends near by, clouds and stars show through its fog."""
        return not (self.direct or self.camera.horizon)

    @functools.cached_property
    def _macros(self) -> frozenset[str]:
        cases = {
            "direct": self.direct,
            "afloat": self.afloat,
            "brightened": self.graphics.brightness != 0.5,
        }
        return frozenset(map(str.upper, self.graphics.effects | set(filter(cases.get, cases))))

    def bind_screen(self) -> None:
        draw_into(self.screen, self.camera.size)

    def use(self, *words: str) -> Program:
        """Takes the files of a program, and any macros beside those of the effects."""
        files = [word for word in words if "." in word]
        return use_program(*files, macros=self._macros.union(words))

    def cover(self, *words: str) -> None:
        """Runs a fragment shader on every pixel."""
        self.use("post/screen.vert", *words)
        draw_triangles(3)
