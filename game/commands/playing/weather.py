"""Commands about the weather."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.saved_state import WEATHER_KINDS
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.space import Cell, column_of
from voxelsea.world.physics.shelter import roof_at

_MOST_TICKS = 1_000_000
_DESCRIPTIONS = {"clear": "The sky is clear", "rain": "It is raining", "thunder": "A storm rages"}


def weather(context: CommandContext, args: ArgumentReader) -> Reply:
    sim = context.sim
    if args:
        context.require(Role.OWNER)
        word = args.choice("weather", WEATHER_KINDS)
        ticks = args.ticks("TICKS", 1, _MOST_TICKS) if args else None
        args.end()
        sim.weather.set(next(kind for kind in WEATHER_KINDS if kind == word), ticks)
    kind = sim.weather.kind
    ticks = sim.state.weather_ticks if sim.rules.weather_changes else None
    lasting = f"for {ticks} more ticks" if ticks else "and weather_changes is off"
    return Reply(f"{_DESCRIPTIONS[kind]}, {lasting}", {"weather": kind, "ticks": ticks})


def lightning(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    cell = args.cell()
    args.end()
    return strike(context, cell)


def strike(context: CommandContext, cell: Cell) -> Task[Reply]:
    """Calls down a bolt on a cell, or on whatever covers it."""
    x, y, z = cell
    yield from load_around([column_of(cell)])
    y = max(y, roof_at(context.grid, x, z) + 1)
    context.sim.weather.strike((x, y, z))
    return Reply(f"Lightning strikes {x} {y} {z}", {"position": [x, y, z]})


COMMANDS = (
    Command(
        weather, "weather [clear|rain|thunder [TICKS]]", "Shows or sets the weather", Role.PLAYER
    ),
    Command(lightning, "lightning X Y Z", "Calls down a bolt"),
)
