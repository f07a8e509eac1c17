"""Commands about a player, and the passing of ticks."""

from voxelsea.game.blocks.campfire import COOKING
from voxelsea.game.commands.arguments import ArgumentReader, parse_whole
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, rounded, spoken
from voxelsea.game.commands.targets import names_of
from voxelsea.game.core.arrows import ARROW
from voxelsea.game.core.drops import DROP
from voxelsea.game.core.kept_fish import KEPT_FISH
from voxelsea.game.core.player import OWNER, Player
from voxelsea.game.core.riding import disembark
from voxelsea.game.core.tasks import NextTick, Task, load_around
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BOAT
from voxelsea.game.player.surroundings import load_around_player
from voxelsea.game.protocol.actions import GAME_MODES, HOLDABLE, Actions, GameMode
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import column_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.physics.immersion import liquid_at

_MODES = {
    spelling: mode
    for number, (mode, short) in enumerate(zip(GAME_MODES, ("s", "c", "a", "sp"), strict=True))
    for spelling in (mode, short, str(number))
}


def status(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    sim = context.sim
    player = context.player
    yield from load_around_player(sim, player)
    sim.boats.check_ride(player)
    on_ground = player.on_ground(sim.grid)
    underwater = liquid_at(sim.grid, player.eye) == WATER
    where = "on the ground" if on_ground else "off the ground"
    if underwater:
        where = "under water"
    if player.ride:
        where = "in a boat"
    seed = sim.world.file.info.seed
    return Reply(
        f"At {spoken(player.position)}, {where}; time {sim.clock.time}, seed {seed}",
        {
            "position": rounded(player.position),
            "yaw": player.yaw,
            "pitch": player.pitch,
            "on_ground": on_ground,
            "underwater": underwater,
            "flying": player.flying,
            "mode": player.mode,
            "health": player.health,
            "food": player.food,
            "breath": max(player.breath, 0),
            "riding": BOAT if player.ride else None,
            "fishing": _fishing(player),
            "graves": [rounded(grave) for grave in sim.drops.graves_of(player)],
            "time": sim.clock.time,
            "weather": sim.weather.kind,
            "seed": seed,
            "entities": _census(sim),
        },
    )


def _fishing(player: Player) -> str | None:
    if not player.bobber:
        return None
    return "bite" if player.bobber.has_bite else "waiting"


def _census(sim: WorldSimulation) -> dict[str, int]:
    counts = sim.grid.entities.census()
    kinds = sim.content.entity_kinds
    census = {name: counts[kinds[name]] for name in kinds.declared}
    listed_if_any = (ARROW, BOAT, COOKING, KEPT_FISH, *sim.content.creatures)
    for name in listed_if_any:
        if not census[name]:
            del census[name]
    census["fish"] = len(sim.fish.array)
    census["drops"] = census.pop(DROP)
    return census


def tick(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    ticks = read_ticks(args, context.sender.local.most_ticks)
    if context.sender.player is None:
        yield from (NextTick() for _ in range(ticks))
        return Reply(f"The time is {context.sim.clock.time}", {"time": context.sim.clock.time})
    yield from give_input(context, frozenset(), ticks)
    return (yield from status(context, args))


def hold(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    held, ticks = read_hold(args, context.sender.local.most_ticks)
    yield from give_input(context, held, ticks)
    return (yield from status(context, args))


def read_ticks(args: ArgumentReader, most_ticks: int) -> int:
    """Minecraft's `step` and `sprint` may come first."""
    if args.optional("query", "rate", "freeze", "unfreeze"):
        raise GameError("this game always runs 20 ticks a second; 'time stop' stops the day")
    is_one_step = args.optional("step", "sprint") == "step" and not args
    ticks = 1 if is_one_step else args.ticks("the number of ticks", 0, most_ticks)
    args.end()
    return ticks


def read_hold(args: ArgumentReader, most_ticks: int) -> tuple[frozenset[str], int]:
    """The actions that a `hold` names, and for how many ticks."""
    given = [args.text(), args.text(), *args.rest()]  # there may be spaces after the commas
    last = given.pop()
    names = " ".join(given).lower().replace(",", " ").split()
    for name in names:
        if name not in HOLDABLE:
            raise unknown("action", name, HOLDABLE)
    return frozenset(names), parse_whole(last, "the number of ticks", 0, most_ticks)


def give_input(context: CommandContext, held: frozenset[str], ticks: int) -> Task[None]:
    """Gives the player's input for some ticks. It fails if they come to land that will not load."""
    player = context.player
    column = None
    for done in range(ticks):
        if column != column_of(player.position):
            column = column_of(player.position)
            yield from load_around([column])
        context.sender.actions = Actions(held, pressed=frozenset() if done else held)
        yield NextTick()


def fly(context: CommandContext, args: ArgumentReader) -> Reply:
    player = context.player
    flying = args.choice("word", ["on", "off"]) == "on"
    args.end()
    if flying and not player.creative:
        raise GameError(f"there is no flying in {player.mode}")
    if player.is_spectator and not flying:
        raise GameError("a spectator always flies")
    if flying and not player.flying:
        player.velocity = (player.velocity[0], 0.0, player.velocity[2])
    player.flying = flying
    if flying:
        disembark(player, context.grid)
    return Reply("Flying" if flying else "Walking", {"flying": flying})


def read_mode(args: ArgumentReader) -> GameMode:
    return args.spelling("mode", _MODES, GAME_MODES)


def gamemode(context: CommandContext, args: ArgumentReader) -> Reply:
    mode = read_mode(args)
    players = context.select_players(args.text() if args else None)
    args.end()
    for player in players:
        player.set_mode(mode)
        player.flying = player.is_spectator or (player.flying and player.creative)
        if player.is_spectator:
            disembark(player, context.grid)
            player.bobber = None
        elif player.name == OWNER:
            context.sim.rules.mode = "creative" if player.creative else "survival"
    if players == [context.sender.player]:
        return Reply(f"Playing in {mode}", {"mode": mode})
    for player in players:
        context.sim.tell(player, f"Your game mode is now {mode}")
    return Reply(f"Set {names_of(players)} to {mode}", {"mode": mode})


COMMANDS = (
    Command(
        gamemode, "gamemode survival|creative|adventure|spectator [TARGET]", "Changes the mode"
    ),
    Command(fly, "fly on|off", "Starts or ends flight", Role.VISITOR),
    Command(status, "status", "Says where the player is", Role.VISITOR),
    Command(tick, "tick [step|sprint] TICKS", "Runs so many ticks", Role.VISITOR),
    Command(
        hold, "hold ACTION N", "Runs N ticks with actions held, as in forward,jump", Role.VISITOR
    ),
)
