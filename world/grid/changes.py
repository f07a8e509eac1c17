"""What an edit has changed, as its listeners see it."""

from dataclasses import dataclass, field

from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.space import Cell
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.ground import NO_DENSITY_CHANGE, DensityChange


@dataclass(frozen=True)
class Edit:
    """A batch of changed blocks, with what they were before. It is false if none changed."""

    cause: int
    addresses: I64x1
    states: U16x1
    old_states: U16x1
    old_block_entities: dict[Cell, BlockEntity] = field(default_factory=dict)  # that it removed
    old_density: DensityChange = NO_DENSITY_CHANGE  # what would put smooth ground back

    def __len__(self) -> int:
        return len(self.addresses)
