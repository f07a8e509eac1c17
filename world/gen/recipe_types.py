"""The types that all parts of a recipe's schema are made of, and the error for a mistake."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, HEIGHT

MAX_POINTS = 16
MAX_BIOMES = 255
MAX_VALUE = 1e6  # of any number or field, either side of zero
_RANGE_KEYS = ("y", "depth", "length", "trunk", "count", "part_count", "width", "fall_height")

T = TypeVar("T")
ShortList = Annotated[tuple[T, ...], Meta(max_length=128)]
YLevel = Annotated[int, Meta(ge=0, lt=HEIGHT)]
Number = Annotated[float, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Coordinate = Annotated[int, Meta(ge=-BORDER, le=BORDER)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Scale = Annotated[float, Meta(ge=1, le=MAX_VALUE)]
OctaveCount = Annotated[int, Meta(ge=1, le=8)]
Length = Annotated[int, Meta(ge=1, le=48)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
FieldRef = Number | str  # a value at each x and z: a constant, or the name of a 2D noise or spline
Curve = Annotated[tuple[tuple[Number, T], ...], Meta(min_length=1, max_length=MAX_POINTS)]
Strata = str | Annotated[tuple[str, ...], Meta(min_length=1, max_length=HEIGHT)]
Model = Annotated[tuple[str, ...], Meta(min_length=1, max_length=HEIGHT)]  # levels of letters
Letter = Annotated[str, Meta(min_length=1, max_length=1)]
Ranges = Annotated[dict[str, tuple[Number, Number]], Meta(max_length=16)]


class RecipeError(GameError):
    """A mistake in a recipe, with the dotted path of the key at which it was found."""

    def __init__(self, place: str, problem: object) -> None:
        super().__init__(f"the recipe is not valid at {place}: {problem}")


@contextlib.contextmanager
def at(place: str) -> Iterator[None]:
    """Turns a GameError raised within it into a RecipeError at `place`. The innermost one wins."""
    try:
        yield
    except RecipeError:
        raise
    except GameError as error:
        raise RecipeError(place, error) from None


class RecipeTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every table in a recipe. It checks that curves and ranges are in order."""

    def __post_init__(self) -> None:
        for key in ("points", "squash", "size"):
            inputs = [x for x, _ in getattr(self, key, ())]
            if inputs != sorted(set(inputs)):
                raise ValueError(f"`{key}` must be in rising order")
        ranges = {key: getattr(self, key, ()) for key in _RANGE_KEYS}
        for key, limits in (*ranges.items(), *getattr(self, "when", {}).items()):
            if isinstance(limits, tuple) and list(limits) != sorted(limits):
                raise ValueError(f"the range of `{key}` must have its lower end first")


class BaseLayer(RecipeTable, frozen=True, tag_field="kind"):
    """The base of every layer: one step of generation, chosen by its `kind` key."""
