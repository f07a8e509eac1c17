import numpy as np

from tests.support import grid_of, lit_column, scattered
from voxelsea.world.base.space import square
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.storage.snapshot import SaveSnapshot


def test_a_loan_keeps_its_moment_and_every_slot_comes_back():
    states_for = scattered(["stone", "sand"], 1, range(0, 40), 0.3)
    grid, random, loans = grid_of(states_for, 2), np.random.default_rng(1), []
    for _ in range(60):
        keys = [key for key in grid.rows if random.random() < 0.5]
        loans.append((SaveSnapshot(grid, keys), {key: grid.column_states(key) for key in keys}))
        cells = {(x, y + 16, z) for x, y, z in random.integers(-16, 32, (9, 3)).tolist()}
        set_blocks(grid, dict.fromkeys(cells, int(random.integers(2, 9))), 0)
        key = square((0, 0), 2)[random.integers(25)]
        grid.remove(key)
        grid.add(key, lit_column(states_for(key)))
        while len(loans) > random.integers(5):
            loan, then = loans.pop(random.integers(len(loans)))
            np.testing.assert_equal({key: loan[key].states for key in loan}, then)
            loan.give_back()
    for loan, _ in loans:
        loan.give_back()
    for key in list(grid.rows):
        grid.remove(key)
    cells = grid.cells
    assert sorted(cells.free[1 : cells.free[0] + 1]) == np.flatnonzero(~cells.shared).tolist()
    assert not cells.extra_holders.any()


def test_a_loan_keeps_the_updates_that_were_pending(flat):
    flat("setblock 3 64 3 water")
    loan = SaveSnapshot(flat.grid, [(0, 0)])
    pending = loan[0, 0].updates.tolist()
    flat("tick 12")
    assert (
        pending
        == loan[0, 0].updates.tolist()
        != SaveSnapshot(flat.grid, [(0, 0)])[0, 0].updates.tolist()
    )
