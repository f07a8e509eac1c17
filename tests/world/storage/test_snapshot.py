import numpy as np

from tests.support import grid_of, lit_column, scattered
from voxelsea.world.base.space import square
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.storage.snapshot import SaveSnapshot


def test_a_snapshot_keeps_its_moment_and_every_slot_comes_back():
    states_for = scattered(["stone", "sand"], 1, range(0, 40), 0.3)
    grid, random, snapshots = grid_of(states_for, 2), np.random.default_rng(1), []
    for _ in range(60):
        keys = [key for key in grid.rows if random.random() < 0.5]
        snapshots.append((SaveSnapshot(grid, keys), {key: grid.column_states(key) for key in keys}))
        cells = {(x, y + 16, z) for x, y, z in random.integers(-16, 32, (9, 3)).tolist()}
        set_blocks(grid, dict.fromkeys(cells, int(random.integers(2, 9))), 0)
        key = square((0, 0), 2)[random.integers(25)]
        grid.remove(key)
        grid.add(key, lit_column(states_for(key)))
        while len(snapshots) > random.integers(5):
            snapshot, then = snapshots.pop(random.integers(len(snapshots)))
            np.testing.assert_equal({key: snapshot[key].states for key in snapshot}, then)
            snapshot.release()
    for snapshot, _ in snapshots:
        snapshot.release()
    for key in list(grid.rows):
        grid.remove(key)
    cells = grid.cells
    assert sorted(cells.free[1 : cells.free[0] + 1]) == np.flatnonzero(~cells.shared).tolist()
    assert not cells.extra_holders.any()


def test_a_snapshot_keeps_the_ticks_that_were_pending(flat):
    flat("setblock 3 64 3 water")
    snapshot = SaveSnapshot(flat.grid, [(0, 0)])
    pending = snapshot[0, 0].ticks.tolist()
    flat("tick 12")
    assert (
        pending
        == snapshot[0, 0].ticks.tolist()
        != SaveSnapshot(flat.grid, [(0, 0)])[0, 0].ticks.tolist()
    )
