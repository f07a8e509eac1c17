"""Commands about creatures and other entities."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.phrases import display_name
from voxelsea.game.player.surroundings import check_position
from voxelsea.world.base.space import column_of


def summon(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    name = args.choice("creature", context.sim.content.creatures)
    feet = args.point() if args else context.position
    args.end()
    check_position(feet)
    yield from load_around([column_of(feet)])
    (index,) = add_creatures(context.sim, name, feet)
    return Reply(
        f"Summoned a {display_name(name)}", {"id": int(context.grid.entities.all.id[index])}
    )
