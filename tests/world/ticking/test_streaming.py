import math
import threading

import pytest

from tests.support import lit_column
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.jobs import Job, JobPool
from voxelsea.world.base.space import square
from voxelsea.world.content.block_types import AIR
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.blocky_ground import BlockyGround
from voxelsea.world.ticking.load_area import LoadArea
from voxelsea.world.ticking.streaming import ColumnSource, LoadState, Streamer


class Rig(ColumnSource):
    """A streamer with one worker, whose loads can be held up and made to fail."""

    def __init__(self, blocks):
        self.grid, self.pool, self.column = Grid(blocks, BlockyGround), JobPool(1), lit_column(AIR)
        self.loads, self.reports, self.saves, self.broken = [], [], [], set()
        self.streamer = Streamer(self.grid, self.pool, self, self.save, self.reports.append)

    def load(self, key):
        if key in self.broken:
            raise OSError("bad sector")
        self.loads.append(key)
        return self.column

    def save(self):
        self.saves.append(self.grid.unsaved & self.grid.rows.keys())
        self.grid.unsaved.clear()

    def stall(self):
        gate = threading.Event()
        self.pool.submit(Job(gate.wait, lambda _: None), -1)
        return gate

    def settle(self, area):
        self.streamer.follow([area])
        while self.pool.unfinished:
            self.pool.wait()


@pytest.fixture
def rig(blocks):
    rig = Rig(blocks)
    yield rig
    rig.pool.close()


def test_the_view_holds_every_point_within_its_distance():
    in_view = LoadArea((0, 0), 100).in_view()
    for degrees in range(360):
        for start in (0, 15.99):
            x, z = (start + 99.9 * f(math.radians(degrees)) for f in (math.cos, math.sin))
            assert (x // 16, z // 16) in in_view
    assert (7, 7) not in in_view


def test_all_that_is_in_view_gets_eight_neighbours(rig):
    area = LoadArea((5, -9), 64)
    rig.settle(area)
    assert rig.grid.rows.keys() == area.working_set()
    assert all(map(rig.grid.surrounded, area.in_view()))


def test_near_columns_and_those_that_the_camera_sees_come_first(rig):
    gate = rig.stall()
    area = LoadArea.of((8, 70, 8), 128, yaw=0, view_angle=90)
    rig.streamer.follow([area])
    gate.set()
    rig.settle(area)
    order = [rig.loads.index(key) for key in [(0, 0), (0, 2), (0, 8), (0, -5), (0, -8)]]
    assert order == sorted(order)


def test_work_that_is_no_longer_wanted_is_never_done(rig):
    gate, far = rig.stall(), LoadArea((100, 0), 32)
    rig.streamer.follow([LoadArea((0, 0), 32)])
    assert rig.streamer.state((0, 0)) is LoadState.LOADING
    rig.streamer.follow([far])
    gate.set()
    rig.settle(far)
    assert set(rig.loads) == far.working_set()
    assert rig.streamer.state((0, 0)) is LoadState.ABSENT


def test_pacing_across_a_border_loads_nothing_twice(rig):
    for x in (0, 1, 0, 1, 0):
        rig.settle(LoadArea((x, 0), 48))
    assert len(rig.loads) == len(set(rig.loads))


def test_a_changed_column_is_saved_before_it_goes(rig):
    rig.settle(LoadArea((0, 0), 32))
    rig.grid.unsaved.add((0, 0))
    rig.settle(LoadArea((50, 0), 32))
    assert rig.saves == [{(0, 0)}]
    assert (0, 0) not in rig.grid.rows


def test_a_job_that_raises_is_reported_and_can_be_tried_again(rig):
    rig.broken.add((1, 2))
    rig.settle(LoadArea((0, 0), 32))
    assert rig.reports == ["the column at x 16, z 32 could not be loaded: bad sector"]
    assert (rig.streamer.state((1, 2)), rig.streamer.pending) == (LoadState.FAILED, 0)
    with pytest.raises(GameError, match="bad sector"), rig.streamer.pinned([(1, 2)]):
        pass
    rig.broken.clear()
    with rig.streamer.pinned([(1, 2)]):
        assert rig.streamer.state((1, 2)) is LoadState.ACTIVE


def test_pinned_columns_stay_while_the_viewer_moves_and_do_not_pile_up(rig):
    wanted = square((1000, 1000), 13)
    with rig.streamer.pinned(wanted):
        rig.settle(LoadArea((0, 0), 16))
        assert rig.grid.rows.keys() >= set(wanted)
    assert len(rig.grid.rows) < len(wanted) / 2


def test_resizing_the_pool_loses_no_job(rig):
    rig.streamer.follow([LoadArea((0, 0), 64)])
    rig.pool.resize(3)
    rig.settle(LoadArea((0, 0), 64))
    assert rig.grid.rows.keys() == LoadArea((0, 0), 64).working_set()
