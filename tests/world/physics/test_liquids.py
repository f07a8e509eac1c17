import itertools

import numpy as np
import pytest

from tests.support import grid_of, scattered
from tests.world.physics.slow_liquids import BLOCKS, NAME, SlowWorld, current_at
from voxelsea.world.base.space import COLUMN_SHAPE, beside
from voxelsea.world.content.block_types import AIR, LAVA, WATER
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.light import channels
from voxelsea.world.physics.sampling import surroundings
from voxelsea.world.ticking import block_ticks
from voxelsea.world.ticking.block_ticks import run_scheduled_ticks, simulated_rows

AROUND = "count ~-12 60 ~-12 ~12 70 ~12"
CLUTTER = ["oak_slab", "oak_stairs[facing=east]", "oak_slab[type=top]", "glass", "poppy"]


def settle(grid):
    while len(grid.scheduled_ticks):
        grid.scheduled_ticks.now += 1
        run_scheduled_ticks(grid, simulated_rows(grid, [(0, 0)], 96))


def rough_ground(random):
    """Terraces with pits, walls and ledges, around the corner of four columns."""
    terraces = np.kron(random.integers(2, 6, (4, 4)), np.ones((5, 5), int))
    heights = terraces + random.choice([-2, -1, 0, 1], (20, 20), p=[0.02, 0.03, 0.85, 0.1])
    world = SlowWorld()
    for x, y, z in itertools.product(range(20), range(1, 9), range(20)):
        name = "stone" if y <= heights[x, z] or random.random() < 0.02 else "air"
        if y == heights[x, z] + 1 and random.random() < 0.08:
            name = random.choice(CLUTTER)
        world[x - 10, y, z - 10] = BLOCKS.parse(name)
    return world


@pytest.mark.sampled
@pytest.mark.parametrize("fluid", [WATER, LAVA])
@pytest.mark.parametrize("seed", range(4))
def test_flow_settles_as_a_slow_reference_does(seed, fluid):
    random = np.random.default_rng(seed)
    world, rock = rough_ground(random), np.zeros(COLUMN_SHAPE, np.uint16)
    rock[:10] = BLOCKS.parse("stone")
    grid = grid_of(lambda _: rock, radius=2)
    set_blocks(grid, world, 0)
    free = [cell for cell, state in world.items() if state == AIR]
    sources = [free[index] for index in random.choice(len(free), 8)]
    sources += [c for x, y, z in sources[:4] if (c := (x + 1, y, z + 1)) in free]

    for cells, state in ((sources, BLOCKS.parse(NAME[fluid])), (sources[::2], AIR)):
        before = SlowWorld(world)
        world.update(dict.fromkeys(cells, state))
        set_blocks(grid, dict.fromkeys(cells, state), 0)
        world.settle(fluid)
        settle(grid)
        assert sum(world[cell] != before[cell] for cell in world) > len(cells)
        assert {cell: grid.state(cell) for cell in world} == world


@pytest.mark.sampled
@pytest.mark.parametrize(("name", "cells", "ticks"), [("water", 113, 35), ("lava", 25, 90)])
@pytest.mark.parametrize("place", ["8 64 8", "0 64 0", "-17 64 15", "9999984 64 -9999984"])
def test_a_source_on_flat_ground_spreads_and_dries_up(flat, place, name, cells, ticks):
    flat(f"tp {place}", "fly on", f"setblock {place} {name}")
    assert flat(f"tick {ticks - 1}", AROUND)["counts"][name] < cells
    assert flat("tick 1", AROUND)["counts"][name] == cells
    assert len(flat.grid.scheduled_ticks) == 0
    assert name not in flat(f"setblock {place} air", "tick 200", AROUND)["counts"]
    assert flat(f"block {place}")["light"] == len(flat.grid.scheduled_ticks) == 0


def test_levels(flat):
    flat("setblock 0 64 20 water", "setblock 0 64 -20 lava", "tick 200")
    for z, levels in ((20, range(8)), (-20, range(0, 8, 2))):
        found = [flat(f"block {x} 64 {z}")["state"]["level"] for x in range(len(levels))]
        assert found == list(levels)
    assert flat("block 5 64 -20")["light"] == 13


def test_liquid_goes_down_first(flat):
    flat("setblock 5 70 5 water", "tick 5")
    assert (flat.block(5, 69, 5), flat.block(6, 70, 5)) == ("water[level=8]", "air")


@pytest.mark.parametrize(
    ("name", "hole", "seeks"),
    [("water", 5, True), ("water", 6, False), ("lava", 3, True), ("lava", 4, False)],
)
def test_liquid_heads_for_a_drop_that_is_near(flat, name, hole, seeks):
    flat(f"setblock {hole} 63 20 air", f"setblock 0 64 20 {name}", "tick 200")
    assert (flat("count -9 63 10 9 64 30")["counts"][name] == hole + 2) == seeks


@pytest.mark.parametrize(("name", "level"), [("water", 0), ("lava", 2)])
def test_only_water_makes_a_source_between_two(flat, name, level):
    flat("fill 0 63 5 2 63 5 air", f"setblock 0 63 5 {name}", f"setblock 2 63 5 {name}", "tick 30")
    assert flat.block(1, 63, 5) == f"{name}[level={level}]"


@pytest.mark.parametrize(
    ("lava", "water", "rock"),
    [
        ("0 63 5", "1 63 5", ("0 63 5", "obsidian")),
        ("0 63 5", "0 64 5", ("0 63 5", "obsidian")),
        ("0 63 5", "9 63 5", ("2 63 5", "cobblestone")),
        ("0 66 5", "0 63 5", ("0 63 5", "stone")),
    ],
)
def test_water_meets_lava(flat, lava, water, rock):
    flat("fill 0 63 5 9 63 5 air", f"setblock {lava} lava")
    flat("tick 60" if rock[1] == "cobblestone" else "tick 0", f"setblock {water} water", "tick 100")
    assert flat(f"block {rock[0]}")["block"] == rock[1]


def test_flow_washes_plants_and_torches_away_with_what_they_hold(flat):
    flat("setblock 1 64 9 poppy", "setblock 2 64 9 torch", "fill 3 64 9 3 66 9 sugar_cane")
    counts = flat("setblock 0 64 9 water", "tick 40", "count 0 64 9 3 66 9")["counts"]
    assert counts == {"water": 4, "air": 8}
    assert flat("block 2 65 9")["light"] == 0


def test_a_slab_that_takes_in_water_keeps_its_torch(flat):
    flat(
        "setblock 1 63 9 oak_slab[type=top]",
        "setblock 1 64 9 torch",
        "fill 0 63 9 2 63 9 water replace grass_block",
    )
    flat("tick 20")
    assert flat.block(1, 63, 9) == "oak_slab[type=top,waterlogged=true]"
    assert flat.block(1, 64, 9).startswith("torch")


def test_a_current_carries_the_player_and_a_pool_does_not(flat):
    assert flat("setblock -2 64 0 water", "tick 60")["position"][0] > 2
    flat("fill 30 60 30 40 63 40 water", "tp 32.5 61 32.5")
    assert flat("tick 60")["position"] == [32.5, 60, 32.5]


def test_one_can_duck_out_of_a_fall(flat):
    flat("setblock 0 64 0 oak_slab", "setblock 0 70 0 water", "tp 0.5 64.5 0.5", "tick 20")
    assert flat("hold sneak 1")["position"] == [0.5, 64.5, 0.5]


def test_currents_and_depths_equal_slow_ones():
    grid = grid_of(
        scattered(["water"] * 4 + ["water[level=0]"] * 3 + ["lava", "stone"], 3, range(4, 9), 0.8)
    )
    for cell in itertools.product(range(-2, 6), range(5, 8), range(-2, 6)):
        (x, y, z), own, pull = cell, BLOCKS[grid.state(cell)], np.zeros(2)
        for way in ((-1, 0), (1, 0), (0, -1), (0, 1)) if own.fluid else ():
            near, below = (BLOCKS[grid.state((x + way[0], h, z + way[1]))] for h in (y, y - 1))
            if near.fluid == own.fluid:
                pull += np.multiply(way, near.level % 8 - own.level % 8)
            elif not near.collides and below.fluid == own.fluid:
                pull += np.multiply(way, 8)
        strength = {WATER: 0.014, LAVA: 0.0023}.get(own.fluid, 0)
        assert current_at(grid, cell) == pytest.approx(strength * pull / (np.hypot(*pull) or 1))

        depth = 0
        for height in range(y, 10):
            if (state := BLOCKS[grid.state((x, height, z))]).fluid == WATER:
                depth = height + (1.5 if state.level == 8 else (8 - state.level) / 9) - y
            overhang = depth and state.fluid != WATER and state.name != "air"
            if str(state) != "water[level=0]" and not overhang:
                break
        light = grid.light(cell) or max(grid.light(beside(cell, side)) for side in range(6))
        sky, *rgb = np.divide(channels(light), 15)
        assert surroundings(grid, np.array([cell], float))[0] == pytest.approx([*rgb, sky, depth])


def test_a_resting_sea_has_no_cell_awake(flat):
    flat("fill -40 40 -40 40 63 40 water", "setblock 0 50 0 glass")
    assert len(flat.grid.scheduled_ticks) == 0
    flat("setblock 0 50 0 air")
    assert len(flat.grid.scheduled_ticks) == 1
    flat("tick 5")
    assert (flat.block(0, 50, 0), len(flat.grid.scheduled_ticks)) == ("water[level=0]", 0)


def test_a_flood_does_a_bounded_share_in_each_tick_and_ends_the_same(open_game, monkeypatch):
    script = "fill -3 66 5 3 66 20 water", "tick 5", "count -20 64 -10 20 66 40"
    free = open_game("free", preset="flat")
    assert free(*script)["counts"]["water"] == 2 * 112
    monkeypatch.setattr(block_ticks, "MOST_SCHEDULED_TICKS", 40)
    capped = open_game("capped", preset="flat")
    assert capped(*script)["counts"]["water"] == 112 + 40
    assert free("tick 200", script[-1]) == capped("tick 200", script[-1])


def test_flow_waits_at_the_edge_of_the_simulated_area_and_while_unloaded(open_game):
    pool = "count 36 64 -10 56 64 10"
    with open_game(preset="flat", simulation_distance=32) as game:
        assert game("setblock 46 64 0 water", "tick 100", pool)["counts"]["water"] == 64 + 13
        game("tp 5000 64 0", "tick 1", "count 9000 0 0 9400 0 400", "tick 1")
        assert (2, 0) not in game.grid.rows
        game("save")
    assert open_game()("tp 40 64 12", "tick 100", pool)["counts"]["water"] == 113
