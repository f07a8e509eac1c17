"""Commands about the places that a player comes back to."""

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.context import Context, Reply
from voxelsea.game.commands.player import arrival, rounded, spoken
from voxelsea.world.base.errors import unknown


def home(context: Context, args: ArgumentReader) -> Reply:
    args.end()
    context.session.travel(context.session.progress.home)
    return arrival(context)


def waypoint(context: Context, args: ArgumentReader) -> Reply:
    session, progress = context.session, context.session.progress
    verb, waypoints = args.choice("word", ["add", "remove", "go", "list"]), progress.waypoints
    if verb == "list":
        args.end()
        text = "\n".join(f"{name} at {spoken(point)}" for name, point in waypoints.items())
        points = {name: rounded(point) for name, point in waypoints.items()}
        return Reply(text or "There are no waypoints", {"waypoints": points})
    name = progress.waypoint_named(" ".join([args.text(), *args.rest()]))
    if verb == "add":
        progress.add_waypoint(name, session.player.position)
        return Reply(f"Marked {name}", {"name": name, "position": rounded(waypoints[name])})
    if name not in waypoints:
        raise unknown("waypoint", name, waypoints)
    if verb == "go":
        session.travel(waypoints[name])
        return arrival(context)
    return Reply(f"Removed {name}", {"name": name, "position": rounded(waypoints.pop(name))})
