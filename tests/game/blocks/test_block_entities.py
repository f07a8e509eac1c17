"""A container's contents travel with every edit."""

from collections import Counter

import pytest

from tests.game.support import carried, lying
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import tally

CHEST = 2, 64, 0


@pytest.fixture
def game(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game("setblock 2 64 0 chest", "give diamond 5", "store 2 64 0 diamond")
    return game


def stored(game):
    """How many diamonds are in each container that has any."""
    found = {cell: tally(stacks_in([own]))["diamond"] for cell, own in game.grid.block_entities}
    return +Counter(found)


@pytest.mark.parametrize(
    ("lines", "cells"),
    [
        (["move 2 64 0 3 64 0 20 1 0"], [(22, 65, 0)]),
        (["move 2 64 0 3 64 0 1 0 0"], [(3, 64, 0)]),
        (["stack 2 64 0 3 64 0 2 east"], [CHEST, (4, 64, 0), (6, 64, 0)]),
        (["copy 2 64 0 3 64 0", "paste 20 64 0"], [CHEST, (20, 64, 0)]),
        (["copy 2 64 0 3 64 0", "rotate 180", "paste 20 64 0"], [CHEST, (21, 64, 0)]),
        (["copy 2 64 0 3 64 0", "rotate 270", "paste 20 64 0"], [CHEST, (20, 64, 1)]),
        (["export 2 64 0 3 64 0 a", "import a 20 64 0"], [CHEST, (20, 64, 0)]),
        (["copy 2 64 0 3 64 0", "mirror x", "paste 20 64 0"], [CHEST, (21, 64, 0)]),
    ],
    ids=str,
)
def test_contents_go_where_the_block_goes_and_come_back_with_an_undo(game, lines, cells):
    game(*lines)
    for _ in range(2):
        assert (stored(game), lying(game)) == (dict.fromkeys(cells, 5), {})
        game("undo")
        assert (stored(game), lying(game)) == ({CHEST: 5}, {})
        game("redo")


def test_a_copy_has_contents_of_its_own(game):
    game("copy 2 64 0 2 64 0", "paste 2 64 1", "take 2 64 0 diamond 2", "paste 2 64 2")
    assert stored(game) == {CHEST: 3, (2, 64, 1): 5, (2, 64, 2): 5}


def test_an_undo_puts_back_what_was_spilled(game):
    game("tp 9 64 9", "setblock 2 64 0 air", "tick 30")
    assert (stored(game), lying(game)) == ({}, {"diamond": 5})
    game("undo")
    assert (stored(game), lying(game)) == ({CHEST: 5}, {})


def test_an_undo_puts_back_what_its_author_has_picked_up(game):
    game("setblock 2 64 0 air", "tp 2.5 64 0.5", "tick 30", "tp 9 64 9", "undo")
    assert (stored(game), carried(game), lying(game)) == ({CHEST: 5}, {}, {})


def test_an_undo_does_not_make_again_what_has_gone_elsewhere(game):
    game("setblock 2 64 2 chest", "setblock 2 64 0 air", "tp 2.5 64 0.5", "tick 30")
    game("store 2 64 2 diamond 2", "undo")
    assert (stored(game), carried(game), lying(game)) == ({CHEST: 3, (2, 64, 2): 2}, {}, {})


def test_undoing_a_move_loses_nothing_that_was_stored_or_taken_since(game):
    game("move 2 64 0 2 64 0 0 0 1", "take 2 64 1 diamond 2", "give coal", "store 2 64 1 coal")
    game("undo")
    assert (stored(game), carried(game), lying(game)) == ({CHEST: 5}, {}, {"coal": 1})


def test_an_empty_chest_that_is_pasted_over_a_full_one_spills_it(game):
    game("setblock 5 64 0 chest", "copy 5 64 0 5 64 0", "paste 2 64 0")
    assert (stored(game), lying(game)) == ({}, {"diamond": 5})


def test_an_undo_fills_no_chest_whose_placing_has_been_undone(flat):
    flat("setblock 30 64 0 tnt", "tp 25.5 64 0.5", "ignite 30 64 0", "setblock 28 64 0 chest")
    flat("give diamond 5", "store 28 64 0 diamond 5", "tp 0 64 0", "tick 120", "undo", "undo")
    assert (flat.block(28, 64, 0), stored(flat), lying(flat)) == ("air", {}, {"diamond": 5})


def test_a_row_of_chests_moves_along_itself(game):
    game("setblock 1 64 0 chest", "move 1 64 0 2 64 0 1 0 0")
    assert (stored(game), lying(game)) == ({(3, 64, 0): 5}, {})


def test_an_import_over_a_chest_leaves_it_full(game, tmp_path):
    game(f"export 2 64 0 2 64 0 {tmp_path}/a.schem", f"import {tmp_path}/a.schem 2 64 0")
    assert (stored(game), lying(game)) == ({CHEST: 5}, {})
