"""Commands that blow things up."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import centre_of, column_of
from voxelsea.world.physics.explosion import MOST_POWER, columns_in_reach


def ignite(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    cell = args.cell()
    args.end()
    yield from load_around([column_of(cell)])
    grid = context.grid
    state = grid.state(cell)
    if not grid.physics.explodes[state]:
        found = context.blocks[state].bare_name
        raise GameError("the block at {} {} {} is {}, not tnt".format(*cell, found))
    edit = context.sim.explosions.ignite_all(grid.address_of(cell), context.new_cause())
    return changed(len(edit))


def explode(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    centre = centre_of(args.cell())
    power = args.within("the power", 0, MOST_POWER) if args else context.sim.settings.tnt_power
    args.end()
    yield from load_around(columns_in_reach(centre, power))
    edit = context.sim.explosions.explode(centre, power, context.new_cause())
    context.sim.explosions.cap_debris()
    return changed(len(edit))


COMMANDS = (
    Command(ignite, "ignite X Y Z", "Lights TNT"),
    Command(explode, "explode X Y Z [POWER]", "Sets off a blast"),
)
