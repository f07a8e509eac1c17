"""Pushes creatures apart, and out of a player's way."""

import math

import numpy as np

from voxelsea.game.creatures.agents import Agent, Agents, feet_of
from voxelsea.game.creatures.players import Players, player_feet
from voxelsea.world.base.space import Point
from voxelsea.world.jit.kernels import helper, quick_kernel

PUSH = 0.04  # in blocks a tick, for two at the same point
MOST_NEIGHBOURS = 6  # that one meets in each square, so that a full pit costs no more
_SQUARE = 4.0  # the side of a square of the spatial hash: twice the width of the widest
_ROW = 101  # buckets between two rows of squares
_NONE = -1


def jostle(agents: Agents, players: Players) -> None:
    """Adds to the velocity of each creature that overlaps another, or a player."""
    _jostle(agents, players)


@helper
def _bucket(x: float, z: float, buckets: int) -> int:
    return (math.floor(x / _SQUARE) + math.floor(z / _SQUARE) * _ROW) % buckets


@helper
def _push_away(agent: Agent, feet: Point, width: float, height: float) -> None:
    x, y, z = feet_of(agent)
    reach = (agent["width"] + width) / 2
    east, south = x - feet[0], z - feet[2]
    apart = math.sqrt(east * east + south * south)
    if apart >= reach or y >= feet[1] + height or feet[1] >= y + agent["height"]:
        return
    if apart == 0:  # any way will do, if it is another for each
        east, south = math.cos(agent["id"]), math.sin(agent["id"])
    push = PUSH * (1 - apart / reach) / (apart if apart else 1.0)
    agent["velocity"][0] += east * push
    agent["velocity"][2] += south * push


@quick_kernel
def _jostle(agents: Agents, players: Players) -> None:
    """Each bucket of the hash is a linked list. A creature meets only those that came before it."""
    latest = np.full(4 * (len(agents) + _ROW), _NONE, np.int32)
    earlier = np.empty(len(agents), np.int32)
    for index in range(len(agents)):
        agent = agents[index]
        x, y, z = feet_of(agent)
        for corner in range(4):
            i = x + _SQUARE * ((corner & 1) - 0.5)
            k = z + _SQUARE * ((corner >> 1) - 0.5)
            link = latest[_bucket(i, k, len(latest))]
            for _ in range(MOST_NEIGHBOURS):
                if link == _NONE:
                    break
                other = agents[link]
                _push_away(agent, feet_of(other), other["width"], other["height"])
                _push_away(other, (x, y, z), agent["width"], agent["height"])
                link = earlier[link]
        bucket = _bucket(x, z, len(latest))
        earlier[index] = latest[bucket]
        latest[bucket] = index
        for player in players:
            _push_away(agent, player_feet(player), player["width"], player["height"])
