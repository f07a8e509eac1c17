"""The command that shapes the ground."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply, changed
from voxelsea.game.player.brushes import soil_like
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell
from voxelsea.world.content.blocks import AIR
from voxelsea.world.editing import sculpting
from voxelsea.world.grid.brush import BRUSH_SHAPES, MOST_RADIUS, Brush
from voxelsea.world.grid.grid import Grid


def sculpt(context: Context, args: ArgumentReader) -> Reply:
    grid, adding = context.session.grid, args.choice("action", ("add", "remove")) == "add"
    x, y, z = cell = args.cell()
    radius = args.within("the radius", 0.5, MOST_RADIUS)
    shape = args.choice("shape", BRUSH_SHAPES) if args else BRUSH_SHAPES[0]
    state = grid.blocks.parse(args.text()) if args and adding else None
    args.end()
    if state == AIR or (state and grid.smooth and grid.blocks.smoothed[state] == state):
        raise GameError(f"ground cannot be made of {grid.blocks[state].name}")
    brush = Brush(shape, (x + 0.5, y + 0.5, z + 0.5), radius)
    with context.loaded(brush.region.columns()):
        state = (state or _soil_beneath(grid, cell)) if adding else AIR
        return changed(len(sculpting.sculpt(grid, brush, state, grid.journal.new_cause())))


def _soil_beneath(grid: Grid, cell: Cell) -> int:
    below = grid.stack(cell[0], cell[2])[cell[1] :: -1]
    return soil_like(grid, int(below[grid.blocks.tables.opaque[below].argmax()]))
