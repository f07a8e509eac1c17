"""What could come next in a command that is being typed."""

from collections.abc import Iterable

from voxelsea.game.commands.context import Context
from voxelsea.game.commands.table import COMMANDS
from voxelsea.game.core.clock import NAMED_TIMES
from voxelsea.game.items.catalogue import item_names
from voxelsea.game.items.recipes import load_recipes
from voxelsea.game.protocol.actions import HOLDABLE
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.world.base.space import SIDE_NAMES

_AFTER_A_BLOCK = {"fill": "replace", "sphere": "hollow", "cylinder": "hollow"}


def completions(context: Context, line: str) -> list[str]:
    """What its last word could become. It may be the start of a word, or else of a part."""
    *args, begun = ("", *line.lstrip().removeprefix("/").lower().split(" "))
    choices = sorted(_choices(context, [word for word in args if word]))
    starting = [choice for choice in choices if choice.lower().startswith(begun)]
    return starting or [choice for choice in choices if f"_{begun}" in choice]


def _choices(context: Context, args: list[str]) -> Iterable[str]:
    session = context.session
    match args:
        case [] | ["help"]:
            return COMMANDS
        case ["time"]:
            return "set", "stop", "start"
        case ["time", "set"]:
            return NAMED_TIMES
        case ["set"]:
            return OPTIONS
        case ["set", key] if key in OPTIONS:
            return (str(choice).lower() for choice in OPTIONS[key].choices)
        case ["hold"]:
            return HOLDABLE
        case ["give"]:
            return item_names(session.grid.blocks)
        case ["equip"] | ["store", _, _, _]:
            return session.inventory.counts()
        case ["craft"]:
            return load_recipes()
        case ["locate"]:
            return (*session.world.generator.biomes.names, "waterfall", "cave", "lava")
        case ["waypoint"]:
            return "add", "remove", "go", "list"
        case ["waypoint", "go" | "remove"]:
            return session.progress.waypoints
        case ["fill" | "replace" | "hollow" | "sphere" | "cylinder", *rest]:
            numbers = sum(not word[0].isalpha() for word in rest)
            if 0 < numbers == len(rest) < (6 if args[0] in ("fill", "replace", "hollow") else 3):
                return "~"
            after_a_block = len(rest) - numbers == 1 and args[0] in _AFTER_A_BLOCK
            return [_AFTER_A_BLOCK[args[0]]] if after_a_block else session.grid.blocks.defaults
        case ["stack", _, *_]:
            return SIDE_NAMES
        case [name, *_] if name in COMMANDS:
            usage = [*COMMANDS[name].usage.split()[len(args) :], ""]
            return _by_usage(context, usage[0].strip("[]"))
    return ()


def _by_usage(context: Context, word: str) -> Iterable[str]:
    if word == "BLOCK":
        return context.session.grid.blocks.defaults
    if word.rstrip("12") in ("X", "Y", "Z"):
        return "~"
    return word.split("|") if word.islower() else ()
