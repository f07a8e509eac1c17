"""Builds and craters show beyond the view distance, and on the map."""

import time

import numpy as np
import pytest

from tests.support import middle
from tests.world.storage.support import install
from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.client.maps.terrain import terrain_picture
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.render.horizon.boxes import MOST_BOXES, boxes_around, merged_boxes
from voxelsea.render.horizon.edit_summary import EditSummariser
from voxelsea.render.horizon.edited_columns import EditedColumns
from voxelsea.render.horizon.tile_contents import tile_contents
from voxelsea.world.base.space import COLUMN_SHAPE
from voxelsea.world.gen.search.lod_heightmap import LodHeightmap

TOWER = "fill -4 64 200 4 110 208 bricks"
FACING_THE_TOWER = ("fly on", "time set noon", "set field_of_view 30", "tp 0.5 90 0.5 0 0")


def painted(boxes, shape):
    cells = np.zeros(shape, np.uint16)
    for west, bottom, north, east, top, south, state in boxes:
        assert not cells[bottom:top, north:south, west:east].any()
        cells[bottom:top, north:south, west:east] = state
    return cells


def latest(game):
    edited = EditedColumns(game.world)
    return {key: edited.latest(key) for key in edited.keys}


def contents(game, tile):
    summaries = {key: column.summary() for key, column in latest(game).items() if column.summary()}
    return tile_contents(LodHeightmap(game.world.generator), tile, summaries)


def sees_bricks(game):
    red, _, blue = middle(game.picture(), radius=3)
    return red > blue


def test_merged_boxes_cover_each_cell_once_with_its_own_value():
    values = np.random.default_rng(1).choice(np.uint16([0, 5, 5, 9]), (4, 4, 4))
    np.testing.assert_array_equal(painted(merged_boxes(values), values.shape), values)
    assert len(merged_boxes(np.ones((4, 4, 4), np.uint16))) == 1


def test_an_intricate_wall_takes_few_boxes_and_stays_thin():
    built = np.zeros(COLUMN_SHAPE, np.uint16)
    built[65:120, 5] = np.random.default_rng(1).choice([0, 7, 7, 7, 8], (55, 16))
    boxes = boxes_around(built)
    cells = painted(boxes, COLUMN_SHAPE)
    assert len(boxes) <= MOST_BOXES
    assert cells[built > 0].all()
    assert np.count_nonzero(cells) == np.count_nonzero(cells[65:120, 5])


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_far_tower_shows_until_it_is_undone_and_after_reopening(open_game, style):
    with open_game(preset="flat", style=style, horizon_distance=512) as game:
        game(*FACING_THE_TOWER)
        bare = game.picture()
        game(TOWER)
        assert sees_bricks(game)
        game("undo")
        np.testing.assert_array_equal(game.picture(), bare)
        game("redo", "save")
    game = open_game(horizon_distance=512)
    game(*FACING_THE_TOWER)
    assert sees_bricks(game)
    assert (0, 12) not in game.grid.rows


def test_a_near_edit_is_read_only_once_the_player_leaves(open_game, monkeypatch):
    game = open_game(preset="flat", view_distance=64, horizon_distance=256)
    view, calls, summarise = offscreen_view(game.session), [], EditSummariser.summarise
    monkeypatch.setattr(EditSummariser, "summarise", lambda *a: calls.append(a) or summarise(*a))
    for line, expected in (("setblock 3 64 3 bricks", 0), ("tp 80 64 0", 1), ("tp 96 64 0", 1)):
        game(line)
        view.complete(view.camera((8, 8)))
        assert len(calls) == expected


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_a_crater_lowers_the_ground_and_a_mine_leaves_no_trace(open_game, style):
    game = open_game(preset="flat", style=style)
    game("fill 2 20 2 9 23 9 air")
    assert latest(game)[0, 0].summary() is None
    game("explode 128 63 32 8")
    west, east = contents(game, (0, 0, 4)).patch, contents(game, (128, 0, 4)).patch
    assert west.heights[8, 32] == east.heights[8, 0] < west.heights[0, 0] - 2
    assert west.states[0, 8, 32] != west.states[0, 0, 0]


def test_a_sculpted_hill_is_ground_and_a_floating_ball_is_not(open_game):
    game = open_game(preset="flat", style="smooth")
    game("sculpt add 32 63 32 10")
    hill = contents(game, (0, 0, 4))
    assert (hill.patch.heights[8, 8], len(hill.boxes)) == (pytest.approx(74, abs=1), 0)
    game("sculpt add 64 120 64 3 sphere stone")
    ball = contents(game, (0, 0, 4))
    assert ball.patch.heights[16, 16] == ball.patch.heights[0, 0]
    assert ball.boxes[:, 1].min() > 110


def test_a_felled_tree_is_gone_and_a_dry_pit_is_not_flooded(open_game):
    game = open_game()
    before = contents(game, (128, 608, 4))
    x, y, z = next(tree[:3] for tree in before.trees if min(tree[0] - 140, tree[2] - 620) > 0)
    game(f"fill {x - 2} 90 {z - 2} {x + 2} {y + 30} {z + 2} air")
    after = contents(game, (128, 608, 4))
    assert [x, y, z] not in after.trees[:, :3].tolist()
    assert len(after.trees) > len(before.trees) - 4
    dug = after.patch.heights < before.patch.heights - 2
    assert dug.any()
    assert not after.flooded[dug].any()


def test_a_world_of_format_1_shows_its_builds(open_game, home):
    install(home, "1")
    game = open_game("Format 1", seed=None)
    boxes = contents(game, (-256, -640, 4)).boxes
    planks = boxes[boxes[:, 6] == game.grid.blocks.parse("oak_planks")]
    assert (planks[:, 0].min(), planks[:, 3].max()) == (-160, -139)


@pytest.mark.parametrize("spacing", [1, 16])
def test_the_map_shows_a_thin_wall_at_any_zoom_until_it_is_undone(flat, spacing):
    def changed_pixels():
        generator = flat.world.generator
        bare = terrain_picture(generator, (-320, 0), spacing, 32)
        picture = terrain_picture(generator, (-320, 0), spacing, 32, latest(flat))
        return {*map(tuple, np.argwhere((picture != bare).any(axis=2)).tolist())}

    flat("fill -315 64 -9 -315 70 9 bricks")
    assert changed_pixels() == {(16 + z // spacing, 16 + 5 // spacing) for z in range(-9, 10)}
    flat("undo")
    assert not changed_pixels()


def test_a_map_tile_with_many_edited_columns_gains_them_in_stages(flat, monkeypatch):
    ensure_offscreen_context()
    from voxelsea.game.client.maps.tiles import MapTiles

    monkeypatch.setattr("voxelsea.game.client.maps.tiles._COLUMNS_PER_STAGE", 2)
    monkeypatch.setattr(
        "voxelsea.game.client.ui.background_pictures.picture_of", lambda pixels, **_: [pixels]
    )
    flat("fill 0 64 0 79 64 0 bricks")
    tiles, walls = MapTiles(flat.world.generator, EditedColumns(flat.world)), set()
    for _ in range(2000):
        (picture,) = tiles.get([(0, 0, 1)])
        if picture:
            walls.add((picture[0][0, :, 0] > picture[0][0, :, 1]).sum())
        if 80 in walls:
            break
        time.sleep(0.005)
    assert walls == {32, 64, 80}
