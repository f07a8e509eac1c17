"""Commands that read blocks."""

import math
from collections import Counter

import numpy as np

from voxelsea.game.blocks.sign import write_sign
from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import LoadColumns, Task, load_around
from voxelsea.game.items.containers import Container
from voxelsea.game.items.sign_text import SignText
from voxelsea.game.items.stacks import tally
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import Cell, column_of
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.grid.light import channels

_MOST_FOR_A_PLAYER, _MOST_COLUMNS_FOR_A_PLAYER = 1 << 18, 64  # that one can count


def block(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    cell = args.cell()
    args.end()
    yield from load_around([column_of(cell)])
    grid = context.grid
    number = grid.state(cell)
    state = grid.blocks[number]
    sky, *rgb = channels(grid.light(cell))
    biome = context.sim.world.generator.biomes.names[grid.biome(cell)]
    data = {
        "block": state.bare_name,
        "state": {key: _typed(value) for key, value in state.properties.items()},
        "sky": sky,
        "light": max(rgb),
        "rgb": rgb,
        "biome": biome,
    }
    entity = grid.block_entities.get(cell) or context.sim.block_hooks.new_block_entity(number)
    if entity and isinstance(entity.data, Container) and _may_look_inside(context, cell):
        data["items"] = dict(tally(entity.data.stacks))
    text = f"{state} in {biome}; sky {sky}, light {max(rgb)}"
    if entity and isinstance(entity.data, SignText):
        data["text"] = list(entity.data.lines)
        text += f"; it says {_as_one_line(entity.data)}"
    return Reply(text, data)


def sign(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    """Each word or quoted text is a line. The role player may write only what hands could."""
    cell = args.cell()
    lines = args.rest()
    player = context.sender.player
    if not (player and player.may_build and player.can_reach(cell)):
        context.require(Role.BUILDER)
    yield from load_around([column_of(cell)])
    written = write_sign(context.sim, cell, lines, context.new_cause())
    return Reply(f"The sign says {_as_one_line(written)}", {"text": list(written.lines)})


def _as_one_line(text: SignText) -> str:
    return printable(" / ".join(filter(None, text.lines))) or "nothing"


def _may_look_inside(context: CommandContext, cell: Cell) -> bool:
    role = context.sender.role
    return role >= Role.BUILDER or (role >= Role.PLAYER and context.player.can_reach(cell))


def _typed(value: str) -> bool | int | str:
    if value in ("true", "false"):
        return value == "true"
    return int(value) if value.isdigit() else value


def count(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    region = args.region()
    args.end()
    columns = list(region.columns())
    if math.prod(region.shape) > _MOST_FOR_A_PLAYER or len(columns) > _MOST_COLUMNS_FOR_A_PLAYER:
        context.require(Role.BUILDER)  # it would hold up everyone else
    yield LoadColumns(columns)
    counts = tally_of(context.blocks, region.read(context.grid))
    text = ", ".join(f"{number:,} {name}" for name, number in counts.items())
    return Reply(text, {"counts": counts})


def tally_of(blocks: BlockRegistry, states: U16x3, *, by_state: bool = False) -> dict[str, int]:
    """How many there are of each block, or of each state, the most common first."""
    numbers = np.bincount(states.ravel())
    counts = Counter[str]()
    for state in np.flatnonzero(numbers).tolist():
        counts[str(blocks[state]) if by_state else blocks[state].bare_name] += int(numbers[state])
    return dict(counts.most_common())


COMMANDS = (
    Command(block, "block X Y Z", "Describes a cell", Role.PLAYER),
    Command(sign, "sign X Y Z [LINE [LINE [LINE [LINE]]]]", "Writes on a sign", Role.PLAYER),
    Command(count, "count BOX", "Counts the blocks in a box", Role.PLAYER),
)
