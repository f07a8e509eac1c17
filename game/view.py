"""The player's view of a session, in a window or in a picture."""

from collections.abc import Callable

from PIL import Image

from game.settings import Settings
from game.simulation.clock import TICKS_PER_SECOND
from game.simulation.session import Session
from render.camera import Camera
from render.gl.objects import Framebuffer, read_pixels
from render.renderer import Renderer
from world.sampling import boxes_at

Size = tuple[int, int]


class View:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self.renderer = Renderer(session.world)

    def camera(self, size: Size, blend: float = 1.0, zoom: float = 1.0) -> Camera:
        """`blend` is how far the picture is from the last tick but one to the last."""
        player, before = self._session.player, self._session.previous_eye
        x, y, z = (a + (b - a) * blend for a, b in zip(before, player.eye, strict=True))
        angle, distance = self._settings.field_of_view * zoom, self._settings.view_distance
        return Camera((x, y, z), player.yaw, player.pitch, angle, size, distance)

    def draw(self, camera: Camera, blend: float = 1.0, *, outline: bool = False) -> None:
        session, clock = self._session, self._session.clock
        hit = session.target(camera.eye, session.player.look) if outline else None
        target = boxes_at(session.grid, hit.cell, session.grid.state(hit.cell)) if hit else []
        time = clock.time + (blend - 1) * clock.running
        self.renderer.draw(camera, time, (clock.tick + blend - 1) / TICKS_PER_SECOND, target)

    def photograph(self, size: Size, overlay: Callable[[Size], None] | None = None) -> Image.Image:
        """The finished view: it waits for everything in sight."""
        camera = self.camera(size)
        self.renderer.complete(camera)
        with Framebuffer(size):
            self.draw(camera, outline=overlay is not None)
            if overlay:
                overlay(size)
            return read_pixels(size)
