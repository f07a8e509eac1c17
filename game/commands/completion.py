"""What could come next in a command that is being typed."""

from collections.abc import Iterable

from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.general import RULES
from voxelsea.game.commands.table import COMMANDS
from voxelsea.game.core.clock import NAMED_TIMES
from voxelsea.game.protocol.actions import HOLDABLE
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.world.base.space import SIDE_NAMES
from voxelsea.world.gen.search.locate import names_to_locate

_AFTER_A_BLOCK = {"fill": "replace", "sphere": "hollow", "cylinder": "hollow"}


def completions(context: CommandContext, line: str) -> list[str]:
    """What the last word of a line could become. It may begin a word, or else a part of one."""
    *words, begun = ("", *line.lstrip().removeprefix("/").lower().split(" "))
    choices = sorted(_choices(context, [word for word in words if word]))
    starting = [choice for choice in choices if choice.lower().startswith(begun)]
    return starting or [choice for choice in choices if f"_{begun}" in choice]


def _choices(context: CommandContext, words: list[str]) -> Iterable[str]:
    content = context.sim.content
    match words:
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
        case ["gamerule"]:
            return RULES
        case ["role" | "kick" | "ban" | "pardon" | "unlock" | "rollback"]:
            return {*context.player_names, *context.sim.roster.guests}
        case ["hold"]:
            return HOLDABLE
        case ["give"]:
            return content.items.names
        case ["equip"] | ["store", _, _, _]:
            return context.player.inventory.counts()
        case ["craft"]:
            return content.recipes.by_item
        case ["locate"]:
            return names_to_locate(context.sim.world.generator)
        case ["waypoint"]:
            return "add", "remove", "go", "list"
        case ["waypoint", "go" | "remove"]:
            return context.player.waypoints
        case ["fill" | "replace" | "hollow" | "sphere" | "cylinder", *rest]:
            numbers = sum(not word[0].isalpha() for word in rest)
            needed = 6 if words[0] in ("fill", "replace", "hollow") else 3
            if numbers == len(rest) and 0 < numbers < needed:
                return "~"
            after_a_block = len(rest) - numbers == 1 and words[0] in _AFTER_A_BLOCK
            return [_AFTER_A_BLOCK[words[0]]] if after_a_block else context.blocks.defaults
        case ["stack", _, *_]:
            return SIDE_NAMES
        case [name, *_] if name in COMMANDS:
            usage = [*COMMANDS[name].usage.replace(" [TARGET]", "").split()[len(words) :], ""]
            return _by_usage(context, usage[0].strip("[]"))
    return ()


def _by_usage(context: CommandContext, word: str) -> Iterable[str]:
    if word == "BLOCK":
        return context.blocks.defaults
    if word.rstrip("12") in ("X", "Y", "Z"):
        return "~"
    return word.split("|") if word.islower() else ()
