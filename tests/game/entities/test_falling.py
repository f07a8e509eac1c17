import pytest

from voxelsea.game.core.explosions import MOST_DEBRIS


@pytest.mark.parametrize("name", ["sand", "red_sand", "gravel"])
def test_a_stack_falls_and_lands_whole(flat, name):
    assert flat(f"fill 3 80 3 3 89 3 {name}", "tick 25")["entities"]["falling"] == 10
    assert flat("tick 60", "count 3 64 3 3 73 3")["counts"] == {name: 10}


def test_sand_falls_when_its_support_is_broken_and_takes_its_cactus(flat):
    flat("setblock 0 65 3 dirt", "setblock 0 66 3 sand", "setblock 0 67 3 cactus", "tick 10")
    assert flat.block(0, 66, 3) == "sand"
    assert flat("hold attack 1", "tick 30", "count 0 64 3 0 67 3")["counts"] == {
        "sand": 1,
        "air": 3,
    }


@pytest.mark.parametrize(
    ("below", "left"),
    [("short_grass", "sand"), ("water", "sand"), ("torch", "torch"), ("oak_slab", "oak_slab")],
)
def test_sand_buries_grass_and_water_but_crumbles_on_a_torch_or_slab(flat, below, left):
    flat(f"setblock 3 63 3 {below}", "setblock 3 70 3 sand", "tick 120")
    assert (flat("block 3 63 3")["block"], flat.block(3, 64, 3)) == (left, "air")
    assert not any(flat("status")["entities"].values())


def test_sand_outside_the_simulated_area_waits(flat):
    flat("setblock 40 90 0 sand", "tick 10", "tp -300 64 0")
    assert flat("tick 100")["entities"]["falling"] == 1
    assert flat("tp 0 64 0", "tick 60", "block 40 64 0")["block"] == "sand"


def test_sand_that_is_buried_as_it_falls_does_not_come_up_elsewhere(flat):
    flat("fill 3 30 3 3 63 3 air", "setblock 3 36 3 sand", "tick 8", "fill 3 30 3 3 63 3 stone")
    assert "sand" not in flat("tick 40", "count 3 0 3 3 80 3")["counts"]


def test_crumbled_sand_counts_toward_the_cap_on_debris(flat):
    flat("fill -30 64 -30 30 64 30 oak_slab", "fill -30 70 -30 30 70 30 sand")
    assert flat("tick 30")["entities"]["debris"] == MOST_DEBRIS
