"""What the tests of creatures share."""

import math

import numpy as np

from voxelsea.game.creatures.one_creature import OneCreature


def summon(game, kind, x, y, z):
    return game(f"summon {kind} {x} {y} {z}")["id"]


def creature(game, creature_id):
    return OneCreature.with_id(game.sim, creature_id)


def listed(game, kind):
    return game(f"entities {kind}")["entities"]


def dropped(game):
    counts = {}
    for drop in listed(game, "drop"):
        counts[drop["item"]] = counts.get(drop["item"], 0) + drop["count"]
    return counts


def track(game, creature_id, ticks):
    """The feet and the yaw of a creature in each of some ticks, for as long as it lives."""
    rows = []
    for _ in range(ticks):
        game.session.tick()
        if not (own := creature(game, creature_id)):
            break
        rows.append((*own.feet, game.grid.entities.all.rotation[own.index, 0]))
    return np.array(rows)


def face(game, creature_id):
    """Turns the player toward the middle of a creature."""
    east, up, south = np.subtract(creature(game, creature_id).middle, game.player.eye)
    yaw = math.degrees(math.atan2(-east, south))
    game.player.face(yaw, math.degrees(math.atan2(-up, math.hypot(east, south))))


def use_on(game, creature_id):
    """Walks up to a creature, and clicks the use button on it."""
    x, y, z = creature(game, creature_id).feet
    game(f"tp {x} {y} {z - 1.5}")
    face(game, creature_id)
    game("hold use 1")


def pen(game, x0, z0, x1, z1, block="oak_fence", height=1):
    game(f"fill {x0} 64 {z0} {x1} {63 + height} {z1} {block}")
    game(f"fill {x0 + 1} 64 {z0 + 1} {x1 - 1} {63 + height} {z1 - 1} air")


def turning_on_the_spot(path):
    """The most radians that it turned in any two seconds in which it went nowhere."""
    turns = np.abs((np.diff(path[:, 3]) + math.pi) % math.tau - math.pi)
    still = [
        turns[start : start + 40].sum()
        for start in range(len(turns) - 40)
        if np.ptp(path[start : start + 40, :3], axis=0).max() < 0.5
    ]
    return max(still, default=0)


def reversals(path):
    """How often its level motion turned right round from one tick to the next."""
    steps = np.diff(path[:, :3:2], axis=0)
    return int(((steps[1:] * steps[:-1]).sum(axis=1) < -1e-5).sum())
