"""Commands that select a box, and fill it with shapes."""

import math
from collections.abc import Callable
from dataclasses import replace as replaced

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.patterns import (
    NOTHING,
    Mask,
    Pattern,
    not_air,
    parse_mask,
    parse_pattern,
    require_one_cell,
)
from voxelsea.game.commands.building.writing import read_to_edit, set_pattern, write_fill
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.regions import box_or_selection, selection_reply
from voxelsea.game.core.tasks import Task
from voxelsea.game.protocol.events import BlockBroken
from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import HEIGHT
from voxelsea.world.content.block_connections import CONNECTED_PROPERTIES
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing import solids
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.region import Region

MOST_RADIUS = 124
_MOST_DESTROYED, _MOST_SHATTERED = 32_768, 16  # cells; of the latter, the chips fly
_OF_ONE_BLOCK = ("replace", "destroy", "keep", "strict")
_OF_A_BOX = (*_OF_ONE_BLOCK, "hollow", "outline")


def select(context: CommandContext, args: ArgumentReader) -> Reply:
    editor = context.editor
    if not args.numbers_ahead() and args.flag("none"):
        args.end()
        editor.corners = [None, None]
        return Reply("Nothing is selected")
    region = args.region() if args else editor.selection
    args.end()
    editor.corners = [region.low, region.high]
    return selection_reply(region)


def setblock(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    cell = args.cell()
    pattern = parse_pattern(context, args.thing())
    mode = args.choice("mode", _OF_ONE_BLOCK) if args else "replace"
    args.end()
    return changed((yield from _fill(context, Region(cell, cell), pattern, mode, None)))


def fill(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = args.region() if args.numbers_ahead() else context.editor.selection
    pattern = parse_pattern(context, args.thing())
    mode = args.choice("mode", _OF_A_BOX) if args else "replace"
    mask = None
    if mode == "replace" and args:
        mask = parse_mask(context.blocks, args.thing())
        mode = args.choice("mode", _OF_A_BOX) if args else mode
    args.end()
    return changed((yield from _fill(context, region, pattern, mode, mask)))


def _fill(
    context: CommandContext, region: Region, pattern: Pattern, mode: str, mask: Mask | None
) -> Task[int]:
    """Fills a box in one of Minecraft's modes."""
    match mode:
        case "hollow":
            return _make_shell(context, region, pattern, mask)
        case "destroy":
            return _destroy(context, region, pattern, mask)
        case "outline":
            return set_pattern(context, region, pattern, solids.faces(region.shape), mask)
        case "keep":
            is_air = ~not_air(context.blocks)
            mask = is_air if mask is None else is_air & mask
        case "strict":  # as if each connection had been typed, so that none is made
            pattern = replaced(pattern, spelled=pattern.spelled.union(CONNECTED_PROPERTIES))
    return set_pattern(context, region, pattern, mask=mask)


def _make_shell(
    context: CommandContext, region: Region, pattern: Pattern, mask: Mask | None
) -> Task[int]:
    require_one_cell(context, list(pattern.states), "a shell")
    old_states = yield from read_to_edit(context, region)
    shell = np.asarray(pattern.states_in(context.sim, region), np.uint16)
    states = np.where(solids.faces(region.shape), shell, np.uint16(AIR))
    where = True if mask is None else mask[old_states]
    return (yield from write_fill(context, RegionFill(region, states, where), pattern.spelled))


def _destroy(
    context: CommandContext, region: Region, pattern: Pattern, mask: Mask | None
) -> Task[int]:
    """What was there leaves its loot, in any game mode."""
    if math.prod(region.shape) > _MOST_DESTROYED:
        raise GameError(f"destroy takes at most {_MOST_DESTROYED:,} cells")
    old_states = yield from read_to_edit(context, region)
    count = yield from set_pattern(context, region, pattern, mask=mask)
    is_broken = (old_states != region.read(context.grid)) & (old_states != AIR)
    if mask is not None:  # a fence that it spares may still have lost an arm
        is_broken &= mask[old_states]
    cells = np.argwhere(is_broken)[:, (2, 0, 1)] + region.low
    states = old_states[is_broken]
    context.sim.drops.loot(cells, states, context.new_cause())
    for (x, y, z), state in zip(cells[:_MOST_SHATTERED].tolist(), states.tolist(), strict=False):
        context.sim.events.broadcast(BlockBroken((x, y, z), state))
    return count


def replace(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    mask = parse_mask(context.blocks, args.thing())
    pattern = parse_pattern(context, args.thing())
    args.end()
    return changed((yield from set_pattern(context, region, pattern, mask=mask)))


def hollow(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = box_or_selection(context, args)
    shell = parse_pattern(context, args.thing()) if args else None
    args.end()
    if shell:
        return changed((yield from _make_shell(context, region, shell, None)))
    return changed((yield from set_pattern(context, region, NOTHING, ~solids.faces(region.shape))))


def sphere(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if args.numbers_ahead() in (0, 6):
        return _solid(context, args, box_or_selection(context, args), solids.ellipsoid)
    x, y, z = args.cell()
    radius = args.whole("the radius", 0, MOST_RADIUS)
    across = 2 * radius + 1
    region = Region.at((x - radius, y - radius, z - radius), (across, across, across))
    return _solid(context, args, region, solids.ellipsoid)


def cylinder(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if args.numbers_ahead() in (0, 6):
        return _solid(context, args, box_or_selection(context, args), solids.cylinder)
    x, y, z = args.cell()
    radius = args.whole("the radius", 0, MOST_RADIUS)
    height = args.whole("the height", 1, HEIGHT)
    across = 2 * radius + 1
    region = Region.at((x - radius, y, z - radius), (height, across, across))
    return _solid(context, args, region, solids.cylinder)


def _solid(
    context: CommandContext,
    args: ArgumentReader,
    region: Region,
    cells_of: Callable[[solids.Shape], Bool3],
) -> Task[Reply]:
    pattern = parse_pattern(context, args.thing())
    is_hollow = args.flag("hollow")
    args.end()
    where = cells_of(region.shape)
    if is_hollow:
        where = solids.shell(where)
    return changed((yield from set_pattern(context, region, pattern, where)))


COMMANDS = (
    Command(setblock, "setblock X Y Z PATTERN [destroy|keep|replace|strict]", "Sets one block"),
    Command(select, "select [BOX|none]", "Selects a box, which a [BOX] then defaults to"),
    Command(
        fill,
        "fill [BOX] PATTERN [destroy|hollow|keep|outline|strict], "
        "fill [BOX] PATTERN replace [MASK [destroy|hollow|outline|strict]]",
        "Fills a box",
    ),
    Command(replace, "replace [BOX] MASK PATTERN", "Turns the first blocks into the second"),
    Command(hollow, "hollow [BOX] [PATTERN]", "Clears the inside, and makes a shell"),
    Command(sphere, "sphere [BOX | X Y Z RADIUS] PATTERN [hollow]", "Makes a sphere"),
    Command(
        cylinder,
        "cylinder [BOX | X Y Z RADIUS HEIGHT] PATTERN [hollow]",
        "Makes an upright cylinder",
    ),
)
