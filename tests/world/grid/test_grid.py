import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import grid_of, lit_column, own_content
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import square
from voxelsea.world.content.block_types import AIR, UNKNOWN
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.blocky_ground import BlockyGround

KEYS = st.tuples(st.integers(-7, 7), st.integers(-7, 7))


@settings(max_examples=20)
@given(st.lists(KEYS, min_size=150, max_size=400), st.sampled_from([0, 624_990, -624_990]))
def test_the_grid_agrees_with_a_dictionary(toggled, offset):
    grid, expected = Grid(own_content().blocks, BlockyGround), {}
    columns = {state: lit_column(state) for state in (2, 3, 4)}
    for index, (x, z) in enumerate(toggled):
        key = (x + offset, z)
        if expected.pop(key, None):
            grid.remove(key)
        else:
            expected[key] = 2 + index % 3
            grid.add(key, columns[expected[key]])
    for key in square((offset, 0), 8):
        assert grid.state((key[0] * 16, 9, key[1] * 16 + 15)) == expected.get(key, UNKNOWN)
        assert grid.surrounded(key) == (expected.keys() >= set(square(key, 1)))


def test_uniform_sections_share_a_slot_until_written(blocks):
    stone = blocks.parse("stone")
    grid = grid_of(lambda _: stone)
    unused = grid.cells.free[0]
    assert len(grid.cells.pool) - unused == 2  # stone, and darkness
    set_blocks(grid, {(3, 40, 3): AIR}, 0)
    assert grid.cells.free[0] == unused - 1
    assert [grid.state(cell) for cell in [(3, 40, 3), (19, 40, 3), (3, 56, 3)]] == [
        AIR,
        stone,
        stone,
    ]
    grid.remove((0, 0))
    assert grid.cells.free[0] == unused


def test_an_edit_marks_the_sections_whose_rim_it_lies_in(blocks):
    grid = grid_of(lambda _: blocks.parse("stone"))
    edit = set_blocks(grid, {(0, 47, 5): AIR, (5, 5, 5): blocks.parse("stone")}, 0)
    assert (edit.cause, edit.old_states.tolist()) == (0, [blocks.parse("stone")])
    assert grid.take_changes() == {(0, 0): 0b1100, (-1, 0): 0b1100}
    assert grid.take_changes() == {}
    assert grid.unsaved == {(0, 0)}


def test_changing_the_depth_of_water_marks_all_the_water_below(blocks):
    grid = grid_of(lambda _: blocks.parse("water"))
    set_blocks(grid, {(8, 72, 8): AIR}, 0)
    assert grid.take_changes() == {(0, 0): 0b11111}


def test_an_edit_that_reaches_a_column_without_neighbours_changes_nothing(blocks):
    grid = grid_of(lambda _: AIR)
    with pytest.raises(GameError, match="not loaded"):
        set_blocks(grid, dict.fromkeys([(15, 5, 5), (16, 5, 5)], blocks.parse("stone")), 0)
    assert grid.state((15, 5, 5)) == AIR
