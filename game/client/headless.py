"""A client with no window, for scripts and benchmarks."""

import functools
from typing import TYPE_CHECKING

from voxelsea.game.client.progress_bars import load_kernels
from voxelsea.game.client.session import Session
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.world import World

if TYPE_CHECKING:
    from voxelsea.game.client.view.view import View

PICTURE_SIZE = (1280, 720)


def headless_session(world: World, settings: Settings) -> Session:
    """The owner's session in a world. OpenGL is started only when a picture is asked for."""
    load_kernels(smooth=world.grid.ground.is_smooth)
    session = Session(Simulation(world, settings))
    view = functools.cache(lambda: offscreen_view(session))
    session.sender.local.photograph = lambda size: view().photograph(size or PICTURE_SIZE)
    return session


def offscreen_view(session: Session) -> "View":
    ensure_offscreen_context()
    from voxelsea.game.client.view.view import View  # importing it loads OpenGL

    load_kernels(smooth=session.grid.ground.is_smooth)
    return View(session)
