"""`voxelsea.open`: the API for a world in the program's own process, with no window."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from voxelsea.game.api.errors import Error
from voxelsea.game.api.link import Link
from voxelsea.game.api.world import World
from voxelsea.game.client.headless import headless_session, print_warnings
from voxelsea.game.core.tasks import Task
from voxelsea.game.protocol.actions import DIFFICULTIES, MODES, STYLES
from voxelsea.game.protocol.calls import Call, Screenshot
from voxelsea.game.scripting.script import Script
from voxelsea.game.settings.file import read_settings
from voxelsea.game.signals import deferring_interrupt
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.paths import data_folder, settings_path
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.names import parse_seed

_open_links: dict[Path, "_OwnLink"] = {}  # by the world's file


def open(
    name: str,
    *,
    seed: int | str | None = None,
    preset: str | None = None,
    recipe: str | os.PathLike[str] | None = None,
    mode: str | None = None,
    style: str | None = None,
    difficulty: str | None = None,
    mods: Iterable[str] = (),
) -> World:
    """Opens one of the game's worlds, or makes it. Closing it, or ending the program, saves it.

    The options are those of `voxelsea run`. Its time stands still, but for `World.tick`.
    """
    if not isinstance(name, str):
        raise Error('a world is opened by its name, as in voxelsea.open("Island")')
    if preset and recipe:
        raise Error("give a preset or a recipe, but not both")
    try:
        level = _choice("difficulty", difficulty, DIFFICULTIES)
        options = WorldOptions(
            None if seed is None else parse_seed(str(seed)),
            preset and str(preset),
            Path(recipe) if recipe else None,
            _choice("mode", mode, MODES),
            _choice("style", style, STYLES),
            (("difficulty", level),) if level else (),
            (mods,) if isinstance(mods, str) else tuple(map(str, mods)),
        )
        return World(_OwnLink(name, options))
    except (GameError, OSError) as error:
        raise Error(str(error)) from None


def _choice(kind: str, given: str | None, choices: Iterable[str]) -> str | None:
    if given is not None and str(given).lower() not in choices:
        raise unknown(kind, str(given), choices)
    return given and given.lower()


class _OwnLink(Link):
    """Runs each call to its end, as `voxelsea run` does a command, as the world's owner."""

    def __init__(self, name: str, options: WorldOptions) -> None:
        self._name = name
        self._folder = data_folder()
        self._path = SaveDirectory(self._folder).path_of(name)
        if self._path in _open_links:
            raise GameError(f"this program has {quoted(name)} open already; close() it first")
        self._settings, complaints = read_settings(settings_path())
        for complaint in complaints:
            print(f"voxelsea: warning: {complaint}", file=sys.stderr)
        self._lock = threading.RLock()
        self._open(options)

    def carry_out(self, call: Call[Any]) -> Any:
        with self._lock, deferring_interrupt() as check:
            if _open_links.get(self._path) is not self:
                raise GameError("this world is closed; use it inside its `with` block")
            self._session.between_ticks = check
            try:
                return self._finish(self._script.carry_out(call))
            finally:
                self._tidy_up(should_save=isinstance(call, Screenshot))

    def close(self) -> None:
        with self._lock, deferring_interrupt():
            if _open_links.get(self._path) is self:
                del _open_links[self._path]
                try:
                    with self._closing:
                        self._session.save()
                except GameError as error:
                    raise Error(str(error)) from None
                print_warnings(self._session.world)

    def _open(self, options: WorldOptions) -> None:
        with contextlib.ExitStack() as closing:
            opening = open_world(self._folder, self._name, options, self._settings.workers)
            world = closing.enter_context(opening)
            self._session = headless_session(world, self._settings, claiming=True)
            self._script = Script(self._session.sim, self._session.sender, "(script)")
            self._session.poll()  # which starts the mods
            print_warnings(world)
            self._closing = closing.pop_all()
        _open_links[self._path] = self

    def _finish(self, task: Task[Any]) -> Any:
        simulation = self._session.simulation
        name = self._session.player.name
        outcome: list[Any] = []

        def keeping_the_outcome() -> Task[None]:
            try:
                outcome.append((yield from task))
            except GameError as error:
                outcome.append(error)

        simulation.tasks.add(keeping_the_outcome(), name)
        try:
            simulation.resume()
            self._session.finish_tasks()
        finally:
            simulation.tasks.cancel(name)  # after Ctrl+C
        if isinstance(outcome[0], GameError):
            raise outcome[0]
        return outcome[0]

    def _tidy_up(self, *, should_save: bool) -> None:
        """A notebook may be left for hours after it has shown its world, so that saves too."""
        session = self._session
        session.simulation.take_events(session.player.name)
        session.inbox.clear()
        print_warnings(session.world)
        session.simulation.save_if_due()
        if should_save:
            session.world.save_in_background()
        if session.simulation.mods.wants_reopening:
            self.close()
            self._open(WorldOptions())


def _close_all() -> None:
    for link in list(_open_links.values()):
        link.close()


# `atexit` would be too late: by then no thread can be given the last save.
threading._register_atexit(_close_all)  # type: ignore[attr-defined]
