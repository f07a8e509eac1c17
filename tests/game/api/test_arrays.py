import copy
import json

import numpy as np
import pytest
from PIL import Image

import voxelsea
from voxelsea.game.api.arrays import palette_of

NAMES = np.array(["stone", "glass", "air", "oak_log[axis=x]", "red_wool"])


def test_the_example_of_the_interface(world):
    world.blocks[0:10, 64:70, 0:10] = "stone"
    assert world.blocks[3, 64, 3] == "stone"
    assert type(world.blocks[3, 64, 3]) is str
    solid = world.blocks[0:16, 0:256, 0:16] != "air"
    assert (solid.dtype, solid.shape, solid.sum()) == (bool, (16, 256, 16), 64 * 256 + 600)
    world.blocks[0:16, 0:256, 16:32] = np.where(solid, "glass", "air")
    assert world.run("count 0 0 16 15 255 31")["counts"]["glass"] == solid.sum()


def test_an_array_is_x_y_z_and_agrees_with_the_block_command(world):
    blocks = np.random.default_rng(1).choice(NAMES, (5, 3, 20))
    world.blocks[-18:-13, 70:73, -9:11] = blocks
    assert np.array_equal(world.blocks[-18:-13, 70:73, -9:11], blocks)
    for x, y, z in np.ndindex(2, 3, 4):
        facts = world.run(f"block {x - 18} {y + 70} {z * 5 - 9}")
        assert facts["block"] == blocks[x, y, z * 5].partition("[")[0]
    assert set(world.block_types[-18:-13, 70:73, -9:11].ravel()) == {
        name.partition("[")[0] for name in NAMES
    }


def test_a_rare_name_in_a_large_array_is_not_missed():
    blocks = np.random.default_rng(1).choice(NAMES, 50_000)
    blocks[[7, 20_001, -1]] = "aaa", "zzz", "mud"
    names, indices = palette_of(blocks)
    assert np.array_equal(np.array(names)[indices], blocks)


def test_indexing_follows_numpy(world):
    rng = np.random.default_rng(2)
    model = np.full((8, 8, 8), "air", object)
    indices = [
        np.s_[1, 2:5, 0:8],
        np.s_[0:8:3, 7, 1:7:2],
        np.s_[6:1:-1, 0:2, 3],
        np.s_[3:3, 0:2, 0:2],
        ([1, 5, 1], [0, 3, 0], [2, 2, 2]),
        (np.arange(4)[:, None], 6, np.arange(3)),
    ]
    for x, y, z in indices:
        up = slice(y.start + 100, y.stop + 100) if isinstance(y, slice) else np.add(y, 100)
        for shape in (model[x, y, z].shape, model[x, y, z].shape[-1:], ()):
            model[x, y, z] = world.blocks[x, up, z] = rng.choice(NAMES, shape)
            assert np.array_equal(world.blocks[x, up, z], model[x, y, z])
            assert np.array_equal(world.blocks[0:8, 100:108, 0:8], model)


def test_a_position_and_rows_of_cells_are_indices(world):
    world.blocks[-0.5, 70.9, 2.2] = "clay"
    world.blocks[np.array([[1, 70, 1], [900, 70, -900]])] = ["bricks", "glass"]
    assert world.blocks[[-1, 70, 2]] == "clay"
    assert list(world.blocks[[1, 900], 70, [1, -900]]) == ["bricks", "glass"]
    assert world.blocks[0, :, 0].shape == (256,)


def test_an_empty_name_leaves_a_cell_and_a_longer_one_is_not_cut_short(world):
    world.blocks[0:3, 63, 5] = ["", "gold_block", ""]
    row = world.blocks[0:3, 63, 5]
    assert list(row) == ["grass_block", "gold_block", "grass_block"]
    row[0] = "light_blue_stained_glass"
    world.blocks[0:3, 63, 5] = row
    assert world.blocks[0, 63, 5] == "light_blue_stained_glass"


def test_writing_back_what_was_read_changes_nothing(world):
    world.run("fill 2 64 2 4 64 2 oak_fence")
    world.run("setblock 2 64 4 oak_door[facing=east,open=true]")
    world.run("setblock 4 64 4 chest")
    world.run("item replace block 4 64 4 container.0 with diamond 5")
    before = world.blocks[0:8, 60:68, 0:8]
    world.blocks[0:8, 60:68, 0:8] = before
    world.blocks[10:18, 60:68, 0:8] = before
    assert np.array_equal(world.blocks[10:18, 60:68, 0:8], before)
    assert world.run("block 4 64 4")["items"] == {"diamond": 5}


def test_doors_are_whole_and_fences_connect(world):
    world.blocks[2, 64, 2] = "oak_door"
    world.blocks[4:7, 64, 2] = ["iron_door", "oak_fence", "oak_fence"]
    world.blocks[[8], [64], [2]] = "oak_door"
    assert all("half=upper" in name for name in world.blocks[[2, 4, 8], 65, 2])
    assert "east=true" in world.blocks[5, 64, 2]
    world.blocks[[8], [65], [2]] = "air"
    assert world.blocks[8, 64, 2] == "air"


def test_smooth_ground_reads_by_its_name_and_stays_smooth():
    with voxelsea.open("hills", seed=1, preset="flat", style="smooth") as world:
        ground = world.blocks[0:4, 60:66, 0:4]
        assert set(ground[:, 3].ravel()) == {"grass_block"}
        ground[1, 5, 1] = "bricks"
        world.blocks[0:4, 60:66, 0:4] = ground
        assert world.run("block 2 63 2")["state"] == {"smooth": True}
        assert world.undo() == 1


def test_light_heights_and_biomes(world):
    world.blocks[20:25, 70, 20:23] = "stone"
    world.blocks[22, 64, 21] = "glowstone"
    world.blocks[19, 64, 20] = "poppy"
    assert world.heights[19:21, 20:24].tolist() == [[63] * 4, [70, 70, 70, 63]]
    assert world.heights[[20, 500], [20, -500]].tolist() == [70, 63]
    for cell in ((22, 69, 21), (25, 64, 21), (22, 10, 21)):
        facts = world.run("block {} {} {}".format(*cell))
        assert (world.sky_light[cell], world.block_light[cell]) == (facts["sky"], facts["light"])
    assert world.block_light[22:26, 64, 21].tolist() == [15, 14, 13, 12]
    assert world.biomes[3, 4] == facts["biome"]


def test_heights_and_biomes_of_real_terrain_are_by_x_and_z():
    with voxelsea.open("land", seed=3) as world:
        heights, biomes = world.heights[-40:40:9, 90:200:13], world.biomes[-40:40, 90:200]
        assert len(np.unique(heights)) > 5
        for (i, k), y in np.ndenumerate(heights):
            x, z = 9 * i - 40, 13 * k + 90
            assert world.blocks[x, y, z] not in ("air", "water")
            assert world.run(f"block {x} {y} {z}")["biome"] == biomes[9 * i, 13 * k]


def test_block_data_is_copied_undone_and_goes_with_its_block(world):
    world.blocks[1, 64, 1] = "stone"
    world.block_data[1, 64, 1] = {"count": np.int64(3), "at": (1, 2)}
    world.run("clone 1 64 1 1 64 1 5 64 5")
    assert world.block_data[5, 64, 5] == {"count": 3, "at": [1, 2]}
    with pytest.raises(voxelsea.Error, match="assign a whole dict"):
        world.block_data[5, 64, 5]["count"] = 4
    assert json.dumps(copy.deepcopy(world.block_data[5, 64, 5])) == '{"count": 3, "at": [1, 2]}'
    world.blocks[5, 64, 5] = "dirt"
    assert world.block_data[5, 64, 5] == {}
    world.undo()
    assert world.block_data[5, 64, 5]["count"] == 3


def test_colours_become_blocks(world):
    assert "red" in world.blocks_like((200, 20, 20))
    picture = Image.new("P", (3, 2), (10, 10, 10))
    names = world.blocks_like(picture)
    assert names.shape == (2, 3)
    assert "black" in names[1, 2]
    assert world.blocks_like((0.8, 0.2, 0.2, 1.0)) == world.blocks_like((204, 51, 51))


def test_a_column_reads_from_the_top_down(opened):
    upwards = opened.blocks[0, :, 0].tolist()
    for part in np.s_[::-1, 70::-1, :60:-1]:
        assert opened.blocks[0, part, 0].tolist() == upwards[part]


def test_masked_cells_stay_as_they_are(opened):
    opened.blocks[0:2, 63, 0] = np.ma.array(["clay", "clay"], mask=[True, False])
    assert opened.blocks[0:2, 63, 0].tolist() == ["grass_block", "clay"]


def test_listed_fences_connect_across_a_border_that_was_not_loaded(opened):
    opened.blocks[1599, 64, 8] = "oak_fence"
    opened.tick(100)
    opened.blocks[[1600], 64, 8] = "oak_fence"
    assert opened.blocks[1599, 64, 8] == "oak_fence[east=true]"


@pytest.mark.parametrize(
    ("index", "value", "message"),
    [
        (np.s_[0, 64, 0], "stoen", "did you mean 'stone'"),
        (np.s_[0:2, 64, 0], ["glass", "stoen"], "did you mean 'stone'"),
        (np.s_[0:2, 64, 0], ["glass", "50%stone,50%dirt"], "only fill a whole box"),
        (np.s_[0:2, 64, 0], [1, 2], "write a block as its name"),
        (np.s_[0:2, 64, 0], ["glass", None], "write a block as its name"),
        (np.s_[0:2, 64, 0:3], np.full((3, 2), "stone"), r"\(3, 2\) does not fit .*\(2, 3\)"),
        (np.s_[0:2, 250:257, 0], "stone", "y runs from 0 to 255, so 256"),
        (np.s_[0, -1, 0], "stone", "y runs from 0 to 255"),
        (np.s_[:, 64, 0], "stone", "needs both ends"),
        (np.s_[0, 64, 0], "gold", "did you mean 'gold_block'"),
        (np.s_[-3:-8, 64, 0], "stone", "runs backwards; write -8:-3"),
        ((np.arange(600) * 100, 64, 8), "stone", "more than 5,000 columns"),
        (np.s_[0, 64], "stone", "give x, y, z"),
        (np.s_[10**30, 64, 0], "stone", "outside the world"),
        (np.s_[float("nan"), 64, 0], "stone", "must be a number"),
        (np.s_["a", 64, 0], "stone", "must be a number"),
        (np.s_[0:9000, 0:256, 0:9000], "stone", "the limit is"),
        (np.s_[0:9000:2, 0:256, 0:9000], "stone", "the limit is"),
        (np.s_[0:2, [64, 65], 0], "stone", "not both"),
        (np.s_[[0, 1], [64, 65, 66], 0], "stone", "do not fit together"),
        (np.ones((2, 2, 3), bool), "stone", "np.where"),
    ],
)
def test_a_mistake_says_what_to_do_and_changes_nothing(opened, index, value, message):
    with pytest.raises(voxelsea.Error, match=message):
        opened.blocks[index] = value
    with pytest.raises(voxelsea.Error, match="nothing to undo"):
        opened.undo()


def test_the_other_arrays_can_only_be_read(opened):
    with pytest.raises(voxelsea.Error, match=r"assign to world\.blocks"):
        opened.heights[0, 0] = 70
    with pytest.raises(voxelsea.Error, match="not text"):
        opened.block_data[0, 10, 0] = {"scores": {1: 2}}
    with pytest.raises(voxelsea.Error, match="air can hold no data"):
        opened.block_data[0, 100, 0] = {"a": 1}
