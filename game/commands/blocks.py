"""Commands that read blocks."""

import math
from collections import Counter

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import LoadColumns, Task, load_around
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import column_of
from voxelsea.world.grid.light import channels

_MOST_FOR_A_PLAYER, _MOST_COLUMNS_FOR_A_PLAYER = 1 << 18, 64  # that one can count


def block(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    cell = args.cell()
    args.end()
    yield from load_around([column_of(cell)])
    grid = context.grid
    state = grid.blocks[grid.state(cell)]
    sky, *rgb = channels(grid.light(cell))
    biome = context.sim.world.generator.biomes.names[grid.biome(cell)]
    return Reply(
        f"{state} in {biome}; sky {sky}, light {max(rgb)}",
        {
            "block": state.bare_name,
            "state": {key: _typed(value) for key, value in state.properties.items()},
            "sky": sky,
            "light": max(rgb),
            "rgb": rgb,
            "biome": biome,
        },
    )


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
    by_state = np.bincount(region.read(context.grid).ravel())
    counts = Counter[str]()
    for state in np.flatnonzero(by_state).tolist():
        counts[context.blocks[state].bare_name] += int(by_state[state])
    text = ", ".join(f"{number:,} {name}" for name, number in counts.most_common())
    return Reply(text, {"counts": dict(counts.most_common())})
