"""Commands about the game as a whole."""

from pathlib import Path

from voxelsea.game.commands.arguments import ArgumentReader, parse_whole
from voxelsea.game.commands.context import CommandContext, Reply, with_suffix
from voxelsea.game.commands.resource_packs import set_resource_pack
from voxelsea.game.core.clock import NAMED_TIMES
from voxelsea.game.core.saved_state import MOST_RANDOM_TICKS
from voxelsea.game.protocol.actions import DIFFICULTIES
from voxelsea.game.protocol.events import SettingChanged
from voxelsea.game.protocol.roles import Role
from voxelsea.game.settings.settings import WORLD_SETTINGS
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import DAY_TICKS

RULES = (
    *("spawn_creatures", "fire_spreads", "creatures_break_blocks", "keep_inventory"),
    *("pvp", "weather_changes", "random_tick_speed"),
)
_RULES = {key.replace("_", ""): key for key in RULES}  # so that Minecraft's spelling works too
_RULES |= {
    "domobspawning": "spawn_creatures",
    "dofiretick": "fire_spreads",
    "mobgriefing": "creatures_break_blocks",
    "doweathercycle": "weather_changes",
}
_PERSPECTIVES = ("first", "behind", "front")
_LARGEST_SIDE = 8192
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


def time(context: CommandContext, args: ArgumentReader) -> Reply:
    clock = context.sim.clock
    verb = args.choice("word", ["set", "stop", "start"])
    moment = args.text().lower() if verb == "set" else ""
    args.end()
    if verb != "set":
        clock.running = verb == "start"
    elif moment in NAMED_TIMES:
        clock.time = NAMED_TIMES[moment]
    elif moment[:1].isalpha():
        raise unknown("time", moment, NAMED_TIMES)
    else:
        clock.time = parse_whole(moment, "the time", 0, 2**31 - 1) % DAY_TICKS
    stopped = "" if clock.running else ", and stopped"
    return Reply(f"The time is {clock.time}{stopped}", {"time": clock.time})


def set_(context: CommandContext, args: ArgumentReader) -> Reply:
    key = args.text().lower()
    text = args.name() if key == "resource_pack" else args.text()
    args.end()
    if context.sender.is_remote and key not in WORLD_SETTINGS:
        raise GameError(f"a guest can set only {', '.join(WORLD_SETTINGS)} on the server")
    if key == "resource_pack":
        return set_resource_pack(context, text)
    sim = context.sim
    value = sim.settings.change(key, text)
    sim.world.pool.resize(sim.settings.workers)
    if not context.sender.is_remote:
        sim.events.send(context.sender.name, SettingChanged(key))
    return Reply(f"{key} is {str(value).lower()}", {"key": key, "value": value})


def gamerule(context: CommandContext, args: ArgumentReader) -> Reply:
    rules = context.sim.rules
    word = args.text()
    key = _RULES.get(word.lower().replace("_", ""))
    if key is None:
        raise unknown("rule", word, RULES)
    if args:
        context.require(Role.OWNER)
        is_switch = isinstance(getattr(rules, key), bool)
        new = _switch(args) if is_switch else args.whole(key, 0, MOST_RANDOM_TICKS)
        args.end()
        setattr(rules, key, new)
    value = getattr(rules, key)
    return Reply(f"{key} is {str(value).lower()}", {"key": key, "value": value})


def difficulty(context: CommandContext, args: ArgumentReader) -> Reply:
    rules = context.sim.rules
    if args:
        context.require(Role.OWNER)
        word = args.choice("difficulty", DIFFICULTIES)
        args.end()
        rules.difficulty = next(level for level in DIFFICULTIES if level == word)
    return Reply(f"The difficulty is {rules.difficulty}", {"difficulty": rules.difficulty})


def _switch(args: ArgumentReader) -> bool:
    return args.choice("value", ("true", "false", "on", "off")) in ("true", "on")


def screenshot(context: CommandContext, args: ArgumentReader) -> Reply:
    name = args.text()
    size = None
    if args:
        width, height = (args.whole(side, 1, _LARGEST_SIDE) for side in ("WIDTH", "HEIGHT"))
        size = width, height
    args.end()
    photograph = context.sender.local.photograph
    if not photograph:
        raise GameError("there is no view to take a picture of")
    if Path(name).suffix.lower() not in ("", *_PICTURE_SUFFIXES):
        raise GameError(f"{quoted(name)} must be a file name that ends in .png or .jpg")
    path = with_suffix(context.path_of(name, "screenshots"), _PICTURE_SUFFIXES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        photograph(size).save(path, quality=92)
    except (OSError, ValueError) as error:
        raise GameError(f"cannot write {quoted(name)}: {error}") from error
    return Reply(f"Saved {path}", {"path": str(path)})


def perspective(context: CommandContext, args: ArgumentReader) -> Reply:
    word = args.choice("perspective", _PERSPECTIVES)
    args.end()
    choose = context.sender.local.choose_perspective
    if not choose:
        raise GameError("there is no camera to move")
    choose(_PERSPECTIVES.index(word))
    return Reply(f"The perspective is {word}", {"perspective": word})


def save(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    context.sim.world.save()
    return Reply("Saved the world")
