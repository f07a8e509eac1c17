"""The weather: spells of clear sky, rain and thunder, and lightning. See docs/weather.md."""

import random
from typing import TYPE_CHECKING, Literal

from voxelsea.game.core.saved_state import WeatherKind, WeatherState
from voxelsea.game.protocol.events import LightningStruck
from voxelsea.world.base.space import Cell, cell_of, column_of
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.editing.edit import can_edit, set_blocks
from voxelsea.world.gen.precipitation import ARID
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.physics.shelter import roof_at

if TYPE_CHECKING:
    from voxelsea.game.core.world_simulation import WorldSimulation

# The shortest and the longest spell of each kind, in ticks.
DURATIONS: dict[WeatherKind, tuple[int, int]] = {
    "clear": (12_000, 180_000),
    "rain": (12_000, 24_000),
    "thunder": (3_600, 15_600),
}
FADE_TICKS = 200
_SOAKING_TICKS, _DRYING_TICKS = 400, 1600
_THUNDER_CHANCE = 0.3  # that a clear spell ends in a thunderstorm
_STRIKE_CHANCE = 1 / 300  # for each player, in each tick of a thunderstorm


class Weather:
    """The weather of a world, which is the same everywhere but falls differently by biome."""

    def __init__(self, sim: "WorldSimulation") -> None:
        self._sim = sim

    @property
    def state(self) -> WeatherState:
        return self._sim.state.weather

    @property
    def kind(self) -> WeatherKind:
        return self.state.kind

    def set(self, kind: WeatherKind, ticks: int | None = None) -> None:
        """Starts a spell in its full strength, for so many ticks or for as long as chance says."""
        self._begin(kind, ticks)
        rain = float(kind != "clear")
        self._sim.state.weather = WeatherState(kind, rain, float(kind == "thunder"), wetness=rain)

    def pass_night(self) -> None:
        """Ends any rain, as sleeping does. The ground is still wet in the morning."""
        if self.kind != "clear" and self._sim.rules.weather_changes:
            self._begin("clear")
            self.state.rain = self.state.thunder = 0.0

    def tick(self) -> None:
        sim = self._sim
        if sim.rules.weather_changes:
            sim.state.weather_ticks -= 1
            if sim.state.weather_ticks <= 0:
                self._begin(self._next_kind())
        state = self.state
        is_raining = state.kind != "clear"
        drying = _SOAKING_TICKS if is_raining else _DRYING_TICKS
        state.rain = _faded(state.rain, is_raining, FADE_TICKS)
        state.thunder = _faded(state.thunder, state.kind == "thunder", FADE_TICKS)
        state.wetness = _faded(state.wetness, is_raining, drying)
        if state.thunder == 1:
            for name in sorted(sim.players):
                self._maybe_strike_near(name)

    def rains_on(self, cell: Cell) -> bool:
        """Whether rain or snow reaches a cell now."""
        return self.falling_on(cell) is not None

    def falling_on(self, cell: Cell) -> Literal["rain", "snow"] | None:
        """What reaches a cell now. Nothing does under any block, or in a liquid."""
        if self.kind == "clear":
            return None
        grid = self._sim.grid
        x, y, z = cell
        if column_of(cell) not in grid.rows or y < roof_at(grid, x, z):
            return None
        if grid.blocks.tables.fluid[grid.state(cell)] != DRY:
            return None
        return self.falls_as(cell)

    def falls_as(self, cell: Cell) -> Literal["rain", "snow"] | None:
        """What the climate would bring to a cell of a loaded column, if nothing sheltered it."""
        x, y, z = cell
        snow_line = self._sim.world.snow_lines(column_of(cell))[z & 15, x & 15]
        if snow_line == ARID:
            return None
        return "snow" if y >= snow_line else "rain"

    def strike(self, cell: Cell) -> None:
        """Brings lightning down on the floor of a cell, and lights a fire there if fire spreads."""
        sim = self._sim
        grid = sim.grid
        x, y, z = cell
        sim.events.broadcast(LightningStruck((x + 0.5, float(y), z + 0.5)))
        sim.damage.electrocute((x + 0.5, y, z + 0.5))
        has_floor = grid.blocks.tables.collides[grid.state((x, y - 1, z))]
        is_free = can_edit(grid, cell) and grid.state(cell) == AIR
        if sim.rules.fire_spreads and has_floor and is_free:
            set_blocks(grid, {cell: grid.blocks.defaults["fire"]}, NO_CAUSE)

    def _begin(self, kind: WeatherKind, ticks: int | None = None) -> None:
        shortest, longest = DURATIONS[kind]
        by_chance = shortest + self._sim.seed_for("spell") % (longest - shortest + 1)
        self.state.kind = kind
        self._sim.state.weather_ticks = ticks or by_chance

    def _next_kind(self) -> WeatherKind:
        if self.kind != "clear":
            return "clear"
        roll = random.Random(self._sim.seed_for("weather")).random()
        return "thunder" if roll < _THUNDER_CHANCE else "rain"

    def _maybe_strike_near(self, name: str) -> None:
        """Lightning strikes only where rain falls, and only in the simulated columns."""
        sim = self._sim
        rng = random.Random(sim.seed_for("lightning", name))
        if rng.random() >= _STRIKE_CHANCE:
            return
        reach = sim.settings.simulation_distance
        x, _, z = cell_of(sim.players[name].position)
        x += round(rng.uniform(-reach, reach))
        z += round(rng.uniform(-reach, reach))
        cell = x, roof_at(sim.grid, x, z) + 1, z
        row = sim.grid.rows.get(column_of(cell))
        if row is not None and sim.simulated[row] and self.falling_on(cell) == "rain":
            self.strike(cell)


def _faded(level: float, is_rising: bool, ticks: int) -> float:
    """A level one tick later, on its way to 1 or to 0, which takes so many ticks."""
    return min(level + 1 / ticks, 1.0) if is_rising else max(level - 1 / ticks, 0.0)
