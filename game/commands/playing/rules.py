"""Commands about the rules of a world, its time and its seed."""

from typing import Literal

from voxelsea.game.commands.arguments import ArgumentReader, bare_id
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.playing.player import read_mode
from voxelsea.game.core.clock import NAMED_TIMES
from voxelsea.game.core.saved_state import MOST_RANDOM_TICKS
from voxelsea.game.protocol.actions import DIFFICULTIES
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, unknown
from voxelsea.world.base.space import DAY_TICKS

_ADVANCE_TIME = "advance_time"  # it is the clock's, as `time stop` and `time start` set it
RULES = (
    *("spawn_creatures", "fire_spreads", "creatures_break_blocks", "keep_inventory"),
    *("pvp", "weather_changes", "random_tick_speed", _ADVANCE_TIME),
)
MINECRAFTS_RULES = {
    "doMobSpawning": "spawn_creatures",
    "spawn_mobs": "spawn_creatures",
    "doFireTick": "fire_spreads",
    "mobGriefing": "creatures_break_blocks",
    "keepInventory": "keep_inventory",
    "doWeatherCycle": "weather_changes",
    "advance_weather": "weather_changes",
    "randomTickSpeed": "random_tick_speed",
    "doDaylightCycle": _ADVANCE_TIME,
}
_RULES = {
    name.lower().replace("_", ""): key
    for name, key in ({key: key for key in RULES} | MINECRAFTS_RULES).items()
}
_DIFFICULTIES = {
    spelling: level
    for number, level in enumerate(DIFFICULTIES)
    for spelling in (level, level[0], str(number))
}
_TIMES = NAMED_TIMES | {"sunrise": 23_000, "sunset": 12_000}
_LATEST = 2**31 - 1


def time(context: CommandContext, args: ArgumentReader) -> Reply:
    clock = context.sim.clock
    verb = args.choice("word", ["set", "add", "query", "stop", "start"])
    if verb == "query":
        return _query_time(context, args)
    context.require(Role.OWNER)
    ticks = _read_time(args) if verb in ("set", "add") else 0
    args.end()
    if verb == "set":
        clock.time = ticks % DAY_TICKS
    elif verb == "add":
        clock.time = (clock.time + ticks) % DAY_TICKS
    else:
        clock.running = verb == "start"
    stopped = "" if clock.running else ", and stopped"
    return Reply(f"The time is {clock.time}{stopped}", {"time": clock.time})


def _read_time(args: ArgumentReader) -> int:
    if args.peek()[:1].isalpha():
        return _TIMES[args.choice("time", _TIMES)]
    return args.ticks("the time", 0, _LATEST)


def _query_time(context: CommandContext, args: ArgumentReader) -> Reply:
    clock = context.sim.clock
    answers = {"daytime": clock.time, "gametime": clock.tick, "day": clock.tick // DAY_TICKS}
    word = args.choice("word", answers) if args else "daytime"
    args.end()
    return Reply(f"The {word} is {answers[word]}", {"time": answers[word]})


def gamerule(context: CommandContext, args: ArgumentReader) -> Reply:
    word = args.text()
    key = _RULES.get(bare_id(word).replace("_", ""))
    if key is None:
        raise unknown("rule", word, RULES)
    sim = context.sim
    holder, field = (sim.clock, "running") if key == _ADVANCE_TIME else (sim.rules, key)
    if args:
        context.require(Role.OWNER)
        is_switch = isinstance(getattr(holder, field), bool)
        new = _switch(args) if is_switch else args.whole(key, 0, MOST_RANDOM_TICKS)
        args.end()
        setattr(holder, field, new)
    value = getattr(holder, field)
    return Reply(f"{key} is {str(value).lower()}", {"key": key, "value": value})


def _switch(args: ArgumentReader) -> bool:
    return args.choice("value", ("true", "false", "on", "off")) in ("true", "on")


def difficulty(context: CommandContext, args: ArgumentReader) -> Reply:
    rules = context.sim.rules
    if args:
        context.require(Role.OWNER)
        level = args.spelling("difficulty", _DIFFICULTIES, DIFFICULTIES)
        args.end()
        rules.difficulty = level
    return Reply(f"The difficulty is {rules.difficulty}", {"difficulty": rules.difficulty})


def default_gamemode(context: CommandContext, args: ArgumentReader) -> Reply:
    wanted = read_mode(args)
    args.end()
    if wanted not in ("creative", "survival"):
        raise GameError(f"new players start in creative or survival; use gamemode {wanted} NAME")
    mode: Literal["creative", "survival"] = "creative" if wanted == "creative" else "survival"
    context.sim.rules.mode = mode
    return Reply(f"New players start in {mode}, until the owner's mode changes", {"mode": mode})


def seed(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    number = context.sim.world.file.info.seed
    return Reply(f"The seed is {number}", {"seed": number})


COMMANDS = (
    Command(
        time,
        "time set TICKS|day|noon|sunset|night|midnight|sunrise, time add TICKS, "
        "time query [daytime|gametime|day], time stop|start",
        "Shows, sets, stops or starts the day",
        Role.PLAYER,
    ),
    Command(gamerule, "gamerule RULE [true|false|N]", "Shows or sets a rule", Role.PLAYER),
    Command(
        difficulty,
        "difficulty [peaceful|easy|normal|hard]",
        "Shows or sets the difficulty",
        Role.PLAYER,
    ),
    Command(
        default_gamemode,
        "defaultgamemode creative|survival",
        "Sets the mode of new players",
        Role.OWNER,
    ),
    Command(seed, "seed", "Shows the world's seed", Role.VISITOR),
)
