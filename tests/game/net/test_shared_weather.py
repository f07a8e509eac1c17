"""The weather, as a guest has it."""

import pytest

from voxelsea.world.base.errors import GameError


def test_a_guest_joins_in_a_storm_and_sees_it_pass(party):
    party.run("gamerule weather_changes on", "weather thunder")
    ann = party.join("Ann", at="0.5 64 0.5")
    assert ann.sim.weather.state == party.sim.weather.state
    assert ann.sim.weather.rains_on((0, 64, 0))
    party.sim.state.weather_ticks = 1
    party.until(lambda: ann.sim.weather.state.rain < 0.95)
    assert ann.sim.weather.kind == "clear"


def test_a_player_may_ask_the_weather_but_not_set_it(party):
    ann = party.join("Ann")
    assert ann.run("weather").data["weather"] == "clear"
    with pytest.raises(GameError, match="owner"):
        ann.run("weather rain")
