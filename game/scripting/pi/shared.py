"""What Minecraft Pi scripts leave behind them, for as long as the port is open."""

from collections import deque

from voxelsea.game.core.game_events import VetoError
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.sender import Sender, ViewOverrides
from voxelsea.game.protocol.game_events import GameEvent
from voxelsea.game.scripting.pi.block_ids import BlockIds
from voxelsea.world.base.space import Cell
from voxelsea.world.grid.region import Region

_MOST_ARMED = 1 << 16


class PiState:
    """The checkpoint, the setting `world_immutable`, and the TNT that a blow will light."""

    def __init__(self, sim: WorldSimulation, sender: Sender) -> None:
        self._sim = sim
        self._sender = sender
        self.ids = BlockIds(sim.grid.blocks)
        self.checkpoint: int | None = None  # a cause, after which all is taken back
        self.is_immutable = False
        self.armed: deque[Region] = deque(maxlen=_MOST_ARMED)  # set as TNT with the data value 1
        sim.game_events.vetoers.append(self._before)

    def close(self) -> None:
        self._sim.game_events.vetoers.remove(self._before)
        self._sender.view_overrides = ViewOverrides()

    def is_armed(self, cell: Cell) -> bool:
        is_tnt = self._sim.grid.physics.explodes[self._sim.grid.state(cell)]
        return bool(is_tnt) and any(_is_within(cell, region) for region in self.armed)

    def _before(self, event: GameEvent) -> None:
        if self.is_immutable and event.kind in ("BlockBreak", "BlockPlace"):
            raise VetoError("a script has made the world immutable")
        if event.kind == "BlockBreak" and event.player and event.cell and self.is_armed(event.cell):
            player = self._sim.player_numbered(event.player.id)
            self._sim.explosions.ignite(event.cell, player.name if player else "")


def _is_within(cell: Cell, region: Region) -> bool:
    return all(
        low <= along <= high for low, along, high in zip(region.low, cell, region.high, strict=True)
    )
