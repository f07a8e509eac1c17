"""The command that makes a creature, a boat, lit TNT or a bolt of lightning."""

import math

from voxelsea.game.commands.arguments import ArgumentReader, bare_id
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.playing.weather import strike
from voxelsea.game.commands.targets import kind_named
from voxelsea.game.core.explosions import FUSE_TICKS, TNT
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.creatures.births import summon_creature
from voxelsea.game.items.names import BOAT
from voxelsea.game.phrases import display_name
from voxelsea.game.player.exchanges import Exchange
from voxelsea.game.player.surroundings import check_position
from voxelsea.world.base.space import Point, cell_of, column_of
from voxelsea.world.physics.boating import Hull
from voxelsea.world.physics.collision import snap

_BOLT = "lightning_bolt"


def summonable(context: CommandContext) -> list[str]:
    return [*context.sim.content.creatures, BOAT, TNT, _BOLT]


def summon(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """With no yaw, a boat faces as the sender does, and a creature any way."""
    sim = context.sim
    word = args.thing()
    is_a_boat = bare_id(word) in sim.content.items[BOAT].aliases
    name = BOAT if is_a_boat else kind_named(word, summonable(context))
    feet = args.point() if args.numbers_ahead() else context.position
    yaw = math.radians(args.within("the yaw", -360, 360)) if args.numbers_ahead() else None
    is_young = name in sim.content.creatures and bool(args.optional("young"))
    args.end()
    check_position(feet)
    if name == _BOLT:
        return (yield from strike(context, cell_of(feet)))
    yield from load_around([column_of(feet)])
    cause = context.new_cause()
    if name == TNT:
        return Reply("Summoned lit TNT", {"id": _light_tnt(context, feet, cause)})
    if name == BOAT:
        yaw = math.radians(context.place.yaw) if yaw is None else yaw
        new_id = _launch_boat(context, feet, yaw, cause)
    else:
        new_id = summon_creature(sim, name, feet, cause, is_young=is_young, yaw=yaw)
    return Reply(f"Summoned a {display_name(name).lower()}", {"id": new_id})


def _launch_boat(context: CommandContext, feet: Point, yaw: float, cause: int) -> int:
    x, y, z = map(snap, feet)
    boat = context.sim.boats.launch(Hull((x, y, z), yaw), cause)
    context.grid.journal.note_exchange(cause, Exchange())
    return boat


def _light_tnt(context: CommandContext, feet: Point, cause: int) -> int:
    sim = context.sim
    x, y, z = feet
    middle = x, y + sim.content.entity_kinds.declared[TNT].size / 2, z
    sim.grid.journal.keep(cause)
    sim.spawn(TNT, middle, state=context.blocks.defaults[TNT], timer=FUSE_TICKS, cause=cause)
    return sim.grid.entities.next_id - 1


COMMANDS = (
    Command(
        summon,
        "summon CREATURE [X Y Z [YAW]] [young]",
        "Makes a creature, a boat, lit tnt or a lightning_bolt",
    ),
)
