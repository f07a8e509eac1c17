"""What each placeholder in a usage accepts, and what Tab offers for it."""

import re
from collections.abc import Callable, Iterable, Sequence

from voxelsea.game.commands.arguments import BEGINS_A_NUMBER, bare_id
from voxelsea.game.commands.building.patterns import GROUPS
from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.mods import mod_names
from voxelsea.game.commands.playing.creatures import DAMAGE_TYPES
from voxelsea.game.commands.playing.places import biomes_of, structures_of
from voxelsea.game.commands.playing.rules import MINECRAFTS_RULES, RULES
from voxelsea.game.commands.playing.slots import SLOT_NAMES
from voxelsea.game.commands.playing.summoning import summonable
from voxelsea.game.commands.schematics import importable_files
from voxelsea.game.commands.selectors import KEYS, SELECTORS, SORTS
from voxelsea.game.commands.table import SPELLINGS, TOPICS, added_commands
from voxelsea.game.commands.worldedit.directions import DIRECTIONS, is_offset
from voxelsea.game.protocol.actions import GAME_MODES, HOLDABLE
from voxelsea.game.protocol.game_events import PLAYER
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.world.gen.search.locate import names_to_locate

_COORDINATES = ("X", "Y", "Z")
_NUMBERS = (
    *(*_COORDINATES, "DX", "DY", "DZ", "YAW", "PITCH", "N", "TICKS", "AMOUNT", "REVERSE"),
    *("RADIUS", "RADII", "SIZE", "WIDTH", "HEIGHT", "DEPTH", "THICKNESS", "POWER", "MINUTES"),
    *("DISTANCE", "RANGE", "CLEARANCE"),
)
_OF_BLOCKS = ("BLOCK", "PATTERN", "MASK")
_OFFERS: dict[str, Callable[[CommandContext], Iterable[str]]] = {
    "ACTION": lambda context: HOLDABLE,
    "BIOME": biomes_of,
    "CARRIED": lambda context: context.player.inventory.counts(),
    "CRAFTABLE": lambda context: context.sim.content.recipes.by_item,
    "CREATURE": summonable,
    "DAMAGE_TYPE": lambda context: DAMAGE_TYPES,
    "DIRECTION": lambda context: DIRECTIONS,
    "FILE": importable_files,
    "GUEST": lambda context: [*context.player_names, *context.sim.roster.guests],
    "ITEM": lambda context: context.sim.content.items.names,
    "KEY": lambda context: OPTIONS,
    "KIND": lambda context: context.sim.content.entity_kinds.declared,
    "MOD": mod_names,
    "PLACE": lambda context: names_to_locate(context.sim.world.generator),
    "RULE": lambda context: [*RULES, *MINECRAFTS_RULES],
    "SLOT": lambda context: SLOT_NAMES,
    "STRUCTURE": structures_of,
    "TOPIC": lambda context: TOPICS,
    "WAYPOINT": lambda context: context.player.waypoints,
}
_OPEN_BRACKET = re.compile(r"([\w:@]*)\[(?:[^\[\]]*,)?\s*(?:(\w+)\s*=\s*!?)?$")


def fits(context: CommandContext, symbol: str, word: str) -> bool:
    """Whether a typed word can stand for a word or a placeholder of a usage."""
    if not symbol.isupper():
        return bare_id(word) == symbol
    if symbol == "TARGET":
        return context.is_selector(word)
    if symbol == "DIRECTION":
        return is_offset(word) or is_offset(word.partition(",")[0])
    if symbol in _NUMBERS:
        return bool(BEGINS_A_NUMBER.match(word))
    if symbol in (*_OF_BLOCKS, "ITEM"):
        return not (BEGINS_A_NUMBER.match(word) or word.startswith("@"))
    return True


def offers(context: CommandContext, symbol: str, words: Sequence[str], lead: str) -> Iterable[str]:
    """What could come next for a symbol, after some whole words and the `lead` of this one."""
    if symbol in _OF_BLOCKS:
        return _for_blocks(context, symbol, lead)
    if symbol == "TARGET":
        return _for_a_selector(context, lead)
    if lead and not (symbol in ("ACTION", "DIRECTION") and lead.endswith(",")):
        return ()
    if symbol in _COORDINATES:
        return ["~"]
    if symbol == "VALUE":
        option = OPTIONS.get(words[-1].lower())
        return map(_as_typed, option.choices if option else ())
    if symbol == "COMMAND":
        return command_names(context)
    if symbol in _OFFERS:
        return map(_as_typed, _OFFERS[symbol](context))
    return () if symbol.isupper() else [symbol]


def command_names(context: CommandContext) -> list[str]:
    """Those that the sender's role may run."""
    role = context.sender.role
    spellings = SPELLINGS | added_commands(context)
    return [name for name, own in spellings.items() if own.role <= role and name[-1].isalnum()]


def _as_typed(choice: object) -> str:
    if not isinstance(choice, str):
        return str(choice).lower()
    return f'"{choice}"' if " " in choice else choice


def _for_blocks(context: CommandContext, symbol: str, lead: str) -> Iterable[str]:
    blocks = context.blocks
    if inside := _OPEN_BRACKET.search(lead):
        state = blocks.defaults.get(bare_id(inside[1]))
        properties = {} if state is None else blocks[state].block.all_properties
        if inside[2]:
            return properties.get(inside[2].lower(), ())
        return [f"{key}=" for key in properties if f"{key}=" not in inside[0]]
    if lead.endswith("#"):
        return [*GROUPS, "existing", "solid"] if symbol == "MASK" else ()
    return blocks.defaults


def _for_a_selector(context: CommandContext, lead: str) -> Iterable[str]:
    if not lead:
        return [*SELECTORS, *map(_as_typed, context.player_names)]
    if not (inside := _OPEN_BRACKET.search(lead)):
        return ()
    values: dict[str, Iterable[str]] = {
        "type": [*context.sim.content.entity_kinds.declared, PLAYER],
        "name": map(_as_typed, context.player_names),
        "gamemode": GAME_MODES,
        "sort": SORTS,
    }
    return values.get(inside[2].lower(), ()) if inside[2] else [f"{key}=" for key in KEYS]
