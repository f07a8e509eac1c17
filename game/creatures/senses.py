"""What creatures notice: who has hurt them, whom to attack, and whether they still see them."""

from voxelsea.game.creatures.agents import (
    ABSENT,
    EYE_SHARE,
    Agent,
    Agents,
    distance,
    eye_of,
    feet_of,
    find_agent,
    is_its_turn,
    put,
)
from voxelsea.game.creatures.players import PlayerRecord, Players, find_player, player_feet
from voxelsea.game.creatures.terrain import Terrain, is_in_sight, is_water, light_at
from voxelsea.world.base.space import Point
from voxelsea.world.base.vectors import point_of
from voxelsea.world.grid.creature_state import HURT_TICKS, NOBODY
from voxelsea.world.jit.kernels import helper, quick_kernel

PANIC_TICKS = 80
MEMORY_TICKS = 200  # for which it goes on after a target that it cannot see
_SEARCH_TICKS, _GLANCE_TICKS = 10, 5  # between looks for a new target, and at the present one
_NEAR = 3.0  # a target this close is looked at in every tick, since it may be struck
_PURSUIT = 1.5  # times its sight, beyond which it gives up
_BRIGHT = 12
_PACK_REACH = 12.0
_KNEES = 0.5


def sense(agents: Agents, players: Players, terrain: Terrain, *, is_day: bool) -> None:
    """Brings each creature's target, and its fear, up to date."""
    _sense(agents, players, terrain, is_day)


@helper
def _set_target(agent: Agent, target: int) -> None:
    agent["target"] = target
    agent["unseen_ticks"] = 1


@helper
def _call_pack(agent: Agent, agents: Agents, attacker: int) -> None:
    """Wild animals of its kind that are near join in."""
    for index in range(len(agents)):
        other = agents[index]
        is_kin = other["kind"] == agent["kind"] and other["state"]["age"] >= 0
        is_free = other["target"] == NOBODY and other["state"]["owner"] == NOBODY
        if is_kin and is_free and distance(feet_of(agent), feet_of(other)) < _PACK_REACH:
            _set_target(other, attacker)


@helper
def _feel_pain(agent: Agent, agents: Agents) -> None:
    state, species = agent["state"], agent["species"]
    attacker = state["attacker"]
    state["attacker"] = NOBODY
    agent["panic_ticks"] = max(agent["panic_ticks"] - 1, 0)
    if attacker != NOBODY or (state["burn_ticks"] and state["hurt_ticks"] == HURT_TICKS):
        agent["panic_ticks"] = PANIC_TICKS
        x, y, z = feet_of(agent)
        put(agent["threat"][:], (x - agent["velocity"][0], y, z - agent["velocity"][2]))
    if species["targets_attacker"] and attacker != NOBODY and attacker != state["owner"]:
        _set_target(agent, attacker)
        if not species["is_monster"] and state["owner"] == NOBODY:
            _call_pack(agent, agents, attacker)


@helper
def _is_swimming(terrain: Terrain, feet: Point) -> bool:
    """The water is over their knees."""
    return is_water(terrain, feet[0], feet[1] + _KNEES, feet[2])


@helper
def _hunts(agent: Agent, player: PlayerRecord, terrain: Terrain, is_dark: bool) -> bool:
    species = agent["species"]
    if species["targets_players"] or (species["targets_players_in_the_dark"] and is_dark):
        return True
    smells_blood = species["targets_wounded_swimmers"] and player["is_wounded"]
    hunts_swimmers = species["targets_swimmers"] or smells_blood
    return bool(hunts_swimmers and _is_swimming(terrain, player_feet(player)))


@helper
def _choose_target(agent: Agent, players: Players, terrain: Terrain, is_dark: bool) -> None:
    """A player is only a candidate, who is forgotten at once unless they are in sight."""
    species = agent["species"]
    owner = find_player(players, agent["state"]["owner"])
    if species["targets_owners_enemy"] and owner != ABSENT:
        _set_target(agent, players[owner]["enemy"])
    else:
        nearest = species["sight"]
        for index in range(len(players)):
            away = distance(feet_of(agent), player_feet(players[index]))
            is_fair_game = players[index]["is_prey"] and index != owner
            if is_fair_game and away < nearest and _hunts(agent, players[index], terrain, is_dark):
                nearest = away
                agent["target"] = players[index]["number"]
                agent["unseen_ticks"] = MEMORY_TICKS


@helper
def _locate_target(agent: Agent, agents: Agents, players: Players) -> bool:
    """Notes where its target is. False if that is gone, or must not be attacked."""
    index = find_player(players, agent["target"])
    if index != ABSENT:
        player = players[index]
        put(agent["target_feet"][:], player_feet(player))
        agent["target_width"], agent["target_height"] = player["width"], player["height"]
        return bool(player["is_prey"])
    index = find_agent(agents, agent["target"])
    if index == ABSENT:
        return False
    other = agents[index]
    put(agent["target_feet"][:], feet_of(other))
    agent["target_width"], agent["target_height"] = other["width"], other["height"]
    is_a_pet = agent["state"]["owner"] != NOBODY

    is_spared = is_a_pet and other["state"]["owner"] != NOBODY
    return bool(other["state"]["health"] > 0 and other["id"] != agent["id"] and not is_spared)


@helper
def _still_pursues(agent: Agent, terrain: Terrain) -> bool:
    x, y, z = point_of(agent["target_feet"][:])
    away = distance(feet_of(agent), (x, y, z))
    is_new = agent["unseen_ticks"] == MEMORY_TICKS
    if is_new or away < _NEAR or is_its_turn(agent, _GLANCE_TICKS):
        sees = is_in_sight(terrain, eye_of(agent), (x, y + EYE_SHARE * agent["target_height"], z))
        if agent["species"]["only_swims"]:  # it loses one who has left the water
            sees = sees and _is_swimming(terrain, (x, y, z))
        agent["unseen_ticks"] = 0 if sees else agent["unseen_ticks"] + 1
    elif agent["unseen_ticks"]:
        agent["unseen_ticks"] += 1
    is_remembered = agent["unseen_ticks"] <= MEMORY_TICKS
    return bool(is_remembered and away < _PURSUIT * agent["species"]["sight"])


@quick_kernel
def _sense(agents: Agents, players: Players, terrain: Terrain, is_day: bool) -> None:
    for index in range(len(agents)):
        agent = agents[index]
        _feel_pain(agent, agents)
        if agent["target"] == NOBODY and is_its_turn(agent, _SEARCH_TICKS):
            sky, lamps = light_at(terrain.cells, eye_of(agent))
            _choose_target(agent, players, terrain, max(sky if is_day else 0, lamps) < _BRIGHT)
        if agent["target"] == NOBODY:
            continue
        if not (_locate_target(agent, agents, players) and _still_pursues(agent, terrain)):
            agent["target"] = NOBODY
