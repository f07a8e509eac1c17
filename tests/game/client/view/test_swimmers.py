"""How swimmers look and sound."""

import math

import numpy as np
import pytest

from tests.game.creatures.support import creature, summon
from voxelsea.game.client.sound.hearing import Listener, heard_cry
from voxelsea.game.client.view.particles import ParticleKind
from voxelsea.world.content.models import ANIMATIONS
from voxelsea.world.grid.creature_state import Activity


@pytest.fixture
def pool(flat):
    flat("gamerule spawn_creatures false", "fill -24 46 -24 24 63 24 water", "tp 0.5 70 0.5")
    flat("fly on", "tick 1")
    return flat


def weight(game, animation):
    return game.session.figures.now["weights"][0, ANIMATIONS.index(animation)]


def particles(game, kind):
    array = game.session.effects.particles.array
    return array["position"][array["kind"] == kind]


def test_a_swimmer_strokes_and_leans_the_way_that_it_turns(pool):
    summon(pool, "shark", 0.5, 56, 0.5)
    rows = []
    for _ in range(400):
        pool.session.tick()
        rows.append((pool.entities("shark").rotation[0, 0], weight(pool, "turn")))
    yaws, leans = np.transpose(rows)
    leftward = -np.diff(np.unwrap(yaws))
    assert np.corrcoef(leftward[:-6], leans[7:])[0, 1] > 0.8
    assert (weight(pool, "stroke") > 0.5, weight(pool, "walk")) == (True, 0)


def test_a_stranded_one_flops(flat):
    summon(flat, "dolphin", 5.5, 64, 0.5)
    flat("tick 40")
    assert (weight(flat, "flop"), weight(flat, "stroke")) == (1, 0)


def test_a_leap_splashes(pool):
    summon(pool, "dolphin", 0.5, 61, 0.5)
    for _ in range(1500):
        pool.session.tick()
        if pool.entities("dolphin").position[0, 1] > 64.8:
            break
    assert len(particles(pool, ParticleKind.DROP)) > 10
    assert "splash" in [event.sound for event in pool.session.effects.sounds.take()]


@pytest.mark.parametrize(("kind", "inks"), [("squid", True), ("manta_ray", False)])
def test_a_squid_inks_when_it_is_struck(pool, kind, inks):
    own = creature(pool, summon(pool, kind, 0.5, 60, 0.5))
    pool("tick 3")
    pool.sim.damage.hit_creature(own.index, 1, pool.player.number, (1.0, 0.0, 0.0))
    pool("tick 1")
    array = pool.session.effects.particles.array
    assert (np.count_nonzero(array["size"] > 0.6) > 10) == inks


@pytest.mark.slow
def test_a_whale_spouts_from_its_head(pool):
    whale = summon(pool, "whale", 0.5, 58, 0.5)
    for _ in range(4000):
        pool.session.tick()
        if creature(pool, whale).state["activity"] == Activity.BLOWING:
            break
    pool("tick 12")
    spout = particles(pool, ParticleKind.STEAM)
    assert spout[:, 1].max() > 67
    assert 2 < math.dist(spout.mean(axis=0)[::2], creature(pool, whale).middle[::2]) < 4


def test_a_whales_song_is_sung_in_order_and_heard_from_far_under_water(pool):
    summon(pool, "whale", 0.5, 55, 0.5)
    pool("tp 70.5 66 0.5", "tick 440")
    cries = pool.session.effects.sounds.take_cries()
    assert tuple(cry.call for cry in cries) == pool.content.voices["whale"].song
    ear = Listener(pool.player.eye, 0, underwater=True)
    assert min(np.abs(heard_cry(cry, 1, ear)).max() for cry in cries) > 0.02
