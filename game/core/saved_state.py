"""What a world keeps beside its columns and its players. See docs/save-format.md."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar, get_args

import msgspec
from msgspec import Meta

from voxelsea.game.core.clock import Clock
from voxelsea.game.core.roster import Roster
from voxelsea.game.protocol.actions import Difficulty
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Point
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.search.spawn import find_spawn

MOST_RANDOM_TICKS = 256
_FIRST_CLEAR_TICKS = 30_000  # a new world has its first rain on its second afternoon
WeatherKind = Literal["clear", "rain", "thunder"]
WEATHER_KINDS: tuple[WeatherKind, ...] = get_args(WeatherKind)
Share = Annotated[float, Meta(ge=0, le=1)]
Saved = TypeVar("Saved")


class Rules(msgspec.Struct):
    """The game rules of a world, which are saved with it and are the same for every player."""

    # The game mode of new players, and of what no player set off. It follows the owner's mode.
    mode: Literal["creative", "survival"] = "creative"
    random_tick_speed: Annotated[int, Meta(ge=0, le=MOST_RANDOM_TICKS)] = (
        3  # cells in each section, each tick
    )
    pvp: bool = False  # players can hurt each other
    difficulty: Difficulty = "peaceful"
    spawn_creatures: bool = True
    creatures_break_blocks: bool = False
    fire_spreads: bool = False
    keep_inventory: bool = False
    weather_changes: bool = True


class WeatherState(msgspec.Struct):
    """The kind of weather, and how far each of its signs has faded in."""

    kind: WeatherKind = "clear"
    rain: Share = 0.0
    thunder: Share = 0.0
    wetness: Share = 0.0  # of the ground


class WorldState(msgspec.Struct):
    """The part of a running world that belongs to no column and no player, such as its clock."""

    spawn: Point
    spawn_yaw: float = 0.0
    clock: Clock = msgspec.field(default_factory=Clock)
    next_entity_id: int = 1
    weather: WeatherState = msgspec.field(default_factory=WeatherState)
    weather_ticks: int = _FIRST_CLEAR_TICKS  # until it changes


def load_rules(meta: Mapping[str, str]) -> Rules:
    """A world that has never been saved has the first rules of its mode and its preset."""
    if meta.get("rules"):
        return _decode(meta["rules"], Rules, "rules are")
    has_lost_them = "state" in meta  # to damage. The rules of creative harm nothing
    rules = first_rules("creative" if has_lost_them else meta["mode"], meta["preset"])
    rules.mode = "survival" if meta["mode"] == "survival" else "creative"
    return rules


def first_rules(mode: str, preset: str) -> Rules:
    """The rules of a new world. Nothing threatens what is built in creative, or on flat ground."""
    rules = Rules()
    if mode == "survival":
        rules.mode = "survival"
        rules.difficulty = "normal"
        rules.fire_spreads = True
    if preset == "flat":
        rules.spawn_creatures = False
        rules.weather_changes = False
    return rules


def load_roster(meta: Mapping[str, str]) -> Roster:
    return _decode(meta.get("roster", "{}"), Roster, "list of guests is")


def load_state(meta: Mapping[str, str], generator: Generator) -> WorldState:
    """A world that has never been saved has its spawn found."""
    if "state" in meta:
        return _decode(meta["state"], WorldState, "clock and spawn are")
    return WorldState(*find_spawn(generator))


def _decode(text: str, kind: type[Saved], subject: str) -> Saved:
    try:
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise GameError(f"the saved {subject} damaged: {error}") from None
