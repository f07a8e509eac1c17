"""Commands that take a player to a place, or find one."""

import math
from collections.abc import Mapping

import msgspec

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import CommandContext, Reply, names_of
from voxelsea.game.core.field_guide import guide_entries
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import Task
from voxelsea.game.player.respawn import travel
from voxelsea.game.player.surroundings import check_position
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.space import Point, cell_of
from voxelsea.world.gen.search.locate import locate as search_for


class _Found(msgspec.Struct):
    """The keys by which a reply is known to be from `locate`."""

    position: Point
    yaw: float
    pitch: float
    distance: int


def rounded(point: Point) -> list[float]:
    """Hides the grain of collision, so that a position reads back as it was typed."""
    return [round(along, 6) + 0.0 for along in point]


def spoken(point: Point) -> str:
    return " ".join(f"{along:.2f}" for along in point)


def tp(context: CommandContext, args: ArgumentReader) -> Reply:
    players, position = _read_teleport(context, args)
    turner = context.sender.player or players[0]
    angles = (args.number(turner.yaw), args.number(turner.pitch)) if args else None
    args.end()
    check_position(position)
    if players != [context.sender.player] or position != context.position:
        context.require(Role.BUILDER)  # anyone may turn on the spot
    for player in players:
        stays_aboard = player.ride and angles and position == player.position
        if context.sender.role >= Role.BUILDER and not stays_aboard:
            context.sim.teleport(player, position)
        player.face(*angles or (player.yaw, player.pitch))
        if stays_aboard:
            context.sim.boats.point_ahead(player)
    arrival = _arrival(players[0])
    if players == [context.sender.player]:
        return arrival
    return Reply(f"Moved {names_of(players)} to {spoken(players[0].position)}", arrival.data)


def look(context: CommandContext, args: ArgumentReader) -> Reply:
    player = context.player
    yaw, pitch = args.number(player.yaw), args.number(player.pitch)
    args.end()
    player.face(yaw, pitch)
    return _arrival(player)


def _read_teleport(context: CommandContext, args: ArgumentReader) -> tuple[list[Player], Point]:
    """Who goes, and where: to a point, or to another player."""
    if args.count in (1, 2) and not args.numbers_ahead():
        players = context.select_players(args.text() if args.count == 2 else None)
        return players, context.select_players(args.text())[0].position
    has_target = args.count in (4, 6) and not args.numbers_ahead()
    players = context.select_players(args.text()) if has_target else context.read_targets(args)
    return players, args.point()


def home(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    args.end()
    player = context.player
    place = player.waypoints.get(player.waypoint_named("home"), context.sim.state.spawn)
    yield from travel(context.sim, player, place)
    return _arrival(player)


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
    return _arrival(player)


def locate(context: CommandContext, args: ArgumentReader) -> Reply:
    name = "_".join([args.text(), *args.rest()]).lower().removeprefix("minecraft:")
    start = cell_of(context.position)
    (feet, yaw, pitch), chest = search_for(context.sim.world.generator, name, start)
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


def _arrival(player: Player) -> Reply:
    return Reply(f"Now at {spoken(player.position)}", {"position": rounded(player.position)})
