import msgspec
import pytest

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.simulation import behaviours
from voxelsea.world.base.errors import GameError


class Counter(msgspec.Struct):
    ticks: int = 0


class Probe(BlockBehaviour):
    """A behaviour that writes down the calls of its hooks."""

    block_entity = Counter

    def __init__(self, sim):
        super().__init__(sim)
        self.calls = []
        self.random_ticks = []

    def placed(self, batch):
        self.calls += [("placed", cell) for cell in batch]
        self.schedule(batch, "soon", range(5, 6))
        self.schedule(batch, "late", range(50, 51))

    def removed(self, batch):
        self.calls += [("removed", cell) for cell in batch]

    def neighbour_changed(self, batch):
        self.calls += [("neighbour", cell) for cell in batch]

    def scheduled_tick(self, batch, kind):
        self.calls += [(kind, cell) for cell in batch]

    def random_tick(self, cell):
        self.random_ticks.append(cell)

    def used(self, player, cell, *, just_pressed):
        self.calls.append(("used", cell))
        return True

    def touched(self, player, cell):
        if type(self.sim.block_hooks.of(self.grid.state(cell))) is Probe:
            self.calls.append(("touched", cell))

    def tick_block_entity(self, cell, data, ticks):
        data.ticks += 1
        return True


CELL = 0, 65, 3


@pytest.fixture
def open_probed(home, open_game, monkeypatch):
    home.mkdir()
    (home / "blocks.toml").write_text('probe = { behaviour = "probe", texture = "stone" }')
    found = behaviours.block_behaviours() | {"probe": Probe}
    for module in ("behaviours", "simulation"):
        monkeypatch.setattr(f"voxelsea.game.simulation.{module}.block_behaviours", lambda: found)
    return lambda *args: open_game(*args, preset="flat", simulation_distance=16)


def calls(game, *lines):
    probe = game.sim.block_hooks.instance_of(Probe)
    probe.calls.clear()
    game(*lines)
    return probe.calls


def test_each_hook_is_called_when_it_says(open_probed):
    game = open_probed()
    assert calls(game, "setblock 0 65 3 probe", "tick 4") == [("placed", CELL)]
    assert calls(game, "tick 1") == [("soon", CELL)]
    assert calls(game, "setblock 1 65 3 glass", "tick 2") == [("neighbour", CELL)]
    assert calls(game, "setblock 2 65 3 glass", "tick 2") == []
    assert calls(game, "hold use 1") == [("used", CELL)]
    assert calls(game, "tp 0.5 66 3.5", "tick 1") == [("touched", CELL)]
    assert calls(game, "tp 9 64 9", "setblock 0 65 3 air", "tick 60") == [("removed", CELL)]


def test_one_cell_waits_for_two_kinds_of_tick_across_a_save(open_probed):
    with open_probed() as game:
        game("setblock 0 65 3 probe", "tick 2")
        game.sim.block_hooks.block_entity(CELL)
        game("tick 1", "save")
    game = open_probed()
    assert calls(game, "tick 46") == [("soon", CELL)]
    assert calls(game, "tick 1") == [("late", CELL)]
    assert game.sim.block_hooks.block_entity(CELL) == Counter(48)


def test_random_ticks_are_even_and_repeatable_and_only_near_a_player(open_probed):
    def picked(name):
        game = open_probed(name)
        game("fill 0 80 0 15 95 15 probe", "fill 64 80 0 79 95 15 probe", "tick 400")
        return game.sim.block_hooks.instance_of(Probe).random_ticks

    cells = picked("one")
    assert len(cells) == 3 * 400
    assert [{cell[axis] % 16 for cell in cells} for axis in range(3)] == [set(range(16))] * 3
    assert len(set(cells)) > 950  # 1,040 are to be expected
    assert picked("two") == cells


def test_an_unknown_behaviour_is_named(home, open_game):
    home.mkdir()
    (home / "blocks.toml").write_text('a = { behaviour = "chets", texture = "stone" }')
    with pytest.raises(GameError, match=r"at 'a'.*did you mean 'chest'"):
        open_game(preset="flat")
