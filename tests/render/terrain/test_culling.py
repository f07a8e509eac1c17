import itertools

import numpy as np
import pytest

from tests.support import grid_of, scattered
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render.terrain.meshing.portals import REGIONS, find_portals
from voxelsea.render.terrain.meshing.snapshot import ALL_SECTIONS, take_snapshot
from voxelsea.render.terrain.meshing.visibility import shadow_ranges
from voxelsea.world.base.space import NORMALS


def slow_portals(is_open):
    """Of one section, given as [x, y, z]."""
    left, regions = set(map(tuple, np.argwhere(is_open).tolist())), [[] for _ in range(REGIONS)]
    count = 0
    while left:
        region = [min(left, key=lambda cell: (cell[1], cell[2], cell[0]))]
        left.remove(region[0])
        for cell in region:
            found = left & set(map(tuple, (cell + NORMALS).tolist()))
            left -= found
            region += found
        regions[min(count, REGIONS - 1)] += region
        count += any({0, 15} & set(cell) for cell in region)
    portals = np.zeros((REGIONS, 6, 4), int)
    for (number, region), side in itertools.product(enumerate(regions), range(6)):
        axis = side >> 1
        spots = [
            (c[(axis + 1) % 3], c[(axis + 2) % 3]) for c in region if c[axis] == 15 * (side & 1)
        ]
        if spots:
            portals[number, side] = *np.min(spots, axis=0), *np.max(spots, axis=0) + 1
    return portals


@pytest.mark.parametrize("share", [0.3, 0.75, 0.9, 0.998, 1])
def test_the_portals_are_those_that_a_slow_search_finds(share):
    grid = grid_of(scattered(["stone"] * 99 + ["glass"] * (share < 0.9), 1, range(16, 32), share))
    portals = find_portals(take_snapshot(grid, (0, 0), ALL_SECTIONS), grid.blocks.tables)
    is_open = ~grid.blocks.tables.opaque[grid.column_states((0, 0))].transpose(2, 0, 1)
    for section in range(3):
        expected = slow_portals(is_open[:, 16 * section : 16 * section + 16])
        np.testing.assert_array_equal(portals[section], expected)


def draw_everything(terrain, frame, slots):
    """Each section within reach, from every side, with the same detail as the game would give."""
    from voxelsea.render.passes import terrain as module

    store, eye, reach = (
        terrain._store,
        module._eye_in_column(frame.camera),
        module._detail_distances(frame),
    )
    sunlit, no_planes = np.ones_like(store.sunlit), np.zeros((0, 4))
    halves = [
        shadow_ranges(store.offsets, sunlit, slots, no_planes, eye, (way,) * 3, reach)
        for way in (-1.0, 1.0)
    ]
    runs = [[] for _ in halves[0].lengths]
    for number, half in enumerate(halves):
        for batch, length in enumerate(half.lengths):
            if not (number and batch == module.TRANSLUCENT):  # twice would show
                runs[batch] += zip(
                    half.starts[batch, :length], half.counts[batch, :length], strict=True
                )
    table = np.zeros((2, len(runs), max(map(len, runs))), np.int32)
    for batch, own in enumerate(runs):
        table[:, batch, : len(own)] = np.reshape(own, (-1, 2)).T
    return type(halves[0])(*table, np.zeros_like(table[0]), np.array([*map(len, runs)]))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("preset", "quality", "cameras"),
    [("default", "fast", 40), ("default", "balanced", 12), ("caverns", "fast", 16)],
)
def test_culling_never_changes_the_picture(open_game, monkeypatch, preset, quality, cameras):
    game = open_game(seed=3, preset=preset, quality=quality, view_distance=64)
    view, random = offscreen_view(game.session), np.random.default_rng(1)
    game("time set noon", "fly on", "tick 0")
    (x, ground, z), culled, whole, heights = game.player.position, 0, 0, []
    while len(heights) < cameras:
        y = random.uniform(
            *((8, 80), (ground - 12, ground + 25), (200, 300))[len(heights) % 5 // 2]
        )
        place = x + random.uniform(-24, 24), y, z + random.uniform(-24, 24)
        game("tp {} {} {} {} {}".format(*place, random.uniform(0, 360), random.uniform(-70, 85)))
        if y < 250 and game("block ~ ~1.62 ~")["block"] not in ("air", "water"):
            continue
        heights.append(y)
        picture = np.array(view.photograph((200, 120))).astype(int)
        culled += view.renderer.quads_drawn
        with monkeypatch.context() as patch:
            patch.setattr("voxelsea.render.gl.context.shares_memory", lambda: False)
            patch.setattr("voxelsea.render.passes.terrain.TerrainPass.cull", draw_everything)
            reference = np.array(view.photograph((200, 120))).astype(int)
        whole += view.renderer.quads_drawn
        # Where two faces meet at one depth, the order of drawing decides a stray pixel.
        assert (np.abs(picture - reference).max(axis=2) > 2).sum() <= 3, game.player
    assert min(heights) < 60 < 200 < max(heights)
    assert culled < whole / 10


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "quality"), [("blocks", "fast"), ("blocks", "fancy"), ("smooth", "balanced")]
)
def test_culling_by_depth_leaves_out_only_what_is_hidden(open_game, monkeypatch, style, quality):
    game = open_game(seed=3, style=style, quality=quality, view_distance=80, horizon_distance=512)
    view = offscreen_view(game.session)
    from voxelsea.render.passes import horizon
    from voxelsea.render.pipeline import terrain_draws

    cull, kept = terrain_draws.unhidden_quads, []
    cull_far, kept_far = horizon.unhidden_triangles, []

    def counting(*arguments):
        indices, ends = cull(*arguments)
        kept.append(len(indices))
        return indices, ends

    def counting_far(*arguments):
        indices = cull_far(*arguments)
        kept_far.append(len(indices))
        return indices

    def picture_and_triangles():
        kept.clear()
        kept_far.clear()
        return np.array(view.photograph((322, 181))), (sum(kept) // 3, sum(kept_far) // 3)

    monkeypatch.setattr(horizon, "unhidden_triangles", counting_far)
    monkeypatch.setattr(terrain_draws, "unhidden_quads", counting)
    game("time set noon", "fly on", "set current_strength 2", "set wave_height 2", "tick 7")
    game("fill ~-2 ~ ~4 ~3 ~3 ~4 bricks", "fill ~-5 ~ ~-1 ~-5 ~5 ~3 bricks")
    x, y, z = game.player.position
    places = [(x, y + 1, z, yaw, 5) for yaw in (10, 100, 190, 280)] + [(-89, 88, -523, -76, 7)]
    totals = np.zeros((2, 2))
    for place in places:
        game("tp {} {} {} {} {}".format(*place))
        picture, culled = picture_and_triangles()
        with monkeypatch.context() as patch:
            patch.setattr("voxelsea.render.pipeline.depth_culler.DepthCuller.read", lambda _: None)
            reference, whole = picture_and_triangles()
        assert np.array_equal(picture, reference), place
        totals += culled, whole
    assert (totals[0] < 0.95 * totals[1]).all()


def test_a_sealed_cave_is_left_out_until_a_shaft_shows_it(flat):
    view = offscreen_view(flat.session)

    def quads():
        view.photograph((64, 64))
        return view.renderer.quads_drawn

    flat("fly on", "tp 8.5 70 8.5 0 90")
    plain = quads()
    flat("fill 2 18 2 13 28 13 air")
    assert quads() == plain
    flat("fill 8 29 8 8 63 8 air")
    assert quads() > plain + 12 * 12
