"""Which way round a block goes, when a player places it."""

from voxelsea.game.core.player import Player
from voxelsea.world.base.space import DOWN, EAST, SIDE_NAMES, UP, WEST, facing
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.fitting_shapes import ROTATIONS
from voxelsea.world.content.shapes import Shape, flag

_STEEP = 50  # in degrees. A player who looks further up or down does not face a wall
_MOUNTINGS = {UP: "floor", DOWN: "ceiling"}


def oriented(blocks: BlockRegistry, block: int, side: int, player: Player, *, is_high: bool) -> int:
    """A block, turned to suit the side that was clicked, how high, and where the player looks."""
    on_wall = side not in (UP, DOWN)
    is_wall_form = on_wall and bool(blocks[block].block.on_wall)
    if is_wall_form:
        block = blocks.defaults[blocks[block].block.on_wall]
    shape = blocks[block].shape
    is_mounted = is_wall_form or (on_wall and "face" in shape.properties)
    half = "top" if side == DOWN or (on_wall and is_high) else "bottom"
    wishes = {
        "axis": "xyz"[side >> 1],
        "face": _MOUNTINGS.get(side, "wall"),
        "facing": SIDE_NAMES[side if is_mounted else _facing(shape, side, player)],
        "half": half,
        "hanging": flag(side == DOWN),
        "rotation": str(round((player.yaw + 180) / 360 * ROTATIONS) % ROTATIONS),
        "shape": "east_west" if facing(player.yaw) in (EAST, WEST) else "north_south",  # of a rail
        "type": half,
        "vertical_direction": "down" if side == DOWN else "up",
    }
    if shape.model == "vine":
        wishes[SIDE_NAMES[facing(player.yaw) if side == UP else side ^ 1]] = "true"
    allowed = {"shape": blocks[block].block.all_properties.get("shape", ()), **shape.properties}
    possible = {key: value for key, value in wishes.items() if value in allowed.get(key, ())}
    return blocks.variant(block, **possible)


def _facing(shape: Shape, side: int, player: Player) -> int:
    """The first of the ways that a shape would like to face, that it can."""
    ahead = facing(player.yaw)
    looking = ahead if abs(player.pitch) < _STEEP else DOWN if player.pitch > 0 else UP
    choices = {
        "ahead": (ahead,),
        "player": (looking ^ 1, ahead ^ 1),
        "out": (side, ahead ^ 1),
        "in": (side ^ 1, DOWN),
    }[shape.faces]
    allowed = shape.properties.get("facing", ())
    return next((choice for choice in choices if SIDE_NAMES[choice] in allowed), ahead)
