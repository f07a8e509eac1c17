"""Commands that read blocks."""

from collections import Counter

import numpy as np

from game.commands.context import Context, Reply
from game.commands.words import Words
from world.light import channels
from world.space import column_of


def block(context: Context, words: Words) -> Reply:
    cell, world = words.cell(), context.session.world
    words.end()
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


def count(context: Context, words: Words) -> Reply:
    region, grid = words.region(), context.session.grid
    words.end()
    by_state = np.bincount(context.session.workshop.read(region).ravel())
    counts = Counter[str]()
    for state in np.flatnonzero(by_state).tolist():
        counts[grid.blocks[state].bare_name] += int(by_state[state])
    text = ", ".join(f"{number:,} {name}" for name, number in counts.most_common())
    return Reply(text, {"counts": dict(counts.most_common())})
