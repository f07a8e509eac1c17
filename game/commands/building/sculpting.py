"""The command that shapes the ground."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.player.brushes import soil_at
from voxelsea.game.player.whole_blocks import replace_whole_blocks
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.terraforming import plan_flattening, plan_painting, plan_smoothing
from voxelsea.world.grid.brush import BRUSH_SHAPES, MOST_RADIUS, Brush


def sculpt(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    grid = context.grid
    action = args.choice("action", ("add", "remove", "smooth", "flatten", "paint"))
    x, y, z = cell = args.cell()
    radius = args.within("the radius", 0.5, MOST_RADIUS)
    takes_a_block = action in ("add", "paint")
    has_shape = args and (args.peek().lower() in BRUSH_SHAPES or not takes_a_block)
    shape = args.choice("shape", BRUSH_SHAPES) if has_shape else BRUSH_SHAPES[0]
    named = grid.blocks.parse(args.text()) if args and takes_a_block else None
    args.end()
    if action == "paint" and named is None:
        raise GameError("paint needs a block, such as sand")
    if named is not None and not _can_be_ground(context, named):
        raise GameError(f"ground cannot be made of {grid.blocks[named].name}")
    brush = Brush(shape, (x + 0.5, y + 0.5, z + 0.5), radius)
    yield from load_around(brush.region.columns())
    if action == "smooth":
        plan = plan_smoothing(grid, brush)
    elif action == "flatten":
        plan = plan_flattening(grid, brush, y)
    elif action == "remove":
        plan = grid.ground.plan_stroke(brush, AIR)
    elif action == "paint" and named:
        plan = plan_painting(grid, brush, named)
    else:
        plan = grid.ground.plan_stroke(brush, named or soil_at(grid, cell))
    return changed(len(replace_whole_blocks(context.sim, plan, context.new_cause())))


def _can_be_ground(context: CommandContext, state: int) -> bool:
    is_one_cell = context.sim.block_hooks.of(state).second_part(state) is None
    return is_one_cell and context.grid.ground.can_be_made_of(state)


COMMANDS = (
    Command(
        sculpt,
        "sculpt add|remove|smooth|flatten|paint X Y Z RADIUS [sphere|box] [BLOCK]",
        "Shapes the ground",
    ),
)
