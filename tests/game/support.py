"""What the tests of survival share."""

import math

from voxelsea.game.items.stacks import tally


def carried(game):
    return game("inventory")["items"]


def lying(game):
    return tally(game.sim.drops.stacks())


def look_at(game, point):
    east, up, south = (there - here for there, here in zip(point, game.player.eye, strict=True))
    pitch = -math.atan2(up, math.hypot(east, south))
    game.player.face(math.degrees(math.atan2(-east, south)), math.degrees(pitch))


def mine(game, cell, most=400, aim=(0.5, 0.5, 0.5)):
    """Returns the ticks that it took, or None if the block still stands."""
    look_at(game, [along + inside for along, inside in zip(cell, aim, strict=True)])
    state = game.grid.state(cell)
    for ticks in range(1, most + 1):
        game("hold attack 1")
        if game.grid.state(cell) != state:
            return ticks
    return None


def use_on(game, point, *held):
    """Right-clicks a point, with any other actions held."""
    look_at(game, point)
    game("tick 1", f"hold {','.join((*held, 'use'))} 1", "tick 1")


def properties(game, x, y, z):
    return game(f"block {x} {y} {z}")["state"]
