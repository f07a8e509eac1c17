"""Measures Debian's Luanti (`minetest` and `minetest-server`) in throw-away worlds, on loopback."""

import contextlib
import re
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import psutil

from voxelsea.world.base.errors import GameError

_ADVICE = "install Debian's minetest, minetest-server and xvfb"
_ONLINE = ("server_announce", "enable_ipv6", "ipv6_server", "enable_remote_media_server")
_LISTS = ("serverlist_url", "contentdb_url", "update_information_url")
_SHARED = dict.fromkeys(_ONLINE, "false") | dict.fromkeys(_LISTS, "")
_SHARED |= {"bind_address": "127.0.0.1", "mg_name": "v7", "fixed_map_seed": "1"}
_CHUNKS, _CHUNK_SIDE = 6, 80  # along x and z; three layers of them make a world 240 high
_STEADY_SECONDS, _DEADLINE_SECONDS = 8, 60
_COUNTER = re.compile(r"INFO\[Main\]:   (\S.*?)[ .]+(\d+)x +([\d.e+]+)$")

# Asking for one block generates all of its chunk.
_GENERATING = f"""
minetest.after(0, function()
    local began, left = os.clock(), 3 * {_CHUNKS} * {_CHUNKS}
    local function done(_, action)
        assert(action == minetest.EMERGE_GENERATED)
        left = left - 1
        if left == 0 then
            local seconds = tostring(os.clock() - began)
            minetest.safe_file_write(minetest.get_worldpath() .. "/cpu", seconds)
            minetest.request_shutdown()
        end
    end
    for y = -72, 88, 80 do for x = 0, {_CHUNKS - 1} do for z = 0, {_CHUNKS - 1} do
        local middle = vector.new(8 + 80 * x, y, 8 + 80 * z)
        minetest.emerge_area(middle, middle, done)
    end end end
end)
"""
_STANDING = """
minetest.register_on_joinplayer(function(player)
    player:set_look_horizontal(0)
    player:set_look_vertical(0)
end)
"""


@dataclass
class _Second:
    """One report of the engine's profiler."""

    wall: float
    cpu: float
    frames: int = 0
    vertices: float = 0
    draw_calls: float = 0


def columns_per_cpu_s() -> float:
    """With light, caves, biomes, ores, dungeons and decorations, counted as columns of 16 by 16."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {"port": port, "num_emerge_threads": 1, "static_spawnpoint": "0,50,0"}
    settings |= dict.fromkeys(
        ("server_map_save_interval", "server_unload_unused_data_timeout"), 3600
    )
    with _world(_GENERATING, settings) as (folder, options):
        command = [_program("minetest-server", "minetest/minetestserver"), *options]
        subprocess.run(command, env={"HOME": str(folder)}, capture_output=True, timeout=120)
        if not (folder / "cpu").exists():
            raise GameError("Luanti's server did not generate its world")
        return (_CHUNKS * _CHUNK_SIDE / 16) ** 2 / float((folder / "cpu").read_text())


def client(view_range: int) -> dict[str, float]:
    """At noon and 1280x720, with its default graphics on a software renderer, standing still."""
    settings: dict[str, object] = {"screen_w": 1280, "screen_h": 720, "viewing_range": view_range}
    settings |= {"fps_max": 1000, "fps_max_unfocused": 1000, "profiler_print_interval": 1}
    settings |= {"static_spawnpoint": "-32,17,96", "world_start_time": 12000, "time_speed": 0}
    settings |= {
        "enable_sound": "false",
        "enable_damage": "false",
        "update_last_checked": "disabled",
    }
    settings["max_block_generate_distance"] = max(10, view_range // 16)
    program = _program("minetest", "games/minetest")
    server = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]
    with _world(_STANDING, settings) as (folder, options), _running(server) as (_, numbers):
        variables = {"HOME": str(folder), "DISPLAY": f":{next(numbers).strip()}"}
        command, began = [program, *options, "--go", "--info"], time.monotonic()
        with _running(command, variables | {"LIBGL_ALWAYS_SOFTWARE": "1"}) as (game, lines):
            seconds = _until_steady(game, lines, began)
            status = Path(f"/proc/{game.pid}/status").read_text()
    first, *steady = seconds[-_STEADY_SECONDS - 1 :]
    return {
        "cpu_ms_per_frame": 1000 * (steady[-1].cpu - first.cpu) / sum(s.frames for s in steady),
        "view_complete_s": next(
            s.wall for s in seconds if s.vertices >= 0.99 * steady[-1].vertices
        ),
        "peak_rss_mib": int(status.partition("VmHWM:")[2].split()[0]) / 1024,
        "draw_calls": steady[-1].draw_calls,
    }


def _until_steady(game: psutil.Process, lines: Iterator[str], began: float) -> list[_Second]:
    seconds: list[_Second] = []
    for line in map(str.rstrip, lines):
        if line.endswith("Profiler:"):
            recent = [second.vertices for second in seconds[-_STEADY_SECONDS - 1 :]]
            if len(recent) > _STEADY_SECONDS and min(recent) > 0.99 * max(recent):
                return seconds
            seconds.append(_Second(time.monotonic() - began, sum(game.cpu_times()[:2])))
        elif seconds and (match := _COUNTER.search(line)):
            if match[1].startswith("Game::updateFrame()"):
                seconds[-1].frames = int(match[2])
            elif match[1].startswith("renderMap(SOLID): vertices"):
                seconds[-1].vertices = float(match[3])
            elif match[1].endswith("drawcalls [#]"):
                seconds[-1].draw_calls += float(match[3])
    raise GameError("Luanti ended before its picture was steady")


@contextlib.contextmanager
def _world(mod: str, settings: dict[str, object]) -> Iterator[tuple[Path, list[str]]]:
    with tempfile.TemporaryDirectory() as name:
        (mods := (folder := Path(name)) / "worldmods" / "bench").mkdir(parents=True)
        (mods / "mod.conf").write_text("name = bench\n")
        (mods / "init.lua").write_text(mod)
        (folder / "world.mt").write_text("gameid = minetest\nbackend = sqlite3\n")
        (folder / "conf").write_text(
            "".join(f"{k} = {v}\n" for k, v in (_SHARED | settings).items())
        )
        yield folder, ["--config", f"{name}/conf", "--world", name, "--logfile", ""]


@contextlib.contextmanager
def _running(
    command: list[str], variables: dict[str, str] | None = None
) -> Iterator[tuple[psutil.Process, Iterator[str]]]:
    """With `variables` its lines are those of both streams; otherwise only of its output."""
    errors = subprocess.STDOUT if variables else subprocess.DEVNULL
    with subprocess.Popen(
        command, env=variables, stdout=subprocess.PIPE, stderr=errors, text=True
    ) as child:
        (watchdog := threading.Timer(_DEADLINE_SECONDS, child.kill)).start()
        try:
            yield psutil.Process(child.pid), iter(child.stdout or ())
        finally:
            watchdog.cancel()
            child.kill()


def _program(package: str, ending: str) -> str:
    """Debian keeps it off the path, or behind a wrapper that reads the system's own settings."""
    with contextlib.suppress(FileNotFoundError, StopIteration):
        files = subprocess.run(
            ["dpkg", "-L", package], capture_output=True, text=True
        ).stdout.split()
        return next(file for file in files if file.endswith(ending) and Path(file).is_file())
    raise GameError(f"there is no Luanti to compare with; {_ADVICE}")
