"""The test frames of `voxelsea doctor`, drawn in a world that is never saved."""

import contextlib
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from PIL import Image
from pyglet import gl

from voxelsea.game.client.progress_bars import load_kernels
from voxelsea.game.client.session import Session
from voxelsea.game.client.view.view import View
from voxelsea.game.settings.settings import EFFECTS, Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.game.worlds import WorldOptions, world_at
from voxelsea.render.gl.targets import Size
from voxelsea.render.ui.canvas import Canvas
from voxelsea.world.world import World

_SIZE = (160, 90)
_NEARBY: dict[str, Any] = {"view_distance": 32, "horizon_distance": 64, "simulation_distance": 16}
# The stone takes the place of the brush, whose preview would cover the wall.
_SCENE = ("time set noon", "give stone", "tp 0.5 64 0.5 0 0", "fill -1 64 6 1 66 6 red_wool")
_MARK = (0, 0, 20, 20)  # a rectangle of the interface
_RED, _GREEN, _BLUE = range(3)
# What must show: the box of pixels that it covers, and its strongest colour.
_EXPECTED = {
    "the wall of blocks": ((74, 40, 86, 50), _RED),
    "the ground": ((0, 70, 100, 90), _GREEN),
    "the sky": ((30, 0, 160, 30), _BLUE),
    "the interface": ((2, 2, 18, 18), _RED),
}


def trials(own: Settings) -> dict[str, Settings]:
    """Settings that between them have each effect both on and off, by a name for each."""
    all_off: dict[str, Any] = dict.fromkeys(EFFECTS, False)
    own_effects = {key: getattr(own, key) for key in ("quality", "brightness", *EFFECTS)}
    return {
        "no effects": Settings(brightness=0.6, wireframe=True, **all_off),
        "fast": Settings(quality="fast"),
        "balanced": Settings(quality="balanced"),
        "fancy": Settings(quality="fancy"),
        "your effects": Settings(**own_effects),
    }


@contextlib.contextmanager
def open_scene(style: str, workers: int) -> Iterator["KnownScene"]:
    info = WorldOptions(1, "flat", style=style).info("Test")
    load_kernels(smooth=info.smooth)
    with world_at(None, info, workers) as world:
        yield KnownScene(world)


class KnownScene:
    """A small scene whose colours are known, and the view that draws it."""

    def __init__(self, world: World) -> None:
        self._session = Session(Simulation(world, Settings(**_NEARBY)))
        self._view = View(self._session)
        self._canvas = Canvas()
        for line in _SCENE:
            self._session.run(line)

    def draw(self, settings: Settings) -> tuple[Image.Image, list[str]]:
        """Links every program that some settings need. Returns a frame, and its faults."""
        for key, value in (msgspec.structs.asdict(settings) | _NEARBY).items():
            setattr(self._session.settings, key, value)
        self._view.precompile()
        picture = self._view.photograph(_SIZE, self._draw_mark)
        faults = [
            f"{thing} has the wrong colour"
            for thing, (box, channel) in _EXPECTED.items()
            if not _is_strongest(picture.crop(box), channel)
        ]
        if code := gl.glGetError():
            faults.append(f"OpenGL gave the error {code:#06x}")
        return picture, faults

    def take_warnings(self) -> Iterator[str]:
        """Yields all that the game would have warned of, and the driver's words on each shader."""
        errors = self._view.renderer.fallbacks.errors
        warnings = self._session.world.warnings
        yield from map(str, errors)
        while warnings:
            yield warnings.popleft()

    def _draw_mark(self, size: Size) -> None:
        self._canvas.begin(size, 1)
        self._canvas.rect(_MARK, (1, 0, 0, 1))
        self._canvas.finish()


def _is_strongest(picture: Image.Image, channel: int) -> bool:
    colour = np.asarray(picture).mean(axis=(0, 1))
    return bool(colour[channel] > np.delete(colour, channel).max())
