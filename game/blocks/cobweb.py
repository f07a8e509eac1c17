"""The cobweb."""

from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.player import Player
from voxelsea.world.base.space import Cell

_SPEED_KEPT = 0.05


class Cobweb(BlockBehaviour):
    """A web that slows whoever is in it, and breaks their fall."""

    is_predicted = True

    def touched(self, player: Player, cell: Cell) -> None:
        if not player.flying:
            east, up, south = (speed * _SPEED_KEPT for speed in player.velocity)
            player.velocity = east, up, south
            player.fall_distance = 0.0
