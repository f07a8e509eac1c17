"""Runs the command line, and turns every failure into one plain message.

The rest of the game is imported late, so that Ctrl+C during those slow imports is handled too.
"""

import argparse
import gc
import io
import itertools
import logging
import logging.handlers
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from voxelsea.game.client.crashes import recording_faults, report_crash
from voxelsea.game.client.platforms import signal_on_shutdown
from voxelsea.game.signals import on_request_to_stop
from voxelsea.world.base.errors import GameError, UsageError
from voxelsea.world.base.paths import data_folder, settings_path

if TYPE_CHECKING:
    from voxelsea.game.settings.settings import Settings
    from voxelsea.game.worlds import WorldOptions

_WINDOWED = ("play", "title", "join_in_window")
_YOUNG_OBJECTS = 10_000  # between collections. Python's default of 700 slows the launch


def main() -> int:
    signal_on_shutdown()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy's threads would only spin
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # the first write to one can take 5 ms
    gc.set_threshold(_YOUNG_OBJECTS)
    status = run(sys.argv[1:])
    on_request_to_stop(signal.SIG_IGN)  # all is saved, and Python's shutdown would show a traceback
    gc.freeze()  # the last collections would only delay the exit
    return status


def run(words: list[str]) -> int:
    on_request_to_stop(signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # names come in any script
    command = ""
    try:
        from voxelsea.game.cli.arguments import parse_arguments

        arguments = parse_arguments(words)
        command = arguments.command
        if command == "join" and arguments.script is None:
            command = "join_in_window"
        _log_to(_logs() / "voxelsea.log")
        with recording_faults(_logs()):
            _COMMANDS[command](arguments)
    except KeyboardInterrupt:
        return 0 if command in (*_WINDOWED, "serve") else _fail("interrupted")
    except BrokenPipeError:  # whatever was reading has had enough
        sys.stdout = None
        return 1
    except UsageError as error:
        return _fail(error, status=2)
    except GameError as error:
        return _fail(error)
    except Exception as error:
        if isinstance(error, OSError) and not (command in _WINDOWED and _logs().is_dir()):
            return _fail(f"{error.filename}: {error.strerror}" if error.filename else error)
        return _crashed(error, unseen=command in _WINDOWED)
    return 0


def _logs() -> Path:
    return data_folder() / "logs"


def _crashed(error: Exception, *, unseen: bool) -> int:
    try:
        report = f"the details are in {report_crash(_logs(), error, unseen=unseen)}"
    except OSError as failure:
        report = f"no report could be written: {failure.strerror}"
    return _fail(f"the game failed with {error!r}; {report}")


def _fail(message: object, status: int = 1) -> int:
    print(f"voxelsea: {message}", file=sys.stderr)
    return status


def _log_to(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    handler = logging.handlers.RotatingFileHandler(
        path, maxBytes=1 << 20, backupCount=1, encoding="utf-8", delay=True
    )
    logging.basicConfig(handlers=[handler], format="%(asctime)s %(name)s: %(message)s")
    logging.raiseExceptions = False  # on a full disk the log fails too


def _world_options(arguments: argparse.Namespace) -> "WorldOptions":
    from voxelsea.game.worlds import WorldOptions

    mode = getattr(arguments, "mode", None)
    style = getattr(arguments, "style", None)
    difficulty = getattr(arguments, "difficulty", None)
    rules = (("difficulty", difficulty),) if difficulty else ()
    mods = tuple(getattr(arguments, "mods", ()))
    return WorldOptions(
        arguments.seed, arguments.preset, arguments.recipe, mode, style, rules, mods
    )


def _settings(arguments: argparse.Namespace) -> tuple["Settings", list[str]]:
    """The settings from the file and then from --set, and the complaints about the file."""
    from voxelsea.game.settings.file import read_settings

    settings, complaints = read_settings(settings_path())
    for complaint in complaints:
        print(f"voxelsea: warning: {complaint}", file=sys.stderr)
    for key, value in arguments.set.items():
        setattr(settings, key, value)
    return settings, complaints


def _play(arguments: argparse.Namespace) -> None:
    from voxelsea.game.client.window import open_window

    settings, complaints = _settings(arguments)
    wanted = None
    if arguments.command == "play":
        wanted = arguments.world, _world_options(arguments)
        wanted[1].info(wanted[0])  # a mistake in them is reported before any window opens
    with open_window(settings) as window:
        from voxelsea.game.client.launch import play

        play(window, settings, complaints, wanted)


def _worlds(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.worlds import manage
    from voxelsea.world.storage.directory import SaveDirectory

    manage(SaveDirectory(data_folder()), arguments)


def _mods(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.mods import manage

    manage(arguments)


def _run(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.script import run_script
    from voxelsea.game.client.headless import headless_session
    from voxelsea.game.worlds import WorldOptions, open_world

    options = _world_options(arguments)
    settings, _ = _settings(arguments)
    numbers = itertools.count(1)
    with _open_script(arguments.script) as script:
        while True:
            with open_world(data_folder(), arguments.world, options, settings.workers) as world:
                session = headless_session(world, settings, claiming=True)
                run_script(session, script, as_json=arguments.json, numbers=numbers)
            if not session.simulation.mods.wants_reopening:
                return
            options = WorldOptions()


def _open_script(name: str | None) -> TextIO:
    source = sys.stdin.fileno() if name is None or name == "-" else name
    return open(source, encoding="utf-8-sig", errors="surrogateescape")  # noqa: PTH123


def _serve(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.serve import serve
    from voxelsea.game.net.server.addresses import Endpoint
    from voxelsea.game.worlds import open_world

    options = _world_options(arguments)
    settings, _ = _settings(arguments)
    usual = Endpoint.of(settings)
    port = usual.port if arguments.port is None else arguments.port
    endpoint = Endpoint(arguments.bind or usual.bind, port, arguments.public_address).checked()
    commands = _open_script("-") if sys.stdin else io.StringIO()
    with open_world(data_folder(), arguments.world, options, settings.workers) as world:
        serve(world, settings, endpoint, commands, as_json=arguments.json)


def _join_in_window(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.join import dialled
    from voxelsea.game.client.window import open_window

    settings, complaints = _settings(arguments)
    with dialled(arguments.invite, arguments.name) as link, open_window(settings) as window:
        from voxelsea.game.client.launch import play

        play(window, settings, complaints, link)


def _join(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.join import dialled, play_script

    settings, _ = _settings(arguments)
    script = _open_script(arguments.script)
    with dialled(arguments.invite, arguments.name) as link:
        play_script(link, settings, script, as_json=arguments.json)


def _map(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.map import draw_map
    from voxelsea.game.client.progress_bars import load_kernels
    from voxelsea.game.worlds import generator_of, saved_info
    from voxelsea.world.jit.tiers import Tier

    if arguments.out.suffix.lower() != ".png":
        raise UsageError(f"the map is a PNG, so {arguments.out} must end in .png")
    if arguments.world is None:
        arguments.seed = arguments.seed or 0
        info = _world_options(arguments).info("map")
    else:
        info = saved_info(data_folder(), arguments.world, _world_options(arguments))
    generator = generator_of(info)
    load_kernels(Tier.VIEW)
    picture = draw_map(generator, arguments.layer, tuple(arguments.center), arguments.size)
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    picture.save(arguments.out)


def _template(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.template import draw_template

    draw_template(arguments.model, arguments.out)


def _hash(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.hash import hash_terrain
    from voxelsea.game.client.progress_bars import load_kernels
    from voxelsea.game.worlds import generator_of
    from voxelsea.world.jit.tiers import Tier

    arguments.seed = arguments.seed or 0
    generator = generator_of(_world_options(arguments).info("hash"))
    centre = (arguments.center[0] >> 4, arguments.center[1] >> 4)
    workers = arguments.workers or _settings(arguments)[0].workers
    load_kernels(Tier.VIEW)
    print(hash_terrain(generator, centre, arguments.radius, workers, arguments.shuffle))


def _bench(arguments: argparse.Namespace) -> None:
    from voxelsea.game.bench.scenes import run_scenes
    from voxelsea.game.settings.settings import Settings

    run_scenes(arguments.scenes, Settings(**arguments.set), as_json=arguments.json)


def _doctor(arguments: argparse.Namespace) -> None:
    from voxelsea.game.cli.doctor import examine

    examine(arguments.set, _logs())


_COMMANDS = {
    "title": _play,
    "play": _play,
    "run": _run,
    "serve": _serve,
    "join_in_window": _join_in_window,
    "join": _join,
    "worlds": _worlds,
    "mods": _mods,
    "map": _map,
    "template": _template,
    "hash": _hash,
    "bench": _bench,
    "doctor": _doctor,
}
