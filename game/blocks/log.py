"""Logs."""

from voxelsea.game.blocks.leaves import DECAY, SUPPORTED_WITHIN, Leaves, nearby_groups
from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.ticking.surroundings import has_near

_TOUCHING = (-1, -1, -1), (1, 1, 1)
_DECAY_TICKS = range(20, 400)
_LARGEST_CROWN = 12  # in steps through leaves


class Log(BlockBehaviour):
    """A log, whose felling in survival starts the decay of the leaves that it held up."""

    def removed(self, batch: BlockBatch) -> None:
        if not self.sim.is_survival(batch.cause):  # a builder's hedges and crowns stay
            return
        leaves = self.sim.block_hooks.instance_of(Leaves)
        in_a_crown = has_near(self.grid, batch.addresses, _TOUCHING, self.blocks.leaves)
        for felled in nearby_groups(batch.only(in_a_crown)):
            crown = leaves.survey(felled, _LARGEST_CROWN)
            # A large crown has leaves far from any wood. They stay while their nearest log does.
            was_nearest = (crown.from_start > 0) & (crown.from_start < crown.from_logs)
            orphans = crown.addresses[was_nearest & (crown.from_logs > SUPPORTED_WITHIN)]
            self.schedule(BlockBatch(self.grid, orphans, batch.cause), DECAY, _DECAY_TICKS)
