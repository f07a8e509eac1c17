"""Commands about the game as a whole."""

from pathlib import Path

from voxelsea.game.commands.arguments import ArgumentReader
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply, with_suffix
from voxelsea.game.commands.resource_packs import set_resource_pack
from voxelsea.game.protocol.events import SettingChanged
from voxelsea.game.protocol.roles import Role
from voxelsea.game.settings.settings import WORLD_SETTINGS
from voxelsea.world.base.errors import GameError, quoted

_PERSPECTIVES = ("first", "behind", "front")
_LARGEST_SIDE = 8192
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")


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
    args.optional("flush")  # as Minecraft's has it. It always waits for the disk
    args.end()
    context.sim.world.save()
    return Reply("Saved the world")


COMMANDS = (
    Command(set_, "set KEY VALUE", "Changes a setting", Role.OWNER),
    Command(perspective, "perspective first|behind|front", "Moves the camera", Role.VISITOR),
    Command(screenshot, "screenshot NAME [WIDTH HEIGHT]", "Saves the finished view", Role.VISITOR),
    Command(save, "save", "Saves the world now", Role.OWNER, ("save-all",)),
)
