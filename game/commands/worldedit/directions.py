"""WorldEdit's directions: of the compass, or relative to where the player looks."""

from voxelsea.game.commands.arguments import parse_whole
from voxelsea.game.commands.context import CommandContext
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import BORDER, DOWN, NORMALS, SIDE_NAMES, UP, Cell, facing

_DIAGONALS = {"northeast": "ne", "northwest": "nw", "southeast": "se", "southwest": "sw"}
_TURNS = {"me": 0, "forward": 0, "right": 90, "back": 180, "left": 270}
DIRECTIONS = (*SIDE_NAMES, *_TURNS, *_DIAGONALS)
_SPELLINGS = {
    **{name: name for name in DIRECTIONS},
    **{name[0]: name for name in (*SIDE_NAMES, *_TURNS)},
    **{short: name for name, short in _DIAGONALS.items()},
}
_STEEP = 67.5  # the pitch beyond which one is looking up or down


def is_offset(word: str) -> bool:
    return word.lower() in _SPELLINGS or (word.count(",") == 2 and not any(map(str.isalpha, word)))


def parse_direction(context: CommandContext, word: str) -> Cell:
    """One step that way."""
    name = _SPELLINGS.get(word.lower())
    if name is None:
        raise unknown("direction", word, DIRECTIONS)
    if name in _TURNS:
        sides = [_side_toward(context, _TURNS[name])]
    else:
        sides = [side for side, own in enumerate(SIDE_NAMES) if own in name]
    x, y, z = NORMALS[sides].sum(axis=0).tolist()
    return x, y, z


def parse_directions(context: CommandContext, word: str) -> list[Cell]:
    """Those of a list such as `n,e,up`."""
    return [parse_direction(context, part) for part in word.split(",")]


def parse_offset(context: CommandContext, word: str) -> Cell:
    """A direction, or a step such as `1,1,0`."""
    if word.count(",") != 2:
        return parse_direction(context, word)
    x, y, z = (parse_whole(part, "an offset", -BORDER, BORDER) for part in word.split(","))
    if not (x or y or z):
        raise GameError("the offset 0,0,0 goes nowhere")
    return x, y, z


def _side_toward(context: CommandContext, turn: int) -> int:
    place = context.place
    if abs(place.pitch) > _STEEP and turn in (0, 180):
        return DOWN if (place.pitch > 0) == (turn == 0) else UP
    return facing(place.yaw + turn)
