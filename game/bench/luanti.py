"""Measures Debian's Luanti (`minetest` and `minetest-server`) in throw-away worlds, on loopback."""

import contextlib
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import psutil

from voxelsea.game.bench.processes import peak_mib, running, virtual_display
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.world.base.errors import GameError

_ADVICE = "install Debian's minetest, minetest-server and xvfb"
_NETWORK_SWITCHES = ("server_announce", "enable_ipv6", "ipv6_server", "enable_remote_media_server")
_SERVICE_URLS = ("serverlist_url", "contentdb_url", "update_information_url")
_COMMON_SETTINGS = {
    **dict.fromkeys(_NETWORK_SWITCHES, "false"),
    **dict.fromkeys(_SERVICE_URLS, ""),
    "bind_address": "127.0.0.1",
    "mg_name": "v7",
    "fixed_map_seed": "1",
}
_CHUNKS = 6  # along x and z; three layers of them make a world 240 high
_CHUNK_SIDE = 80
_STEADY_SECONDS = 8
_WARM_UP_LAPS = 2  # it loads only what is in front of it
_SPAWN = (-32, 17, 96)
# A counter's name, how often it was sampled, and its value.
_PROFILER_LINE = re.compile(r"INFO\[Main\]:   (\S.*?)[ .]+(\d+)x +([\d.e+]+)$")

# Asking for one block generates all of its chunk.
_GENERATION_MOD = f"""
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
# It stands still until a file appears, and then follows LAP, a place and a yaw for each tick.
_WALKING_MOD = """
local player, began
minetest.register_on_joinplayer(function(joined)
    player = joined
    player:set_physics_override({gravity = 0})
    player:set_look_horizontal(LAP[1][4])
    player:set_look_vertical(PITCH)
end)

local function ground_at(x, y, z)
    for above = y + 8, y - 24, -1 do
        local name = minetest.get_node(vector.new(x, above - 1, z)).name
        local is_tree = minetest.get_item_group(name, "leaves") > 0 or name:find("tree")
        local node = minetest.registered_nodes[name]
        if (node.walkable or node.liquidtype ~= "none") and not is_tree then return above - 0.5 end
    end
    return y
end

minetest.register_globalstep(function()
    local now = minetest.get_us_time() / 1e6
    if not began then
        local signal = io.open(minetest.get_worldpath() .. "/walk")
        began = signal and signal:close() and now
    elseif player then
        local x, y, z, yaw = unpack(LAP[math.floor((now - began) * 20) % #LAP + 1])
        player:set_pos(vector.new(x, FINDS_GROUND and ground_at(x, y, z) or y, z))
        player:set_look_horizontal(yaw)
    end
end)
"""


class Pose(NamedTuple):
    """Where a player's feet are and which way they look, in Luanti's own coordinates."""

    x: float
    y: float
    z: float
    yaw: float  # in radians


@dataclass
class _ProfilerReport:
    """What Luanti's profiler reports for one second."""

    wall: float  # seconds since the launch
    cpu: float  # CPU seconds since the launch
    frames: int = 0
    vertices: float = 0


def columns_per_cpu_s() -> float:
    """Measures the server's generation, in columns of 16 by 16.

    It includes light, caves, biomes, ores, dungeons and decorations.
    """
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings = {
        "port": port,
        "num_emerge_threads": 1,
        "static_spawnpoint": "0,50,0",
        "server_map_save_interval": 3600,
        "server_unload_unused_data_timeout": 3600,
    }
    with _temporary_world(_GENERATION_MOD, settings) as (folder, options):
        command = [_find_program("minetest-server", "minetest/minetestserver"), *options]
        subprocess.run(command, env={"HOME": str(folder)}, capture_output=True, timeout=120)
        if not (folder / "cpu").exists():
            raise GameError("Luanti's server did not generate its world")
        cpu_seconds = float((folder / "cpu").read_text())
    columns = (_CHUNKS * _CHUNK_SIDE / 16) ** 2
    return columns / cpu_seconds


def client(
    view_range: int, lap: Sequence[Pose], pitch: float, write_map: Callable[[Path], None] | None
) -> dict[str, float]:
    """Measures the client at noon, at 1280x720 with its default graphics, on a software renderer.

    It stands until its view is complete, and then walks some laps, of which the last is timed. If
    it is given no map, it walks at its own spawn.
    """
    if not write_map:
        shift = np.append(np.subtract(_SPAWN, lap[0][:3]), 0)
        lap = [Pose(*(pose + shift).tolist()) for pose in lap]
    poses = ", ".join(f"{{{x}, {y}, {z}, {yaw}}}" for x, y, z, yaw in lap)
    finds_ground = str(not write_map).lower()
    mod = f"local LAP, PITCH, FINDS_GROUND = {{{poses}}}, {pitch}, {finds_ground}{_WALKING_MOD}"
    settings = {
        "screen_w": 1280,
        "screen_h": 720,
        "viewing_range": view_range,
        "max_block_generate_distance": max(10, view_range // 16),
        "fps_max": 1000,
        "fps_max_unfocused": 1000,
        "profiler_print_interval": 1,
        "static_spawnpoint": "{},{},{}".format(*lap[0]),
        "mg_name": "singlenode" if write_map else "v7",
        "world_start_time": 12000,
        "time_speed": 0,
        "enable_sound": "false",
        "enable_damage": "false",
        "update_last_checked": "disabled",
    }
    program = _find_program("minetest", "games/minetest")
    with _temporary_world(mod, settings) as (folder, options), virtual_display() as display:
        if write_map:
            write_map(folder / "map.sqlite")
        variables = {"HOME": str(folder), **display}
        began = time.monotonic()
        with running([program, *options, "--go", "--info"], variables) as (game, lines):
            reports = _reports(game, lines, began)
            standing = _until_steady(reports)
            standing_mib = peak_mib(game)
            (folder / "walk").touch()
            lap_seconds = len(lap) // TICKS_PER_SECOND
            walking = [next(reports) for _ in range((_WARM_UP_LAPS + 1) * lap_seconds)]
            walking_mib = peak_mib(game)
    before, *timed = walking[-lap_seconds - 1 :]
    complete = next(own for own in standing if own.vertices >= 0.99 * standing[-1].vertices)
    return {
        "cpu_ms_per_frame": 1000 * (timed[-1].cpu - before.cpu) / sum(own.frames for own in timed),
        "view_complete_s": complete.wall,
        "standing_rss_mib": standing_mib,
        "peak_rss_mib": walking_mib,
    }


def _until_steady(reports: Iterator[_ProfilerReport]) -> list[_ProfilerReport]:
    """Takes reports until the number of vertices that are drawn has stopped changing."""
    taken: list[_ProfilerReport] = []
    while True:
        taken.append(next(reports))
        recent = [report.vertices for report in taken[-_STEADY_SECONDS - 1 :]]
        if len(recent) > _STEADY_SECONDS and min(recent) > 0.99 * max(recent):
            return taken


def _reports(game: psutil.Process, lines: Iterator[str], began: float) -> Iterator[_ProfilerReport]:
    """Reads the client's log."""
    report = None
    for line in map(str.rstrip, lines):
        if line.endswith("Profiler:"):
            cpu = game.cpu_times()
            finished = report
            report = _ProfilerReport(time.monotonic() - began, cpu.user + cpu.system)
            if finished:
                yield finished
        elif report and (match := _PROFILER_LINE.search(line)):
            name, samples, value = match.groups()
            if name.startswith("Game::updateFrame()"):
                report.frames = int(samples)
            elif name.startswith("renderMap(SOLID): vertices"):
                report.vertices = float(value)
    raise GameError("Luanti ended before it had been measured")


@contextlib.contextmanager
def _temporary_world(mod: str, settings: dict[str, object]) -> Iterator[tuple[Path, list[str]]]:
    """Makes a world with one Lua mod, and yields its folder and the options that open it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        mod_folder = folder / "worldmods" / "bench"
        mod_folder.mkdir(parents=True)
        (mod_folder / "mod.conf").write_text("name = bench\n")
        (mod_folder / "init.lua").write_text(mod)
        (folder / "world.mt").write_text("gameid = minetest\nbackend = sqlite3\n")
        lines = [f"{key} = {value}\n" for key, value in (_COMMON_SETTINGS | settings).items()]
        (folder / "conf").write_text("".join(lines))
        yield folder, ["--config", f"{name}/conf", "--world", name, "--logfile", ""]


def _find_program(package: str, ending: str) -> str:
    """Returns the path of a program in a Debian package.

    Debian keeps it off the PATH, or behind a wrapper that reads the system's own settings.
    """
    with contextlib.suppress(FileNotFoundError):  # there is no dpkg
        listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True)
        for file in listing.stdout.split():
            if file.endswith(ending) and Path(file).is_file():
                return file
    raise GameError(f"there is no Luanti to compare with; {_ADVICE}")
