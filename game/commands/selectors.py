"""Minecraft's target selectors, such as `@p` and `@e[type=pig,distance=..10,limit=2]`."""

import math
import random
import re
from collections.abc import Callable

from voxelsea.game.commands.arguments import bare_id, parse_number, parse_whole
from voxelsea.game.commands.targets import (
    Target,
    entity_at,
    kind_named,
    kind_of,
    simulated_entities,
)
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.protocol.actions import GAME_MODES
from voxelsea.game.protocol.game_events import PLAYER
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import BORDER, Point, cell_of, in_world

Test = Callable[[Target], bool]
SELECTORS = ("@s", "@p", "@a", "@r", "@e", "@n")
SORTS = ("nearest", "furthest", "random", "arbitrary")
KEYS = (
    *("type", "name", "gamemode", "distance", "limit", "sort"),
    *("x", "y", "z", "dx", "dy", "dz", "x_rotation", "y_rotation"),
)
_LACKING_KEYS = ("tag", "team", "scores", "level", "nbt", "advancements", "predicate")
# Builders spare these by habit, as in @e[type=!item_frame]. None is ever found.
_LACKING_KINDS = (
    *("item_frame", "glow_item_frame", "armor_stand", "painting"),
    *("minecart", "experience_orb", "villager"),
)
_DEFAULTS = {
    "@p": {"sort": "nearest", "limit": "1"},
    "@n": {"sort": "nearest", "limit": "1"},
    "@r": {"sort": "random", "limit": "1"},
}
_SELECTOR = re.compile(r"(@\w*)(?:\[(.*)\])?", re.DOTALL)
_PAIR = re.compile(r'(?:"[^"]*"|[^,])+')


def select(sim: WorldSimulation, text: str, here: Point, actor: Target | None) -> list[Target]:
    """Those whom a selector or a name means. `actor` is `@s`. A grave is never among them."""
    if not text.startswith("@"):
        return [_player_named(sim, text)]
    match = _SELECTOR.fullmatch(text)
    if not match:
        raise GameError(f"{quoted(text)} is not like @e or @e[type=pig,distance=..10]")
    base = match[1].lower()
    pairs = _pairs_in(match[2] or "")
    values = _DEFAULTS.get(base, {}) | dict(pairs)
    origin = _origin(values, here)
    tests = [test for key, value in pairs if (test := _test_for(sim, key, value, origin))]
    if values.keys() & {"dx", "dy", "dz"}:
        tests.append(_in_box(values, origin))
    candidates = _candidates(sim, base, origin, actor)
    chosen = [target for target in candidates if all(test(target) for test in tests)]
    _sort(sim, chosen, values.get("sort", "arbitrary").lower(), origin)
    if "limit" in values:
        del chosen[parse_whole(values["limit"], "the limit", 1, 2**31 - 1) :]
    return chosen


def _player_named(sim: WorldSimulation, name: str) -> Player:
    for player in sim.players.values():
        if name.casefold() in (player.name.casefold(), player.shown_name.casefold()):
            return player
    raise unknown("player", name, [*(own.shown_name for own in sim.players.values()), *SELECTORS])


def _candidates(sim: WorldSimulation, base: str, here: Point, actor: Target | None) -> list[Target]:
    if base not in SELECTORS:
        raise GameError(f"unknown selector {quoted(base)}; choose from {', '.join(SELECTORS)}")
    if base == "@s":
        if actor is None:
            raise GameError("only a player can do that")
        return [actor]
    if base not in ("@e", "@n"):
        return list(sim.players.values())
    indices = simulated_entities(sim, here)
    indices = indices[sim.grid.entities.all.grave[indices] == 0]
    return [*sim.players.values(), *(entity_at(sim, index) for index in indices.tolist())]


def _pairs_in(text: str) -> list[tuple[str, str]]:
    pairs = []
    for pair in _PAIR.findall(text.strip()):
        key, _, value = (part.strip() for part in pair.partition("="))
        key = key.lower()
        if key in _LACKING_KEYS:
            raise GameError(f"this game cannot select by {key}; choose from {', '.join(KEYS)}")
        if key not in KEYS:
            raise GameError(f"no selector has {quoted(key)}; choose from {', '.join(KEYS)}")
        pairs.append((key, value))
    return pairs


def _origin(values: dict[str, str], here: Point) -> Point:
    x, y, z = (_number(values, key, along) for key, along in zip("xyz", here, strict=True))
    if not in_world(cell_of((x, 0, z))):
        raise GameError(f"a selector's x and z run from -{BORDER:,} to {BORDER:,}")
    return x, y, z


def _number(values: dict[str, str], key: str, default: float) -> float:
    return parse_number(values[key], values[key]) if key in values else default


def _test_for(sim: WorldSimulation, key: str, value: str, origin: Point) -> Test | None:
    """None for a key that picks nobody out by itself."""
    is_wanted = not value.startswith("!")
    word = value.removeprefix("!").strip().strip("\"'")
    match key:
        case "type":
            kinds = [*sim.content.entity_kinds.declared, PLAYER]
            kind = bare_id(word) if bare_id(word) in _LACKING_KINDS else kind_named(word, kinds)
            return lambda own: (kind_of(own) == kind) == is_wanted
        case "name":
            return lambda own: (own.shown_name.casefold() == word.casefold()) == is_wanted
        case "gamemode":
            if (mode := word.lower()) not in GAME_MODES:
                raise unknown("mode", mode, GAME_MODES)
            return lambda own: isinstance(own, Player) and (own.mode == mode) == is_wanted
        case "distance":
            low, high = _range_in(value)
            return lambda own: low <= math.dist(own.position, origin) <= high
        case "x_rotation":
            low, high = _range_in(value)
            return lambda own: low <= own.pitch <= high
        case "y_rotation":  # 170..-170 goes round by north
            low, high = _range_in(value, least=-180, most=180)
            span = high - low if high >= low else high - low + 360
            return lambda own: (own.yaw - low) % 360 <= span
    return None


def _range_in(text: str, least: float = -math.inf, most: float = math.inf) -> tuple[float, float]:
    """The ends of `5`, `..5`, `2..` or `2..5`."""
    first, dots, last = text.partition("..")
    if not dots:
        return parse_number(text, text), parse_number(text, text)
    low = parse_number(first, text) if first else least
    return low, parse_number(last, text) if last else most


def _in_box(values: dict[str, str], origin: Point) -> Test:
    """Any part of a body counts, and the box takes in the whole of its last cell."""
    sizes = [_number(values, key, 0) for key in ("dx", "dy", "dz")]
    x0, y0, z0 = (start + min(size, 0) for start, size in zip(origin, sizes, strict=True))
    x1, y1, z1 = (start + max(size, 0) + 1 for start, size in zip(origin, sizes, strict=True))

    def test(target: Target) -> bool:
        x, y, z = target.position
        width, height = target.size
        half = width / 2
        return x0 - half < x < x1 + half and y0 - height < y < y1 and z0 - half < z < z1 + half

    return test


def _sort(sim: WorldSimulation, targets: list[Target], order: str, origin: Point) -> None:
    if order not in SORTS:
        raise unknown("order", order, SORTS)
    if order == "random":
        random.Random(sim.seed_for("selector", *origin)).shuffle(targets)
    elif order != "arbitrary":
        targets.sort(key=lambda own: math.dist(own.position, origin), reverse=order == "furthest")
