"""The goals that bring a swimmer to the surface. ../goals.py explains what a goal is."""

import math

from voxelsea.game.creatures.agents import Agent, chance, distance, feet_of, go_to, middle_of
from voxelsea.game.creatures.angles import heading, level_distance
from voxelsea.game.creatures.players import PlayerRecord, Players, player_feet
from voxelsea.game.creatures.sea.cruising import CRUISE, keep_station
from voxelsea.game.creatures.sea.water import is_open_water, is_solid, water_ends
from voxelsea.game.creatures.species import Goal
from voxelsea.game.creatures.terrain import Terrain, footing, is_water
from voxelsea.world.base.vectors import plus, point_of
from voxelsea.world.content.block_types import WATER
from voxelsea.world.grid.creature_state import Activity
from voxelsea.world.jit.kernels import helper

_RACE_STARTS, _RACE_ENDS = 0.24, 0.15  # a player's speeds, in blocks a tick
_SPRINT, _TROT = 2.1, 0.9  # paces
_BOW, _ABREAST, _RACING_DEPTH = 5.0, 2.2, 1.7  # where it races, from the player's feet
_PORPOISING_TICKS, _LEAP_TICKS = 56, 16  # between leaps in a race; for which it tries each
_BREATH_TICKS, _LONGEST_ASCENT = 50, 600
_SHORE_REACH, _LONGEST_CRAWL = 20.0, 500
_SPELL_TICKS, _SPELLS = 1200, 3  # an animal wants to be ashore for one spell in so many


@helper
def _speed_on_the_surface(player: PlayerRecord, terrain: Terrain) -> float:
    x, y, z = player_feet(player)
    is_afloat = is_water(terrain, x, y - 0.8, z) and not is_water(terrain, x, y + 2.5, z)
    return math.hypot(player["velocity"][0], player["velocity"][2]) if is_afloat else 0.0


@helper
def race(agent: Agent, players: Players, terrain: Terrain) -> bool:
    """It keeps beside the bow of a player who speeds over the water, and leaps now and then."""
    least_speed = _RACE_ENDS if agent["goal"] == Goal.RACE else _RACE_STARTS
    for index in range(len(players)):
        player = players[index]
        x, y, z = player_feet(player)
        away = distance(feet_of(agent), (x, y, z))
        if away > agent["species"]["sight"]:
            continue
        speed = _speed_on_the_surface(player, terrain)
        if speed < least_speed:
            continue
        east, south = player["velocity"][0] / speed, player["velocity"][2] / speed
        rank = agent["id"] % 4
        aside = _ABREAST * (1 + 0.6 * (rank // 2)) * (1 if rank % 2 else -1)
        bow = plus((x, y - _RACING_DEPTH, z), (east, 0.0, south), _BOW + 0.7 * rank)
        station = plus(bow, (-south, 0.0, east), aside)
        keep_station(agent, station, (east * speed, 0.0, south * speed), _SPRINT)
        is_due = (agent["turn"] + 12 * rank) % _PORPOISING_TICKS < _LEAP_TICKS
        is_abreast = level_distance(feet_of(agent), station) < _BOW
        agent["wants_to_leap"] = agent["species"]["leaps"] and is_due and is_abreast
        return True
    return False


@helper
def breathe(agent: Agent, terrain: Terrain) -> bool:
    """Now and then it rises, if there is air above it. There it leaps, or blows, and swims on."""
    species = agent["species"]
    is_rising = agent["goal"] == Goal.BREATHE
    if agent["fluid"] != WATER or not (is_rising or chance(agent, 7) * species["breath"] < 1):
        return False
    x, y, z = middle_of(agent)
    surface = water_ends(terrain, (x, y, z), 1)
    is_over = agent["stage_ticks"] > _BREATH_TICKS or agent["goal_ticks"] > _LONGEST_ASCENT
    if (is_rising and is_over) or is_solid(terrain, (x, surface, z)):
        return False
    ahead = plus((x, surface, z), heading(agent["yaw"], 0.0), 4.0 + species["length"])
    go_to(agent, ahead, 0.0, _TROT if species["leaps"] else CRUISE)
    agent["wants_to_leap"] = species["leaps"]
    if is_rising and surface - y < agent["height"] / 2 + 0.3:
        agent["stage_ticks"] += 1
        if species["blows"]:
            agent["state"]["activity"] = Activity.BLOWING
    return True


@helper
def _wants_land(agent: Agent, is_day: bool) -> bool:
    """A monster does all night, and an animal for spells of the day."""
    if agent["species"]["is_monster"]:
        return not is_day
    return bool(is_day and (agent["turn"] // _SPELL_TICKS + agent["id"]) % _SPELLS == 0)


@helper
def go_ashore(agent: Agent, terrain: Terrain, is_day: bool) -> bool:
    """It makes for land when it wants that, and otherwise from land back to the water."""
    wants_land = _wants_land(agent, is_day)
    feet = feet_of(agent)
    x, y, z = destination = point_of(agent["destination"][:])
    is_going = agent["goal"] == Goal.GO_ASHORE and agent["goal_ticks"] < _LONGEST_CRAWL
    if is_going and level_distance(feet, destination) > 1.2:
        go_to(agent, destination, 0.5, _TROT)
        return True
    if wants_land != is_water(terrain, feet[0], feet[1], feet[2]):
        return False

    # It tries one place in each tick.
    way = heading(math.tau * chance(agent, 8), 0.0)
    x, y, z = plus(feet, way, 3 + _SHORE_REACH * chance(agent, 9))
    level = water_ends(terrain, feet, 1) if wants_land else y
    y = footing(terrain, math.floor(x), math.floor(z), level, 1, agent["height"])
    if y < 0 or is_open_water(terrain, (x, y, z)) == wants_land:
        return False
    go_to(agent, (x, y, z), 0.5, _TROT)
    agent["goal_ticks"] = 0
    return True
