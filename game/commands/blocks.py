"""Commands that read blocks."""

from collections import Counter

import numpy as np

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply
from voxelsea.world.base.space import column_of
from voxelsea.world.grid.light import channels


def block(context: Context, args: ArgumentReader) -> Reply:
    cell, world = args.cell(), context.session.world
    args.end()
    with context.loaded([column_of(cell)]):
        state, (sky, *rgb) = world.blocks[world.grid.state(cell)], channels(world.grid.light(cell))
        biome = world.generator.biomes.names[world.grid.biome(cell)]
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


def count(context: Context, args: ArgumentReader) -> Reply:
    region, grid = args.region(), context.session.grid
    args.end()
    by_state = np.bincount(context.session.workshop.read(region).ravel())
    counts = Counter[str]()
    for state in np.flatnonzero(by_state).tolist():
        counts[grid.blocks[state].bare_name] += int(by_state[state])
    text = ", ".join(f"{number:,} {name}" for name, number in counts.most_common())
    return Reply(text, {"counts": dict(counts.most_common())})
