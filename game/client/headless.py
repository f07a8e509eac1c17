"""A client with no window, for scripts and benchmarks."""

import functools
import sys
from typing import TYPE_CHECKING, TypeVar

from voxelsea.game.client.progress_bars import load_kernels
from voxelsea.game.client.session import Session
from voxelsea.game.core.player import OWNER
from voxelsea.game.net.ownership import claim_world
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.jit.tiers import Tier
from voxelsea.world.world import World

if TYPE_CHECKING:
    from voxelsea.game.client.view.view import View

PICTURE_SIZE = (1280, 720)
AnySession = TypeVar("AnySession", bound=Session)


def headless_session(world: World, settings: Settings, *, claiming: bool = False) -> Session:
    """The owner's session. With `claiming`, a world that has none becomes this data folder's."""
    load_kernels(Tier.VIEW, smooth=world.grid.ground.is_smooth)
    simulation = Simulation(world, settings)
    name = claim_world(simulation.sim.roster, only_if_unowned=True) if claiming else OWNER
    return with_camera(Session(simulation, name))


def with_camera(session: AnySession) -> AnySession:
    """Lets a session take screenshots. OpenGL is started only when one is asked for."""
    view = functools.cache(lambda: offscreen_view(session))
    session.sender.local.photograph = lambda size: view().photograph(size or PICTURE_SIZE)
    session.sender.local.choose_perspective = lambda number: view().choose_perspective(number)
    return session


def offscreen_view(session: Session) -> "View":
    ensure_offscreen_context()
    from voxelsea.game.client.view.view import View  # importing it loads OpenGL

    load_kernels(Tier.VIEW, smooth=session.grid.ground.is_smooth)
    return View(session)


def print_warnings(world: World) -> None:
    if losses := list(world.file.losses):
        print(*(f"voxelsea: warning: {loss}" for loss in losses), sep="\n", file=sys.stderr)
        world.file.dismiss_losses(len(losses))
    while world.warnings:
        print(f"voxelsea: warning: {world.warnings.popleft()}", file=sys.stderr)
