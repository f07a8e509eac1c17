"""Moves creatures: they walk, step up, jump, climb, float and fall. Speeds are in blocks a tick.

On smooth ground the feet follow the density under a creature's middle. That needs no triangles,
and a wide animal does not hang on a slope by its corner. One that is swimming has its velocity from
sea/swimming.py, and only collides here.
"""

import math

from voxelsea.game.creatures.agents import Agent, Agents, feet_of, put
from voxelsea.game.creatures.terrain import STEP_HEIGHT, UNSAFE, Terrain, footing
from voxelsea.world.base.space import BORDER, Bounds, Point
from voxelsea.world.content.block_physics import BlockPhysics
from voxelsea.world.content.block_types import DRY, LAVA
from voxelsea.world.grid.cells import locate, state_at
from voxelsea.world.grid.creature_state import NOBODY, Activity
from voxelsea.world.grid.density import density_at, is_smooth
from voxelsea.world.jit.kernels import helper, quick_kernel
from voxelsea.world.physics.collision import snap, swept
from voxelsea.world.physics.liquids import current, surface_height
from voxelsea.world.physics.mover import limited

_GRAVITY, _KEEP_FALLING = 0.08, 0.98
_KEEP_ON_GROUND, _KEEP_IN_AIR, _KEEP_IN_LIQUID = 0.546, 0.91, 0.8
_AIR_CONTROL, _SWIMMING = 0.25, 0.35  # shares of its push on the ground
_JUMP, _SHORE_HOP, _CLIMB, _GLIDE = 0.42, 0.36, 0.16, 0.1
_BUOYANCY, _FLOATS_AT = 0.05, 0.55  # it floats with this share of its height under
_SINKING, _WADING = 0.02, 0.5
_FASTEST_ON_THE_BED = 0.5  # a pace
_RESTING = 0.003
_HUG = 0.4  # how far the feet follow smooth ground downhill in a tick
_PROBE = 0.25  # between the samples of smooth ground under the feet


def walk(agents: Agents, terrain: Terrain, physics: BlockPhysics) -> None:
    """Moves each creature by one tick."""
    _walk(agents, terrain, physics)


@helper
def box_at(feet: Point, width: float, height: float) -> Bounds:
    x, y, z = feet
    half = snap(width / 2)
    return x - half, y, z - half, x + half, y + snap(height), z + half


@helper
def is_walking_the_bed(agent: Agent) -> bool:
    """One that sinks swims only when it is in a hurry."""
    return bool(agent["species"]["sinks"] and agent["pace"] <= _FASTEST_ON_THE_BED)


@helper
def _shifted(box: Bounds, axis: int, by: float) -> Bounds:
    dx, dy, dz = by * (axis == 0), by * (axis == 1), by * (axis == 2)
    return box[0] + dx, box[1] + dy, box[2] + dz, box[3] + dx, box[4] + dy, box[5] + dz


@helper
def _depth_in_liquid(terrain: Terrain, feet: Point, height: float) -> tuple[int, float]:
    """The fluid at its feet, and how much of its height is under the surface."""
    x, z = math.floor(feet[0]), math.floor(feet[2])
    fluid, surface = DRY, feet[1]
    for y in range(math.floor(feet[1]), math.floor(feet[1] + height) + 1):
        state = state_at(terrain.cells, x, y, z)
        if terrain.blocks.fluid[state] != DRY:
            fluid = int(terrain.blocks.fluid[state])
            surface = y + surface_height(terrain.blocks.level[state])
        elif not terrain.blocks.smooth[state]:
            break
    return (fluid, (surface - feet[1]) / height) if surface > feet[1] else (DRY, 0.0)


@helper
def _smooth_floor(terrain: Terrain, x: float, z: float, top: float, bottom: float) -> float:
    """The highest smooth ground between two heights. With none, it is far below."""
    above = 0.0
    for sample in range(math.ceil((top - bottom) / _PROBE) + 1):
        y = top - sample * _PROBE
        density = density_at(terrain.cells, terrain.blocks, (x, y, z))
        if density > 0:
            return snap(y + _PROBE * density / (density - above)) if sample else top
        above = density
    return -math.inf


@helper
def _meets_smooth_wall(terrain: Terrain, box: Bounds, axis: int, moved: float) -> bool:
    """Whether the ground at its leading side is above its knees, or at its head."""
    front = box[axis + 3 * (moved > 0)] + moved
    x = front if axis == 0 else (box[0] + box[3]) / 2
    z = front if axis == 2 else (box[2] + box[5]) / 2
    knees = box[1] + STEP_HEIGHT + (box[3] - box[0]) / 2
    for y in (knees, max(box[4] - 0.1, knees)):
        if density_at(terrain.cells, terrain.blocks, (x, y, z)) > 0:
            return True
    return False


@helper
def _free_move(terrain: Terrain, box: Bounds, axis: int, wanted: float) -> float:
    if wanted == 0:
        return 0.0
    moved = swept(terrain.cells, terrain.blocks, box, axis, snap(wanted), True)
    if axis != 1 and is_smooth(terrain.cells) and _meets_smooth_wall(terrain, box, axis, moved):
        return 0.0
    return moved


@helper
def _stride(terrain: Terrain, box: Bounds, east: float, south: float, lift: float) -> Bounds:
    """The box after it has risen by up to `lift`, moved level, and come down as far as it rose."""
    risen = 0.0
    for stage in range(4):
        axis = (1, 0, 2, 1)[stage]
        moved = _free_move(terrain, box, axis, (lift, east, south, -risen)[stage])
        box = _shifted(box, axis, moved)
        risen = moved if stage == 0 else risen
    return box


@helper
def _move_level(terrain: Terrain, box: Bounds, east: float, south: float, may_step: bool) -> Bounds:
    """The box after a level move. It steps up if that takes it further."""
    best, furthest = box, -1.0
    for attempt in range(1 + may_step):
        moved = _stride(terrain, box, east, south, attempt * STEP_HEIGHT)
        covered = abs(moved[0] - box[0]) + abs(moved[2] - box[2])
        if covered > furthest:
            best, furthest = moved, covered
        if covered == abs(east) + abs(south):
            break
    return best


@helper
def _move_upright(terrain: Terrain, box: Bounds, rise: float, hugs: bool) -> tuple[float, bool]:
    """How far a box rises or falls, and whether it has been stopped."""
    wanted = snap(rise)
    if is_smooth(terrain.cells):
        x, z = (box[0] + box[3]) / 2, (box[2] + box[5]) / 2
        lowest = min(wanted, -_HUG if hugs else 0.0)
        floor = _smooth_floor(terrain, x, z, box[1] + snap(STEP_HEIGHT), box[1] + lowest) - box[1]
        if floor >= (lowest if wanted <= 0 else wanted):
            wanted = floor
        elif rise > 0 and density_at(terrain.cells, terrain.blocks, (x, box[4] + rise, z)) > 0:
            wanted = 0.0
    moved = _free_move(terrain, box, 1, wanted)
    return moved, moved != snap(rise)


@helper
def _footing_ahead(
    terrain: Terrain, box: Bounds, east: float, south: float, beyond: float
) -> float:
    """The footing at some distance from its middle, in a direction."""
    scale = beyond / math.hypot(east, south)
    x = math.floor((box[0] + box[3]) / 2 + east * scale)
    z = math.floor((box[2] + box[5]) / 2 + south * scale)
    return footing(terrain, x, z, box[1], 1, box[4] - box[1])


@helper
def _is_brink(terrain: Terrain, box: Bounds, east: float, south: float) -> bool:
    """Whether a move leads from safety toward a cliff or a hazard."""
    for beyond in (0.3 + math.hypot(east, south), 0.0):
        if (_footing_ahead(terrain, box, east, south, beyond) == UNSAFE) != (beyond > 0):
            return False
    return True


@helper
def _accelerate(agent: Agent, depth: float) -> None:
    """Adds what its legs give it, and the lift of a liquid."""
    velocity = agent["velocity"]
    push = agent["drive"] * agent["species"]["speed"] ** 2
    if is_walking_the_bed(agent) and agent["fluid"] != DRY:
        velocity[1] -= _SINKING
        push *= _WADING
    elif agent["fluid"] != DRY:
        velocity[1] += _BUOYANCY * (min(depth, 1.0) - _FLOATS_AT)
        push *= _SWIMMING
    elif not agent["on_ground"]:
        push *= _AIR_CONTROL
    velocity[0] -= push * math.sin(agent["yaw"])
    velocity[2] += push * math.cos(agent["yaw"])


@helper
def _surmount(agent: Agent, terrain: Terrain, box: Bounds) -> None:
    """One that has walked into something jumps if it can stand on that, or else may climb."""
    yaw = agent["yaw"]
    is_swimming = agent["fluid"] != DRY
    for turn in (0.0, -0.8, 0.8):  # it may have met a corner
        east, south = -math.sin(yaw + turn), math.cos(yaw + turn)
        ahead = _footing_ahead(terrain, box, east, south, agent["width"] * 0.71 + 0.2)
        if ahead > box[1] + 0.05 and (is_swimming or agent["on_ground"]):
            agent["velocity"][1] = _SHORE_HOP if is_swimming else _JUMP
            return
    if agent["species"]["climbs"] and agent["target"] != NOBODY:
        agent["velocity"][1] = max(agent["velocity"][1], _CLIMB)
        agent["state"]["activity"] = Activity.CLIMBING
        agent["state"]["fall_distance"] = 0


@helper
def _slow_down(agent: Agent, was_on_ground: bool) -> None:
    velocity = agent["velocity"]
    keep = _KEEP_ON_GROUND if was_on_ground else _KEEP_IN_AIR
    if agent["fluid"] != DRY:
        keep = _KEEP_IN_LIQUID * (0.6 if agent["fluid"] == LAVA else 1)
        velocity[1] *= _KEEP_IN_LIQUID
    else:
        velocity[1] = (velocity[1] - _GRAVITY) * _KEEP_FALLING
        if agent["species"]["glides"]:
            velocity[1] = max(velocity[1], -_GLIDE)
    for axis in (0, 2):
        velocity[axis] = velocity[axis] * keep if abs(velocity[axis]) > _RESTING else 0.0


@helper
def _move(agent: Agent, terrain: Terrain) -> None:
    state, velocity = agent["state"], agent["velocity"]
    x, y, z = feet_of(agent)
    start = box_at((snap(x), snap(y), snap(z)), agent["width"], agent["height"])
    agent["fluid"], depth = _depth_in_liquid(terrain, (x, y, z), agent["height"])
    was_on_ground = agent["on_ground"]
    if not agent["is_swimming"]:
        _accelerate(agent, depth)

    east, south = snap(limited(velocity[0])), snap(limited(velocity[2]))
    box = start
    if east or south:
        is_in_control = was_on_ground and not state["hurt_ticks"] and agent["fluid"] == DRY
        if not (is_in_control and _is_brink(terrain, start, east, south)):
            box = _move_level(terrain, start, east, south, was_on_ground)
    velocity[0] = east if box[0] - start[0] == east else 0.0
    velocity[2] = south if box[2] - start[2] == south else 0.0
    agent["is_blocked"] = agent["drive"] > 0 and (velocity[0] != east or velocity[2] != south)

    rise = limited(velocity[1])
    risen, has_stopped = _move_upright(terrain, box, rise, was_on_ground and rise <= 0)
    box = _shifted(box, 1, risen)
    agent["on_ground"] = has_stopped and rise <= 0
    has_met_ceiling = has_stopped and risen < rise
    velocity[1] = 0.0 if agent["on_ground"] or has_met_ceiling else rise
    state["fall_distance"] += max(-risen, 0.0)
    if agent["is_swimming"]:
        agent["on_ground"] &= depth < _FLOATS_AT  # any deeper, it only brushes the bed
    else:
        _slow_down(agent, was_on_ground)
        if agent["is_blocked"]:
            _surmount(agent, terrain, box)

    x = max(-BORDER, min((box[0] + box[3]) / 2, BORDER + 0.5))
    z = max(-BORDER, min((box[2] + box[5]) / 2, BORDER + 0.5))
    put(agent["feet"][:], (x, box[1], z))


@quick_kernel
def _walk(agents: Agents, terrain: Terrain, physics: BlockPhysics) -> None:
    for index in range(len(agents)):
        agent = agents[index]
        _move(agent, terrain)
        x, y, z = feet_of(agent)
        i, j, k = math.floor(x), math.floor(y), math.floor(z)
        if agent["fluid"] != DRY:
            east, south = current(terrain.cells, physics, i, j, k)
            agent["velocity"][0] += east
            agent["velocity"][2] += south
        # What has not loaded is solid, so the column that it is in has a row.
        agent["column_row"] = locate(terrain.cells, i, 0, k) >> 16
