"""WorldEdit's clipboard, which is pasted relative to where the player stood at the copy."""

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.building.copies import copy_to_clipboard
from voxelsea.game.commands.building.patterns import NOTHING, parse_pattern, require_one_cell
from voxelsea.game.commands.building.writing import fill_of, vacating
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.commands.regions import size_reply
from voxelsea.game.commands.worldedit import files
from voxelsea.game.commands.worldedit.directions import parse_direction
from voxelsea.game.commands.worldedit.regions import mask_in
from voxelsea.game.commands.worldedit.selection import reselect
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import tally_with_wear
from voxelsea.game.player.history import discard_spilled
from voxelsea.game.player.surroundings import load_around_player
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell, cell_of
from voxelsea.world.grid.region import Region


def copy(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    mask = mask_in(context, args.switches("", with_values="m"))
    args.end()
    return copy_to_clipboard(context, context.editor.selection, mask)


def cut(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    mask = mask_in(context, args.switches("", with_values="m"))
    leaving = parse_pattern(context, args.thing()) if args else NOTHING
    args.end()
    require_one_cell(context, list(leaving.states), "what is left behind")
    editor = context.editor
    region = editor.selection
    yield from editor.prepare(region)
    yield from copy_to_clipboard(context, region, mask)
    yield from editor.prepare(region)
    where = np.ones(region.shape, np.bool_) if mask is None else mask[region.read(context.grid)]
    fill = vacating(context, editor.copied, region, where, leaving)
    cause = context.new_cause()
    count = editor.write([fill], context.progress, cause=cause)
    contents = tally_with_wear(stacks_in(editor.copied.block_entities.values()))
    discard_spilled(context.sim, contents, cause)
    return size_reply("Cut", region.shape, changed=count)


def paste(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    switches = args.switches("aosn", with_values="m")
    mask = mask_in(context, switches)
    args.end()
    editor = context.editor
    build = editor.copied
    corner = yield from _corner(context, where_it_was="o" in switches)
    region = Region.at(corner, build.shape)
    if "n" in switches:
        return reselect(context, region.low, region.high)
    yield from editor.prepare(region)
    fill = fill_of(context, build, corner, mask)
    count = editor.write([fill], context.progress, cause=context.new_cause())
    editor.pasting = False
    if "s" in switches:
        reselect(context, region.low, region.high)
    return changed(count)


def _corner(context: CommandContext, *, where_it_was: bool) -> Task[Cell]:
    """A copy that shows as a preview goes there."""
    editor = context.editor
    origin = editor.origin
    if origin and (where_it_was or not editor.pasting):
        feet = origin.feet if where_it_was else cell_of(context.position)
        if feet is None:
            raise GameError("that copy is from a file, and was never in this world")
        x, y, z = np.add(feet, origin.offset).tolist()
        return x, y, z
    player = context.actor
    if context.run_at or not isinstance(player, Player):
        return cell_of(context.position)
    yield from load_around_player(context.sim, player)
    return editor.preview_corner(player, player.eye, player.look)


def rotate(context: CommandContext, args: ArgumentReader) -> Reply:
    degrees = args.whole("the angle", -360, 360)
    others = [args.whole("the angle", -360, 360) for _ in range(min(args.count, 2))]
    args.end()
    if degrees % 90 or any(others):
        raise GameError("a copy turns only about the vertical, by a multiple of 90")
    context.editor.rotate_copy(degrees // 90 % 4)
    return size_reply("Turned the copy, which is", context.editor.copied.shape)


def flip(context: CommandContext, args: ArgumentReader) -> Reply:
    step = parse_direction(context, args.text() if args else "me")
    args.end()
    for axis, along in zip("xyz", step, strict=True):
        if along:
            context.editor.mirror_copy(axis)
    return size_reply("Mirrored the copy, which is", context.editor.copied.shape)


def clear_clipboard(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    context.editor.pasting = False
    context.editor.clipboard = None
    return Reply("The clipboard is empty")


COMMANDS = (
    Command(copy, "//copy [-m MASK]", "Copies the selection, and where you stand"),
    Command(cut, "//cut [PATTERN] [-m MASK]", "Copies it, and leaves air or a pattern"),
    Command(
        paste,
        "//paste [-a] [-o] [-s] [-n] [-m MASK]",
        "Pastes as you stood to it; -a skips air, and -o puts it where it was",
    ),
    Command(rotate, "//rotate 90|180|270|-90", "Turns the copy clockwise, about where you stood"),
    Command(flip, "//flip [DIRECTION]", "Mirrors the copy, about where you stood"),
    Command(clear_clipboard, "//clearclipboard", "Empties the clipboard"),
    files.COMMAND,
)
