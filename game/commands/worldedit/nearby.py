"""WorldEdit's commands that work on what is around the player, with no selection."""

import functools

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.fills import MOST_RADIUS
from voxelsea.game.commands.building.patterns import (
    NOTHING,
    Pattern,
    not_air,
    parse_mask,
    parse_pattern,
)
from voxelsea.game.commands.building.writing import read_to_edit, recoat, set_pattern, write_fill
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.regions import box_around
from voxelsea.game.core.tasks import Task
from voxelsea.world.base.arrays import Bool3
from voxelsea.world.base.space import HEIGHT, cell_of
from voxelsea.world.content.block_types import AIR, DRY, BlockState
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.editing.floods import flood
from voxelsea.world.editing.solids import depths_in
from voxelsea.world.grid.region import Region


class _Surroundings:
    """A box around the feet, and which of its cells are where, as arrays of [y, z, x]."""

    def __init__(self, context: CommandContext, radius: int, down: int, up: int) -> None:
        feet = cell_of(context.position)
        self.region = box_around(feet, radius, down, up)
        spans = zip(self.region.low, self.region.high, feet, strict=True)
        xs, ys, zs = (np.arange(low, high + 1) - middle for low, high, middle in spans)
        self._y, self._z, self._x = np.ix_(ys, zs, xs)
        self._radius = radius

    @property
    def in_circle(self) -> Bool3:
        return np.broadcast_to(self._x**2 + self._z**2 <= self._radius**2, self.region.shape)

    @property
    def in_sphere(self) -> Bool3:
        inside: Bool3 = self._x**2 + self._z**2 <= self._radius**2 - self._y**2
        return inside

    def within(self, steps: int) -> Bool3:
        """The cube that reaches so far from the feet."""
        near: Bool3 = (abs(self._x) <= steps) & (abs(self._z) <= steps) & (abs(self._y) <= steps)
        return near


def fill(context: CommandContext, args: ArgumentReader, *, recursive: bool = False) -> Task[Reply]:
    """Fills the air at the level of the feet, and what is straight below that or else joins it."""
    pattern = parse_pattern(context, args.thing())
    radius = _read_radius(args)
    depth = args.whole("the depth", 1, HEIGHT) if args else (HEIGHT if recursive else 1)
    args.end()
    around = _Surroundings(context, radius, min(depth - 1, radius), 0)
    is_open = ((yield from read_to_edit(context, around.region)) == AIR) & around.in_sphere
    if recursive:
        where = flood(is_open, around.within(0))
    else:
        surface = flood(is_open[-1:], around.within(0)[-1:])
        where = surface & np.logical_and.accumulate(is_open[::-1])[::-1]
    return changed((yield from set_pattern(context, around.region, pattern, where)))


def drain(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """Waterlogged blocks dry too, with or without -w, or the water would come back from them."""
    args.switches("w")
    radius = _read_radius(args)
    args.end()
    blocks = context.blocks
    around = _Surroundings(context, radius, radius, radius)
    states = yield from read_to_edit(context, around.region)
    is_wet = (blocks.tables.fluid[states] != DRY) & around.in_sphere
    dried = blocks.table(np.uint16, functools.partial(_dried, blocks))
    drained = RegionFill(around.region, dried[states], flood(is_wet, around.within(1)))
    return changed((yield from write_fill(context, drained)))


def _dried(blocks: BlockRegistry, state: BlockState) -> int:
    """What is left of a wet block. Liquids and sea plants leave air."""
    if state.properties.get("waterlogged") != "true" or state.has_tag("aquatic"):
        return AIR
    return blocks.variant(blocks.parse(str(state)), waterlogged="false")


def fix_liquid(context: CommandContext, args: ArgumentReader, *, name: str) -> Task[Reply]:
    """Makes a pool beside the feet still and full, up to the level of its surface."""
    radius = _read_radius(args)
    args.end()
    blocks = context.blocks
    around = _Surroundings(context, radius, radius, 0)
    states = yield from read_to_edit(context, around.region)
    is_liquid = parse_mask(blocks, name)[states]
    starts = is_liquid & around.within(1)
    surface = np.flatnonzero(starts.any(axis=(1, 2))).max(initial=-1)
    is_low_enough = np.arange(len(states))[:, None, None] <= surface
    where = flood((is_liquid | (states == AIR)) & around.in_sphere & is_low_enough, starts)
    still = Pattern((blocks.defaults[name],))
    return changed((yield from set_pattern(context, around.region, still, where)))


def replace_near(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    radius = _read_radius(args)
    mask = parse_mask(context.blocks, args.thing()) if args.count > 1 else not_air(context.blocks)
    pattern = parse_pattern(context, args.thing())
    args.end()
    region = box_around(cell_of(context.position), radius, radius, radius)
    return changed((yield from set_pattern(context, region, pattern, mask=mask)))


def remove_near(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return _remove_near(context, args.thing(), args, 50)


def extinguish(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return _remove_near(context, "fire", args, 40)


def _remove_near(
    context: CommandContext, blocks: str, args: ArgumentReader, usual_size: int
) -> Task[Reply]:
    """A size of 1 is just the cell of the feet, as it is in the next two."""
    mask = parse_mask(context.blocks, blocks)
    reach = (_read_radius(args) if args else usual_size) - 1
    args.end()
    region = box_around(cell_of(context.position), reach, reach, reach)
    return changed((yield from set_pattern(context, region, NOTHING, mask=mask)))


def remove_above(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    reach, height = _read_shaft(args)
    region = box_around(cell_of(context.position), reach, 0, height)
    return changed((yield from set_pattern(context, region, NOTHING)))


def remove_below(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """It spares the bottom of the world, beneath which there is nothing to stand on."""
    reach, height = _read_shaft(args)
    feet = cell_of(context.position)
    if feet[1] < 1:
        return changed(0)
    region = box_around(feet, reach, min(height, feet[1] - 1), 0)
    return changed((yield from set_pattern(context, region, NOTHING)))


def _read_shaft(args: ArgumentReader) -> tuple[int, int]:
    reach = _read_radius(args) - 1 if args else 0
    height = args.whole("the height", 1, HEIGHT) if args else HEIGHT
    args.end()
    return reach, height


def green(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region, in_circle = _read_circle(context, args)
    blocks = context.blocks
    states = yield from read_to_edit(context, region)
    covers = blocks.tables.opaque[states] | (blocks.tables.fluid[states] != DRY)
    is_bare = (depths_in(covers) == 0) & parse_mask(blocks, "dirt")[states]
    grass = blocks.defaults["grass_block"]
    return changed((yield from recoat(context, region, grass, is_bare & in_circle)))


def snow(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """Snow lies on whole blocks, and still water freezes."""
    region, in_circle = _read_circle(context, args)
    blocks = context.blocks
    states = yield from read_to_edit(context, region)
    depths = depths_in(states != AIR)
    holds_snow = (blocks.tables.opaque | blocks.tables.smooth | blocks.leaves)[states]
    snowed = (depths == -1) & np.roll(holds_snow, 1, axis=0)
    frozen = (depths == 0) & (states == blocks.defaults["water"])
    new_states = np.where(frozen, blocks.defaults["ice"], blocks.defaults["snow"]).astype(np.uint16)
    wintry = RegionFill(region, new_states, (snowed | frozen) & in_circle)
    return changed((yield from write_fill(context, wintry)))


def thaw(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region, in_circle = _read_circle(context, args)
    blocks = context.blocks
    states = yield from read_to_edit(context, region)
    melts = (depths_in(states != AIR) == 0) & parse_mask(blocks, "snow,ice")[states]
    is_ice = states == blocks.defaults["ice"]
    new_states = np.where(is_ice, blocks.defaults["water"], AIR).astype(np.uint16)
    return changed(
        (yield from write_fill(context, RegionFill(region, new_states, melts & in_circle)))
    )


def _read_circle(context: CommandContext, args: ArgumentReader) -> tuple[Region, Bool3]:
    """An upright cylinder, from the bottom of the world to its top."""
    radius = _read_radius(args) if args else 10
    args.end()
    around = _Surroundings(context, radius, 2 * HEIGHT, HEIGHT)
    return around.region, around.in_circle


def _read_radius(args: ArgumentReader) -> int:
    return int(args.within("the radius", 1, MOST_RADIUS))


COMMANDS = (
    Command(fill, "//fill PATTERN RADIUS [DEPTH]", "Fills a hole up to the feet, straight down"),
    Command(
        functools.partial(fill, recursive=True),
        "//fillr PATTERN RADIUS [DEPTH]",
        "Fills a hole up to the feet, and all that joins it",
    ),
    Command(drain, "//drain RADIUS [-w]", "Removes the water or lava beside the feet"),
    Command(
        functools.partial(fix_liquid, name="water"), "//fixwater RADIUS", "Levels a pool of water"
    ),
    Command(
        functools.partial(fix_liquid, name="lava"), "//fixlava RADIUS", "Levels a pool of lava"
    ),
    Command(replace_near, "//replacenear RADIUS [MASK] PATTERN", "Replaces blocks nearby"),
    Command(remove_near, "//removenear MASK [SIZE]", "Removes blocks nearby"),
    Command(remove_above, "//removeabove [SIZE [HEIGHT]]", "Clears a shaft upward"),
    Command(remove_below, "//removebelow [SIZE [HEIGHT]]", "Clears a shaft downward"),
    Command(extinguish, "//extinguish [SIZE]", "Puts out fires", aliases=("//ex", "//ext")),
    Command(green, "//green [RADIUS]", "Turns bare dirt into grass"),
    Command(snow, "//snow [RADIUS]", "Lays snow, and freezes water"),
    Command(thaw, "//thaw [RADIUS]", "Melts snow and ice"),
)
