"""One tick of a player in a boat. It needs only the grid, so that a guest can predict it."""

import itertools
import math

from voxelsea.game.core.player import STANDING_HEIGHT, WIDTH, Player, Ride
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.space import Point
from voxelsea.world.content.block_types import DRY
from voxelsea.world.grid.grid import Grid
from voxelsea.world.physics.boating import MANNED_HEIGHT, Hull, Oars, sail
from voxelsea.world.physics.collision import standing_box, sweep
from voxelsea.world.physics.immersion import immersion_of
from voxelsea.world.physics.raycast import cast_ray
from voxelsea.world.physics.sampling import is_blocked

SEATS = (0.22, -0.55)  # how far each is ahead of the boat's middle
_STEP_UP, _STEP_DOWN = 1.5, 1.0  # between a boat's bottom and a shore that one can land on
# The cells to land on, the nearest first. Those that the boat itself may cover come last.
_LANDINGS = sorted(
    itertools.product(range(-2, 3), repeat=2),
    key=lambda step: (math.hypot(*step) < 2, math.hypot(*step)),
)


def ride(player: Player, actions: Actions, grid: Grid) -> None:
    """The rower moves the boat. A passenger is carried along by `Boats`."""
    player.flying = "fly" in actions.pressed and player.creative
    if player.flying or "sneak" in actions.pressed:
        disembark(player, grid)
    elif player.ride and player.hull:
        oars = Oars(actions.axis("forward", "back"), actions.axis("right", "left"))
        player.ride = Ride(player.ride.boat, 0, oars)
        sit(player, sail(grid, player.hull, oars, MANNED_HEIGHT))


def sit(player: Player, hull: Hull) -> None:
    """Puts a rider on their seat, in a boat that may have moved."""
    assert player.ride
    player.hull = hull if player.ride.seat == 0 else None
    player.place(hull.point_at(SEATS[player.ride.seat]))
    player.velocity = (0.0, 0.0, 0.0)
    player.fall_distance = 0.0


def disembark(player: Player, grid: Grid) -> None:
    """Ends a ride, if there is one: on dry ground nearby, or else in the water."""
    if not player.ride:
        return
    landing = None if player.flying else _landing_near(grid, player)
    player.ride = player.hull = None
    player.crouching = False
    player.place(landing or player.position)
    player.crouching = is_blocked(grid, player.box)


def _landing_near(grid: Grid, player: Player) -> Point | None:
    """A dry place with room to stand, unless a wall is in the way."""
    x, y, z = player.position
    for east, south in _LANDINGS:
        above = math.floor(x) + east + 0.5, y + _STEP_UP, math.floor(z) + south + 0.5
        feet = _ground_below(grid, above)
        if feet and _is_safe(grid, feet) and _is_in_sight(grid, player.eye, feet):
            return feet
    return None


def _ground_below(grid: Grid, point: Point) -> Point | None:
    x, y, z = point
    furthest = -_STEP_UP - _STEP_DOWN
    drop = sweep(grid, standing_box(point, WIDTH, STANDING_HEIGHT), 1, furthest)
    return (x, y + drop, z) if drop > furthest else None


def _is_safe(grid: Grid, feet: Point) -> bool:
    box = standing_box(feet, WIDTH, STANDING_HEIGHT)
    is_dry = immersion_of(grid, box).fluid == DRY
    return is_dry and not is_blocked(grid, box) and not grid.ground.slide(box)


def _is_in_sight(grid: Grid, eye: Point, feet: Point) -> bool:
    head = feet[0], feet[1] + STANDING_HEIGHT, feet[2]
    distance = math.dist(eye, head) or 1.0
    east, up, south = ((to - start) / distance for start, to in zip(eye, head, strict=True))
    return cast_ray(grid, eye, (east, up, south), distance, solids=True) is None
