"""`voxelsea serve` and `voxelsea join --script`, as programs."""

import contextlib
import json
import os
import signal
import subprocess

import psutil
import pytest
from PIL import Image

from tests.support import MAIN, failure, only_on_linux, replies, voxelsea
from voxelsea.game.bench import server as bench_server


class Served(subprocess.Popen):
    def __init__(self, *words, stdin=subprocess.PIPE):
        listening = ["--bind", "127.0.0.1", "--port", "0", "--json"]
        command = [*MAIN, "serve", "W", "--preset", "flat", *listening, *words]
        super().__init__(command, stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.first = json.loads(self.stdout.readline())

    def ask(self, line):
        self.stdin.write((line if isinstance(line, bytes) else line.encode()) + b"\r\n")
        self.stdin.flush()
        return json.loads(self.stdout.readline())


@pytest.fixture
def serve():
    with contextlib.ExitStack() as stack:

        def start(*words, **options):
            server = stack.enter_context(Served(*words, **options))
            stack.callback(server.kill)
            return server

        yield start


@pytest.fixture
def join(tmp_path):
    def run(server, name, script):
        home = tmp_path / name.encode().hex()  # on Windows, Ann and ann would share one
        environment = os.environ | {"VOXELSEA_HOME": str(home)}
        words = "join", server.first["invite"], "--name", name, "--script", "-", "--json"
        return voxelsea(*words, script=script, env=environment, cwd=tmp_path)

    return run


@pytest.mark.slow
def test_a_guests_script_plays_on_a_server_that_has_no_opengl(serve, join, tmp_path):
    server = serve()
    assert f":{server.first['port']}/" in server.first["invite"]
    assert "error" in server.ask("nonsense")
    assert "UTF-8" in server.ask(b"say \xff")["error"]
    assert "longer than" in server.ask("say " + "x" * 9000)["error"]
    server.ask("role Ann builder")
    script = "tp 0.5 64 0.5 0 0\nhold forward 20\nsetblock 0 65 9 red_wool\nsay hi\n"
    script += "set view_distance 32\nscreenshot view.png 160 90\n"
    _, status, *_ = replies(join(server, "Ann", script))
    assert status["position"][2] == pytest.approx(4.56, abs=0.05)
    red, _, blue = Image.open(tmp_path / "view.png").getpixel((80, 45))[:3]
    assert red > 1.5 * blue
    assert server.ask("chat") == {"messages": [{"from": "Ann", "text": "hi"}]}
    assert "needs the role builder" in failure(join(server, "Bo", "setblock 0 65 9 air"), 1)
    assert "someone else's" in failure(join(server, "ann", "status"), 1)
    if psutil.LINUX:
        maps = psutil.Process(server.pid).memory_maps()
        assert [own.path for own in maps if "libGL" in own.path or "libEGL" in own.path] == []
    server.ask("stop")
    assert server.wait(60) == 0
    log = server.stderr.read().decode()
    assert "'Ann' has joined" in log
    assert server.first["invite"][-20:] not in log
    assert "no world is open there" in failure(join(server, "Ann", "status"), 1)
    assert replies(voxelsea("run", "W", "--json", script="block 0 65 9"))[0]["block"] == "red_wool"


@pytest.mark.slow
@only_on_linux("Windows has no such signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_server_outlives_its_input_and_saves_on_a_signal(serve, number):
    server = serve(stdin=subprocess.DEVNULL)
    command = [*MAIN, "join", server.first["invite"], "--script", "-", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as owner:  # from the server's own folder
        print("setblock 3 64 3 glass", file=owner.stdin, flush=True)
        assert json.loads(owner.stdout.readline()) == {"changed": 1}
        server.send_signal(number)
        assert (server.wait(60), owner.wait(60)) == (0, 1)
        assert owner.stderr.read() == "voxelsea: the server has stopped\n"
    assert replies(voxelsea("run", "W", "--json", script="block 3 64 3"))[0]["block"] == "glass"


@pytest.mark.slow
def test_mistakes_are_named_at_once(serve):
    assert "no invite" in failure(voxelsea("join", "localhost", "--script", "-"), 1)
    server = serve("--public-address", "voxelsea.test")
    assert server.first["invite"].startswith("voxelsea://voxelsea.test:")
    taken = voxelsea("serve", "X", "--bind", "127.0.0.1", "--port", server.first["port"])
    assert "cannot listen" in failure(taken, 1)


@pytest.mark.slow
@only_on_linux("others list a process's sockets only to root")
def test_nothing_listens_until_someone_asks():
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([*MAIN, "run", "W", "--preset", "flat"], text=True, **pipes) as game:
        print("tick 1", file=game.stdin, flush=True)
        assert game.stdout.readline()
        assert psutil.Process(game.pid).net_connections() == []


@pytest.mark.slow
def test_the_server_benchmark_gives_its_figures(open_game, monkeypatch):
    for name, value in {"_CROWDS": (2, 3), "_TICKS": 120, "_JOINS": 1, "_TOWN": ["status"]}.items():
        monkeypatch.setattr(bench_server, name, value)
    game = open_game(preset="flat", simulation_distance=16)
    figures = bench_server.measure_server(game.world, game.settings)
    assert 0 < figures["median_ms"] <= figures["p99_ms"]
    assert min(figures[key] for key in ("kb_per_guest_s", "kb_per_guest_s_3", "edits")) > 0
    assert figures["join_ratio"] == figures["join_s"] / figures["open_s"]
