"""Structures as the default recipe makes them."""

import functools
import itertools
import json
import math
import random
from pathlib import Path

import numpy as np
import pytest

from tests.support import grid_of, own_content, stitched
from tests.world.gen.support import among, generator, spawn_of, steps_from, touching
from voxelsea.world.base.space import column_of, square
from voxelsea.world.content.block_types import AIR, WATER
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import read_preset, unpack_recipe
from voxelsea.world.gen.search.locate import locate, names_to_locate
from voxelsea.world.gen.search.spawn import find_spawn
from voxelsea.world.gen.structures.contents import contents_in
from voxelsea.world.gen.structures.legend import OPEN_INDEX
from voxelsea.world.physics.reactions import find_reactions

SEEDS = range(24)
NAMES = list(generator(0).planners)
ON_LAND = ["lighthouse", "desert_temple", "ruined_tower", "mineshaft"]
TABLES = own_content().blocks.tables


@functools.cache
def bare_recipe():
    """The default recipe as it was released, before it had structures."""
    pin = Path(__file__).with_name("golden") / "default-73aed23f.json"
    return unpack_recipe(json.loads(pin.read_text())["recipe"])


class Site:
    """The columns under some pieces, and one more all round, as one array."""

    def __init__(self, maker, pieces):
        keys = np.array([key for piece in pieces for key in piece.box.columns()])
        (west, north), (east, south) = keys.min(axis=0) - 1, keys.max(axis=0) + 2
        self.xs, self.zs = range(west, east), range(north, south)
        self.states = stitched(lambda key: maker.column(key).states, self.xs, self.zs)

    def index(self, cell):
        return cell[1], cell[2] - 16 * self.zs[0], cell[0] - 16 * self.xs[0]

    def inside(self, box):
        low, high = self.index(box[:3]), self.index(box[3:])
        return tuple(map(slice, low, high))

    def can_reach(self, cell, starts, passable):
        """Whether a body two cells tall gets beside a cell, or on top of it."""
        room = passable & np.roll(passable, -1, axis=0)
        goal = np.zeros_like(room)
        goal[self.index(cell)] = True
        return (steps_from(starts, room)[touching(goal)] >= 0).any()


def nearest(seed, name):
    return generator(seed).planners[name].nearest(spawn_of(seed))


def block_at(maker, cell):
    x, y, z = cell
    return maker.blocks[maker.column(column_of(cell)).states[y, z & 15, x & 15]].name


def loot_in(maker, chest):
    found = contents_in(column_of(chest), maker.planners, maker.seed)
    return next(own.loot for own in found if own.cell == chest)


def maps_in(maker, structure):
    loot = (own for chest in structure.chests for own in loot_in(maker, chest))
    return {own.destination.name: own.destination for own in loot if own.destination}


@pytest.mark.sampled
@pytest.mark.parametrize("seed", SEEDS)
def test_a_wreck_and_a_ruin_lie_within_600_blocks_of_the_spawn(seed):
    for name in ("shipwreck", "ocean_ruin"):
        assert math.dist(nearest(seed, name).position[::2], spawn_of(seed)[::2]) <= 600, name


@pytest.mark.sampled
@pytest.mark.parametrize("seed", SEEDS)
def test_the_maps_lead_from_a_wreck_to_a_temple_whose_prize_a_diver_can_reach(seed):
    maker = generator(seed)
    from_wreck = maps_in(maker, nearest(seed, "shipwreck"))
    assert from_wreck.keys() == {"buried_treasure", "ocean_ruin"}
    x, y, z = from_wreck["buried_treasure"].position
    dug = [block_at(maker, (x, y - depth, z)) for depth in range(3)]
    assert dug == ["sand", "sand", "chest"]
    temples = [maps_in(maker, found)["ocean_temple"] for found in from_wreck.values()]
    for temple in set(temples):
        prize = temple.chests[0]
        assert block_at(maker, prize) == "chest"
        assert "conduit" in [own.entry.item for own in loot_in(maker, prize)]
        site = Site(maker, temple.pieces[:1])
        sea = np.zeros(site.states.shape, np.bool_)
        sea[maker.sea_level - 3] = True
        assert site.can_reach(prize, sea, ~TABLES.collides[site.states])


@pytest.mark.parametrize("name", NAMES)
def test_every_chest_and_spawner_is_where_its_plan_says(name):
    for seed in range(4):
        for piece in nearest(seed, name).pieces:
            for cell, entry in piece.markers:
                assert block_at(generator(seed), cell) == ("chest" if entry.loot else "spawner")


@pytest.mark.parametrize("name", ["shipwreck", "ocean_ruin"])
def test_a_diver_reaches_the_first_chest_without_digging(name):
    for seed in range(12):
        structure = nearest(seed, name)
        site = Site(generator(seed), structure.pieces[:1])
        sea = np.zeros(site.states.shape, np.bool_)
        sea[93] = True
        assert site.can_reach(structure.chests[0], sea, ~TABLES.collides[site.states]), seed


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_wreck_across_four_columns_is_whole_in_any_order(style):
    wrecks = ((seed, nearest(seed, "shipwreck").pieces[0]) for seed in SEEDS)
    seed, piece = next(own for own in wrecks if len(set(own[1].box.columns())) == 4)
    keys = list(piece.box.columns())
    results = []
    for shuffle in range(3):
        columns = {}
        for key in random.Random(shuffle).sample(keys, 4):
            fresh = Generator(
                generator(seed).recipe, seed, own_content().blocks, smooth=style == "smooth"
            )
            columns[key] = fresh.column(key).states
        xs, zs = (sorted({key[axis] for key in keys}) for axis in (0, 1))
        results.append(stitched(columns.get, xs, zs))
    assert all(np.array_equal(results[0], other) for other in results)
    west, bottom, north, east, top, south = piece.box
    built = results[0][bottom:top, north - 16 * zs[0] :, west - 16 * xs[0] :]
    built = built[:, : south - north, : east - west]
    planned = piece.palette.entries["flooded"][piece.cells]
    is_timber = among(planned, "_log")  # which no weathering takes
    assert is_timber.sum() > 20
    assert np.array_equal(built[is_timber], planned[is_timber])


@pytest.mark.parametrize("name", [*ON_LAND, "ocean_ruin", "ocean_temple", "vents"])
def test_nothing_hovers(name):
    for seed in range(4):
        pieces = nearest(seed, name).pieces
        pieces = pieces[:1] if name == "mineshaft" else pieces
        site = Site(generator(seed), pieces)
        for piece in pieces:
            levels, *ground_plan = site.inside(piece.box)
            lowest = TABLES.opaque[piece.palette.entries["state"][piece.cells[0]]]
            held = TABLES.opaque[site.states[(levels.start - 1, *ground_plan)]]
            assert held[lowest].mean() > (
                0.99 if generator(0).planners[name].layer.foundation else 0
            )


@pytest.mark.sampled
@pytest.mark.parametrize("name", NAMES)
def test_its_water_is_at_rest(name):
    """Nothing in or around it would flow, if it were disturbed."""
    for seed in range(3):
        maker = generator(seed)
        structure = nearest(seed, name)
        keys = {key for piece in structure.pieces for key in piece.box.columns()}
        x, z = column_of(structure.position)
        radius = 1 + max(max(abs(key[0] - x), abs(key[1] - z)) for key in keys)
        grid = grid_of(lambda key: maker.column((key[0] + x, key[1] + z)).states, radius)  # noqa: B023
        for piece in structure.pieces:
            cells = np.argwhere(piece.cells)[:, [2, 0, 1]] + piece.box[:3] - (16 * x, 0, 16 * z)
            _, results, _ = find_reactions(grid.cells, grid.physics, grid.addresses_of(cells))
            assert not (TABLES.fluid[results] == WATER).any(), (seed, structure.position)


def test_a_waterfall_is_wide_and_tall_under_a_pool():
    for seed in range(6):
        (piece,) = nearest(seed, "waterfall").pieces
        site = Site(generator(seed), [piece])
        states = site.states[site.inside(piece.box)]
        falling = (states == own_content().blocks.parse("water[level=8]")).sum(axis=(1, 2))
        levels = np.flatnonzero(falling >= 3)
        assert len(levels) >= 13
        assert (states[levels[-1] + 1] == own_content().blocks.defaults["water"]).sum() > 30


def test_all_of_a_mine_can_be_walked_from_its_shaft():
    for seed in range(4):
        mine = nearest(seed, "mineshaft")
        assert len(mine.pieces) > 8
        site = Site(generator(seed), mine.pieces)
        top = np.zeros(site.states.shape, np.bool_)
        x, ground, z = mine.position
        top[site.index((x, ground + 1, z))] = True
        steps = steps_from(top, ~TABLES.opaque[site.states])
        assert all((steps[site.inside(piece.box)] >= 0).sum() > 30 for piece in mine.pieces)


@pytest.mark.parametrize("name", NAMES)
def test_every_column_of_a_structure_asks_for_its_plan(name):
    for seed in range(4):
        for piece in nearest(seed, name).pieces:
            planner = generator(seed).planners[name]
            assert all(piece in planner.pieces_in(key) for key in piece.box.columns())


def test_a_collapse_leaves_nothing_in_the_air():
    for seed in range(12):
        is_block = nearest(seed, "ruined_tower").pieces[0].cells > OPEN_INDEX
        is_block = np.pad(is_block, 1)
        foot = is_block & (np.arange(len(is_block)) < 4)[:, None, None]
        assert np.array_equal(steps_from(foot, is_block) >= 0, is_block)


def test_buildings_on_land_keep_apart():
    for seed in range(4):
        for name in ON_LAND[1:]:
            own = nearest(seed, name)
            for earlier in ON_LAND[: ON_LAND.index(name)]:
                assert not generator(seed).planners[earlier].nearest(own.position, 94)


def test_a_dungeon_opens_into_a_cave():
    for seed in range(8):
        (room,) = nearest(seed, "dungeon").pieces
        site = Site(generator(seed), [room])
        walls = site.states[site.inside(room.box)][1:3].copy()
        walls[:, 1:-1, 1:-1] = own_content().blocks.defaults["stone"]
        assert 0 < (~TABLES.opaque[walls]).sum() < 30


def test_no_two_structures_of_a_kind_look_alike():
    wrecks = [nearest(seed, "shipwreck").pieces[0] for seed in SEEDS]
    assert len({wreck.cells.tobytes() for wreck in wrecks}) >= 10  # of 4 variants in 4 turns
    assert len({wreck.palette.entries["state"].tobytes() for wreck in wrecks}) >= 8


@pytest.mark.sampled
@pytest.mark.parametrize("seed", SEEDS)
def test_a_seed_keeps_its_spawn(seed):
    before = Generator(bare_recipe(), seed, own_content().blocks)
    assert find_spawn(generator(seed)) == find_spawn(before)


@pytest.mark.sampled
@pytest.mark.parametrize("name", [*ON_LAND, "waterfall", "buried_treasure"])
def test_a_seed_keeps_its_trees_and_all_that_shows_beside_a_structure(name):
    for seed in range(3):
        structure = nearest(seed, name)
        now = Site(generator(seed), structure.pieces[:1])
        before = Site(Generator(bare_recipe(), seed, own_content().blocks), structure.pieces[:1])
        rooted = among(before.states, "_log") & np.roll(
            own_content().blocks.natural[before.states], 1, 0
        )
        assert np.array_equal(now.states[rooted], before.states[rooted])
        tops = [255 - TABLES.opaque[own.states][::-1].argmax(axis=0) for own in (now, before)]
        differs = tops[0] != tops[1]
        for key in itertools.product(now.xs, now.zs):
            if any(planner.pieces_in(key) for planner in generator(seed).planners.values()):
                _, z, x = now.index((16 * key[0], 0, 16 * key[1]))
                differs[z : z + 16, x : x + 16] = False
        assert differs.mean() < 0.002  # the floor of a cave that is open to the sky


def test_flooded_caves_are_open_to_the_sea_and_closed_to_the_dry_ones():
    maker = generator(3)
    x, _, z = locate(maker, "flooded_cave", (0, 0, 0)).view.feet
    keys = square(column_of((x, 0, z)), 4)
    xs, zs = (sorted({key[axis] for key in keys}) for axis in (0, 1))
    protos = {key: maker.proto_column(16 * key[0], 16 * key[1]) for key in keys}
    states = stitched(lambda key: protos[key].states, xs, zs)[:90]
    ground = stitched(lambda key: protos[key].ground[8:-8, 8:-8], xs, zs)[0]
    water = TABLES.fluid[states] == WATER
    caves = water & (np.arange(90)[:, None, None] < ground - 4)
    sea = np.zeros_like(water)
    sea[-1] = True
    assert (steps_from(sea, water)[caves] >= 0).sum() > 2000
    assert (states == AIR).sum() > 2000
    assert not (touching(water) & (states == AIR)).any()


def test_each_region_of_caves_has_its_own_walls():
    rocks = {
        "lush_cave": ("moss_block", "mossy_cobblestone"),
        "crystal_cave": ("calcite", "amethyst_block", "diorite"),
        "dripstone_cave": ("dripstone_block", "terracotta", "granite"),
        "scorched_cave": ("basalt", "blackstone"),
    }
    for place, names in rocks.items():
        x, y, z = map(math.floor, locate(generator(3), place, (0, 0, 0)).view.feet)
        states = generator(3).proto_column(x // 4 * 4 - 8, z // 4 * 4 - 8).states[y : y + 4]
        walls = touching(states == AIR) & TABLES.opaque[states]
        assert among(states[walls], *names).mean() > 0.5, place


@pytest.mark.sampled
@pytest.mark.parametrize("seed", [0, 1])
def test_locate_gives_room_to_be_at_every_structure_and_place(seed):
    maker = generator(seed)
    for name in {*names_to_locate(maker)} - {*maker.biomes.names, "cave", "lava"}:
        view, chest = locate(maker, name, spawn_of(seed))
        x, y, z = map(math.floor, view.feet)
        body = maker.column((x >> 4, z >> 4)).states[y : y + 2, z & 15, x & 15]
        assert not TABLES.collides[body].any(), name
        has_chests = name in maker.planners and name not in ("vents", "waterfall")
        assert block_at(maker, chest) == "chest" if has_chests else chest is None


def test_the_ocean_preset_has_the_whole_voyage():
    for seed in range(4):
        maker = Generator(read_preset("ocean"), seed, own_content().blocks)
        found = maps_in(maker, maker.planners["shipwreck"].nearest((0, 0, 0)))
        assert found.keys() == {"buried_treasure", "ocean_ruin"}
        assert "ocean_temple" in maps_in(maker, found["ocean_ruin"])
