"""Steers swimmers through the water, and sets their velocities. Speeds are in blocks a tick.

A swimmer plans no path. Every few ticks it feels for the open course that is nearest to the one
it wants, and in each tick it turns toward that, and moves the way that it faces.
"""

import math

from voxelsea.game.creatures.agents import (
    Agent,
    Agents,
    chance,
    distance,
    feet_of,
    is_its_turn,
    middle_of,
)
from voxelsea.game.creatures.angles import (
    heading,
    level_distance,
    pitch_toward,
    within,
    wrapped,
    yaw_toward,
)
from voxelsea.game.creatures.sea.water import is_open_water, is_solid, room_toward
from voxelsea.game.creatures.species import Goal
from voxelsea.game.creatures.terrain import Terrain, is_water
from voxelsea.game.creatures.walking import is_walking_the_bed
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.grid.creature_state import Activity
from voxelsea.world.jit.kernels import helper, quick_kernel

YAW, PITCH = range(2)
_COURSE_TICKS = 3
_YAWS = (0.0, 0.45, -0.45, 0.95, -0.95, 1.55, -1.55, 2.3, -2.3, math.pi)  # tried, from the wanted
_PITCHES = (0.0, -0.6, 0.6)
_ROOM_WORTH, _HABIT_WORTH = 5.0, 0.8  # of a course, beside 1 for being the wanted one
_STEEPEST, _STEEPEST_SAG = 1.2, 5.0  # a pitch; how far its ends may be above or below its middle
_LEAST_SWIM = 1.1  # that is worth turning for
_MEANDER = 0.3  # to each side of a straight line, as it cruises
_TURN_EASING, _SPEED_EASING = 0.3, 0.12
_TURN_TICKS = 5  # in which it means to finish a turn, so that it eases out of it
_SLOWEST = 0.25  # the share of its pace that it keeps in a tight place
_GRIP = 0.2  # the share of a push that the water takes from a short body in a tick
_LEAP_PITCH, _LEAP_SPEED, _LEAP_BOOST, _LEAP_GRAVITY = -0.8, 0.48, 1.25, 0.036
_FLOP_CHANCE, _FLOP_SPEED = 0.1, 0.24
_SINKING = 0.03  # of the dead
_SURFACING = -0.6  # a pitch
# This near to a dry destination, or at a bank, one with legs paddles at the surface.
_LANDFALL = 8.0


def swim(agents: Agents, terrain: Terrain) -> None:
    """Says which creatures are swimming in this tick, and turns and propels those."""
    _swim(agents, terrain)


@helper
def _is_bound_for_land(agent: Agent, terrain: Terrain) -> bool:
    x, y, z = point_of(agent["destination"][:])
    can_walk = not agent["species"]["only_swims"]
    return bool(can_walk and agent["pace"] and not is_water(terrain, x, y, z))


@helper
def _swims_now(agent: Agent, terrain: Terrain) -> bool:
    """One with legs leaves shores to the walkers' code."""
    if agent["species"]["only_swims"]:
        return True
    x, y, z = middle_of(agent)
    if not is_water(terrain, x, y, z) or is_walking_the_bed(agent):
        return False
    if not _is_bound_for_land(agent, terrain) or is_water(terrain, x, y + 1.2, z):
        return True
    is_near = level_distance((x, y, z), point_of(agent["destination"][:])) < _LANDFALL
    return bool(agent["is_swimming"] and agent["room"] == 1 and not is_near)


@helper
def _steepest(agent: Agent) -> float:
    return min(_STEEPEST, _STEEPEST_SAG / agent["species"]["length"])


@helper
def _choose_course(agent: Agent, terrain: Terrain) -> None:
    """It also notes the room on its present heading. With none anywhere, it holds still."""
    species = agent["species"]
    feet, destination = feet_of(agent), point_of(agent["destination"][:])
    turning_circle = 2 * agent["swim_speed"] / species["turn"]
    reach = min(1.0 + species["length"] + turning_circle, distance(feet, destination) + 0.5)
    wanted_yaw = yaw_toward(feet, destination)
    if agent["goal"] == Goal.CRUISE:
        wanted_yaw += _MEANDER * math.sin(agent["turn"] * species["turn"] / 3)
    wanted_pitch = within(pitch_toward(feet, destination), _steepest(agent))
    if _is_bound_for_land(agent, terrain):
        wanted_pitch = min(wanted_pitch, _SURFACING)
    agent["room"] = room_toward(agent, terrain, agent["yaw"], agent["pitch"], reach)
    course = agent["course"]
    habit = course[YAW]
    course[YAW], course[PITCH] = agent["yaw"], 0.0
    best = -math.inf
    for nth in range(len(_YAWS) * len(_PITCHES)):
        aside, tilt = _YAWS[nth // len(_PITCHES)], _PITCHES[nth % len(_PITCHES)]
        yaw = wanted_yaw + aside
        pitch = within(tilt if aside else wanted_pitch + tilt, _steepest(agent))
        room = room_toward(agent, terrain, yaw, pitch, reach)
        worth = _ROOM_WORTH * room + math.cos(aside) + math.cos(pitch - wanted_pitch)
        worth += _HABIT_WORTH * math.cos(yaw - habit)
        if room * reach >= min(_LEAST_SWIM, reach) and worth > best:
            course[YAW], course[PITCH], best = yaw, pitch, worth
        if nth == 0 and room == 1:
            break


@helper
def _turn(agent: Agent, yaw: float, pitch: float) -> None:
    turning = agent["turning"]
    errors = wrapped(yaw - agent["yaw"]), pitch - agent["pitch"]
    for angle in range(2):
        wanted = within(errors[angle] / _TURN_TICKS, agent["species"]["turn"])
        turning[angle] += _TURN_EASING * (wanted - turning[angle])
    agent["yaw"] = wrapped(agent["yaw"] + turning[YAW])
    agent["pitch"] += turning[PITCH]


@helper
def _can_leap(agent: Agent, terrain: Terrain) -> bool:
    """It is near the surface, with sky above it and deep water to land in."""
    x, y, z = middle_of(agent)
    is_clear = not (is_solid(terrain, (x, y + 3, z)) or is_water(terrain, x, y + 3, z))
    for length in range(2, 13, 2):
        point = plus((x, y - 1, z), heading(agent["yaw"], 0.0), float(length))
        is_clear &= is_open_water(terrain, point)
        is_clear &= not is_solid(terrain, (point[0], math.floor(y) + 1.5, point[2]))
    return is_clear


@helper
def _propel(agent: Agent, terrain: Terrain, speed: float, may_surface: bool) -> None:
    """Eases its speed, and its velocity toward the way that it faces."""
    length = agent["species"]["length"]
    x, y, z = middle = middle_of(agent)
    ahead = heading(agent["yaw"], agent["pitch"])
    # The ends of a long body are outside its box, and so collide with nothing.
    if length > 4 * agent["width"] and is_solid(terrain, plus(middle, ahead, 0.6 * length)):
        speed = 0.0
    agent["swim_speed"] += _SPEED_EASING * (speed - agent["swim_speed"])
    grip = min(_GRIP + length / 16, 1.0)
    velocity = agent["velocity"]
    for axis in range(3):
        velocity[axis] += grip * (ahead[axis] * agent["swim_speed"] - velocity[axis])
    if not (may_surface or is_water(terrain, x, y + agent["height"] / 4 + velocity[1], z)):
        velocity[1] = min(velocity[1], 0.0)


@helper
def _swim_on(agent: Agent, terrain: Terrain) -> None:
    species = agent["species"]
    feet = feet_of(agent)
    away = distance(feet, point_of(agent["destination"][:]))
    yaw, pitch, speed = agent["yaw"], 0.0, 0.0
    if agent["state"]["activity"] == Activity.LUNGING:
        pitch, speed = agent["pitch"], agent["pace"] * species["swim_speed"]
        agent["swim_speed"] = speed
    elif agent["pace"] and away > agent["near_enough"]:
        if is_its_turn(agent, _COURSE_TICKS) or agent["goal_ticks"] == 0:
            _choose_course(agent, terrain)
        yaw, pitch = agent["course"][YAW], agent["course"][PITCH]
        # It slows for a sharp turn, and so never circles its destination.
        ease = agent["room"] * (0.7 + 0.3 * math.cos(yaw - agent["yaw"]))
        speed = agent["pace"] * species["swim_speed"] * max(ease, _SLOWEST)
    elif agent["faces_focus"]:
        middle, focus = middle_of(agent), point_of(agent["focus"][:])
        yaw = yaw_toward(middle, focus) if level_distance(middle, focus) > 0.3 else yaw
        pitch = within(pitch_toward(middle, focus), _steepest(agent))

    x, y, z = middle_of(agent)
    is_leaping = agent["wants_to_leap"] and _can_leap(agent, terrain)
    if is_leaping:
        yaw, pitch, speed = agent["yaw"], _LEAP_PITCH, max(_LEAP_BOOST * speed, _LEAP_SPEED)
    elif not is_water(terrain, x, y + agent["height"] / 2 + 0.2, z):
        pitch = max(pitch, 0.0)
    _turn(agent, yaw, pitch)
    agent["drive"] = speed
    _propel(agent, terrain, speed, is_leaping)


@helper
def _fall_or_flop(agent: Agent) -> None:
    """In the air it points the way that it flies. Stranded, it hops about."""
    velocity = agent["velocity"]
    length = agent["species"]["length"]
    pitch = 0.0
    if agent["on_ground"]:
        velocity[0] = velocity[2] = agent["swim_speed"] = 0.0
        if agent["state"]["health"] > 0 and chance(agent, 30) < _FLOP_CHANCE:
            hop = heading(math.tau * chance(agent, 31), -1.25)
            for axis in range(3):
                velocity[axis] = hop[axis] * _FLOP_SPEED * min(3 / length, 1.0)
    elif agent["swim_speed"]:
        pitch = math.atan2(-velocity[1], math.hypot(velocity[0], velocity[2]))
    velocity[1] -= _LEAP_GRAVITY
    agent["pitch"] += (within(pitch, _steepest(agent)) - agent["pitch"]) * min(1.2 / length, 0.6)
    agent["turning"][YAW] = agent["turning"][PITCH] = 0.0


@quick_kernel
def _swim(agents: Agents, terrain: Terrain) -> None:
    for index in range(len(agents)):
        agent = agents[index]
        if not agent["species"]["swim_speed"]:
            continue
        agent["is_swimming"] = _swims_now(agent, terrain)
        x, y, z = middle_of(agent)
        if not agent["is_swimming"]:
            agent["pitch"] *= 1 - _TURN_EASING
            agent["swim_speed"] = 0.0
        elif is_water(terrain, x, y, z):
            _swim_on(agent, terrain)
            if agent["state"]["health"] <= 0:
                agent["velocity"][1] = -_SINKING
        else:
            _fall_or_flop(agent)
