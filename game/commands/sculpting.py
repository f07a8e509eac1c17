"""The command that shapes the ground."""

from game.commands.context import Context, Reply, changed
from game.commands.words import Words
from game.simulation.sculptor import soil_like
from world import sculpting
from world.blocks import AIR
from world.errors import GameError
from world.grid import Grid
from world.smooth.brush import BRUSH_SHAPES, MOST_RADIUS, Brush
from world.space import Cell


def sculpt(context: Context, words: Words) -> Reply:
    grid, adding = context.session.grid, words.choice("action", ("add", "remove")) == "add"
    x, y, z = cell = words.cell()
    radius = words.within("the radius", 0.5, MOST_RADIUS)
    shape = words.choice("shape", BRUSH_SHAPES) if words else BRUSH_SHAPES[0]
    state = grid.blocks.parse(words.text()) if words and adding else None
    words.end()
    if state == AIR or (state and grid.smooth and grid.blocks.smoothed[state] == state):
        raise GameError(f"ground cannot be made of {grid.blocks[state].name}")
    brush = Brush(shape, (x + 0.5, y + 0.5, z + 0.5), radius)
    with context.loaded(brush.region.columns()):
        state = (state or _soil_beneath(grid, cell)) if adding else AIR
        return changed(len(sculpting.sculpt(grid, brush, state, grid.journal.new_cause())))


def _soil_beneath(grid: Grid, cell: Cell) -> int:
    below = grid.stack(cell[0], cell[2])[cell[1] :: -1]
    return soil_like(grid, int(below[grid.blocks.tables.opaque[below].argmax()]))
