"""Commands about the game as a whole."""

from pathlib import Path

from game.commands.context import Context, Reply
from game.commands.words import Words, parse_whole
from game.simulation.clock import NAMED_TIMES
from world.errors import GameError, quoted, unknown
from world.space import DAY_TICKS

_LARGEST_SIDE = 8192


def time(context: Context, words: Words) -> Reply:
    clock, verb = context.session.clock, words.choice("word", ["set", "stop", "start"])
    moment = words.text().lower() if verb == "set" else ""
    words.end()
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


def set_(context: Context, words: Words) -> Reply:
    key, text = words.text().lower(), words.text()
    words.end()
    value = context.settings.change(key, text)
    context.keep(key)
    context.session.world.pool.resize(context.settings.workers)
    return Reply(f"{key} is {str(value).lower()}", {"key": key, "value": value})


def screenshot(context: Context, words: Words) -> Reply:
    name, size = words.text(), None
    if words:
        width, height = (words.whole(side, 1, _LARGEST_SIDE) for side in ("WIDTH", "HEIGHT"))
        size = width, height
    words.end()
    if not name.lower().endswith((".png", ".jpg", ".jpeg")):
        raise GameError(f"{quoted(name)} must be a file name that ends in .png or .jpg")
    try:
        path = Path(name).expanduser().absolute()
        path.parent.mkdir(parents=True, exist_ok=True)
        context.photograph(size).save(path, quality=92)
    except (OSError, RuntimeError, ValueError) as error:
        raise GameError(f"cannot write {quoted(name)}: {error}") from error
    return Reply(f"Saved {path}", {"path": str(path)})


def save(context: Context, words: Words) -> Reply:
    words.end()
    context.session.world.save()
    return Reply("Saved the world")
