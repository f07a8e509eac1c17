import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import grid_of, lit_column, own_content, scattered, stitched
from voxelsea.world.base.space import DOWN, NORMALS, UP, square
from voxelsea.world.editing.edit import apply_edit
from voxelsea.world.grid.light import channels
from voxelsea.world.grid.region import Region

BLOCKS = own_content().blocks
TABLES = BLOCKS.tables


def slow_light(states):
    """Lets every cell of a [y, z, x] world shine on its neighbours, until nothing changes."""
    states = np.pad(states, ((0, 1), (0, 0), (0, 0)))  # the sky
    emission = TABLES.emission[states]
    light = np.stack([0 * emission, emission >> 8, emission >> 4 & 15, emission & 15]).astype("i1")
    light[0, -1] = 15
    ways = []
    for side, (dx, dy, dz) in enumerate(NORMALS):
        source = tuple(slice(max(-d, 0), -d if d > 0 else None) for d in (dy, dz, dx))
        target = tuple(slice(max(d, 0), d if d < 0 else None) for d in (dy, dz, dx))
        leaving = TABLES.cover[states[source], side] * (emission[source] == 0)
        is_open = leaving | TABLES.cover[states[target], side ^ 1] != 0b1111
        is_free = ~TABLES.shades[states[target]] & (side == DOWN)
        ways.append(((..., *source), (..., *target), is_open, is_free))
    while True:
        before = light.copy()
        for source, target, is_open, is_free in ways:
            arriving = light[source] - 1
            arriving[0] += is_free & (light[source][0] == 15)
            np.maximum(light[target], arriving * is_open, out=light[target])
        if (light == before).all():
            sky, red, green, blue = light[:, :-1].astype(np.uint16)
            return sky << 12 | red << 8 | green << 4 | blue


NAMES = ["air", "stone", "glass", "oak_leaves", "ice", "water", "lava", "torch", "sea_lantern"]
NAMES += ["oak_slab", "stone_stairs"]
TOP = 40  # nothing is built this high, so the reference can stop there
# Around the corner of four columns, and across the border between two sections.
PLACES = st.tuples(st.integers(-5, 4), st.integers(10, 21), st.integers(-5, 4))
STATES = st.sampled_from(NAMES).flatmap(lambda name: st.sampled_from(BLOCKS.matching(name)))
KEYS = st.tuples(st.integers(-2, 1), st.integers(-2, 1))
STEPS = st.one_of(
    st.tuples(st.just("set"), PLACES, STATES),
    st.tuples(st.just("fill"), st.tuples(PLACES, PLACES), STATES),
    st.tuples(st.just("unload or reload"), KEYS, st.none()),
)


def cavern(seed):
    """A roof with a few holes, over scattered rock and a few lamps."""
    clutter = scattered(["stone"] * 30 + NAMES[2:6] + NAMES[-2:], seed, range(8, 20), 0.3)
    lamps = scattered(["lava", "torch", "sea_lantern"], seed + 1, range(8, 20), 0.0005)
    roof = scattered(["stone"], seed + 2, range(20, 21), 0.99)
    return lambda key: np.maximum.reduce([clutter(key), lamps(key), roof(key)])


@pytest.mark.slow
@settings(max_examples=40)
@given(st.integers(0, 1000), st.lists(STEPS, min_size=6, max_size=24))
def test_light_after_edits_unloads_and_reloads_equals_a_full_relight(seed, steps):
    grid, stored = grid_of(cavern(seed), radius=2), {}
    for kind, where, state in steps:
        if kind == "unload or reload" and where in stored:
            grid.add(where, lit_column(stored.pop(where)))
        elif kind == "unload or reload":
            stored[where] = grid.column_states(where)
            grid.remove(where)
        else:
            region = Region.between(*where) if kind == "fill" else Region(where, where)
            if all(map(grid.surrounded, region.columns())):
                addresses = region.addresses(grid)
                apply_edit(grid, addresses, np.full(len(addresses), state, np.uint16), 0)

    span = range(-2, 3)
    world = stitched(lambda k: stored[k] if k in stored else grid.column_states(k), span, span)
    expected = slow_light(world[:TOP])

    def check():
        for x, z in filter(grid.surrounded, square((0, 0), 1)):
            part = expected[:, 16 * (z + 2) : 16 * (z + 3), 16 * (x + 2) : 16 * (x + 3)]
            np.testing.assert_array_equal(grid.column_lights((x, z))[:TOP], part)

    check()
    for key, states in stored.items():
        grid.add(key, lit_column(states))
    check()


@pytest.mark.sampled
@pytest.mark.parametrize("name", NAMES)
def test_light_at_the_top_of_the_world_equals_a_full_relight(name):
    states = scattered([name, "stone"], 5, range(252, 256), 0.7)((0, 0))
    lit = lit_column(states).sections[16:].reshape(states.shape)
    np.testing.assert_array_equal(lit, slow_light(states))


def test_a_step_costs_one_level_across_a_border(flat):
    flat("fill -20 30 0 20 30 0 air", "setblock -1 30 0 torch")
    assert [flat(f"block {x} 30 0")["light"] for x in (-1, 0, 1, 12, 13)] == [14, 13, 12, 1, 0]
    flat("setblock -1 30 0 air")
    assert flat("block 0 30 0")["rgb"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("lid", "sky"), [("glass", 15), ("water", 15), ("oak_leaves", 4), ("ice", 4), ("stone", 0)]
)
def test_skylight_down_a_shaft(flat, lid, sky):
    flat("fill 0 50 0 0 63 0 air", f"setblock 0 63 0 {lid}")
    assert channels(flat.grid.light((0, 53, 0)))[0] == sky


def test_a_slab_is_open_on_one_side_only(blocks):
    cover = blocks.tables.cover[blocks.parse("oak_slab")]
    assert (cover[DOWN], cover[UP]) == (0b1111, 0)
