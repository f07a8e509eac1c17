"""Commands about the game as a whole."""

from pathlib import Path

from voxelsea.game.commands.arguments import ArgumentReader, parse_whole
from voxelsea.game.commands.context import CommandContext, Reply, with_suffix
from voxelsea.game.core.clock import NAMED_TIMES
from voxelsea.game.protocol.events import SettingChanged
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import DAY_TICKS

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
    text = args.text()
    args.end()
    sim = context.sim
    value = sim.settings.change(key, text)
    sim.world.pool.resize(sim.settings.workers)
    sim.events.send(context.sender.name, SettingChanged(key))
    return Reply(f"{key} is {str(value).lower()}", {"key": key, "value": value})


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


def save(context: CommandContext, args: ArgumentReader) -> Reply:
    args.end()
    context.sim.world.save()
    return Reply("Saved the world")
