"""Commands that mark places, go back to them, or find new ones."""

import math
from collections.abc import Mapping

import msgspec

from voxelsea.game.commands.arguments import ArgumentReader, bare_id
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, arrival, rounded, spoken
from voxelsea.game.commands.targets import names_of
from voxelsea.game.core.field_guide import guide_entries
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.respawn import travel
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import Point, cell_of, in_world
from voxelsea.world.gen.search.locate import locate as search_for
from voxelsea.world.gen.search.locate import names_to_locate
from voxelsea.world.gen.search.standing_room import feet_in

# Minecraft's biomes and structures, by the one of ours that is the same or most like them.
_MINECRAFTS = {
    "badlands": "eroded_badlands wooded_badlands",
    "barren_peaks": "stony_peaks windswept_hills windswept_gravelly_hills mountain",
    "beach": "snowy_beach stony_shore",
    "birch_forest": "old_growth_birch_forest",
    "coral_reef": "warm_ocean",
    "deep_ocean": "deep_cold_ocean deep_lukewarm_ocean",
    "forest": "flower_forest dark_forest windswept_forest",
    "frozen_ocean": "deep_frozen_ocean",
    "jungle": "sparse_jungle bamboo_jungle",
    "kelp_forest": "cold_ocean",
    "ocean": "lukewarm_ocean",
    "plains": "sunflower_plains meadow",
    "river": "frozen_river",
    "savanna": "savanna_plateau windswept_savanna",
    "snowy_peaks": "frozen_peaks jagged_peaks snowy_slopes",
    "snowy_plains": "ice_spikes",
    "snowy_taiga": "grove",
    "swamp": "mangrove_swamp",
    "taiga": "old_growth_pine_taiga old_growth_spruce_taiga",
    "desert_temple": "desert_pyramid",
    "dungeon": "monster_room",
    "mineshaft": "mineshaft_mesa",
    "ocean_ruin": "ocean_ruin_cold ocean_ruin_warm",
    "ocean_temple": "monument ocean_monument",
    "shipwreck": "shipwreck_beached",
}
_OURS = {theirs: ours for ours, names in _MINECRAFTS.items() for theirs in names.split()}


class _Found(msgspec.Struct):
    """The keys by which a reply is known to be from `locate`."""

    position: Point
    yaw: float
    pitch: float
    distance: int


def home(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    player = context.player
    place = player.waypoints.get(player.waypoint_named("home"), context.sim.state.spawn)
    yield from travel(context.sim, player, place)
    return arrival(player)


def waypoint(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    player = context.player
    waypoints = player.waypoints
    verb = args.choice("word", ["add", "remove", "go", "list"])
    if verb == "list":
        args.end()
        text = "\n".join(f"{name} at {spoken(point)}" for name, point in waypoints.items())
        points = {name: rounded(point) for name, point in waypoints.items()}
        return Reply(text or "There are no waypoints", {"waypoints": points})
    name = player.waypoint_named(" ".join([args.text(), *args.rest()]))
    if verb == "add":
        player.add_waypoint(name)
        return Reply(f"Marked {name}", {"name": name, "position": rounded(waypoints[name])})
    if name not in waypoints:
        raise unknown("waypoint", name, waypoints)
    if verb == "remove":
        return Reply(f"Removed {name}", {"name": name, "position": rounded(waypoints.pop(name))})
    context.require(Role.BUILDER)
    yield from travel(context.sim, player, waypoints[name])
    return arrival(player)


def spawn_point(context: CommandContext, args: ArgumentReader) -> Reply:
    players = context.select_players(args.text() if args and not args.numbers_ahead() else None)
    position, _ = _read_spawn(context, args)
    for player in players:
        player.spawn_point = position
        player.bed = None
    text = f"After a death, {names_of(players)} will come back at {spoken(position)}"
    return Reply(text, {"position": rounded(position)})


def set_world_spawn(context: CommandContext, args: ArgumentReader) -> Reply:
    state = context.sim.state
    state.spawn, state.spawn_yaw = _read_spawn(context, args)
    return Reply(f"The spawn is at {spoken(state.spawn)}", {"position": rounded(state.spawn)})


def _read_spawn(context: CommandContext, args: ArgumentReader) -> tuple[Point, float]:
    """The middle of a cell's floor, and a yaw."""
    cell = args.cell() if args else cell_of(context.position)
    yaw = args.number(context.place.yaw) % 360 if args else 0.0
    args.end()
    if not in_world(cell):
        raise GameError("that is outside the world")
    return feet_in(cell), yaw


def biomes_of(context: CommandContext) -> list[str]:
    return [name.lower() for name in context.sim.world.generator.biomes.names]


def structures_of(context: CommandContext) -> list[str]:
    return [name.lower() for name in context.sim.world.generator.planners]


def biome_named(context: CommandContext, word: str) -> str:
    return _place_named("biome", word, biomes_of(context))


def _place_named(kind: str, word: str, names: list[str]) -> str:
    """Which of some names ours, Minecraft's, or one of its tags such as `#is_ocean` means."""
    name = bare_id(word.removeprefix("#"))
    for spelling in (name, name.removeprefix("is_")):
        for meant in (spelling, _OURS.get(spelling)):
            if meant in names:
                return meant
    raise unknown(kind, name, names)


def locate(context: CommandContext, args: ArgumentReader) -> Reply:
    generator = context.sim.world.generator
    kind = args.optional("biome", "structure", "poi") if args.count > 1 else ""
    word = "_".join([args.text(), *args.rest()])
    if kind == "poi":
        raise GameError("this game has no points of interest; locate a biome or a structure")
    if kind:
        names = biomes_of(context) if kind == "biome" else structures_of(context)
        name = _place_named(kind, word, names)
    else:
        name = _place_named("biome, structure or feature", word, names_to_locate(generator))
    start = cell_of(context.position)
    (feet, yaw, pitch), chest = search_for(generator, name, start)
    distance = round(math.dist(feet[::2], start[::2]))
    data = {"position": rounded(feet), "yaw": yaw, "pitch": pitch, "distance": distance}
    text = f"Found {name} {distance:,} blocks away; to see it: {_teleport_line(feet, yaw, pitch)}"
    return Reply(text, data | {"chest": list(chest) if chest else None})


def teleport_offered_by(data: Mapping[str, object]) -> str:
    """The command that goes to what `locate` has found, or none for any other reply's data."""
    try:
        found = msgspec.convert(data, _Found)
    except msgspec.ValidationError:
        return ""
    return _teleport_line(found.position, found.yaw, found.pitch)


def _teleport_line(feet: Point, yaw: float, pitch: float) -> str:
    return "tp " + " ".join(f"{number:.10g}" for number in (*feet, yaw, pitch))


def guide(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    entries = guide_entries(context.sim.world)
    seen = [entry for entry in entries if entry.key in context.player.seen]
    hints = {entry.key: entry.hint for entry in entries if entry not in seen}
    text = f"Seen {len(seen)} of {len(entries)}: {', '.join(entry.title for entry in seen)}"
    return Reply(text.removesuffix(": "), {"seen": [entry.key for entry in seen], "hints": hints})


COMMANDS = (
    Command(home, "home", "Goes to the waypoint named home, or else to the spawn"),
    Command(
        waypoint,
        "waypoint add NAME, waypoint remove|go WAYPOINT, waypoint list",
        "Marks where the player is, or goes back there",
        Role.PLAYER,
    ),
    Command(spawn_point, "spawnpoint [TARGET] [X Y Z]", "Sets where players come back after death"),
    Command(set_world_spawn, "setworldspawn [X Y Z [YAW]]", "Moves the spawn", Role.OWNER),
    Command(
        locate,
        "locate PLACE, locate biome BIOME, locate structure STRUCTURE",
        "Finds a biome, a structure or another kind of place",
    ),
    Command(guide, "guide", "Lists what the field guide has", Role.PLAYER),
)
