"""Smooth ground keeps its shape when it is moved, copied and turned."""

import numpy as np
import pytest

from voxelsea.world.editing.builds import Build
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.reshaping import nearness_at

BOX = "-6 60 -5 7 70 6"


@pytest.fixture
def game(open_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = open_game(preset="flat", style="smooth")
    game("sculpt add 1 64 0 3.3", "sculpt remove 3 66 1 1.8 box", "sculpt add 6 63 5 2.7")
    game("setblock -4 63 -3 bricks")
    return game


def ground(game):
    """Every state, density and edge near the origin, from the ground to the sky."""
    region = Region((-32, 50, -32), (31, 140, 31))
    with game.loaded(region.columns()):
        edges = {key: own.tobytes() for key, own in game.grid.hermite.items() if len(own)}
        return (
            region.read(game.grid).tobytes(),
            region.read(game.grid, nearness_at).tobytes(),
            edges,
        )


def copied(game, box):
    game(f"copy {box}")
    return game.session.editor.clipboard


def assert_same_ground(build: Build, other: Build):
    np.testing.assert_array_equal(build.states, other.states)
    np.testing.assert_array_equal(build.surface.nearness, other.surface.nearness)
    first, second = (
        own[np.lexsort((own["axis"], *own["start"].T))]
        for own in (build.surface.edges, other.surface.edges)
    )
    assert len(first) > 50
    for field in first.dtype.names:
        np.testing.assert_allclose(first[field], second[field], atol=1e-5)


def test_moving_there_and_back_gives_the_same_ground(game):
    before = ground(game)
    game(f"move {BOX} 13 40 -9")
    assert ground(game) != before
    game("move -13 -40 9")
    assert ground(game) == before


@pytest.mark.parametrize(
    "lines",
    [
        [f"copy {BOX}", "paste -6 104 -5"],
        [f"copy {BOX}", "paste -6 104 -5 noair"],
        [f"export {BOX} hill", "import hill -6 104 -5"],
        [f"copy {BOX}", "paste -6 82 -5", "stack -6 82 -5 7 92 6 2 up"],
    ],
    ids=str,
)
def test_a_copy_has_the_same_ground_and_can_be_undone(game, lines):
    before = ground(game)
    count = len(game.grid.journal.transactions)
    game(*lines)
    assert_same_ground(copied(game, "-6 104 -5 7 114 6"), copied(game, BOX))
    game(*["undo"] * (len(game.grid.journal.transactions) - count))
    assert ground(game) == before


@pytest.mark.parametrize(
    ("turn", "place"),
    [("rotate 90", "-1 {} 2"), ("rotate 180", "-2 {} -1"), ("mirror z", "2 {} -1")],
)
def test_a_turned_copy_is_as_if_it_had_been_sculpted_so(game, turn, place):
    game("sculpt add 2 100 1 3.3", f"sculpt add {place.format(120)} 3.3")
    game("copy -9 93 -9 9 107 9", turn)
    assert_same_ground(game.session.editor.clipboard, copied(game, "-9 113 -9 9 127 9"))


def test_moving_a_house_does_not_dent_the_lawn(game):
    before = ground(game)[1]
    game("fill 20 64 20 22 66 22 bricks", "move 19 64 19 23 67 23 -3 0 2")
    assert ground(game)[1] == before


def test_a_hill_that_is_moved_along_the_lawn_and_back_leaves_no_dent(game):
    game("sculpt add -20 64 20 4.3")
    before = ground(game)
    game("move -27 64 13 -13 71 27 15 0 0", "move -15 0 0")
    assert ground(game) == before


def test_smooth_ground_is_cubes_in_a_world_of_blocks(game, open_game):
    game(f"export {BOX} hill")
    blocky = open_game(name="blocky", preset="flat")
    assert blocky("import hill -6 100 -5")["substituted"] == {}
    assert blocky.block(0, 100, 0) in ("stone", "dirt")
