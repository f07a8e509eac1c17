"""Play through a proxy with 150 ms of delay each way, and jitter. Ticks take real time here."""

import contextlib
import math
import random

import numpy as np
import pytest

from tests.game.net.proxy import SlowProxy
from tests.game.net.support import block, differences, holding, pressing
from voxelsea.game.items.stacks import tally
from voxelsea.game.protocol import events, requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import SlotRef

STYLES = ["blocks", "smooth"]


def join_from_afar(party, name, role=None, at=None):
    proxy = party.enter_context(contextlib.closing(SlowProxy(party.host.port)))
    party.tick_seconds = 0.05
    return party.join(name, role, at, proxy.port)


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_walking_and_jumping_need_no_correction(open_party, style):
    party = open_party(preset="default", seed=3, style=style, mode="survival")
    ann = join_from_afar(party, "Ann")
    party.tick(20)
    for _ in range(15):  # a stall of her game, which must not use up her slack for good
        party.simulation.tick()
    party.tick(10)
    rng = random.Random(5)
    path = [ann.player.position]
    most_ahead = 0
    for _ in range(14):
        actions = holding("forward", *rng.sample(["jump", "sprint", "left", "sneak"], 2))
        for _ in range(10):
            ann.turn(rng.uniform(-4, 7), rng.uniform(-2, 2))
            party.tick(inputs={ann: actions})
            path.append(ann.player.position)
            most_ahead = max(most_ahead, ann.replica.link.requests_sent - ann.replica.handled)
    party.tick(30)
    party.settle()
    assert ann.replica.movement.corrections == 0
    assert math.dist(ann.player.position, party.sim.players["Ann"].position) < 1  # she is ahead
    steps = np.diff(path, axis=0)
    assert np.hypot(steps[:, 0], steps[:, 2]).sum() > 10
    assert steps[:, 1].max() > 0.4
    assert most_ahead >= 6


@pytest.mark.slow
def test_a_dug_block_is_gone_at_once_and_never_comes_back(party):
    ann = join_from_afar(party, "Ann", at="0.5 64 0.5 0 60")
    heard = []
    ann.effects.show = lambda event: (
        heard.append(type(event)) or not isinstance(event, events.Message)
    )
    ann.tick(pressing("attack"))
    assert (block(ann, 0, 63, 1), block(party.sim, 0, 63, 1)) == ("air", "grass_block")
    for _ in range(20):
        party.tick()
        assert block(ann, 0, 63, 1) == "air"
    party.settle()
    assert block(party.sim, 0, 63, 1) == "air"
    assert heard.count(events.BlockBroken) == 1


@pytest.mark.slow
def test_a_block_that_the_server_refuses_is_taken_back_with_its_item(survival):
    ann = join_from_afar(survival, "Ann", at="0.5 64 0.5 0 45")
    survival.run("give Ann glass 5")
    survival.settle()
    survival.run("role Ann visitor")  # she has yet to hear of it
    ann.tick(pressing("use"))
    assert (block(ann, 0, 64, 2), ann.inventory.counts()) == ("glass", {"glass": 4})
    survival.settle()
    assert (block(ann, 0, 64, 2), ann.inventory.counts()) == ("air", {"glass": 5})


@pytest.mark.slow
def test_a_correction_glides(party):
    ann = join_from_afar(party, "Ann", at="0.5 64 0.5")
    party.tick(10)
    before = ann.replica.movement.corrections
    party.sim.players["Ann"].place((2.5, 64, 0.5))
    shown = []
    for _ in range(40):
        party.tick()
        shown.append(ann.eye[0])
    assert ann.replica.movement.corrections == before + 1
    assert (shown[0], shown[-1]) == (0.5, 2.5)
    assert 0 <= np.diff(shown).min() <= np.diff(shown).max() < 0.8


def random_request(rng, guest):
    slot = SlotRef(rng.randrange(12))
    x, y, z = (rng.randint(-6, 6), rng.randint(61, 66), rng.randint(-6, 6))
    stuff = rng.choice(["sand", "water", "tnt", "oak_fence", "lava", "glowstone", "chest", "stone"])
    line = rng.choice(
        [
            f"fill {x} {y} {z} {x + 2} {y + 1} {z + 1} {stuff}",
            f"sculpt {rng.choice(['add', 'remove'])} {x} {y} {z} 2 box",
            f"explode {x} {y} {z} 2",
            f"move {x} {y} {z} {x + 2} {y + 2} {z + 2} 1 1 0",
            f"give {rng.choice(['torch', 'oak_door', 'water_bucket', 'box_brush', 'oak_fence'])}",
            f"tp {x} 68 {z}",
            "undo",
            "redo",
        ]
    )
    if rng.random() < 0.4:
        return requests.RunCommand(line)
    return rng.choice(
        [
            requests.SelectSlot(rng.randrange(9)),
            requests.Look(rng.uniform(-180, 180), rng.uniform(10, 80)),
            requests.Look(guest.player.yaw + 30, 50),
            requests.ClickSlot(slot),
            requests.ThrowStack(slot, whole=False),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("style", STYLES)
def test_after_random_play_all_copies_of_the_world_are_equal(open_party, style):
    party = open_party(style=style)
    guests = [join_from_afar(party, name, "builder") for name in ("Ann", "Bo", "Cy")]
    party.run("gamemode survival Cy", "give Cy iron_shovel", "give Cy cobblestone 64")
    rng = random.Random(2)
    controls = ["forward", "left", "jump", "attack", "attack", "use", "use"]
    for _ in range(60):
        held = {guest: frozenset(rng.sample(controls, 2)) for guest in guests}
        for guest in guests:
            guest.send(random_request(rng, guest))
        party.tick(1, {guest: Actions(held[guest], held[guest]) for guest in guests})
        party.tick(3, {guest: Actions(held[guest]) for guest in guests})
    party.until(lambda: not any(own.simulation.tasks.is_busy(own.player.name) for own in guests))

    # With the world's own tick stopped, nothing more flows or falls while the last news travels.
    party.sim.tick = lambda: None
    party.sim.drops.collect = lambda player: False
    party.tick(40)
    party.settle()
    assert len(party.world.grid.journal.transactions) > 40
    for guest in guests:
        assert differences(party.world.grid, guest.grid) == []
        assert guest.inventory.stacks == party.sim.players[guest.player.name].inventory.stacks
        assert tally(guest.sim.drops.stacks()) == tally(party.sim.drops.stacks())
