"""Commands that blow things up."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply, changed
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import column_of
from voxelsea.world.physics.explosion import MOST_POWER, columns_in_reach


def ignite(context: Context, args: ArgumentReader) -> Reply:
    cell, grid = args.cell(), context.session.grid
    args.end()
    with context.loaded([column_of(cell)]):
        if edit := context.session.nature.explosives.ignite(cell):
            return changed(len(edit))
        place, found = " ".join(map(str, cell)), grid.blocks[grid.state(cell)].bare_name
        raise GameError(f"the block at {place} is {found}, not tnt")


def explode(context: Context, args: ArgumentReader) -> Reply:
    x, y, z = args.cell()
    power = args.within("the power", 0, MOST_POWER) if args else context.settings.tnt_power
    args.end()
    centre = x + 0.5, y + 0.5, z + 0.5
    cause = context.session.grid.journal.new_cause()
    with context.loaded(columns_in_reach(centre, power)):
        return changed(len(context.session.nature.explosives.explode(centre, power, cause)))
