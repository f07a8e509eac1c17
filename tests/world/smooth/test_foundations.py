"""What is built on smooth ground neither hovers nor sinks."""

import itertools

import numpy as np
import pytest

from tests.geometry import distances_to
from tests.render.terrain.support import drawn_triangles


@pytest.fixture
def smooth(open_game):
    return open_game(preset="flat", style="smooth", simulation_distance=16)


def cells_of(game, name):
    box = itertools.product(range(-8, 9), range(62, 76), range(-8, 9))
    return [cell for cell in box if game.grid.blocks[game.grid.state(cell)].name == name]


def worst_gap(game, cells):
    """How far the underside of any of some cells is from the ground that is drawn."""
    under = [(x, 0, z) for x, z in itertools.product(np.linspace(0.1, 0.9, 5), repeat=2)]
    points = (np.array(cells)[:, None] + under).reshape(-1, 3)
    return distances_to(drawn_triangles(game, sections=range(3, 6)), points).max()


def shape(game):
    return drawn_triangles(game, "dual_contouring", range(3, 6)).tolist()


@pytest.mark.sampled
@pytest.mark.parametrize("item", ["red_bed", "chest", "oak_slab", "bricks"])
@pytest.mark.parametrize("floor", [5.2, 5.35, 5.4, 5.8])
def test_a_block_sits_on_a_floor_of_any_height(smooth, item, floor):
    smooth(f"sculpt add 0 64 0 {floor} box", "tp 0.5 72 -2.5 0 35", "tick 20")
    smooth(f"give {item}", "hold use 1")
    assert worst_gap(smooth, cells_of(smooth, item)) < smooth.settings.mesh_error


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(4))
def test_blocks_sit_on_a_hillside(smooth, seed):
    smooth("sculpt add 0 54 0 16", "fly on", "give chest")
    for x, z in np.random.default_rng(seed).uniform(-8, 8, (12, 2)):
        smooth(f"tp {x} 71.2 {z} 0 90", "tick 5", "hold use 1")
    chests = cells_of(smooth, "chest")
    on_the_ground = [(x, y, z) for x, y, z in chests if (x, y - 1, z) not in chests]
    assert len(on_the_ground) > 5 and worst_gap(smooth, on_the_ground) < 0.1


def test_a_foundation_moves_no_cell_is_undone_and_is_saved_across_a_border(open_game):
    with open_game(preset="flat", style="smooth") as game:
        game("sculpt add 0 54 0 16.2", "save")
        before, counts = shape(game), game("count -3 66 -3 3 72 3")["counts"]
        game("setblock 0 70 0 chest")
        assert game("count -3 66 -3 3 72 3")["counts"]["stone"] == counts["stone"]
        built = shape(game)
        game("undo")
        assert shape(game) == before != built
        game("redo", "save")
    assert shape(open_game()) == built


def test_level_ground_is_left_alone(smooth):
    smooth("fill 0 64 0 5 64 5 bricks")
    assert not smooth.grid.hermite


def test_a_fill_in_several_parts_is_undone_and_redone_with_its_foundations(smooth, monkeypatch):
    monkeypatch.setattr("voxelsea.game.player.region_editor._CELLS_AT_ONCE", 256)
    smooth("sculpt add 0 54 0 16.2")
    before = shape(smooth)
    smooth("fill -9 69 -9 9 69 9 bricks replace air")
    built = shape(smooth)
    assert len(list(smooth.grid.journal.transactions.values())[-1].records) > 1
    smooth("undo")
    assert shape(smooth) == before != built
    smooth("redo")
    assert shape(smooth) == built
