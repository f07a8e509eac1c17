"""The player's view of a session, in a window or in a picture."""

import math
from collections.abc import Callable

from PIL import Image

from voxelsea.game.client.view.aim import Aim
from voxelsea.game.client.view.effects import FLASH_KEEP, SHAKE_KEEP
from voxelsea.game.client.view.interpolation import (
    body_looks,
    drop_looks,
    fish_looks,
    particle_looks,
)
from voxelsea.game.client.view.particles import ParticleKind
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.session import Session
from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.frame.scene import Hand, Items, Marks, Scene
from voxelsea.render.gl.context import is_software
from voxelsea.render.gl.objects import Framebuffer, read_pixels
from voxelsea.render.renderer import Renderer
from voxelsea.world.base.records import without
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen.search.lod_heightmap import has_surface

Size = tuple[int, int]

_SHAKE_DEGREES = 3.0
_REHEARSAL_SIZE = (16, 16)


class View:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self.renderer = Renderer(session.world, self._graphics)
        self._aim = Aim(session)
        self._has_surface = has_surface(session.world.generator)

    def _graphics(self) -> Graphics:
        graphics = self._settings.graphics(software=is_software())
        return graphics.with_clearer_water(self._session.inventory.boost("sight"))

    def camera(self, size: Size, blend: float = 1.0, zoom: float = 1.0) -> Camera:
        """`blend` is how far the picture is from the last tick but one to the last."""
        player, before = self._session.player, self._session.previous_eye
        x, y, z = (a + (b - a) * blend for a, b in zip(before, player.eye, strict=True))
        angle, distance = self._settings.field_of_view * zoom, self._settings.view_distance
        sway, nod = self._shake(blend)
        far = self._settings.horizon_distance * self._has_surface
        turn = player.yaw + sway, player.pitch + nod
        return Camera((x, y, z), *turn, angle, size, distance, far if far > distance else 0)

    def _shake(self, blend: float) -> tuple[float, float]:
        shake = self._session.nature.effects.shake * SHAKE_KEEP**blend * self._settings.camera_shake
        moment, degrees = self._session.clock.tick + blend, _SHAKE_DEGREES * shake
        return degrees * math.sin(2.3 * moment), degrees * math.sin(3.1 * moment + 1)

    def draw(self, camera: Camera, blend: float = 1.0, hand: Hand | None = None) -> None:
        """With a hand comes the outline of what it could reach."""
        self.renderer.draw(camera, self._scene(camera, blend, hand))

    def precompile(self) -> None:
        camera = self.camera(_REHEARSAL_SIZE)
        with Framebuffer(camera.size):
            self.renderer.precompile(camera, self._scene(camera, 1, self._still_hand()))

    def _still_hand(self) -> Hand:
        return Hand(self._session.inventory.held, 0, 0, (0, 0))

    def _scene(self, camera: Camera, blend: float, hand: Hand | None) -> Scene:
        session, clock = self._session, self._session.clock
        effects, shoals, drops = session.nature.effects, session.nature.shoals, session.nature.drops
        particles = effects.particles.array
        if len(particles) and not self._graphics().wants("bubbles"):
            particles = without(particles, particles["speck"] == ParticleKind.BUBBLE)
        return Scene(
            time=clock.time + (blend - 1) * clock.running,
            seconds=(clock.tick + blend - 1) / TICKS_PER_SECOND,
            marks=self._aim.marks(camera.eye) if hand else Marks(),
            bodies=body_looks(session.nature.bodies.array, blend),
            drops=Items(drops.items, drop_looks(drops.array, blend)),
            fish=fish_looks(shoals.array, shoals.habits, blend),
            particles=particle_looks(particles, blend),
            flash=(effects.flash_at, effects.flash * FLASH_KEEP**blend),
            lamp=session.grid.blocks.defaults.get(
                session.inventory.held.removesuffix("_bucket"), AIR
            ),
            hand=hand,
        )

    def photograph(self, size: Size, overlay: Callable[[Size], None] | None = None) -> Image.Image:
        """The finished view: it waits for everything in sight."""
        camera = self.camera(size)
        self.renderer.complete(camera)
        with Framebuffer(size):
            self.draw(camera, hand=overlay and self._still_hand())
            if overlay:
                overlay(size)
            return read_pixels(size)
