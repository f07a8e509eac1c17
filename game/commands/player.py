"""Commands about the player, and the passing of ticks."""

import math

from voxelsea.game.commands.arguments import ArgumentReader, outside_world, parse_whole
from voxelsea.game.commands.context import Context, Reply
from voxelsea.game.core.player import CEILING
from voxelsea.game.protocol.actions import HOLDABLE, MODES, Actions
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import Point, cell_of, column_of, in_world
from voxelsea.world.content.blocks import WATER
from voxelsea.world.gen.search.locate import find_viewpoint
from voxelsea.world.physics.sampling import liquid_at


def rounded(point: Point) -> list[float]:
    """Hides the grain of collision, so that a position reads back as it was typed."""
    return [round(along, 6) + 0.0 for along in point]


def spoken(point: Point) -> str:
    return " ".join(f"{along:.2f}" for along in point)


def tp(context: Context, args: ArgumentReader) -> Reply:
    player = context.session.player
    x, y, z = position = args.point()
    yaw, pitch = player.yaw, player.pitch
    if args:
        yaw, pitch = args.number(yaw), args.number(pitch)
    args.end()
    if not (in_world(cell_of((x, 0, z))) and 0 <= y <= CEILING):
        raise outside_world(position, CEILING)
    context.session.teleport(position)
    player.face(yaw, pitch)
    return arrival(context)


def arrival(context: Context) -> Reply:
    position = context.session.player.position
    return Reply(f"Now at {spoken(position)}", {"position": rounded(position)})


def locate(context: Context, args: ArgumentReader) -> Reply:
    name = "_".join([args.text(), *args.rest()]).lower().removeprefix("minecraft:")
    x, _, z = cell_of(context.session.player.position)
    feet, yaw, pitch = find_viewpoint(context.session.world.generator, name, (x, z))
    distance = round(math.hypot(feet[0] - x, feet[2] - z))
    place = " ".join(f"{number:.10g}" for number in (*feet, yaw, pitch))
    return Reply(
        f"Found {name} {distance:,} blocks away; to see it: tp {place}",
        {"position": rounded(feet), "yaw": yaw, "pitch": pitch, "distance": distance},
    )


def status(context: Context, args: ArgumentReader) -> Reply:
    args.end()
    session, player, nature = context.session, context.session.player, context.session.nature
    with context.loaded([column_of(player.position)]):
        on_ground = player.on_ground(session.grid)
        underwater = liquid_at(session.grid, player.eye) == WATER
    where = "under water" if underwater else "on the ground" if on_ground else "off the ground"
    seed = session.world.file.info.seed
    return Reply(
        f"At {spoken(player.position)}, {where}; time {session.clock.time}, seed {seed}",
        {
            "position": rounded(player.position),
            "yaw": player.yaw,
            "pitch": player.pitch,
            "on_ground": on_ground,
            "underwater": underwater,
            "flying": player.flying,
            "mode": "creative" if player.creative else "survival",
            "health": player.health,
            "breath": max(player.breath, 0),
            "graves": [rounded(grave) for grave in nature.drops.graves()],
            "time": session.clock.time,
            "seed": seed,
            "entities": nature.bodies.census()
            | {"fish": len(nature.shoals.array), "drops": len(nature.drops.array)},
        },
    )


def tick(context: Context, args: ArgumentReader) -> Reply:
    ticks = args.whole("the number of ticks", 0, context.most_ticks)
    args.end()
    _run_ticks(context, frozenset(), ticks)
    return status(context, args)


def hold(context: Context, args: ArgumentReader) -> Reply:
    given = [args.text(), args.text(), *args.rest()]  # there may be spaces after the commas
    last = given.pop()
    names = " ".join(given).lower().replace(",", " ").split()
    for name in names:
        if name not in HOLDABLE:
            raise unknown("action", name, HOLDABLE)
    ticks = parse_whole(last, "the number of ticks", 0, context.most_ticks)
    _run_ticks(context, frozenset(names), ticks)
    return status(context, args)


def _run_ticks(context: Context, held: frozenset[str], ticks: int) -> None:
    """Each tick waits for the columns in reach, so the outcome never depends on timing."""
    session, done = context.session, 0
    while done < ticks:
        column = column_of(session.player.position)
        session.world.streamer.hold(session.columns_needed())
        with context.loaded([column]):
            while done < ticks and column_of(session.player.position) == column:
                session.tick(Actions(held, pressed=frozenset() if done else held))
                session.save_if_due()
                done += 1


def fly(context: Context, args: ArgumentReader) -> Reply:
    flying, player = args.choice("word", ["on", "off"]) == "on", context.session.player
    args.end()
    if flying and not player.creative:
        raise GameError("there is no flying in survival")
    if flying and not player.flying:
        player.velocity = (player.velocity[0], 0.0, player.velocity[2])
    player.flying = flying
    return Reply("Flying" if flying else "Walking", {"flying": flying})


def gamemode(context: Context, args: ArgumentReader) -> Reply:
    mode, player = args.choice("mode", MODES), context.session.player
    args.end()
    player.creative = mode == "creative"
    player.flying &= player.creative
    return Reply(f"Playing in {mode}", {"mode": mode})
