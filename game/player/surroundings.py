"""What is around a player, as requests and commands both need it."""

import math

from voxelsea.game.core.player import CEILING, Player
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import Slot
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, Cell, Point, cell_of, column_of, in_world


def load_around_player(sim: WorldSimulation, player: Player) -> Task[None]:
    """Waits for the columns where a player is, and again if they have been moved meanwhile."""
    column = None
    while column != column_of(player.position):
        column = column_of(player.position)
        yield from load_around([column])
    if sim.players.get(player.name) is not player:
        raise GameError(f"{player.shown_name} has left")


def container_slots(sim: WorldSimulation, player: Player, cell: Cell) -> list[Slot]:
    """The slots of a chest or a furnace within a player's reach, for changing."""
    if not player.can_reach(cell):
        raise GameError("that is out of reach")
    slots = []
    for part in sim.block_hooks.container_cells(cell):
        container = sim.block_hooks.block_entity(part)
        if not isinstance(container, Container):
            raise GameError("there is no chest or furnace at {} {} {}".format(*cell))
        slots += container.slots(sim.content)
    return slots


def check_position(position: Point) -> None:
    """Refuses a place that no player can be at."""
    x, y, z = position
    if not (math.isfinite(x + z) and in_world(cell_of((x, 0, z))) and 0 <= y <= CEILING):
        raise outside_world(position, CEILING)


def outside_world(point: Point, top: int) -> GameError:
    place = " ".join(f"{along:.12g}" for along in point)
    limits = f"x and z run from -{BORDER:,} to {BORDER:,}, and y from 0 to {top}"
    return GameError(f"{place} is outside the world: {limits}")
