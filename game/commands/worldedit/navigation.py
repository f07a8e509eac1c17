"""WorldEdit's commands for getting about."""

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.patterns import Pattern, not_air, solid
from voxelsea.game.commands.building.writing import set_pattern
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, arrival
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.player.respawn import travel
from voxelsea.world.base.arrays import Bool1
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, Cell, Point, cell_of, column_of, in_world
from voxelsea.world.base.vectors import plus
from voxelsea.world.content.block_types import LAVA
from voxelsea.world.gen.search.standing_room import feet_in
from voxelsea.world.grid.ground import Hit
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.raycast import cast_ray

_SIGHT = 300  # blocks, as far as a block can be aimed at
_NEAREST_WALL, _THICKEST_WALL = 6, 32


def up(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    switches = args.switches("fg")
    distance = args.whole("the distance", 0, HEIGHT)
    args.end()
    x, y, z = _feet(context)
    is_solid = yield from _solid_at(context, x, z)
    if y + distance > HEIGHT:
        raise GameError("that is above the world")
    if is_solid[y + 1 : y + distance + 2].any():
        raise GameError("something above you is in the way")
    return (yield from _hover(context, (x, y + distance, z), switches))


def ceiling(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    switches = args.switches("fg")
    clearance = args.whole("the clearance", 0, HEIGHT) if args else 0
    args.end()
    x, y, z = _feet(context)
    above = np.flatnonzero((yield from _solid_at(context, x, z))[y + 2 :])
    if not len(above):
        raise GameError("there is no ceiling above you")
    return (yield from _hover(context, (x, y + max(int(above[0]) - clearance, 0), z), switches))


def _hover(context: CommandContext, cell: Cell, switches: dict[str, str]) -> Task[Reply]:
    """Goes to a cell, and stays there on a block of glass, or with -f by flying."""
    player = context.player
    x, y, z = cell
    if player.is_spectator or ("f" in switches and player.creative):
        player.flying = True
    elif in_world(below := (x, y - 1, z)):
        glass = Pattern((context.blocks.defaults["glass"],))
        yield from set_pattern(context, Region(below, below), glass, mask=~not_air(context.blocks))
    return (yield from _go(context, feet_in(cell)))


def ascend(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    levels = _read_levels(args)
    x, y, z = _feet(context)
    higher = [floor for floor in (yield from _floors_at(context, x, z)) if floor > y + 1]
    if not higher:
        raise GameError("there is no floor above you")
    return (yield from _go(context, feet_in((x, higher[:levels][-1], z))))


def descend(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    levels = _read_levels(args)
    x, y, z = _feet(context)
    lower = [floor for floor in (yield from _floors_at(context, x, z)) if floor < y]
    if not lower:
        raise GameError("there is no floor below you")
    return (yield from _go(context, feet_in((x, lower[-levels:][0], z))))


def _read_levels(args: ArgumentReader) -> int:
    levels = args.whole("the number of floors", 1, HEIGHT) if args else 1
    args.end()
    return levels


def unstuck(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    return _go(context, context.player.position)


def jump_to(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    hit = yield from block_in_sight(context)
    return (yield from _go(context, feet_in(hit.cell)))


def through(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """Goes to the first room that there is beyond the wall ahead."""
    args.end()
    player = context.player
    wall = yield from block_in_sight(context, _NEAREST_WALL)
    for half_steps in range(1, 2 * _THICKEST_WALL):
        x, y, z = cell = cell_of(plus(wall.point, player.look, half_steps / 2))
        if not in_world(cell):
            break
        is_solid = yield from _solid_at(context, x, z)
        for feet in (y - 1, y):
            if feet > 0 and not is_solid[feet : feet + 2].any():
                return (yield from _go(context, feet_in((x, feet, z))))
    raise GameError("there is no room beyond that wall")


def block_in_sight(context: CommandContext, reach: int = _SIGHT) -> Task[Hit]:
    """It loads the land along the line of sight only as far as it has to."""
    eye, look = context.player.eye, context.player.look
    columns = set()
    for distance in range(0, reach + 16, 16):
        columns.add(column_of(plus(eye, look, distance)))
        yield from load_around(columns)
        hit = cast_ray(context.grid, eye, look, float(min(distance, reach)))
        if hit and in_world(hit.cell):
            return hit
    raise GameError(f"no block is in sight within {reach} blocks")


def _feet(context: CommandContext) -> Cell:
    x, y, z = context.player.position
    return cell_of((x, y + 0.5, z))  # on a slab or on smooth ground they are inside a cell


def _solid_at(context: CommandContext, x: int, z: int) -> Task[Bool1]:
    """Whether each cell at one x and z stops a body, from the bottom up."""
    yield from load_around([column_of((x, 0, z))])
    is_solid: Bool1 = solid(context.blocks)[context.grid.stack(x, z)]
    return is_solid


def _floors_at(context: CommandContext, x: int, z: int) -> Task[list[int]]:
    """The heights at which there is room to stand, and no lava."""
    is_solid = yield from _solid_at(context, x, z)
    is_lava = context.blocks.tables.fluid[context.grid.stack(x, z)] == LAVA
    is_free = np.append(~is_solid & ~is_lava, (True, True))
    floors: list[int] = (np.flatnonzero(is_solid & is_free[1:-1] & is_free[2:]) + 1).tolist()
    return floors


def _go(context: CommandContext, position: Point) -> Task[Reply]:
    yield from travel(context.sim, context.player, position)
    return arrival(context.player)


COMMANDS = (
    Command(up, "up DISTANCE [-f] [-g]", "Goes up, onto glass or with -f in flight"),
    Command(ceiling, "ceil [CLEARANCE] [-f] [-g]", "Goes up to the ceiling, as up does"),
    Command(ascend, "ascend [N]", "Goes up a floor, or N", aliases=("asc",)),
    Command(descend, "descend [N]", "Goes down a floor, or N", aliases=("desc",)),
    Command(through, "thru", "Goes through the wall ahead"),
    Command(jump_to, "jumpto", "Goes to the block in sight", aliases=("j",)),
    Command(unstuck, "unstuck", "Goes up out of any block", aliases=("!",)),
)
