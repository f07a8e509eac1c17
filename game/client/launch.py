"""The way through the game: from the title into a world, and out again with it saved."""

import concurrent.futures
import contextlib
import functools
import gc
import logging
import sys
from collections.abc import Callable, Generator, Iterator
from pathlib import Path

from voxelsea.game.client.app import App
from voxelsea.game.client.crashes import take_unseen_crash
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.guest_session import GuestSession
from voxelsea.game.client.known_servers import KnownServers
from voxelsea.game.client.screen import Background
from voxelsea.game.client.screens.dialogs import notice
from voxelsea.game.client.screens.loading import LoadingScreen, Step
from voxelsea.game.client.screens.playing import PlayScreen
from voxelsea.game.client.screens.title import TitleScreen
from voxelsea.game.client.session import Session
from voxelsea.game.client.sound.device import is_silent
from voxelsea.game.client.title_background import TitleBackground
from voxelsea.game.client.ui.progress import PREPARING
from voxelsea.game.client.ui.style import WARNING
from voxelsea.game.client.window import Window
from voxelsea.game.client.window_events import WindowEvents
from voxelsea.game.net.guest.joining import open_replica
from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.ownership import claim_world
from voxelsea.game.phrases import sentence
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.render.gl.context import links_ahead
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.heap import frozen_heap
from voxelsea.world.base.paths import data_folder
from voxelsea.world.jit.tiers import Tier
from voxelsea.world.jit.warmup import start_compiling, warm_up
from voxelsea.world.world import World

_NO_SOUND = "there is no sound; connect a device, and on Linux install PulseAudio or OpenAL"
_BACKUP_POLL_SECONDS = 0.05
_log = logging.getLogger(__name__)


def play(
    window: Window,
    settings: Settings,
    complaints: list[str],
    wanted: tuple[str, WorldOptions] | Link | None,
) -> None:
    """A world that is asked for opens at once, and leaving it ends the game."""
    app = App(window, settings)
    if is_silent() and settings.volume:
        print(f"voxelsea: warning: {_NO_SOUND}", file=sys.stderr)
    events = WindowEvents(app)  # pyglet holds it only weakly
    window.push_handlers(events)
    with (
        contextlib.closing(_Launcher(app)) as launcher,
        contextlib.closing(launcher.start(wanted, complaints)) as work,
    ):
        app.show(LoadingScreen(app.canvas, work))
        app.run()
    window.remove_handlers(events)


class _Launcher:
    """Takes the window from the title screen into a world and back, and closes what it opens."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._closing = contextlib.ExitStack()
        self._opened: tuple[str, Path | None] = "", None  # the last world's name and file
        self._quits_on_leaving = False

    def close(self) -> None:
        self._app.background = Background()
        self._closing.close()

    def start(
        self, wanted: tuple[str, WorldOptions] | Link | None, complaints: list[str]
    ) -> Generator[Step, None, None]:
        world = self._open(*wanted, None) if isinstance(wanted, tuple) else None
        if wanted:
            yield from _preparing(smooth=bool(world and world.grid.ground.is_smooth))
        else:
            start_compiling(Tier.PLAY)
        settings = self._app.settings
        about_the_pack: list[str] = []
        settings.packs.get(settings.resource_pack, about_the_pack.append, self._app.show_progress)
        session = self._own_session(world) if world else None
        if isinstance(wanted, Link):
            session = self._guest_session(wanted)
        if session:
            self._quits_on_leaving = True
            yield from self._building(session)
            self._app.messages.add("\n".join(complaints), WARNING)
        else:
            self._show_title()
            if complaints:
                self._app.open(
                    notice(self._app, "Some settings were not understood", "\n".join(complaints))
                )
        for warning in about_the_pack:
            self._app.warn(warning)

    def _open(self, name: str, options: WorldOptions, path: Path | None) -> World:
        self._opened = name, path
        opening = open_world(data_folder(), name, options, self._app.settings.workers, path)
        return self._closing.enter_context(opening)

    def _own_session(self, world: World) -> Session:
        simulation = Simulation(world, self._app.settings)
        session = Session(simulation, claim_world(simulation.sim.roster))
        self._closing.callback(_save_at_last, world)
        return session

    def _guest_session(self, link: Link) -> Session:
        self._closing.callback(link.hang_up, "you have left")
        replica = self._closing.enter_context(open_replica(link, self._app.settings))
        world = replica.world
        try:
            KnownServers.load().remember(
                world.file.info.name, link.invite, replica.player.shown_name
            )
        except GameError as error:
            world.warnings.append(str(error))
        return GuestSession(replica)

    def _show_title(self) -> None:
        app = self._app
        self.close()
        self._quits_on_leaving = False
        app.messages.clear()
        app.background = TitleBackground(app, self._closing)
        app.window.set_caption("Voxelsea")
        app.show(TitleScreen(app, self._enter, self._join_world))
        gc.collect()  # the last world's meshes are on the GPU until then
        if report := take_unseen_crash(data_folder() / "logs"):
            text = f"Sorry! It left a report at {report}"
            app.open(notice(app, "The game crashed last time", text))

    def _enter(self, name: str, options: WorldOptions, path: Path | None) -> None:
        self._load(lambda: self._own_session(self._open(name, options, path)))

    def _join_world(self, link: Link) -> None:
        self._load(lambda: self._guest_session(link))

    def _load(self, open_session: Callable[[], Session]) -> None:
        self._app.show(LoadingScreen(self._app.canvas, self._entering(open_session)))

    def _entering(self, open_session: Callable[[], Session]) -> Iterator[Step]:
        self.close()
        self._app.messages.clear()
        try:
            yield from _preparing(smooth=False)
            session = open_session()
            yield from self._building(session)
        except (GameError, OSError) as error:
            self._show_title()
            self._app.open(notice(self._app, "The world did not open", error))

    def _leave(self, session: Session) -> None:
        if not self._app.background.may_leave():
            return
        if hosting := session.sim.hosting:
            hosting.stop()
            session.poll()
        self._app.background = Background()
        self._app.show(LoadingScreen(self._app.canvas, self._leaving(session.world)))

    def _reopen(self, session: Session) -> None:
        """Takes in the mods' new TOML and textures. The player comes back where they were."""
        session.simulation.mods.wants_reopening = False
        if self._app.background.may_leave():
            self._app.background = Background()
            name, path = self._opened
            self._enter(name, WorldOptions(), path)

    def _disconnected(self, reason: str) -> None:
        self._show_title()
        self._app.open(notice(self._app, "You are no longer in that world", sentence(reason)))

    def _leaving(self, world: World) -> Iterator[Step]:
        backup = world.file.back_up_if_due()
        while concurrent.futures.wait([backup], _BACKUP_POLL_SECONDS).not_done:
            yield "Backing up the world", 1
        failures = "\n".join(map(sentence, world.warnings))
        self._show_title()
        if failures:
            self._app.open(notice(self._app, "The world is saved", failures))

    def _building(self, session: Session) -> Iterator[Step]:
        app = self._app
        world = session.world
        yield from _preparing(smooth=world.grid.ground.is_smooth)
        scene = GameScene(app, session)
        scene.disconnected = self._disconnected
        scene.reopen = functools.partial(self._reopen, session)
        renderer = scene.view.renderer
        most = 1
        scene.view.update(scene.camera)
        if links_ahead():
            scene.view.precompile()
        self._closing.enter_context(frozen_heap())
        with world.pool.hurrying():
            while world.streamer.pending or renderer.meshes.busy or renderer.horizon.tiles.pending:
                left = world.streamer.pending + renderer.meshes.pending
                left += renderer.horizon.tiles.pending
                most = max(most, left)
                app.begin_canvas(app.size)
                yield "Building the world", 1 - left / most
                world.streamer.wait()
                scene.view.update(scene.camera)
        scene.remember_view()
        app.background = scene
        app.window.set_caption(f"Voxelsea - {world.file.info.name}")
        leave = app.quit if self._quits_on_leaving else functools.partial(self._leave, session)
        app.show(PlayScreen(scene, leave))


def _preparing(*, smooth: bool) -> Iterator[Step]:
    for share in warm_up(Tier.PLAY, smooth=smooth):
        yield PREPARING, share


def _save_at_last(world: World) -> None:
    """For a crash. On any other way out the world is saved already, or the player was warned."""
    try:
        world.save()
    except GameError as error:
        _log.exception("the last save failed")
        print(f"voxelsea: {error}", file=sys.stderr)
