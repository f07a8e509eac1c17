"""Commands that blow things up."""

from game.commands.context import Context, Reply, changed
from game.commands.words import Words
from world.errors import GameError
from world.explosion import MOST_POWER, columns_in_reach
from world.space import column_of


def ignite(context: Context, words: Words) -> Reply:
    cell, grid = words.cell(), context.session.grid
    words.end()
    with context.loaded([column_of(cell)]):
        if edit := context.session.nature.explosives.ignite(cell):
            return changed(len(edit))
        place, found = " ".join(map(str, cell)), grid.blocks[grid.state(cell)].bare_name
        raise GameError(f"the block at {place} is {found}, not tnt")


def explode(context: Context, words: Words) -> Reply:
    x, y, z = words.cell()
    power = words.within("the power", 0, MOST_POWER) if words else context.settings.tnt_power
    words.end()
    centre = x + 0.5, y + 0.5, z + 0.5
    cause = context.session.grid.journal.new_cause()
    with context.loaded(columns_in_reach(centre, power)):
        return changed(len(context.session.nature.explosives.explode(centre, power, cause)))
