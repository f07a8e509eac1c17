"""The table of commands, and the running of one line."""

from collections import ChainMap
from collections.abc import Mapping, Sequence

from voxelsea.game.commands import execute, general, mods, schematics
from voxelsea.game.commands.arguments import ArgumentReader, bare_command, split
from voxelsea.game.commands.building import blasts, blocks, copies, fills, history, sculpting
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.commands.help import allowed, details, help_reply, overview, summaries
from voxelsea.game.commands.lacking import lack_of
from voxelsea.game.commands.playing import (
    chat,
    creatures,
    items,
    people,
    places,
    player,
    rules,
    slots,
    summoning,
    teleports,
    weather,
)
from voxelsea.game.commands.worldedit import (
    clipboard,
    files,
    navigation,
    nearby,
    regions,
    selection,
    shapes,
)
from voxelsea.game.core.tasks import Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.events import CommandFailed, CommandReplied
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError, unknown


def _help(context: CommandContext, args: ArgumentReader) -> Reply:
    role = context.sender.role
    word = args.text().lower() if args else ""
    args.end()
    if word.isdigit():  # Minecraft's help has pages
        word = {str(page): topic for page, topic in enumerate(TOPICS, 1)}.get(word, "")
    added = added_commands(context)
    topics = TOPICS | {_ADDED: tuple(added.values())}
    if word in topics:
        return summaries(allowed(topics[word], role))
    if word not in ("", "worldedit"):
        return details(command_named(word.removeprefix("/"), added))
    lines = overview(_WORLDEDITS if word else _OWN | {_ADDED: topics[_ADDED]}, role)
    lines.append("For more: help TOPIC, help COMMAND, or //help for WorldEdit")
    return help_reply(lines, allowed((COMMANDS | added).values(), role))


def _worldedit_help(context: CommandContext, args: ArgumentReader) -> Reply:
    words = [word if word in TOPICS else f"//{word.lstrip('/')}" for word in args.rest()]
    return _help(context, context.reader(words or ["worldedit"], "//help [TOPIC|COMMAND]"))


def _execute(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    return execute.execute(context, args, run_line)


_FILES = (
    Command(schematics.import_, "import FILE [X Y Z]", "Pastes a schematic or a .vox model"),
    Command(
        schematics.export, "export [BOX|clipboard] FILE [overwrite]", "Saves a Sponge schematic"
    ),
)
_OF_THE_TABLE = (
    Command(_execute, execute.USAGE, "Runs a command as others, elsewhere, or on a condition"),
    Command(
        _help, "help [TOPIC|COMMAND]", "Lists the commands, or shows one", Role.VISITOR, ("?",)
    ),
    Command(_worldedit_help, "//help [TOPIC|COMMAND]", "Lists WorldEdit's commands", Role.VISITOR),
)
_OWN = {
    "playing": player.COMMANDS,
    "places": (*teleports.COMMANDS, *places.COMMANDS),
    "building": (*fills.COMMANDS, *sculpting.COMMANDS, *blasts.COMMANDS, *blocks.COMMANDS),
    "copies": (*copies.COMMANDS, *_FILES, *history.COMMANDS),
    "items": (*items.COMMANDS, *slots.COMMANDS),
    "creatures": (*summoning.COMMANDS, *creatures.COMMANDS),
    "world": (*weather.COMMANDS, *rules.COMMANDS),
    "people": (*chat.COMMANDS, *people.COMMANDS),
    "game": (*general.COMMANDS, *mods.COMMANDS, *_OF_THE_TABLE),
}
_WORLDEDITS = {
    "selection": selection.COMMANDS,
    "regions": regions.COMMANDS,
    "clipboard": clipboard.COMMANDS,
    "shapes": shapes.COMMANDS,
    "nearby": nearby.COMMANDS,
    "navigation": navigation.COMMANDS,
}
TOPICS: dict[str, tuple[Command, ...]] = _OWN | _WORLDEDITS
COMMANDS = {command.name: command for commands in TOPICS.values() for command in commands}
SPELLINGS = {name: own for own in COMMANDS.values() for name in (own.name, *own.aliases)}
_ADDED = "added"  # the topic of the mods' commands
# A confined script may not name files, and of the owner's commands has only these.
_NAME_FILES = (*(command.name for command in _FILES), files.COMMAND.name, "screenshot")
_OWNERS_FOR_SCRIPTS = ("defaultgamemode", "save", "setworldspawn")


def added_commands(context: CommandContext) -> dict[str, Command]:
    """Those of the mods, by name."""
    return dict(context.sim.mods.commands) if context.sim.mods else {}


def command_named(word: str, added: Mapping[str, Command] = {}) -> Command:
    """The command that a line's first word means, once the line has lost its first slash.

    The second slash tells `//fill` from `fill`. Where there is only one such, it does not matter.
    """
    bare = bare_command(word)
    names = [f"//{bare}", bare] if word.startswith("/") else [bare, f"//{bare}"]
    spellings = ChainMap(SPELLINGS, dict(added))
    for name in names:
        if name in spellings:
            return spellings[name]
        if error := lack_of(name):
            raise error
    alike = [name for name in spellings if name.startswith("/") == word.startswith("/")]
    error = unknown("command", bare, [name.lstrip("/") for name in alike])
    raise GameError(str(error).replace(" '", " '//") if word.startswith("/") else str(error))


def run_command(sim: WorldSimulation, sender: Sender, line: str) -> Task[None]:
    """Runs a line, and sends its answer. A blank line or a comment has none."""
    return answering(sim, sender, run_line(CommandContext(sim, sender), line))


def answering(sim: WorldSimulation, sender: Sender, work: Task[Reply | None]) -> Task[None]:
    """Does the work of a command, and sends its reply or the reason why it failed."""
    try:
        if reply := (yield from work):
            sim.events.send(sender.name, CommandReplied(reply.text, reply.data))
    except GameError as error:
        sim.events.send(sender.name, CommandFailed(str(error)))


def run_line(context: CommandContext, line: str) -> Task[Reply | None]:
    return (yield from run_words(context, split(line)))


def run_words(context: CommandContext, words: Sequence[str]) -> Task[Reply | None]:
    if not words:
        return None
    name, *arguments = words
    command = command_named(name, added_commands(context))
    context.require(command.role)
    if context.is_confined and not _stays_in_the_world(command):
        raise GameError(f"a connected script can touch only the world, so not run {command.name}")
    result = command.run(context, context.reader(arguments, command.usage))
    return result if isinstance(result, Reply) else (yield from result)


def _stays_in_the_world(command: Command) -> bool:
    if command.role == Role.OWNER:
        return command.name in _OWNERS_FOR_SCRIPTS
    return command.name not in _NAME_FILES
