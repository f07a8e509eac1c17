"""The edits of whole regions, which every spelling of a command comes down to."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from voxelsea.game.commands.building.patterns import NOTHING, Mask, Pattern, require_one_cell
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.whole_blocks import with_whole_blocks
from voxelsea.world.base.arrays import Bool3, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, with_neighbours
from voxelsea.world.content.block_connections import CONNECTED_PROPERTIES
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.region import MOST_COLUMNS, Region


def read_to_edit(context: CommandContext, region: Region) -> Task[U16x3]:
    """The states of a region, once it can be written."""
    yield from context.editor.prepare(region)
    return region.read(context.grid)


def set_pattern(
    context: CommandContext,
    region: Region,
    pattern: Pattern,
    where: Bool3 | bool = True,
    mask: Mask | None = None,
) -> Task[int]:
    """Sets those cells of a region that are among `where` and match a mask. Returns how many."""
    yield from context.editor.prepare(region)
    if mask is not None:
        where = where & mask[region.read(context.grid)]
    fill = RegionFill(region, pattern.states_in(context.sim, region), where)
    return (yield from write_fill(context, fill, pattern.spelled))


def write_fill(
    context: CommandContext, fill: RegionFill, spelled: Collection[str] = ()
) -> Task[int]:
    """`spelled` has the properties that were typed, which are kept whatever would fit."""
    yield from context.editor.prepare(fill.region)
    whole = with_whole_blocks(context.sim, fill, spelled)
    if whole.region != fill.region:
        yield from context.editor.prepare(whole.region)
    connecting = not any(key in spelled for key in CONNECTED_PROPERTIES)
    cause = context.new_cause()
    return context.editor.write([whole], context.progress, connecting=connecting, cause=cause)


def recoat(context: CommandContext, region: Region, states: U16x3 | int, where: Bool3) -> Task[int]:
    """Changes what some loaded cells are made of. Smooth ground stays smooth."""
    blocks = context.blocks
    is_smooth = blocks.tables.smooth[region.read(context.grid)]
    states = np.where(is_smooth, blocks.smoothed[states], states).astype(np.uint16)
    return write_fill(context, RegionFill(region, states, where))


def masked(context: CommandContext, build: Build, mask: Mask | None) -> Build:
    """A build with air in place of the blocks that do not match."""
    if mask is None:
        return build
    kept = mask[build.states]
    entities = {(x, y, z): own for (x, y, z), own in build.block_entities.items() if kept[y, z, x]}
    is_ground_whole = kept[context.blocks.tables.smooth[build.states]].all()
    return replace(
        build,
        states=np.where(kept, build.states, np.uint16(AIR)),
        block_entities=entities,
        surface=build.surface if is_ground_whole else None,
    )


def fill_of(context: CommandContext, build: Build, corner: Cell, mask: Mask | None) -> RegionFill:
    """What pastes the blocks of a build that match, and leaves the other cells as they are."""
    fill = RegionFill.of(masked(context, build, mask), corner)
    return fill if mask is None else replace(fill, where=fill.mask & mask[build.states])


def vacating(
    context: CommandContext, build: Build, region: Region, vacated: Bool3, leaving: Pattern
) -> RegionFill:
    """What takes the place of some cells of a region, whose copy is `build`."""
    require_one_cell(context, list(leaving.states), "what is left behind")
    surface = build.surface if leaving == NOTHING else None
    hollow = surface and surface.left_behind(context.grid, region, vacated)
    states = leaving.states_in(context.sim, region)
    # With no block entities, so that a chest that is left in place of a chest is empty.
    return RegionFill(region, states, vacated, block_entities={}, surface=hollow)


def copy_region(
    context: CommandContext,
    source: Region,
    target: Region,
    mask: Mask | None = None,
    leaving: Pattern | None = None,
    *,
    connecting: bool = True,
) -> Task[int]:
    """Copies the blocks that match to another box. With `leaving` in their place, it moves them."""
    editor = context.editor
    yield from editor.prepare(target, *([source] if leaving else []), reading=source)
    build = Build.read(context.grid, source)
    fills = [fill_of(context, build, target.low, mask)]
    if leaving:
        vacated = fills[0].mask.copy()
        vacated[source.indices_of(target)] &= ~fills[0].mask[target.indices_of(source)]
        fills.append(vacating(context, masked(context, build, mask), source, vacated, leaving))
    cause = context.new_cause()
    moving = leaving is not None
    return editor.write(fills, context.progress, connecting=connecting, moving=moving, cause=cause)


def repeat_region(
    context: CommandContext, source: Region, step: Sequence[int], count: int, mask: Mask | None
) -> Task[int]:
    """Makes some copies of a box, each so many cells on from the last."""
    copies = [source.shifted([along * (nth + 1) for along in step]) for nth in range(count)]
    sizes = np.subtract(source.high, source.low) + 1
    is_a_row = np.count_nonzero(step) == 1 and (np.abs(step) == sizes).any()
    if is_a_row:  # one box of them all is quicker
        ends = copies[0], copies[-1]
        copies = [Region.between(min(end.low for end in ends), max(end.high for end in ends))]
    elif len(with_neighbours(key for own in copies for key in own.columns())) > MOST_COLUMNS:
        raise GameError(f"those copies are spread over more than {MOST_COLUMNS:,} columns")
    yield from context.editor.prepare(*copies, reading=source)
    build = Build.read(context.grid, source).tiled(copies[0].shape)
    first = fill_of(context, build, copies[0].low, mask)
    fills = [replace(first, region=region) for region in copies]
    return context.editor.write(fills, context.progress, cause=context.new_cause())
