"""The entities are moved by hand here, and only the client ticks."""

import numpy as np
import pytest

from tests.game.net.support import Party
from voxelsea.game.client.view.particles import ParticleKind
from voxelsea.game.creatures.births import add_creatures
from voxelsea.render.models.skeleton import YAW
from voxelsea.world.content.models import ANIMATIONS
from voxelsea.world.grid.creature_state import Activity


@pytest.fixture
def game(flat, monkeypatch):
    flat("tp 0.5 64 0.5 0 0", "tick 1")
    monkeypatch.setattr(flat.session.simulation, "tick", flat.sim.clock.advance)
    return flat


def add(game, name, x=0.5, **options):
    add_creatures(game.sim, name, (x, 64, 4.5), **options)
    entities = game.grid.entities.all
    entities.on_ground[:] = True
    game.session.tick()
    return entities


def tick(game, count=1):
    for _ in range(count):
        game.session.tick()


def weight(game, animation, row=0):
    return game.session.figures.now["weights"][row, ANIMATIONS.index(animation)]


def particles(game, kind):
    return np.count_nonzero(game.session.effects.particles.array["kind"] == kind)


def sounds(game):
    return {event.sound for event in game.session.effects.sounds.take()}


def cries(game):
    return [cry.sound for cry in game.session.effects.sounds.take_cries()]


@pytest.mark.parametrize("speed", [0.02, 0.06, 0.15])
def test_the_strides_keep_pace_with_the_ground_and_sound(game, speed):
    cow = add(game, "cow", x=-2)
    for ticks in (10, 30):
        start = game.session.figures.now["strides"][0]
        for _ in range(ticks):
            cow.position[0, 0] += speed
            tick(game)
    strides = game.session.figures.now["strides"][0] - start
    assert strides * weight(game, "walk") * 22 / 16 == pytest.approx(30 * speed, rel=0.02)
    assert any(sound.startswith("patter_") for sound in sounds(game))
    tick(game, 15)
    assert weight(game, "walk") == 0


def test_a_yaw_that_wraps_turns_the_short_way(game):
    pig = add(game, "pig")
    pig.rotation[0, 0] = 3.1
    tick(game, 20)
    before = game.session.figures.now["angles"][0, YAW]
    assert (np.sin(before), np.cos(before)) == pytest.approx((-np.sin(3.1), np.cos(3.1)), abs=0.01)
    pig.rotation[0, 0] = -3.1
    tick(game)
    assert -0.09 < game.session.figures.between_ticks(0.5)["angles"][0, YAW] - before < 0


def test_a_stance_eases_in_and_stays_with_its_entity(game):
    add(game, "pig")
    add(game, "wolf").creature["activity"][1] = Activity.SITTING
    tick(game)
    early = weight(game, "sit", 1)
    assert 0 < early < 0.5
    game.grid.entities.remove(np.array([0]))
    add(game, "cow")
    assert early < weight(game, "sit", 0) < 1
    assert weight(game, "sit", 1) == 0
    assert particles(game, ParticleKind.STEAM) == 0  # the pig did not die


def test_a_blow_is_struck_once_for_each_swing(game):
    zombie = add(game, "zombie")
    zombie.creature["swings"] += 1
    weights = []
    for _ in range(10):
        tick(game)
        weights.append(weight(game, "strike"))
    assert max(weights) > 0.9
    assert weights[-3:] == [0, 0, 0]


def test_one_that_dies_cries_once_falls_and_goes_in_a_puff(game):
    pig = add(game, "pig")
    cries(game)
    pig.creature["hurt_ticks"] = 10
    tick(game, 3)
    for dying in range(1, 20):
        pig.creature["dying_ticks"] = dying
        tick(game)
    assert [cry for cry in cries(game) if cry != "pig idle"] == ["pig hurt", "pig death"]
    assert weight(game, "die") == 1
    game.grid.entities.remove(np.array([0]))
    tick(game)
    assert particles(game, ParticleKind.STEAM) > 5
    assert "puff" in sounds(game)


@pytest.mark.parametrize(
    ("field", "value", "kind", "sound"),
    [
        ("owner", -1, ParticleKind.HEART, None),
        ("love_ticks", 100, ParticleKind.HEART, None),
        ("burn_ticks", 100, ParticleKind.FLAME, "sizzle"),
        ("activity", Activity.SWELLING, ParticleKind.SPARK, "fuse"),
    ],
)
def test_a_change_of_state_has_its_particles(game, field, value, kind, sound):
    entities = add(game, "wolf")
    tick(game, 10)
    assert particles(game, kind) == 0
    entities.creature[field] = value
    tick(game, 10)
    assert particles(game, kind) > 0
    assert sounds(game) == {sound} - {None}


def test_a_birth_has_hearts_but_a_pet_or_a_pup_that_loads_has_none(game):
    add_creatures(game.sim, "wolf", (0.5, 64, 4.5))
    game.grid.entities.all.creature["owner"] = -1
    entities = add(game, "wolf", is_young=True)
    tick(game, 2)
    assert particles(game, ParticleKind.HEART) == 0
    entities.creature["love_ticks"][0] = 100
    tick(game, 2)
    entities.creature["love_ticks"][0] = 0
    add(game, "wolf", is_young=True)
    assert particles(game, ParticleKind.HEART) > 3
    assert game.session.figures.now["scale"].tolist() == [1, 0.5, 0.5]


def test_a_herd_calls_now_and_then_and_only_within_earshot(game):
    add_creatures(game.sim, "sheep", [(0.5, 64, 4.5)] * 100)
    tick(game, 200)
    assert 5 < cries(game).count("sheep idle") <= 15
    game.grid.entities.all.position[:, 2] = 40
    tick(game, 100)
    assert not cries(game)


def test_a_burning_player_has_flames_below_their_own_eye(game):
    game.player.burn_ticks = 100
    tick(game)
    flames = game.session.effects.particles.array
    assert particles(game, ParticleKind.FLAME) > 0
    assert flames["position"][:, 1].max() < game.player.eye[1] - 0.3


def test_a_guest_sees_creatures_walk_and_give_birth(home):
    with Party(home) as party:
        guest = party.join("Ann", at="0.5 64 0.5")
        party.run("summon pig 0.5 64 4.5", "summon pig 4.5 64 4.5")
        party.sim.grid.entities.all.creature["love_ticks"] = 600
        party.until(lambda: len(guest.figures.rows) == 3)
        assert guest.figures.now["strides"].max() > 0.5
        assert guest.figures.now["scale"].tolist() == [1, 1, 0.5]
        hearts = guest.effects.particles.array["kind"] == ParticleKind.HEART
        assert np.count_nonzero(guest.effects.particles.array["age"][hearts] == 1) > 4
