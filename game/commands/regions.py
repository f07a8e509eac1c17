"""What the commands that work on a box share."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.world.base.space import HEIGHT, Cell
from voxelsea.world.grid.region import Region


def box_or_selection(context: CommandContext, args: ArgumentReader) -> Region:
    return args.region() if args.numbers_ahead() >= 6 else context.editor.selection


def box_around(cell: Cell, sideways: int, down: int, up: int) -> Region:
    """The cells so far from one, cut off at the top and the bottom of the world."""
    x, y, z = cell
    bottom, top = max(y - down, 0), min(y + up, HEIGHT - 1)
    across = 2 * sideways + 1
    return Region.at((x - sideways, bottom, z - sideways), (top - bottom + 1, across, across))


def size_reply(verb: str, shape: tuple[int, ...], **more: object) -> Reply:
    size = [shape[2], shape[0], shape[1]]
    return Reply(f"{verb} {' x '.join(map(str, size))}", {"size": size, **more})


def selection_reply(region: Region) -> Reply:
    return size_reply("Selected", region.shape, low=list(region.low), high=list(region.high))
