"""WorldEdit's `//regen`, which puts the land back as it was generated."""

from dataclasses import replace

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, changed
from voxelsea.game.core.tasks import Task
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import with_neighbours
from voxelsea.world.editing.builds import Build
from voxelsea.world.editing.fills import RegionFill
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.region import Region
from voxelsea.world.storage.orphans import orphans_among
from voxelsea.world.world import World

_MOST_COLUMNS = 100  # the game waits while they are generated


def regenerate(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    editor = context.editor
    region = editor.selection
    if len(list(region.columns())) > _MOST_COLUMNS:
        raise GameError(f"at most {_MOST_COLUMNS} columns can be regenerated at once")
    yield from editor.prepare(region)
    fill = RegionFill.of(_as_generated(context.sim.world, region), region.low)
    cause = context.new_cause()
    return changed(editor.write([fill], context.progress, connecting=False, cause=cause))


def _as_generated(world: World, region: Region) -> Build:
    """A copy from a grid of its own, in which nobody has built."""
    pristine = Grid(world.blocks, type(world.grid.ground))
    for key in sorted(with_neighbours(region.columns())):
        column = world.generator.column(key)
        entities = world.generated_block_entities(key)
        for cell in orphans_among(entities, column.states, world.blocks):
            del entities[cell]
        pristine.add(key, replace(column, block_entities=entities))
    return Build.read(pristine, region)


COMMAND = Command(regenerate, "//regen", "Puts the land back as it was generated")
