import json
import os
import shutil
import subprocess

import pytest

from tests.stopping import STOPPABLE, WAYS_TO_STOP
from tests.support import MAIN, failure, only_on_linux, replies, voxelsea
from voxelsea.game.bench import flight as bench_flight
from voxelsea.game.cli.arguments import parse_arguments
from voxelsea.game.client.crashes import recording_faults, take_unseen_crash
from voxelsea.world.base.paths import ROOT


@pytest.mark.slow
def test_a_script_as_windows_saves_it(tmp_path):
    path = tmp_path / "my script.txt"
    path.write_bytes("\ufeff/TP  1 70 2\r\n\r\n# né\r\nSave # now\r\nblock 0 63 0".encode())
    moved, saved, block = replies(voxelsea("run", "w", "--preset", "FLAT", path, "--json"))
    assert (moved, saved, block["block"]) == ({"position": [1, 70, 2]}, {}, "grass_block")


def test_a_script_in_another_encoding_is_refused(tmp_path):
    (tmp_path / "s").write_text("status", encoding="utf-16")
    result = voxelsea("run", "w", "--preset=flat", tmp_path / "s")
    assert "line 1: it is not UTF-8" in failure(result, 1)


def test_the_first_failure_ends_a_script_after_saving(open_game):
    script = "setblock 0 70 0 clay\n\nsetblock 0 71 0 caly\nsetblock 0 72 0 clay"
    result = voxelsea("run", "test", "--preset=flat", "--seed=1", script=script)
    assert failure(result, 1) == "voxelsea: line 3: unknown block 'caly'; did you mean 'clay'?\n"
    assert open_game()("count 0 70 0 0 72 0")["counts"] == {"clay": 1, "air": 2}


@pytest.mark.slow
@pytest.mark.parametrize("how", WAYS_TO_STOP)
def test_each_reply_comes_at_once_and_an_interrupt_saves(open_game, how):
    command = [*MAIN, "run", "test", "--preset=flat", "--seed=1", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **STOPPABLE, **pipes) as process:
        print("setblock 0 70 0 clay", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline()) == {"changed": 1}
        WAYS_TO_STOP[how](process)
        assert (process.wait(60), process.stderr.read()) == (1, "voxelsea: interrupted\n")
    assert open_game().block(0, 70, 0) == "clay"


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["paly", "w"], 2, "'paly'; did you mean 'play'"),
        (["run"], 2, "WORLD"),
        (["run", "w", "--set", "veiw_distance=64"], 2, "did you mean 'view_distance'"),
        (["run", "w", "--set", "workers"], 2, "KEY=VALUE"),
        (["run", "w", "--set", "workers=\udcff"], 2, "workers must be a whole number"),
        (["run", "w", "--preset", "falt"], 2, "did you mean 'flat'"),
        (["run", "w", "missing.txt"], 1, "missing.txt: No such file"),
        (["run", "w", "--recipe", ROOT / "pyproject.toml"], 1, "recipe is not valid"),
        (["hash", "--radius", "999"], 2, "999 is not from 0 to 128"),
        (["bench", "mseh"], 2, "did you mean 'mesh'"),
        (["run", "w", "--mode", "survivl"], 2, "did you mean 'survival'"),
        (["worlds"], 2, "VERB"),
        (["worlds", "chek", "w"], 2, "did you mean 'check'"),
        (["worlds", "backup", "w"], 1, "unknown world 'w'"),
        pytest.param(["play", "w"], 1, "no display", marks=only_on_linux("others have a display")),
    ],
)
def test_a_mistake_gets_one_line_and_makes_no_world(home, words, status, message):
    assert message in failure(voxelsea(*words), status)
    assert not list(home.rglob("*.sqlite"))


def test_options_that_contradict_a_world_are_refused(open_game, tmp_path):
    open_game(seed=5, preset="flat").close()
    text = (ROOT / "world/data/presets/flat.toml").read_text()
    (tmp_path / "same.toml").write_text(text, "utf-8-sig", newline="\r\n")
    (tmp_path / "other.toml").write_text(text.replace("dirt", "clay"))
    open_game(seed=5, recipe=tmp_path / "same.toml").close()
    for options, message in [
        ({"seed": 6}, "already has the seed 5, not 6"),
        ({"seed": 5, "preset": "default"}, "made from the preset 'flat'"),
        ({"seed": 5, "mode": "survival"}, "made in creative mode"),
        ({"seed": 5, "recipe": tmp_path / "other.toml"}, "different recipe"),
    ]:
        with pytest.raises(Exception, match=message):
            open_game(**options)


def test_no_command_opens_the_title():
    arguments = parse_arguments(["--set", "view_distance=64"])
    assert (arguments.command, arguments.set) == ("title", {"view_distance": 64})


CRASHING = """
import sys
from voxelsea.game.cli import main as cli
from voxelsea.game.simulation.simulation import Simulation
Simulation.tick = lambda *_: 1 / 0
sys.exit(cli.run(["run", "test", "--preset=flat", "--seed=1", "--set=view_distance=16"]))
"""


@pytest.mark.slow
def test_a_crash_saves_and_says_where_its_report_is(open_game, home, tmp_path):
    script = f"screenshot {tmp_path}/a.png 16 16\nsetblock 0 70 0 clay\ntick 1"
    command = [MAIN[0], "-c", CRASHING]
    result = subprocess.run(command, input=script, cwd=ROOT, capture_output=True, text=True)
    (report,) = (home / "logs").glob("crash-*.txt")
    assert str(report) in failure(result, 1)
    for fact in ("Python 3.", "numba 0.", "pyglet 2.", "OpenGL 3.3", "ZeroDivisionError"):
        assert fact in report.read_text()
    assert open_game().block(0, 70, 0) == "clay"


@pytest.mark.slow
def test_a_fault_in_machine_code_leaves_a_report_for_the_next_title(home):
    command = [MAIN[0], "-c", CRASHING.replace("1 / 0", "__import__('faulthandler')._sigsegv()")]
    logs = home / "logs"
    assert voxelsea("worlds", "list").returncode == 0
    assert not list(logs.iterdir())
    result = subprocess.run(command, input="tick 1", cwd=ROOT, capture_output=True, text=True)
    assert result.returncode not in (0, 1)
    with recording_faults(logs):  # the file of a game that is running is left alone
        report = take_unseen_crash(logs)
        assert len(list(logs.glob("fault-*"))) == 1
    for fact in ("numba 0.", "most recent call first", "in <lambda>", "in run_script"):
        assert fact in report.read_text()
    assert list(logs.iterdir()) == [report]
    assert take_unseen_crash(logs) is None


@only_on_linux("Windows has a home for every name")
def test_a_data_folder_in_nobodys_home_is_named(monkeypatch):
    monkeypatch.setenv("VOXELSEA_HOME", "~no-such-user/worlds")
    assert "VOXELSEA_HOME" in failure(voxelsea("run", "w"), 1)


@pytest.mark.slow
@only_on_linux("it sets Mesa's version")
def test_old_opengl_gets_one_message(tmp_path):
    environment = os.environ | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    words = ("run", "w", "--preset=flat", "--set=view_distance=16")
    result = voxelsea(*words, script="screenshot a.png", env=environment, cwd=tmp_path)
    assert "needs OpenGL 3.3" in failure(result, 1)


@pytest.fixture
def install(cache):
    """A read-only copy of the game. Its path is the same each time, so its kernels stay cached."""
    install = cache.mkdir("read-only")
    subprocess.run(["chmod", "-R", "u+w", install], check=True)
    shutil.rmtree(install)
    for part in ("voxelsea", "game", "render", "world", "shaders", "textures"):
        shutil.copytree(ROOT / part, install / part)
    shutil.copy(ROOT / "main.py", install)
    (install / "saves").mkdir()
    subprocess.run(["chmod", "-R", "a-w", install], check=True)
    yield install
    subprocess.run(["chmod", "-R", "u+w", install], check=True)


@pytest.mark.slow
@only_on_linux("it uses Linux's permissions and folders")
def test_a_read_only_install_keeps_its_data_elsewhere(install, tmp_path):
    # root may write anywhere, unless it gives that up.
    launcher = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    del environment["VOXELSEA_HOME"]
    command = [*launcher, MAIN[0], install / "main.py", "run", "w", "--set=view_distance=16"]
    script = b"hold forward,attack 5\nscreenshot a.png"
    subprocess.run(command, input=script, env=environment, cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("voxelsea/worlds/*.sqlite"))) == 1
    assert (tmp_path / "a.png").exists()


@pytest.mark.slow
def test_the_flight_benchmarks_give_their_figures(open_game, monkeypatch):
    for name, value in (
        ("_DISTANCE", 32),
        ("_LEG_SECONDS", 1),
        ("_SCALE_FRAMES", 3),
        ("_SCALE_DISTANCES", (48,)),
    ):
        monkeypatch.setattr(bench_flight, name, value)
    game = open_game()
    flight = bench_flight.measure_flight(game.world, game.settings)
    assert 0 < flight["median_ms"] <= flight["p99_ms"] <= flight["worst_ms"]
    assert 0 < flight["draw_calls"] <= 150
    caves = open_game("caves", preset="caverns")
    scale = bench_flight.measure_scale(caves.world, caves.settings)
    assert all(scale[f"ms_at_{what}"] > 0 for what in ("9_columns", "81_columns", "view_48"))


@pytest.mark.slow
def test_the_benchmarks_give_their_figures():
    results = replies(
        voxelsea("bench", "--json", "--set=view_distance=16", "--set=horizon_distance=0")
    )
    keys = {
        "generate": ["columns_per_cpu_s", "two_worker_speedup"],
        "mesh": ["columns_per_cpu_s", "us_per_section"],
        "frame": ["cpu_ms_per_frame", "main_thread_ms", "draw_calls", "quads", "peak_rss_mib"],
        "start": ["view_complete_s"],
        "edit": ["median_ms", "p99_ms", "worst_ms"],
        "flood": ["median_ms", "p99_ms", "worst_ms", "flooded"],
        "tnt": ["median_ms", "p99_ms", "worst_ms", "debris"],
        "reef": ["median_ms", "p99_ms", "worst_ms", "tenfold_ratio", "ball_ratio", "plants"],
        "save": ["median_ms", "p99_ms", "worst_ms", "calm_ms"],
    }
    assert [result["scene"] for result in results] == list(keys)
    assert all(result[key] > 0 for result in results for key in keys[result["scene"]])
    assert results[-2]["fish"] == 2000
    assert results[-2]["plants"] >= 5000
    assert results[-1]["columns"] == 1000


@pytest.mark.slow
def test_the_hoard_benchmark_gives_its_figures():
    (result,) = replies(voxelsea("bench", "hoard", "--json"))
    assert result["scene"] == "hoard"
    for what in ("tick", "save"):
        assert result[f"{what}_ms"] > 0
        assert result[f"tenfold_{what}_ms"] > 0
        assert result[f"{what}_ratio"] > 0
