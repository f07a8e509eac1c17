"""A seeded fuzzer of the protocol. conftest.py fails a test in which the server logs a fault."""

import math
import random
import struct

import msgspec
import pytest

from tests.game.net.support import differences
from voxelsea.game.commands.table import COMMANDS
from voxelsea.game.core.player import encode_player
from voxelsea.game.net.wire.messages import (
    FROM_GUEST,
    Fetch,
    GuestMessage,
    Leave,
    Pong,
    Unwatch,
    Update,
    Watch,
)
from voxelsea.game.protocol import requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import Request, SlotRef

CHEST = (0, 64, 2)
SLOT = SlotRef(0, CHEST)
SAMPLES = [
    requests.RunCommand("status"),
    requests.Act(Actions(frozenset({"use"}), frozenset({"attack"}), ((0, 65, 0), (0, -1, 0)))),
    requests.Look(10, 20),
    requests.SetView(64, 90),
    requests.SetPreferences("diver", 2, noclip=True),
    requests.Rename("Mal"),
    requests.SelectSlot(1),
    requests.ResizeBrush(1),
    requests.CancelPaste(),
    requests.PinPaste((0, 70, 0)),
    requests.TakeFromPalette("stone", 12),
    requests.DiscardCarried(),
    requests.WriteSign((0, 64, 2), ["a", "b"]),
    requests.PickItem("stone"),
    requests.ClickSlot(SLOT),
    requests.ShiftClickSlot(SLOT, CHEST),
    requests.SpreadStack([SLOT, SlotRef(1)]),
    requests.GatherStack(CHEST),
    requests.SwapWithHotbar(SLOT, 1),
    requests.ThrowStack(SLOT, whole=True),
    requests.PutAwayCarried(),
    requests.Craft("stick", 1),
    requests.AnswerForm(1, "OK", {"Name": "a", "Tall": True}),
    requests.AddWaypoint("here"),
    requests.RemoveWaypoint("here"),
    requests.Travel((1, 64, 1)),
    requests.Upload(b"\x1f\x8b"),
    requests.Import((0, 64, 0)),
    requests.Export((0, 64, 0), (1, 65, 1)),
    Watch([(0, 0)]),
    Unwatch([(0, 0)]),
    Fetch([(0, 0)]),
    Pong(),
    Leave(),
]
NUMBERS = [-1, 0, 1, 9, 36, 40, 255, 256, 10**7, 2**31, -(2**31), 2**63 - 1, 2**64 - 1, -(2**63)]
REALS = [math.nan, math.inf, -math.inf, 1e308, -1e308, 5e-324, -0.0, 0.5]
WORDS = ["", "@a", "Bo", "Player", "~", "~1e308", "0", "64", "-1", "nan", "stone", "air[", "\0"]
WORDS += ["../x", "\x1b[2J", "%s{0}", "'", "chest[facing=up]", "é" * 300, "owner", "new", "9" * 400]


def test_the_fuzzer_knows_every_message():
    kinds = {*Request.__subclasses__(), *GuestMessage.__subclasses__()}
    assert set(map(type, SAMPLES)) == kinds


def mutated(rng, value, wildness):
    """Most often of the same shape, so that it gets past the decoder."""
    if rng.random() < wildness:
        return rng.choice([None, True, b"x", [], {}, [[[[]]]], {"type": 1}, *WORDS, *NUMBERS])
    if isinstance(value, dict):
        kept = {"type": value["type"]} if "type" in value else {}
        return {key: mutated(rng, part, wildness) for key, part in value.items()} | kept
    if isinstance(value, list | tuple):
        return [mutated(rng, part, wildness) for part in value]
    if rng.random() < 0.6:
        return value
    strange = {int: NUMBERS, float: REALS, str: WORDS, bool: [True, False]}
    return rng.choice(strange.get(type(value), [rng.randbytes(rng.randrange(70))]))


def framed(data):
    return struct.pack(">I", len(data)) + data


def plain(message):
    return msgspec.msgpack.decode(msgspec.msgpack.encode(message))


def garbled(rng, message):
    data = bytearray(msgspec.msgpack.encode(mutated(rng, plain(message), 0.2)))
    for _ in range(rng.choice([0, 1, 5])):
        data[rng.randrange(len(data))] = rng.randrange(256)
    nested = b"\x82\xa4type\xa4Pong\xa1x" + b"\x91" * 900 + b"\xc0"
    return rng.choice([framed(data), framed(data), framed(data[:-2]), data, framed(nested)])


def well_formed(rng):
    """A frame that the server decodes, with values that no client would send."""
    while True:
        message = mutated(rng, plain(rng.choice(SAMPLES[:-2])), 0)
        if rng.random() < 0.3:
            name = rng.choice(sorted(COMMANDS.keys() - {"tick", "hold"}))
            words = rng.choices(WORDS, k=rng.choice([0, 1, 2, 3, 4, 6]))
            message = plain(requests.RunCommand(" ".join([name, *words])))
        data = msgspec.msgpack.encode(message)
        try:
            return framed(data), isinstance(FROM_GUEST.decode(data), Request)
        except msgspec.DecodeError:
            continue


@pytest.fixture
def scene(survival):
    """A world with a full chest, and Bo, who watches."""
    survival.run("setblock 0 64 2 chest", "gamerule random_tick_speed 0")
    bo = survival.join("Bo", at="2.5 64 2.5")
    survival.run("give Bo diamond 9")
    bo.run("store 0 64 2 diamond 5")
    survival.tick(20)  # in which Bo's field guide notes the biome
    survival.settle()
    return survival, bo


def state_of(party):
    sim = party.sim
    grid = sim.grid
    return (
        [grid.column_states((x, z)).tobytes() for x in (-1, 0) for z in (-1, 0)],
        list(grid.journal.transactions),
        [(cell, msgspec.json.encode(entity.data)) for cell, entity in grid.block_entities],
        len(grid.entities),
        encode_player(sim.players["Bo"]),
        msgspec.json.encode([sim.rules, sim.settings, sim.roster.owner_name, sim.clock.running]),
        {name: (own.role, own.is_banned) for name, own in sim.roster.guests.items()},
        party.host.invite,
    )


@pytest.mark.slow
def test_before_login_nothing_crashes_or_changes(scene):
    party, bo = scene
    before = state_of(party)
    rng = random.Random(1)
    for _ in range(200):
        stranger = party.stranger()
        login = msgspec.structs.replace(stranger.login("Mal"), secret=rng.randbytes(16))
        stranger.send_bytes(garbled(rng, rng.choice([login, login, rng.choice(SAMPLES)])))
        party.tick()
        stranger.close()
    party.settle()
    assert state_of(party) == before
    assert bo.run("status").data["health"] == 20


@pytest.mark.slow
@pytest.mark.parametrize("role", ["visitor", "player"])
def test_after_login_nothing_crashes_or_changes(scene, role):
    """The player has nothing, and stands on bedrock, out of reach of the chest."""
    party, bo = scene
    party.run(f"role Mal {role}", "fill 14 63 -6 26 63 6 bedrock")
    before = state_of(party)
    rng = random.Random(role)
    handled = 0
    for _ in range(25):
        mal = party.raw_guest("Mal")
        party.run("tp Mal 20.5 64 0.5")
        frames, are_requests = zip(*(well_formed(rng) for _ in range(60)), strict=True)
        mal.send_bytes(b"".join(frames))
        sent = sum(are_requests)
        handled += mal.wait_for(Update, lambda own, n=sent: own.handled == n).handled
        party.until(lambda: not party.simulation.tasks.is_busy("Mal"))
        mal.send_bytes(b"".join(garbled(rng, rng.choice(SAMPLES)) for _ in range(5)))
        party.tick(2)
        mal.close()
        party.until(lambda: "Mal" not in party.sim.players)
        assert not any(party.sim.saved_player("Mal").inventory.stacks)
    party.settle()
    assert handled > 1000
    assert state_of(party) == before
    assert differences(party.sim.grid, bo.grid) == []


def test_a_builder_who_may_change_things_still_crashes_nothing(scene):
    party, bo = scene
    party.run("role Mal builder")
    mal = party.raw_guest("Mal")
    rng = random.Random(3)
    sent = 0
    for _ in range(25):
        party.run("gamemode creative Mal", "tp Mal 0.5 64 0.5")
        frames, are_requests = zip(*(well_formed(rng) for _ in range(50)), strict=True)
        sent += sum(are_requests)
        mal.send_bytes(b"".join(frames))
        mal.wait_for(Update, lambda own, n=sent: own.handled == n)
        party.until(lambda: not party.simulation.tasks.is_busy("Mal"))
    party.run("tp Bo 2.5 70 2.5", "save")
    party.settle()
    assert differences(party.sim.grid, bo.grid) == []
