"""WorldEdit's commands that change the blocks in the selection."""

import math

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.copies import MOST_COPIES
from voxelsea.game.commands.building.patterns import (
    NOTHING,
    Mask,
    Pattern,
    not_air,
    parse_mask,
    parse_pattern,
    solid,
)
from voxelsea.game.commands.building.writing import (
    copy_region,
    read_to_edit,
    recoat,
    repeat_region,
    set_pattern,
)
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.worldedit import regeneration
from voxelsea.game.commands.worldedit.directions import is_offset, parse_offset
from voxelsea.game.commands.worldedit.selection import reselect
from voxelsea.game.commands.worldedit.shapes import set_shape
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.whole_blocks import replace_whole_blocks
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.masks import dilated
from voxelsea.world.base.space import BORDER, HEIGHT, Cell
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing import solids
from voxelsea.world.editing.floods import flood
from voxelsea.world.editing.terraforming import plan_evening_out
from voxelsea.world.grid.region import Region

_THICKEST = 16
_MOST_PASSES, _MOST_SMOOTHED = 100, 1 << 22  # the latter in cells
_SOIL_DEPTH = 3  # of dirt, under the grass


def set_(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region, pattern = _read_pattern(context, args)
    return changed((yield from set_pattern(context, region, pattern)))


def replace(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    mask = parse_mask(context.blocks, args.thing()) if args.count > 1 else not_air(context.blocks)
    region, pattern = _read_pattern(context, args)
    return changed((yield from set_pattern(context, region, pattern, mask=mask)))


def walls(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region, pattern = _read_pattern(context, args)
    where = solids.walls(np.ones(region.shape, np.bool_))
    return changed((yield from set_pattern(context, region, pattern, where)))


def faces(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region, pattern = _read_pattern(context, args)
    return changed((yield from set_pattern(context, region, pattern, solids.faces(region.shape))))


def overlay(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """It may reach one cell above the selection."""
    selected, pattern = _read_pattern(context, args)
    east, top, south = selected.high
    region = Region.between(selected.low, (east, min(top + 1, HEIGHT - 1), south))
    is_block = (yield from read_to_edit(context, region)) != AIR
    where = solids.depths_in(is_block) == -1
    return changed((yield from set_pattern(context, region, pattern, where)))


def centre(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """Along an even side, the middle is two cells."""
    region, pattern = _read_pattern(context, args)
    twice = np.add(region.low, region.high)
    middle = Region.between((twice // 2).tolist(), ((twice + 1) // 2).tolist())
    return changed((yield from set_pattern(context, middle, pattern)))


def _read_pattern(context: CommandContext, args: ArgumentReader) -> tuple[Region, Pattern]:
    """The selection, and the pattern with which the command ends."""
    pattern = parse_pattern(context, args.thing())
    args.end()
    return context.editor.selection, pattern


def line(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    is_hollow = "h" in args.switches("h")
    pattern = parse_pattern(context, args.thing())
    radius = args.whole("the thickness", 0, _THICKEST) if args else 0
    args.end()
    region = context.editor.selection
    ends = [corner for corner in context.editor.corners if corner]
    west, bottom, north = (along - radius for along in region.low)
    east, top, south = (along + radius for along in region.high)
    Region.between((west, bottom, north), (east, top, south))  # it refuses one that is too large
    where = solids.line(ends[0], ends[-1], radius)
    where = solids.shell(where) if is_hollow else where
    return changed((yield from set_shape(context, (west, bottom, north), where, pattern)))


def hollow(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """Clears what cannot be seen from outside the selection, so any shape keeps its skin."""
    thickness = args.whole("the thickness", 0, _THICKEST) if args.numbers_ahead() else 1
    pattern = parse_pattern(context, args.thing()) if args else NOTHING
    args.end()
    region = context.editor.selection
    states = yield from read_to_edit(context, region)
    is_open = np.pad(~solid(context.blocks)[states], 1, constant_values=True)
    kept = flood(is_open, solids.faces(is_open.shape))
    for _ in range(max(thickness, 1)):
        kept = dilated(kept)
    return changed((yield from set_pattern(context, region, pattern, ~kept[1:-1, 1:-1, 1:-1])))


def naturalize(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    region = context.editor.selection
    blocks = context.blocks
    states = yield from read_to_edit(context, region)
    is_soil = parse_mask(blocks, "grass_block,dirt,stone")[states]
    layers = ["grass_block", *["dirt"] * _SOIL_DEPTH, "stone"]
    by_depth = np.array([blocks.defaults[name] for name in layers], np.uint16)
    layered = by_depth[solids.depths_in(is_soil).clip(0, len(layers) - 1)]
    return changed((yield from recoat(context, region, layered, is_soil)))


def smooth(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    passes = args.whole("the number of passes", 1, _MOST_PASSES) if args else 1
    args.end()
    region = context.editor.selection
    if math.prod(region.shape) > _MOST_SMOOTHED:
        raise GameError(f"at most {_MOST_SMOOTHED:,} cells can be smoothed at once")
    yield from context.editor.prepare(region)
    plan = plan_evening_out(context.grid, region, passes)
    return changed(len(replace_whole_blocks(context.sim, plan, context.new_cause())))


def move(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    switches = args.switches("as", with_values="m")
    distance, step = _read_count_and_step(context, args, "the distance", 2 * BORDER)
    leaving = parse_pattern(context, args.thing()) if args else NOTHING
    args.end()
    region = context.editor.selection
    target = region.shifted([distance * along for along in step])
    count = yield from copy_region(context, region, target, mask_in(context, switches), leaving)
    if "s" in switches:
        reselect(context, target.low, target.high)
    return changed(count)


def stack(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    switches = args.switches("asr", with_values="m")
    copies, offset = _read_count_and_step(context, args, "the number of copies", MOST_COPIES)
    args.end()
    region = context.editor.selection
    unit = 1 if "r" in switches else np.subtract(region.high, region.low) + 1
    step = np.multiply(offset, unit).tolist()
    count = yield from repeat_region(context, region, step, copies, mask_in(context, switches))
    if "s" in switches:
        last = region.shifted([copies * along for along in step])
        reselect(context, last.low, last.high)
    return changed(count)


def _read_count_and_step(
    context: CommandContext, args: ArgumentReader, what: str, most: int
) -> tuple[int, Cell]:
    """Either may be left out, for one step the way that the player looks."""
    count = args.whole(what, 1, most) if args.numbers_ahead() and "," not in args.peek() else 1
    is_given = is_offset(args.peek()) or args.count > 1
    if args and not is_given and args.peek().lower() not in context.blocks.defaults:
        is_given = args.peek().isalpha()  # a mistyped direction, rather than a pattern
    return count, parse_offset(context, args.text() if is_given else "me")


def mask_in(context: CommandContext, switches: dict[str, str]) -> Mask | None:
    """What `-m MASK` and `-a`, which leaves out air, let through."""
    mask = parse_mask(context.blocks, switches["m"]) if "m" in switches else None
    if "a" not in switches:
        return mask
    return not_air(context.blocks) if mask is None else not_air(context.blocks) & mask


COMMANDS = (
    Command(set_, "//set PATTERN", "Fills the selection"),
    Command(
        replace,
        "//replace [MASK] PATTERN",
        "Replaces the blocks that match, or all but air",
        aliases=("//re", "//rep"),
    ),
    Command(walls, "//walls PATTERN", "Builds the four sides"),
    Command(faces, "//faces PATTERN", "Builds the sides, floor and roof", aliases=("//outline",)),
    Command(overlay, "//overlay PATTERN", "Lays a layer on the highest blocks"),
    Command(centre, "//center PATTERN", "Sets the middle", aliases=("//middle",)),
    Command(line, "//line PATTERN [THICKNESS] [-h]", "Draws a line between the two corners"),
    Command(hollow, "//hollow [THICKNESS] [PATTERN]", "Hollows out whatever is in the selection"),
    Command(naturalize, "//naturalize", "Makes soil and stone into grass, dirt and stone"),
    Command(smooth, "//smooth [N]", "Evens out the heights of the ground, N times"),
    Command(
        move,
        "//move [N] [DIRECTION] [PATTERN] [-a] [-s] [-m MASK]",
        "Moves the blocks, and leaves air or a pattern",
    ),
    Command(stack, "//stack [N] [DIRECTION] [-a] [-s] [-r] [-m MASK]", "Repeats the selection"),
    regeneration.COMMAND,
)
