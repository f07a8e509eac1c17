"""Fences, panes, stairs, doors and ladders."""

import pytest

from voxelsea.textures.paint.palette import DYES


def state(game, x, y, z):
    return game(f"block {x} {y} {z}")["state"]


def arms(game, *cell):
    return {side for side, value in state(game, *cell).items() if value in (True, "low")}


def test_there_are_at_least_150_blocks_and_sixteen_of_each_dyed_kind(blocks):
    assert len(blocks.defaults) >= 150
    for kind in ("_wool", "_concrete", "_stained_glass", "_lamp", "_terracotta"):
        assert {dye + kind for dye in DYES} <= blocks.defaults.keys()


@pytest.mark.parametrize("name", ["oak_fence", "glass_pane", "brick_wall"])
def test_they_join_their_like_and_whole_blocks_and_let_go(flat, name):
    flat(f"fill 15 64 0 16 64 0 {name}", "setblock 15 64 1 stone", "setblock 15 64 -1 oak_leaves")
    assert (arms(flat, 15, 64, 0), arms(flat, 16, 64, 0)) == ({"east", "south"}, {"west"})
    flat("setblock 16 64 0 air")
    assert arms(flat, 15, 64, 0) == {"south"}


@pytest.mark.parametrize(
    ("z", "other", "shape"),
    [
        (-1, "facing=west", "outer_left"),
        (-1, "facing=east", "outer_right"),
        (1, "facing=west", "inner_left"),
        (1, "facing=east", "inner_right"),
        (1, "facing=east,half=top", "straight"),
        (1, "facing=south", "straight"),
    ],
)
def test_stairs_form_corners(flat, z, other, shape):
    flat("setblock 0 64 0 oak_stairs[facing=north]", f"setblock 0 64 {z} stone_stairs[{other}]")
    assert state(flat, 0, 64, 0)["shape"] == shape


def test_stairs_in_a_row_stay_straight(flat):
    flat("fill 0 64 0 1 64 0 oak_stairs[facing=north]", "setblock 0 64 -1 oak_stairs[facing=west]")
    assert state(flat, 0, 64, 0)["shape"] == "straight"


def test_a_fence_cannot_be_jumped(flat):
    flat("fill -3 64 3 3 64 3 oak_fence")
    assert flat("hold forward,jump 60")["position"][2] < 3.2


def test_a_door_is_two_high_opens_and_breaks_as_one(flat):
    flat("give oak_door", "tp 0.5 64 0.5 0 35", "hold use 1")
    assert [state(flat, 0, y, 2)["half"] for y in (64, 65)] == ["lower", "upper"]
    assert flat("tp ~ ~ ~ 0 0", "hold forward 30")["position"][2] < 2
    flat("hold use 1")
    assert state(flat, 0, 64, 2)["open"] and state(flat, 0, 65, 2)["open"]
    assert flat("hold forward 20")["position"][2] > 4
    flat("tp 0.5 64 2.5 -90 0", "hold attack 1")
    assert flat("count 0 64 2 0 65 2")["counts"] == {"air": 2}


def test_a_ladder_is_placed_on_a_wall_and_climbed(flat):
    flat("fill 0 64 2 0 69 9 stone", "give ladder", "tp 0.5 64 0.5 0 0", "hold use 1")
    assert state(flat, 0, 65, 1)["facing"] == "north"
    flat("fill 0 64 1 0 69 1 ladder[facing=north]")
    height = flat("hold forward 30", "hold sneak 3")["position"][1]
    assert 66 < height == flat("hold sneak 20")["position"][1]
    assert flat("tick 5")["position"][1] == pytest.approx(height - 0.7, abs=0.1)
    assert flat("hold forward 55")["position"][1] == 70


def test_a_stack_of_fences_joins_up(flat):
    flat("setblock 0 64 0 oak_fence", "stack 0 64 0 0 64 0 2 east")
    assert arms(flat, 1, 64, 0) == {"east", "west"}


def test_a_command_sets_a_whole_door_unless_it_names_a_half(flat):
    assert (
        flat("setblock 0 64 5 oak_door")["changed"] == 2
        and state(flat, 0, 65, 5)["half"] == "upper"
    )
    assert flat("setblock 2 64 5 oak_door[half=lower]")["changed"] == 1


def test_a_section_full_of_fences_is_drawn_to_its_last_quad(flat):
    flat("fill 0 64 0 15 79 15 oak_fence", "time set noon", "fly on", "tp 8 78 22 180 0")
    with_all = flat.picture()
    flat("fill 0 64 0 15 79 12 air")
    front = (with_all == flat.picture()).all(axis=2) & (with_all[..., 0] > with_all[..., 2])
    assert front[:100].mean() > 0.1
