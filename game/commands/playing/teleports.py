"""Commands that move and turn players and entities."""

import math
import random
from collections.abc import Sequence

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, arrival, rounded, spoken
from voxelsea.game.commands.targets import Target, indices_among, names_of, players_among
from voxelsea.game.core.player import Player
from voxelsea.game.core.riding import disembark
from voxelsea.game.core.tasks import Task, load_around
from voxelsea.game.creatures.angles import wrapped
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.items.names import BOAT
from voxelsea.game.player.surroundings import check_position
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, Point, column_of
from voxelsea.world.physics.shelter import roof_at

Angles = tuple[float, float]  # a yaw and a pitch
_MOST_SPREAD, _MOST_TRIES = 64, 10_000


def tp(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    targets, position = _read_teleport(context, args)
    focus = read_focus(context, args) if args.optional("facing") else None
    angles = _read_angles(context, args, targets[0]) if args and not focus else None
    args.end()
    check_position(position)
    if targets != [context.sender.player] or position != context.position:
        context.require(Role.BUILDER)  # anyone may turn on the spot
    if len(players_among(targets)) < len(targets):
        yield from load_around([column_of(position)])
    for target in targets:
        if focus:
            height = target.eye[1] - target.position[1]
            angles = angles_toward((position[0], position[1] + height, position[2]), focus)
        if isinstance(target, Player):
            _send_player(context, target, position, angles)
        else:
            _move_entity(context, target, position)
            _turn(context, target, angles or (target.yaw, target.pitch))
    if targets == [context.sender.player]:
        return arrival(targets[0])
    return Reply(
        f"Moved {names_of(targets)} to {spoken(position)}", {"position": rounded(position)}
    )


def _read_teleport(context: CommandContext, args: ArgumentReader) -> tuple[list[Target], Point]:
    """Who goes, and where: to a point, or to another target."""
    if args.count in (1, 2) and not args.numbers_ahead():
        targets = context.select(args.text() if args.count == 2 else None)
        return targets, context.select_one(args.text()).position
    is_a_name = args.count in (4, 6) and not args.numbers_ahead()
    has_target = is_a_name or context.is_selector(args.peek())
    return context.select(args.text() if has_target else None), args.point()


def _read_angles(context: CommandContext, args: ArgumentReader, target: Target) -> Angles:
    """`~` is relative to how the command faces, or at the console to how the target does."""
    turner = context.place if context.actor or context.run_at else target
    return args.number(turner.yaw), args.number(turner.pitch)


def read_focus(context: CommandContext, args: ArgumentReader) -> Point:
    """The point that follows `facing`."""
    if not args.optional("entity"):
        return args.point()
    target = context.select_one(args.text())
    return target.eye if args.optional("eyes", "feet") == "eyes" else target.position


def angles_toward(eye: Point, focus: Point) -> Angles:
    east, up, south = (to - start for start, to in zip(eye, focus, strict=True))
    yaw = math.degrees(math.atan2(-east, south))
    return yaw + 0.0, math.degrees(math.atan2(-up, math.hypot(east, south))) + 0.0


def _send_player(
    context: CommandContext, player: Player, position: Point, angles: Angles | None
) -> None:
    stays_aboard = player.ride and angles and position == player.position
    if context.sender.role >= Role.BUILDER and not stays_aboard:
        context.sim.teleport(player, position)
    player.face(*angles or (player.yaw, player.pitch))
    if stays_aboard:
        context.sim.boats.point_ahead(player)


def _move_entity(context: CommandContext, entity: Target, position: Point) -> None:
    """The column must be loaded. A boat leaves its riders behind."""
    sim = context.sim
    for index in indices_among(sim, [entity]).tolist():
        for rider in sim.boats.riders(index):
            disembark(rider, sim.grid)
        OneCreature(sim, index).move_to(position)  # it needs nothing that only creatures have


def _turn(context: CommandContext, target: Target, angles: Angles) -> None:
    if isinstance(target, Player):
        target.face(*angles)
        return
    table = context.grid.entities
    indices = indices_among(context.sim, [target])
    table.all.rotation[indices, 0] = wrapped(math.radians(angles[0] % 360))
    table.mark_changed(indices)


def look(context: CommandContext, args: ArgumentReader) -> Reply:
    player = context.player
    yaw, pitch = args.number(player.yaw), args.number(player.pitch)
    args.end()
    player.face(yaw, pitch)
    return arrival(player)


def rotate(context: CommandContext, args: ArgumentReader) -> Reply:
    """Minecraft's, which turns a target."""
    target = context.select_one(args.text())
    if args.optional("facing"):
        angles = angles_toward(target.eye, read_focus(context, args))
    else:
        angles = _read_angles(context, args, target)
    args.end()
    _turn(context, target, angles)
    return Reply(f"Turned {target.shown_name}", {"position": rounded(target.position)})


def ride(context: CommandContext, args: ArgumentReader) -> Reply:
    sim = context.sim
    rider = context.select_one(args.text())
    is_mounting = args.choice("word", ("mount", "dismount")) == "mount"
    vehicle = context.select_one(args.text()) if is_mounting else None
    args.end()
    if not isinstance(rider, Player) or rider.is_spectator:
        raise GameError("only a player can ride, and not as a spectator")
    if bool(rider.ride) == is_mounting:
        raise GameError(f"{rider.shown_name} is {'already' if rider.ride else 'not'} in a boat")
    if vehicle is None:
        disembark(rider, sim.grid)
        return Reply(f"{rider.shown_name} has left the boat", {"riding": None})
    if isinstance(vehicle, Player) or vehicle.kind != BOAT:
        raise GameError("only a boat can be ridden")
    before = rider.position
    sim.teleport(rider, vehicle.position)
    try:
        sim.boats.board(rider, sim.boats.indices[vehicle.id])
    except GameError:
        sim.teleport(rider, before)
        raise
    return Reply(f"{rider.shown_name} is in a boat", {"riding": BOAT})


def spread_players(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    centre = [args.number(along) for along in context.position[::2]]
    apart = args.within("the distance", 0, BORDER)
    reach = args.within("the range", 1, BORDER)
    args.choice("value", ("true", "false"))  # whether teams stay together, and there are none
    targets = context.select(args.text())
    args.end()
    if len(targets) > _MOST_SPREAD:
        raise GameError(f"at most {_MOST_SPREAD} can be spread at once")
    for way in (-reach, reach):
        check_position((centre[0] + way, 0, centre[1] + way))
    rng = random.Random(context.sim.seed_for("spread", *centre))
    spots = _spots_apart(rng, centre, reach, apart, len(targets))
    yield from load_around(column_of((x, 0, z)) for x, z in spots)
    for target, (x, z) in zip(targets, spots, strict=True):
        position = x + 0.5, roof_at(context.grid, x, z) + 1, z + 0.5
        if isinstance(target, Player):
            context.sim.teleport(target, position)
        else:
            _move_entity(context, target, position)
    return Reply(f"Spread {names_of(targets)}", {"spread": len(targets)})


def _spots_apart(
    rng: random.Random, centre: Sequence[float], reach: float, apart: float, count: int
) -> list[tuple[int, int]]:
    spots: list[tuple[int, int]] = []
    for _ in range(_MOST_TRIES):
        x, z = (math.floor(along + rng.uniform(-reach, reach)) for along in centre)
        if all(math.dist((x, z), spot) >= apart for spot in spots):
            spots.append((x, z))
        if len(spots) == count:
            return spots
    raise GameError("there is no room for all so far apart; give a longer range")


COMMANDS = (
    Command(
        tp,
        "tp [TARGET] X Y Z [YAW PITCH], tp [TARGET] X Y Z facing X Y Z, "
        "tp [TARGET] X Y Z facing entity TARGET [eyes|feet], tp [TARGET] TARGET",
        "Moves players or entities",
        Role.VISITOR,
        ("teleport",),
    ),
    Command(look, "look YAW PITCH", "Turns the head, but no boat", Role.VISITOR),
    Command(ride, "ride TARGET mount TARGET, ride TARGET dismount", "Boards a boat, or leaves it"),
    Command(
        spread_players,
        "spreadplayers X Z DISTANCE RANGE false|true TARGET",
        "Scatters targets over the surface",
    ),
)
