import numpy as np
import pytest

from tests.support import grid_of, scattered
from voxelsea.game.core.weather import DURATIONS, FADE_TICKS
from voxelsea.game.protocol.events import LightningStruck
from voxelsea.world.base.errors import GameError
from voxelsea.world.physics.shelter import landing_heights, roof_at


def weather_ticks(game, count):
    """Runs the clock and the weather alone, and returns where lightning struck."""
    strikes = []
    for _ in range(count):
        game.sim.advance_clock()
        game.sim.weather.tick()
        events = game.sim.events.take(game.player.name)
        strikes += [event.point for event in events if isinstance(event, LightningStruck)]
    return strikes


def test_the_command_sets_and_tells_the_weather(flat):
    assert flat("weather") == {"weather": "clear", "ticks": None}
    assert flat("weather RAIN", "status")["weather"] == "rain"
    assert flat("gamerule weather_changes on", "weather thunder 5", "tick 4", "weather") == {
        "weather": "thunder",
        "ticks": 1,
    }
    assert flat("tick 1")["weather"] == "clear"


@pytest.mark.parametrize("words", ["snow", "rain 0", "rain soon", "rain 5 5"])
def test_a_bad_command_changes_nothing(flat, words):
    with pytest.raises(GameError):
        flat(f"weather {words}")
    assert flat.sim.weather.kind == "clear"


def test_with_the_rule_off_it_never_changes(flat):
    assert flat("weather rain 2", "tick 5")["weather"] == "rain"


def test_the_first_day_and_night_are_clear_and_then_rain_fades_in_and_out(flat):
    flat("gamerule weather_changes on", "tick 1")
    weather = flat.sim.weather
    weather_ticks(flat, 24_000)
    assert (weather.kind, weather.state.rain) == ("clear", 0)
    weather_ticks(flat, flat.sim.state.weather_ticks + FADE_TICKS // 2)
    assert weather.state.rain == pytest.approx(0.5, abs=0.01)
    weather_ticks(flat, flat.sim.state.weather_ticks + FADE_TICKS)
    assert (weather.kind, weather.state.rain) == ("clear", 0)
    assert weather.state.wetness > 0.5
    weather_ticks(flat, 2000)
    assert weather.state.wetness == 0


def test_spells_of_every_kind_come_and_last_as_long_as_they_should(flat):
    flat("gamerule weather_changes on", "tick 1")
    kinds = set()
    for _ in range(60):
        flat.sim.state.weather_ticks = 1
        weather_ticks(flat, 1)
        shortest, longest = DURATIONS[flat.sim.weather.kind]
        assert shortest <= flat.sim.state.weather_ticks <= longest
        kinds.add(flat.sim.weather.kind)
    assert kinds == set(DURATIONS)


def test_it_is_saved(open_game):
    with open_game(preset="flat") as game:
        game("gamerule weather_changes on", "weather thunder 500", "tick 20", "save")
    game = open_game()
    assert game("weather") == {"weather": "thunder", "ticks": 480}
    assert game.sim.weather.state.rain == 1


def test_sleeping_ends_the_rain(flat):
    flat("gamerule weather_changes on", "weather thunder", "time set night", "tp 0.5 64 0.5 0 40")
    flat("give red_bed", "hold use 1", "tick 10", "hold use 1")
    assert flat.sim.clock.time < 100
    assert (flat.sim.weather.kind, flat.sim.weather.state.rain) == ("clear", 0)


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_no_rain_falls_under_glass_or_leaves_in_a_cave_or_under_water(open_game, style):
    game = open_game(preset="flat", style=style)
    rains_on = game.sim.weather.rains_on
    game("setblock 2 200 0 glass", "setblock 3 70 0 oak_leaves", "setblock 4 64 0 torch")
    game("fill 6 30 0 8 33 2 air", "fill 10 61 0 12 63 2 water")
    assert not rains_on((0, 64, 0))
    game("weather rain")
    assert all(map(rains_on, [(0, 64, 0), (2, 201, 0), (4, 64, 0), (11, 64, 1), (0, 300, 0)]))
    assert not any(map(rains_on, [(2, 64, 0), (3, 64, 0), (7, 31, 1), (11, 63, 1), (11, 61, 1)]))
    assert not rains_on((9999, 64, 0))


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("biome", "falls"),
    [
        ("desert", None),
        ("badlands", None),
        ("savanna", None),
        ("snowy_taiga", "snow"),
        ("frozen_ocean", "snow"),
        ("jungle", "rain"),
    ],
)
def test_what_falls_depends_on_the_biome(open_game, biome, falls):
    game = open_game(seed=3)
    x, _, z = map(int, np.floor(game(f"locate {biome}")["position"]))
    game("weather rain")
    with game.loaded([(x >> 4, z >> 4)]):
        assert game.sim.weather.falling_on((x, roof_at(game.grid, x, z) + 1, z)) == falls
        assert game.sim.weather.falling_on((x, 250, z)) == (falls and "snow")


@pytest.mark.parametrize(
    ("biome", "rule", "falls"),
    [
        ("[biomes.Red_Desert]", 'plant = "fern"', [None, None]),
        ("[biomes.dunes]", 'plant = "cactus", biomes = ["dunes"], chance = 0.01', [None, None]),
        ('[biomes.tundra]\ntop = "snow_block"', 'plant = "fern"', ["snow", "snow"]),
        ("[biomes.alps]", 'plant = "snow", y = [100, 255]', ["rain", "snow"]),
        ("[biomes.meadow]", 'plant = "snow", density = 0.1', ["rain", "rain"]),
    ],
)
def test_what_falls_is_inferred_from_a_custom_recipe(open_game, tmp_path, biome, rule, falls):
    recipe = tmp_path / "own.toml"
    recipe.write_text(
        f"[spawn]\nat_origin = true\n{biome}\n[layers]\n"
        'rock = { kind = "band", block = "stone", y = [0, 63] }\n'
        f'cover = {{ kind = "cover", rules = [{{ on = ["stone"], {rule} }}] }}\n'
    )
    game = open_game(recipe=recipe)
    game("weather rain", "status")
    assert [game.sim.weather.falling_on((0, y, 0)) for y in (80, 120)] == falls


def test_the_roof_is_the_highest_block_or_liquid():
    names = ["glass", "oak_slab", "torch", "water", "poppy"]
    grid = grid_of(scattered(names, 1, list(range(10, 250, 7)), 0.05))
    heights = landing_heights(grid, (-1, 0))
    for x, z in np.ndindex(16, 16):
        stack = [grid.blocks[state] for state in grid.stack(x - 16, z).tolist()]
        roof = max(
            (y for y, block in enumerate(stack) if block.collides or block.fluid), default=-1
        )
        assert roof_at(grid, x - 16, z) == roof
        assert roof < heights[z, x] <= roof + 1


def test_lightning_strikes_the_open_ground_alike_in_every_run_and_only_in_thunder(open_game):
    games = [open_game(name, preset="flat", simulation_distance=32) for name in "ab"]
    for game in games:
        game("weather thunder", "tick 1")
    first, second = (weather_ticks(game, 4000) for game in games)
    assert first == second
    assert len(first) > 4
    assert {y for _, y, _ in first} == {64}
    games[0]("weather rain")
    assert not weather_ticks(games[0], 4000)


def test_lightning_strikes_the_roof_over_a_cell(flat):
    assert flat("setblock 9 70 9 glass", "lightning 9 64 9") == {"position": [9, 71, 9]}


@pytest.mark.parametrize(("spreads", "block"), [("on", "fire"), ("off", "air")])
def test_lightning_lights_a_fire_only_if_fire_spreads(flat, spreads, block):
    flat(f"gamerule fire_spreads {spreads}", "setblock 7 64 9 torch", "setblock 5 63 9 water")
    flat("lightning 9 64 9", "lightning 7 64 9", "lightning 5 64 9")
    assert [flat.block(x, 64, 9).split("[")[0] for x in (9, 7, 5)] == [block, "torch", "air"]
