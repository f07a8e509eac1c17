"""The base classes of the blocks that give power."""

from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.world.base.space import Cell, centre_of
from voxelsea.world.content.shapes import flag


class Source(BlockBehaviour):
    """A block that can give power. Whatever edit sets or removes it, the lamps near it follow."""

    def placed(self, batch: BlockBatch) -> None:
        sources = self.those_on(batch).addresses
        self.sim.power.update_lamps_near(sources, self.grid.states_at(sources), batch.cause)

    def removed(self, batch: BlockBatch) -> None:
        assert batch.old_states is not None
        were_on = self.sim.power.is_source[batch.old_states]
        sources = batch.addresses[were_on]
        self.sim.power.update_lamps_near(sources, batch.old_states[were_on], batch.cause)

    def those_on(self, batch: BlockBatch) -> BlockBatch:
        return batch.only(self.sim.power.is_source[self.grid.states_at(batch.addresses)])

    def update_around(self, cell: Cell, cause: int) -> None:
        address = self.grid.address_of(cell)
        self.sim.power.update_around(address, self.grid.states_at(address), cause)

    def light_explosives(self, cell: Cell, cause: int) -> None:
        if len(explosives := self.sim.power.explosives_near(cell)):
            self.sim.explosions.ignite_all(explosives, cause)


class Switch(Source):
    """A source that is on while its property `powered` is true."""

    def is_on(self, cell: Cell) -> bool:
        return bool(self.sim.power.is_source[self.grid.state(cell)])

    def switch(self, cell: Cell, cause: int, *, on: bool) -> None:
        """It works doors and lamps. TNT is left to `light_explosives`."""
        self.set_properties(cell, cause, powered=flag(on))
        self.sim.play_sound("switch_on" if on else "switch_off", centre_of(cell))
        self.update_around(cell, cause)
