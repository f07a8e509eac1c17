"""The server trusts nothing that a guest sends, and drops whoever passes a limit."""

import contextlib
import itertools
import math
import random
import socket
import ssl
import struct
from unittest.mock import Mock

import msgspec
import pytest

from tests.game.net.support import PATIENCE, block, eventually, holding, pressing
from voxelsea.game.net.server.addresses import LOOPBACK
from voxelsea.game.net.wire import limits
from voxelsea.game.net.wire.connection import frame_of
from voxelsea.game.net.wire.messages import Fetch, Pong, Watch
from voxelsea.game.protocol import requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import CommandFailed, Message, Refused, SoundEvent
from voxelsea.game.protocol.requests import Act, RunCommand, SlotRef

NAN = math.nan


def is_closed(plain):
    try:
        return plain.recv(4096) == b""
    except BlockingIOError:
        return False
    except OSError:
        return True


def connect(party):
    plain = socket.create_connection((LOOPBACK, party.host.port), timeout=PATIENCE)
    plain.setblocking(False)
    return party.enter_context(plain)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (requests.ClickSlot(SlotRef(0, (30, 64, 0))), "out of reach"),
        (requests.ClickSlot(SlotRef(0, (2**62, 64, 0))), "out of reach"),
        (requests.ClickSlot(SlotRef(-1)), "no such slot"),
        (requests.ClickSlot(SlotRef(-1, (0, 64, 2))), "no such slot"),
        (requests.SelectSlot(-1), "no such slot"),
        (requests.SwapWithHotbar(SlotRef(0), -1), "no such slot"),
        (requests.Look(NAN, 0), "no direction"),
        (requests.Look(0, math.inf), "no direction"),
        (requests.SetPreferences("auto", NAN), "no speed"),
        (requests.SetPreferences("auto", 1000), "no speed"),
        (requests.Travel((NAN, 64, 0)), "no travelling"),
        (requests.TakeFromPalette("diamond"), "no palette"),
        (requests.Craft("stick", -1), "no number"),
        (requests.Rename("Admin"), "only the world's owner"),
        (requests.Upload(b"x"), "role builder"),
        (RunCommand("tp nan 64 0"), "not a number"),
        (RunCommand("take 30 64 0"), "out of reach"),
        (RunCommand("count 0 0 0 255 255 255"), "role builder"),
        (RunCommand("role Mal owner"), "role owner"),
    ],
    ids=repr,
)
def test_a_bad_request_is_refused_and_nobody_else_notices(survival, request_, reason):
    survival.run("setblock 30 64 0 chest", "setblock 0 64 2 chest")
    mal = survival.raw_guest("Mal")
    bo = survival.join("Bo")
    bo.inbox.clear()
    player = survival.sim.players["Mal"]
    before = player.position, player.yaw, list(player.inventory.stacks)
    (refusal,) = (own for own in mal.ask(request_) if not isinstance(own, Message | SoundEvent))
    assert isinstance(refusal, Refused | CommandFailed)
    assert reason in refusal.reason
    assert (player.position, player.yaw, player.inventory.stacks) == before
    assert (list(bo.inbox), bo.end_reason) == ([], "")


@pytest.mark.parametrize(
    "sight",
    [
        ((20.5, 65.6, 0.5), (0, -1, 0)),  # from far away
        ((0.5, 65.6, 0.5), (20, -1.7, 0)),  # along a long ray
        ((NAN, NAN, NAN), (0, -1, 0)),
        ((0.5, 65.6, 0.5), (NAN, 0, 0)),
        ((0.5, 65.6, 1.5), (0, -1, 0)),  # from beyond a wall
    ],
)
def test_the_server_works_out_what_a_guest_aims_at(party, sight):
    mal = party.raw_guest("Mal")
    party.run("tp Mal 0.5 64 0.69 0 -90", "setblock 0 65 1 glass")
    edits = len(party.sim.grid.journal.transactions)
    mal.ask(Act(Actions(pressed=frozenset({"attack"}), sight=sight)))
    assert len(party.sim.grid.journal.transactions) == edits
    mal.ask(Act(Actions(pressed=frozenset({"attack"}), sight=((0.5, 65.6, 0.6), (0, -1, 0)))))
    assert block(party.sim, 0, 63, 0) == "air"


def test_input_faster_than_ticks_moves_nobody_faster(party):
    mal = party.raw_guest("Mal")
    party.run("tp Mal 0.5 64 0.5 0 0")
    party.settle()
    began = party.sim.clock.tick
    mal.send(*[Act(holding("forward"))] * 200)
    party.until(lambda: party.sim.players["Mal"].position[2] > 15)
    ticks = party.sim.clock.tick - began
    assert party.sim.players["Mal"].position[2] - 0.5 < 0.216 * (ticks + limits.INPUT_BURST)


def test_a_guest_who_falls_silent_still_falls(party):
    mal = party.raw_guest("Mal")
    party.run("tp Mal 0.5 80 0.5")
    mal.ask(Act(Actions()))
    party.until(lambda: party.sim.players["Mal"].position[1] == 64)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (frame_of(Act(pressing("jump"))) * 2000, "faster than ticks allow"),
        (struct.pack(">I", limits.LONGEST_GUEST_FRAME + 1), "longer than"),
        (frame_of(RunCommand("tick 9999")) * 100, "commands were waiting"),
        (frame_of(Pong()) * 3, "out of turn"),
        (frame_of(Watch([(0, 0)] * (limits.MOST_KEYS + 1))), "not a message"),
        (frame_of(Watch([(2**40, 0)])), "not a message"),
        (b"".join(frame_of(Watch([(x, z) for z in range(1000)])) for x in range(17)), "columns"),
    ],
    ids=["flood", "frame", "commands", "pongs", "keys", "far", "columns"],
)
def test_a_guest_who_passes_a_limit_is_dropped_and_told_why(party, data, reason):
    bo = party.join("Bo")
    mal = party.raw_guest("Mal")
    mal.send_bytes(data)
    assert reason in mal.farewell()
    party.until(lambda: mal.read() and mal.is_closed and "Mal" not in party.sim.players)
    assert [own["name"] for own in bo.run("players").data["players"]] == ["Bo"]


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (struct.pack(">I", limits.LONGEST_LOGIN + 1), "longer than"),
        (frame_of(RunCommand("stop")), "not a message"),
        (b"\0\0\0\x09half", "no login came"),
    ],
)
def test_before_login_only_a_login_may_come_and_soon(party, monkeypatch, data, reason):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 2.0)
    stranger = party.stranger()
    stranger.send_bytes(data)
    assert reason in stranger.farewell()
    assert party.host.is_open


def test_a_request_must_wait_for_the_welcome(party):
    mal = party.stranger()
    mal.send(mal.login("Mal"), RunCommand("say early"))
    assert "out of turn" in mal.farewell()
    assert not party.sim.chat.messages


def test_a_connection_without_tls_13_is_closed(party, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 1.0)
    silent, browser = connect(party), connect(party)
    browser.sendall(b"GET / HTTP/1.1\r\n\r\n")
    party.until(lambda: is_closed(silent) and is_closed(browser))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with socket.create_connection((LOOPBACK, party.host.port)) as plain, pytest.raises(OSError):
        context.wrap_socket(plain)


def test_idle_strangers_make_way_for_a_friend(party, monkeypatch):
    monkeypatch.setattr(limits, "LOGIN_SECONDS", 10 * PATIENCE)
    idle = [connect(party) for _ in range(3 * limits.MOST_STRANGERS)]
    assert party.join("Ann").player.name == "Ann"
    party.until(lambda: sum(not is_closed(plain) for plain in idle) < limits.MOST_STRANGERS)


@pytest.mark.slow
def test_one_who_stops_reading_is_dropped_and_the_others_play_on(party, monkeypatch):
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 6.0)
    bo = party.join("Bo", at="0.5 64 0.5")
    mal = party.raw_guest("Mal")
    connection = party.host.guests["Mal"].connection
    keys = [(x, 500) for x in range(200)]
    for key in keys:  # the server passes them on unread
        party.world.file.save_encoded(key, random.Random(1).randbytes(100_000))
    unsent = []

    def asks_in_vain():
        mal.send(Fetch(keys))
        party.tick(20, {bo: holding("forward")})
        unsent.append(connection.unsent_bytes)
        return "Mal" not in party.sim.players

    eventually(asks_in_vain)
    assert 0 < max(unsent) < 4 << 20
    assert "did not answer" in connection.end_reason
    party.settle()
    assert Message("Mal has left") in bo.inbox
    assert party.sim.players["Bo"].position[2] > 2


def test_one_who_falls_far_behind_is_dropped(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNSENT", 1 << 20)
    mal = party.raw_guest("Mal")
    connection = party.host.guests["Mal"].connection
    party.until(
        lambda: party.sim.events.send("Mal", Message("x" * 100_000)) or connection.end_reason
    )
    assert connection.end_reason == "your connection is too slow to keep up"
    party.until(lambda: "Mal" not in party.sim.players)
    mal.close()


@pytest.mark.sampled
@pytest.mark.parametrize("sent", [0, 0.5, 1])
def test_a_link_that_is_lost_in_mid_join_leaves_nothing_behind(party, sent):
    bo = party.join("Bo")
    for _ in range(5):
        with contextlib.closing(party.stranger()) as ann:
            login = frame_of(ann.login("Ann"))
            ann.send_bytes(login[: int(sent * len(login))])
            party.tick(2)
    listener = party.host._acceptor
    party.until(lambda: len(listener._connections) == 1 and not listener.logins)
    party.settle()
    assert list(party.simulation.senders) == ["(console)", "Bo"]
    assert list(bo.sim.players) == ["Bo"]
    assert party.join("Ann").player.name == "Ann"


def test_another_version_is_named_with_ours(party):
    old = party.stranger()
    old.send(msgspec.structs.replace(old.login("Ann"), version="0-older"))
    reason = old.farewell()
    assert "0-older" in reason
    assert old.challenge.version in reason


def test_even_an_owner_names_no_file_on_the_server(party, tmp_path):
    party.run("role Mal owner", f'export 0 63 0 1 63 1 "{tmp_path / "there"}"')
    mal = party.raw_guest("Mal")
    for line in (
        f'export 0 63 0 1 63 1 "{tmp_path / "new"}"',
        f'import "{tmp_path / "there.schem"}" 0 70 0',
        f'screenshot "{tmp_path / "new"}"',
        "set workers 64",
    ):
        assert type(mal.ask(RunCommand(line))[-1]) is CommandFailed
    assert list(tmp_path.glob("new*")) == []


def test_a_fault_in_one_request_ends_nobodys_game(party, monkeypatch, caplog):
    ann = party.join("Ann")
    monkeypatch.setattr(party.sim.chat, "say", lambda *_: 1 / 0)
    with pytest.raises(Exception, match="its log says why"):
        ann.run("say hello")
    assert "ZeroDivisionError" in caplog.text
    caplog.clear()
    assert ann.run("players").data["players"]


def test_a_guests_requests_get_only_a_slice_of_each_tick(party, monkeypatch):
    mal = party.raw_guest("Mal")
    guest = party.host.guests["Mal"]
    seconds = itertools.count(step=0.6 * limits.SECONDS_PER_TICK)
    monkeypatch.setattr(
        "voxelsea.game.net.server.guest.time", Mock(thread_time=lambda: next(seconds))
    )
    mal.send(*[RunCommand("players")] * 20)
    eventually(lambda: len(guest.connection.inbox) == 20)
    party.tick()
    assert len(guest.connection.inbox) == 18


def test_one_who_never_acts_can_still_die(survival):
    survival.raw_guest("Mal")
    survival.run("give Mal diamond")
    survival.sim.players["Mal"].health = 0
    survival.until(lambda: survival.sim.players["Mal"].graves)
