import numpy as np

from voxelsea.game.client.sound.ambience import weather_ambience
from voxelsea.game.client.sound.hearing import Listener
from voxelsea.game.client.view.lightning import SOUND_SPEED


def heard_at(game, y, underwater=False):
    ear = Listener((0.5, y, 0.5), 0, underwater)
    events = weather_ambience(game.grid, game.sim.weather, ear, np.random.default_rng(0))
    return {event.sound: event.loudness for event in events if event.loudness > 0}


def test_rain_is_muffled_by_a_roof_and_by_water_and_unheard_in_a_cave(flat):
    flat("fill -2 20 -2 2 23 2 air")
    assert not heard_at(flat, 66)
    flat("weather rain")
    rain = heard_at(flat, 66)
    assert set(rain) == {"rain", "gale"}
    flat("weather thunder")
    assert heard_at(flat, 66)["gale"] > 3 * rain["gale"]
    assert not heard_at(flat, 21)
    assert not heard_at(flat, 230).keys() - {"gale"}  # it snows up there
    flat("fill -6 68 -6 6 68 6 glass")
    assert set(heard_at(flat, 66)) == {"rain_on_roof", "gale"}
    flat("fill -6 68 -6 6 68 6 air", "fill -6 50 -6 6 63 6 water")
    shallow, deep = (heard_at(flat, y, underwater=True) for y in (61, 51))
    assert set(shallow) == {"rain_on_water"}
    assert shallow["rain_on_water"] > 2 * deep["rain_on_water"]


def test_thunder_comes_later_and_duller_from_further_away(flat):
    def first_sound(distance):
        flat(f"lightning {distance} 64 0")
        for ticks in range(1, 60):
            flat("tick 1")
            if sounds := flat.session.effects.sounds.take():
                return sounds[0].sound, ticks
        return None

    assert first_sound(2 * SOUND_SPEED - 1) == ("thunderclap", 2)
    assert first_sound(20 * SOUND_SPEED - 1) == ("thunder", 20)
