"""WorldEdit's commands that make a shape where the player is."""

import functools

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader, parse_within
from voxelsea.game.commands.building.fills import MOST_RADIUS
from voxelsea.game.commands.building.patterns import Pattern, parse_pattern
from voxelsea.game.commands.building.writing import set_pattern
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.respawn import travel
from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT, Cell, cell_of
from voxelsea.world.editing import solids
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.sampling import is_blocked


def sphere(context: CommandContext, args: ArgumentReader, *, hollow: bool = False) -> Task[Reply]:
    switches = args.switches("hr")
    pattern = parse_pattern(context, args.thing())
    across_x, height, across_z = _read_diameters(args, 3)
    is_raised = "r" in switches or args.optional("yes", "true", "no", "false") in ("yes", "true")
    args.end()
    where = solids.ellipsoid((height, across_z, across_x))
    where = solids.shell(where) if hollow or "h" in switches else where
    return _make(context, where, pattern, sunk=0 if is_raised else height // 2)


def cylinder(context: CommandContext, args: ArgumentReader, *, hollow: bool = False) -> Task[Reply]:
    """A hollow one is a tube, with no floor or roof. With a negative height it goes down."""
    switches = args.switches("h")
    pattern = parse_pattern(context, args.thing())
    across_x, across_z = _read_diameters(args, 2)
    height = args.whole("the height", -HEIGHT, HEIGHT) if args else 1
    args.end()
    where = solids.cylinder((max(abs(height), 1), across_z, across_x))
    where = solids.walls(where) if hollow or "h" in switches else where
    return _make(context, where, pattern, sunk=max(-height, 0))


def pyramid(context: CommandContext, args: ArgumentReader, *, hollow: bool = False) -> Task[Reply]:
    switches = args.switches("h")
    pattern = parse_pattern(context, args.thing())
    where = solids.pyramid(args.whole("the size", 1, MOST_RADIUS))
    args.end()
    return _make(context, solids.walls(where) if hollow or "h" in switches else where, pattern)


def cone(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    is_hollow = "h" in args.switches("h")
    pattern = parse_pattern(context, args.thing())
    across_x, across_z = _read_diameters(args, 2)
    height = args.whole("the height", 1, HEIGHT) if args else 1
    args.end()
    where = solids.cone((height, across_z, across_x))
    if is_hollow:  # with no floor: the lowest layer is given another to stand on
        where = solids.shell(np.concatenate((where[:1], where)))[1:]
    return _make(context, where, pattern)


def _read_diameters(args: ArgumentReader, axes: int) -> list[int]:
    """Reads one radius, or one for each axis with commas between. The middle cell is extra."""
    radii = [parse_within(part, "a radius", 0, MOST_RADIUS) for part in args.text().split(",")]
    if len(radii) not in (1, axes):
        raise GameError(f"give one radius, or {axes} with commas between")
    return [2 * int(radius + 0.5) + 1 for radius in radii] * (axes // len(radii))


def _make(context: CommandContext, where: Bool3, pattern: Pattern, sunk: int = 0) -> Task[Reply]:
    """Centres a shape on the feet, with so many layers below them. It lifts whom it buries."""
    x, y, z = cell_of(context.position)
    _, length, width = where.shape
    corner = x - width // 2, y - sunk, z - length // 2
    count = yield from set_shape(context, corner, where, pattern)
    player = context.actor
    if isinstance(player, Player) and player.position == context.position:
        is_buried = not player.is_spectator and is_blocked(context.grid, player.box)
        if is_buried:
            yield from travel(context.sim, player, player.position)
    return changed(count)


def set_shape(context: CommandContext, corner: Cell, where: Bool3, pattern: Pattern) -> Task[int]:
    """Sets the cells of a shape, as far as it is between the world's bottom and top."""
    x, y, z = corner
    where = where[max(-y, 0) : max(HEIGHT - y, 0)]
    if not len(where):
        raise GameError("that is outside the world")
    return set_pattern(context, Region.at((x, max(y, 0), z), where.shape), pattern, where)


COMMANDS = (
    Command(sphere, "//sphere PATTERN RADII [-r] [-h]", "Makes a sphere; with -r, on the feet"),
    Command(
        functools.partial(sphere, hollow=True),
        "//hsphere PATTERN RADII [-r]",
        "Makes a hollow sphere",
    ),
    Command(cylinder, "//cyl PATTERN RADII [HEIGHT] [-h]", "Makes a cylinder"),
    Command(
        functools.partial(cylinder, hollow=True), "//hcyl PATTERN RADII [HEIGHT]", "Makes a tube"
    ),
    Command(pyramid, "//pyramid PATTERN HEIGHT [-h]", "Makes a pyramid"),
    Command(
        functools.partial(pyramid, hollow=True),
        "//hpyramid PATTERN HEIGHT",
        "Makes a hollow pyramid",
    ),
    Command(cone, "//cone PATTERN RADII [HEIGHT] [-h]", "Makes a cone"),
)
