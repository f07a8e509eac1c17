"""WorldEdit's `//schem`, which is another spelling of `import` and `export`."""

from voxelsea.game.commands import schematics
from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.tasks import Task
from voxelsea.world.base.errors import GameError

_FORMATS = ("sponge", "sponge.2", "sponge.3", "schem", "mcedit")  # a file's content tells its own


def own_words(args: ArgumentReader) -> list[str]:
    """The words of the `import` or `export` that it stands for, or none if it only lists."""
    if args.optional("delete", "d"):
        raise GameError("this game deletes no file; they are in schematics/ in the data folder")
    verb = args.choice("word", ("load", "save", "list", "ls"))
    if verb in ("list", "ls"):
        args.end()
        return []
    overwrites = "f" in args.switches("f" if verb == "save" else "")
    name = args.text()
    args.optional(*_FORMATS)
    args.end()
    if verb == "load":
        return ["import", name]
    return ["export", "clipboard", name, *(["overwrite"] if overwrites else [])]


def listing(context: CommandContext) -> Reply:
    names = schematics.importable_files(context)
    return Reply(", ".join(names) or "There are no schematics yet", {"files": names})


def schematic(context: CommandContext, args: ArgumentReader) -> Task[Reply]:
    if not (words := own_words(args)):
        return listing(context)
    args = context.reader(words[1:], COMMAND.usage)
    if words[0] == "export":
        return (yield from schematics.export(context, args))
    reply = yield from schematics.import_(context, args)
    context.editor.pasting = False  # `//paste` goes by where the player stands
    return reply


COMMAND = Command(
    schematic,
    "//schem load FILE, //schem save FILE [-f], //schem list",
    "Loads a file into the clipboard, saves the clipboard, or lists the files",
    aliases=("//schematic",),
)
