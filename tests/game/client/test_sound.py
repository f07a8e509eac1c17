import numpy as np
import pytest

from tests.support import own_content
from voxelsea.game.client.sound.ambience import ambience
from voxelsea.game.client.sound.hearing import Listener, heard, take_of
from voxelsea.game.client.sound.recipes import RECIPES
from voxelsea.game.client.sound.synth import RATE, band, noise, swelling
from voxelsea.game.protocol.events import SoundEvent

EAR = Listener((0, 0, 0), 0, underwater=False)  # it faces south, so west is to its right


def loudness(wave):
    return np.sqrt(np.square(wave).mean(axis=0))


def pitch(wave):
    power = np.abs(np.fft.rfft(wave)) ** 2
    return np.average(np.fft.rfftfreq(len(wave), 1 / RATE), weights=power)


def sounds(game, *lines):
    game.session.effects.sounds.take()
    game(*lines)
    return [event.sound for event in game.session.effects.sounds.take()]


@pytest.mark.parametrize("name", RECIPES)
def test_a_sound_is_audible_and_starts_and_ends_without_a_click(name):
    for wave in (take_of(name, take).wave(underwater=False) for take in range(4)):
        assert 0.005 < loudness(wave) < np.abs(wave).max() <= 1
        assert np.abs(wave[[0, -1]]).max() < 0.02


def test_every_material_has_its_sounds_and_they_differ():
    families = {material.sound for material in own_content().blocks.materials.values()}
    assert {f"{verb}_{f}" for verb in ("step", "place", "break") for f in families} <= set(RECIPES)
    takes = (take_of(f"break_{family}", 0) for family in ("wood", "sand", "glass"))
    wood, sand, glass = (pitch(take.wave(underwater=False)) for take in takes)
    assert 2 * wood < sand < glass


def test_overlapping_swells_are_steady():
    random = np.random.default_rng(1)
    first, second = (swelling(noise(random, 2, 500, 8000)) for _ in range(2))
    levels = loudness((first[RATE:] + second[:RATE]).reshape(10, -1).T)
    assert levels.max() < 1.2 * levels.min()


def test_a_sound_comes_from_its_side_and_fades_with_distance():
    def at(position, ear=EAR):
        return loudness(heard(SoundEvent("break_stone", position), ear, 0))

    left, right = at((-4, 0, 0))
    assert right > 2 * left
    assert at((-4, 0, 0), EAR._replace(yaw=180)) == pytest.approx([right, left])
    assert at((0, 0, 2))[0] == at((0, 0, 2))[1] > 2 * at((0, 0, 9))[0]
    assert heard(SoundEvent("break_stone", (0, 0, 17)), EAR, 0) is None


def test_under_water_it_is_muffled():
    dry, wet = (
        heard(SoundEvent("splash", None), EAR._replace(underwater=u), 0) for u in (False, True)
    )
    assert pitch(wet[:, 0]) < pitch(dry[:, 0]) / 3


@pytest.mark.parametrize("name", RECIPES)
def test_a_muffled_sound_loses_little_by_being_kept_small(name):
    take = take_of(name, 0)
    in_air = take.wave(underwater=False)
    exact = band(in_air, 1, 450)[:-4]
    kept = take.wave(underwater=True)[: len(exact)]
    assert loudness(kept - exact) < 0.02 * loudness(in_air)


def test_what_the_player_does_is_heard(flat):
    flat("fill -1 63 5 1 63 30 oak_planks")
    steps = sounds(flat, "hold forward 60")
    assert (steps[0], steps[-1], len(steps)) == ("step_soil", "step_wood", 7)
    assert sounds(flat, "tick 20", "tp ~ ~3 ~ 0 60", "tick 20") == ["step_wood"]
    assert sounds(flat, "give glass", "hold use 1", "hold attack 1") == [
        "place_glass",
        "break_glass",
    ]
    assert sounds(flat, "fly on", "tp ~ ~3 ~", "hold forward 20") == []
    pool = "fill 40 55 0 44 63 4 water"
    assert sounds(flat, "fly off", pool, "tp 42 68 2", "tick 15")[0] == "splash"


def test_tnt_fizzes_and_then_booms(flat):
    heard_in_turn = sounds(flat, "setblock 0 64 30 tnt", "ignite 0 64 30", "tick 82")
    assert set(heard_in_turn[:-1]) == {"fuse"}
    assert heard_in_turn[-1] == "blast"


def test_a_place_has_its_ambience(flat):
    def around(y, underwater=False):
        events = ambience(
            flat.grid, Listener((0.5, y, 0.5), 0, underwater), np.random.default_rng(0)
        )
        return {event.sound: event for event in events}

    flat("fill -2 20 -2 2 23 2 air")
    assert set(around(66)) == {"wind"}
    assert around(200)["wind"].loudness > 2 * around(66)["wind"].loudness
    assert set(around(21)) - {"drip"} == {"cave"}
    assert set(around(66, underwater=True)) == {"depths"}
    flat("setblock 9 64 0 water", "setblock -9 63 0 lava", "tick 12")
    assert around(66)["stream"].position == (7.5, 64.5, 0.5)
    assert around(66)["lava"].position == (-8.5, 63.5, 0.5)


def test_a_waterfall_roars_but_a_step_in_a_stream_does_not(flat):
    def heard_with_a_spring_at(y):
        flat(f"setblock 4 {y} 0 water", "tick 40")
        ear = Listener((0.5, 66, 0.5), 0, underwater=False)
        return {event.sound: event for event in ambience(flat.grid, ear, np.random.default_rng(0))}

    assert set(heard_with_a_spring_at(65)) == {"wind", "stream"}
    assert heard_with_a_spring_at(69)["waterfall"].position[0] in (3.5, 4.5)


def test_a_block_that_takes_a_torch_with_it_sounds_like_the_block(flat):
    flat("setblock 0 65 3 stone", "setblock -1 65 3 wall_torch[facing=west]")
    assert sounds(flat, "hold attack 1") == ["break_stone"]
    assert flat.block(-1, 65, 3) == "air"
