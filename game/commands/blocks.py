"""Commands that read and change blocks."""

from collections import Counter

import numpy as np

from game.commands.context import Context, Reply
from game.commands.words import Words
from game.phrases import count_of
from world.edit import Edit, apply_edit
from world.light import channels
from world.region import Region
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
    with context.session.world.streamer.pinned(region.columns()):
        by_state = np.bincount(grid.states_at(region.addresses(grid)))
    counts = Counter[str]()
    for state in np.flatnonzero(by_state).tolist():
        counts[grid.blocks[state].bare_name] += int(by_state[state])
    text = ", ".join(f"{number:,} {name}" for name, number in counts.most_common())
    return Reply(text, {"counts": dict(counts.most_common())})


def setblock(context: Context, words: Words) -> Reply:
    cell, state = words.cell(), context.session.grid.blocks.parse(words.text())
    words.end()
    return _fill(context, Region(cell, cell), state, None)


def fill(context: Context, words: Words) -> Reply:
    blocks = context.session.grid.blocks
    region, state, only = words.region(), blocks.parse(words.text()), None
    if words:
        words.choice("word", ["replace"])
        only = blocks.matching(words.text())
    words.end()
    return _fill(context, region, state, only)


def _fill(context: Context, region: Region, state: int, only: list[int] | None) -> Reply:
    grid = context.session.grid
    with context.loaded(region.columns()):
        addresses = region.addresses(grid)
        if only is not None:
            addresses = addresses[np.isin(grid.states_at(addresses), only)]
        edit = apply_edit(grid, addresses, np.full(len(addresses), state, np.uint16), "command")
    return changed(edit)


def changed(edit: Edit) -> Reply:
    return Reply(f"Changed {count_of(len(edit), 'block')}", {"changed": len(edit)})
