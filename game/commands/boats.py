"""The part of `summon` that makes a boat."""

import math

from voxelsea.game.commands import creatures
from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.items.names import BOAT
from voxelsea.game.player.exchanges import Exchange
from voxelsea.game.player.surroundings import check_position
from voxelsea.world.base.space import column_of
from voxelsea.world.physics.boating import Hull
from voxelsea.world.physics.collision import snap


def summon(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """With no yaw, a boat faces as the sender does. Any other kind is a creature."""
    sim = context.sim
    if args.peek().lower().removeprefix("minecraft:") not in (
        BOAT,
        *sim.content.items[BOAT].aliases,
    ):
        return (yield from creatures.summon(context, args))
    args.text()
    x, y, z = args.point() if args.numbers_ahead() else context.position
    facing = context.sender.player.yaw if context.sender.player else 0.0
    yaw = args.within("the yaw", -360, 360) if args.numbers_ahead() else facing
    args.end()
    check_position((x, y, z))
    yield from load_around([column_of((x, y, z))])
    cause = context.new_cause()
    boat = sim.boats.launch(Hull((snap(x), snap(y), snap(z)), math.radians(yaw)), cause)
    sim.grid.journal.note_exchange(cause, Exchange())
    return Reply("Summoned a boat", {"id": boat})
