import contextlib
import json
import random
import socket
import subprocess

import msgspec
import numpy as np
import psutil
import pytest
from mcpi.connection import RequestError
from mcpi.minecraft import Minecraft

import voxelsea
from tests.support import MAIN
from voxelsea.game.commands.table import COMMANDS
from voxelsea.game.protocol import calls
from voxelsea.game.protocol.roles import Role
from voxelsea.game.scripting.port import ScriptingPort

EDIT = b"world.setBlock(0,10,0,41)\n"


def is_closed(connection):
    with contextlib.suppress(ConnectionError):
        while connection.recv(4096):
            pass
    return True  # or the wait has timed out, and raised


@pytest.mark.parametrize(
    "opening",
    [
        b"POST / HTTP/1.1\r\nHost: localhost:4711\r\nContent-Type: text/plain\r\n\r\n",
        b"GET /world.setBlock(0,10,0,41) HTTP/1.1\r\n\r\n",
        b"world.setBlock(0,10,0,41\n",
        b"world.setBlock(0,10,0,41) and more\n",
        b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\n",
        b"chat.post(" + b"a" * 20_000 + b")\n",
        b"voxelsea.connect(1)\n\xff\xff\xff\xff",
        b"voxelsea.connect(1)\n" + calls.framed(b"\xc1"),
    ],
    ids=["post", "get", "unclosed", "trailing", "tls", "long", "huge_call", "no_call"],
)
def test_what_is_no_request_closes_that_connection_and_changes_nothing(scripted, opening):
    bystander = scripted.dial()
    connection = scripted.dial()
    connection.sendall(opening + EDIT + b"chat.post(hello)\n")
    assert is_closed(connection)
    bystander.sendall(b"world.getBlock(0,10,0)\n")
    assert bystander.recv(16) == b"0\n"
    assert not scripted.game.grid.journal.transactions
    assert scripted("chat")["messages"] == []


def test_what_came_before_a_malformed_line_stands(scripted):
    connection = scripted.dial()
    connection.sendall(EDIT + b"\r\n" + b"oops\n" + b"world.setBlock(0,10,0,1)\n")
    assert is_closed(connection)
    assert scripted.block(0, 74, 0) == "gold_block"


def test_a_request_may_come_a_byte_at_a_time(scripted):
    connection = scripted.dial()
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for byte in EDIT + b"world.getBlock(0,10,0)\n":
        with scripted.lock:
            connection.sendall(bytes([byte]))
            scripted.port.poll(1)
    assert connection.recv(16) == b"41\n"


def test_it_is_off_by_default_and_listens_on_loopback_while_it_is_on(flat):
    session = flat.session
    port = ScriptingPort(flat.sim, session.simulation.tasks, session.sender)
    port.poll(0)
    assert (port.number, flat.settings.scripting_port) == (None, 4711)
    flat("set scripting_port 0", "set scripting on")
    port.poll(0)
    number = port.number
    listening = [own.laddr for own in psutil.Process().net_connections() if own.status == "LISTEN"]
    assert [address.ip for address in listening if address.port == number] == ["127.0.0.1"]
    with socket.create_connection(("127.0.0.1", number), 60) as connection:
        port.poll(0)
        flat("set scripting off")
        port.poll(0)
        assert is_closed(connection)
    with pytest.raises(voxelsea.Error, match="switch Scripting on"):
        voxelsea.connect(number)


def test_a_port_that_is_taken_is_reported_once(flat):
    session = flat.session
    port = ScriptingPort(flat.sim, session.simulation.tasks, session.sender)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flat(f"set scripting_port {taken.getsockname()[1]}", "set scripting on")
        port.poll(0)
        port.poll(0)
    (warning,) = flat.world.warnings
    assert "set scripting_port" in warning


def test_a_connected_script_names_no_file_and_rules_no_people(scripted, tmp_path):
    file = tmp_path / "out"
    scripted("select 0 60 0 1 61 1", "copy")
    refused = [
        f"export 0 60 0 1 61 1 {file}",
        f"execute as @s run export clipboard {file}",
        f"screenshot {file}",
        f"import {file}",
        f"//schem save {file}",
        "//schem list",
        f"set resource_pack {file}",
        "set scripting_port 5000",
        "execute run invite",
        "mods on anything",
        "reload",
        "op Ada",
        "stop",
    ]
    with voxelsea.connect(scripted.number) as world:
        for line in refused:
            with pytest.raises(voxelsea.Error, match="a connected script"):
                world.run(line)
        assert world.run("gamerule pvp true")["value"] is True
    assert list(tmp_path.glob("out*")) == []


def test_no_other_command_that_a_script_may_run_takes_a_file():
    takers = {
        name for name, own in COMMANDS.items() if "FILE" in own.usage and own.role < Role.OWNER
    }
    assert takers == {"import", "export", "//schem"}


def test_the_host_can_undo_a_script_and_a_lost_transaction_is_taken_back(scripted):
    with voxelsea.connect(scripted.number) as world:
        world.blocks[0:3, 70, 0] = "clay"
        transaction = world.transaction()
        transaction.__enter__()
        world.blocks[0:9, 70:72, 0] = "glass"
        scripted("setblock 20 70 0 bricks")
    scripted.wait_for_scripts(0)
    assert scripted("count 0 70 0 20 71 0")["counts"] == {"clay": 3, "bricks": 1, "air": 38}
    assert scripted("undo 2")["changed"] == 4
    with pytest.raises(voxelsea.Error, match=r"connect\(\) again"):
        world.tick()


def test_a_scripts_text_goes_with_it(scripted):
    with voxelsea.connect(scripted.number) as world:
        world.show("Score: 3", at="sidebar")
        world.show("Bye", at="title", seconds=9)
        scripted("status")
        assert len(scripted.game.session.hud_texts) == 2
    scripted.wait_for_scripts(0)
    scripted("status")
    assert [text.text for text, _ in scripted.game.session.hud_texts.values()] == ["Bye"]


def test_a_script_that_reads_no_answers_holds_up_nobody(scripted):
    deaf = scripted.dial()
    deaf.sendall(b"world.getBlocks(0,0,0,63,63,63)\n" * 200)
    other = scripted.dial()
    other.sendall(b"world.getHeight(0,0)\n")
    assert other.recv(16) == b"-1\n"


def test_wrong_requests_are_only_refused(scripted):
    """The fixture fails the test if the game logs a fault."""
    rng = random.Random(1)
    words = [
        "0",
        "1",
        "-1",
        "2",
        "35",
        "46",
        "63",
        "90",
        "1e999",
        "nan",
        "1e30",
        "9" * 40,
        "",
        "a",
        "@e",
    ]
    connection = scripted.dial()
    names = [
        *("world.setBlock", "world.setSign", "world.getBlockWithData", "world.getHeight"),
        *("world.spawnEntity", "world.removeEntity", "world.getPlayerId", "world.setting"),
        *("entity.setPos", "entity.getEntities", "player.setTile", "player.setDirection"),
        *("player.setPitch", "camera.setPos", "camera.mode.setFollow", "world.getBlocks", "x.y"),
        *("world.setBlocks", "entity.events.clear", "chat.post", "player.removeEntities"),
    ]
    for _ in range(1500):
        arguments = ",".join(rng.choices(words, [6] * 4 + [1] * 11, k=rng.randrange(9)))
        connection.sendall(f"{rng.choice(names)}({arguments})\n".encode())
    connection.shutdown(socket.SHUT_WR)
    assert is_closed(connection)
    assert not any("game failed" in warning for warning in scripted.game.world.warnings)


def test_calls_that_the_api_would_not_send_are_only_refused(scripted):
    one = calls.Array.of(np.zeros((), int), "<u2")
    far = calls.Box((0, 0, 0), (2**62, 0, 0))
    box = calls.Box((0, 70, 0), (1, 70, 1))
    cells = calls.CellList(calls.Array.of(np.array([[0, 300, 0]]), "<i4"))
    wrong = [
        calls.Read("heights", far),
        calls.Read("blocks", cells),
        calls.Write(far, ["stone"], one),
        calls.Write(box, [], one),
        calls.Write(box, ["stone"], calls.Array.of(np.zeros(3), "<u2")),
        calls.WriteData((0, 10, 0), b"[1]"),
        calls.ReadData((0, -1, 0)),
        calls.MatchColours(one),
        calls.End(has_failed=True),
        calls.Run(["status"], 2**63),
        calls.SetVelocity(5, (float("nan"), 0, 0)),
    ]
    connection = scripted.dial()
    connection.sendall(calls.GREETING + b"\n")
    with connection.makefile("rb") as reader:
        reader.readline()
        for call in wrong:
            connection.sendall(calls.framed(msgspec.msgpack.encode(call)))
            outcome = msgspec.msgpack.decode(reader.read(int.from_bytes(reader.read(4))))
            assert outcome["error"], call


@pytest.mark.slow
def test_on_a_server_the_player_is_the_first_who_joined():
    settings = ("--set=scripting=on", "--set=scripting_port=0", "--set=simulation_distance=16")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with contextlib.ExitStack() as stack:

        def start(*words):
            process = stack.enter_context(subprocess.Popen([*MAIN, *words, "--json"], **pipes))
            stack.callback(process.terminate)
            return process

        def ask(process, line):
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        server = start("serve", "w", "--preset=flat", "--bind=127.0.0.1", "--port=0", *settings)
        facts = json.loads(server.stdout.readline())
        mc = Minecraft.create("127.0.0.1", facts["scripting_port"])
        stack.callback(mc.conn.socket.close)
        world = stack.enter_context(voxelsea.connect(facts["scripting_port"]))
        with pytest.raises(RequestError):
            mc.player.getPos()
        with pytest.raises(voxelsea.Error, match="no player is here"):
            world.player.tell("hello")

        guests = {}
        for name in ("Zoe", "Ada"):
            guests[name] = start("join", facts["invite"], f"--name={name}", "--script=-")
            ask(guests[name], "status")
        assert [player.name for player in world.players] == ["Zoe", "Ada"]
        mc.player.setTilePos(7, 0, 7)
        mc.setBlock(7, -1, 7, 41)
        assert mc.entity.getName(mc.getPlayerEntityIds()[0]) == "Zoe"
        x, y, z = world.player.cell
        assert world.blocks[x, y - 1, z] == "gold_block"
        assert ask(guests["Zoe"], "block ~ ~-1 ~")["block"] == "gold_block"
        world.tick(2)
        assert ask(server, "undo") == {"changed": 1}


@pytest.mark.parametrize("data", [b'{"a":' * 600 + b"1" + b"}" * 600, b'{"n": %d}' % 2**70])
def test_block_data_that_could_not_be_saved_or_read_is_refused_by_the_game(scripted, data):
    with voxelsea.connect(scripted.number) as world:
        with pytest.raises(voxelsea.Error, match="saved data can hold only"):
            world._link.call(calls.WriteData((0, 63, 0), data))
        assert world.block_data[0, 63, 0] == {}


def test_a_script_that_goes_while_it_waits_is_dropped(scripted):
    connection = scripted.dial()
    wait = calls.framed(msgspec.msgpack.encode(calls.Wait(100_000)))
    connection.sendall(calls.GREETING + b"\n" + wait)
    scripted.wait_for_scripts(1)
    connection.close()
    scripted.wait_for_scripts(0)
    assert scripted.game.sim.clock.tick < 100_000
