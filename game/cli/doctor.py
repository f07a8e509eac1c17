"""`voxelsea doctor`: describes this computer, tests its graphics, and says what is wrong."""

import contextlib
import logging
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import msgspec

from voxelsea.game.client.crashes import describe_system, latest_crash, report_faults
from voxelsea.game.client.window import open_window
from voxelsea.game.phrases import count_of
from voxelsea.game.protocol.actions import STYLES
from voxelsea.game.settings.file import read_settings
from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl.context import ensure_offscreen_context, graphics_card, is_software
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder, settings_path

_log = logging.getLogger(__name__)


def examine(changes: Mapping[str, object], logs: Path) -> None:
    """Prints each finding as it comes, so that the output is of use even if the driver crashes."""
    for line in describe_system():
        _say(line)
    _say(f"Data folder: {data_folder()}")
    settings, problems = read_settings(settings_path())
    settings = msgspec.structs.replace(settings, **changes)
    _say(f"Changed settings: {_changed(settings) or 'none'}")
    try:
        with _graphics_context(settings):
            _describe_graphics()
            _describe_sound()
            _say("Drawing test frames. The first time, compiling the engine takes a minute or two.")
            for problem in _test_graphics(settings, logs):
                if problem not in problems:
                    problems.append(problem)
    except GameError as error:
        problems.append(str(error))
    except Exception as error:
        _log.exception("the test of the graphics failed")
        problems.append(f"the test failed with {error!r}; the details are in {logs}")
    report_faults(logs)
    if crash := latest_crash(logs):
        _say(f"Last crash: {crash}")
    _say("")
    for problem in problems:
        _say(f"Problem: {problem}")
    if problems:
        found = count_of(len(problems), "problem")
        raise GameError(f"found {found}; if you report a bug, include all of this output")
    _say("No problems found.")


def _say(line: str) -> None:
    print(line, flush=True)


def _changed(settings: Settings) -> str:
    defaults = msgspec.structs.asdict(Settings())
    values = msgspec.structs.asdict(settings).items()
    return ", ".join(f"{key}={value}" for key, value in values if value != defaults[key])


@contextlib.contextmanager
def _graphics_context(settings: Settings) -> Iterator[None]:
    """Starts OpenGL as the game does, in a hidden window; or with no display, as `run` does."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        _say("Display: none, so the window cannot open; testing what 'voxelsea run' uses")
        ensure_offscreen_context()
        yield
    else:
        with open_window(settings) as window:
            _say(f"Display: {window.screen.width} by {window.screen.height}")
            yield


def _describe_graphics() -> None:
    from voxelsea.render.gl.limits import LIMITS

    _say(f"GPU: {graphics_card()}")
    if is_software():
        _say("  The CPU does the drawing, which is slow. If there is a GPU, install its driver.")
    for limit in LIMITS:
        _say(f"  At most {limit.value:,} {limit.unit}")


def _describe_sound() -> None:
    from voxelsea.game.client.sound.device import is_silent  # pyglet must have been configured

    _say(f"Sound: {'no device or driver was found' if is_silent() else 'a device was found'}")


def _test_graphics(settings: Settings, logs: Path) -> Iterator[str]:
    """Yields each problem. It may yield one several times."""
    from voxelsea.game.cli.doctor_scene import open_scene, trials  # importing it loads OpenGL
    from voxelsea.render.gl.program import linked_count

    for style in STYLES:
        with open_scene(style, settings.workers) as scene:
            for name, tried in trials(settings).items():
                picture, faults = scene.draw(tried)
                _say(f"Test frame ({style}, {name}): {'wrong' if faults else 'right'}")
                yield from scene.take_warnings()
                if faults:
                    path = logs / f"doctor-{style}-{name.replace(' ', '-')}.png"
                    picture.save(path)
                    yield f"in {path}, {' and '.join(faults)}; update your graphics driver"
    _say(f"Shader programs linked: {linked_count()}")
