"""`set resource_pack`, which unlike other settings must read a file before it can say yes."""

from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.protocol.events import SettingChanged
from voxelsea.game.settings.packs import pack_warnings


def set_resource_pack(context: CommandContext, name: str) -> Reply:
    """The sender must not be remote: the name is of a file on this computer."""
    sim = context.sim
    settings = sim.settings
    settings.resource_pack = value = settings.packs.load(name, context.progress)
    sim.world.warnings.extend(pack_warnings(settings.packs.pack))
    sim.events.send(context.sender.name, SettingChanged("resource_pack"))
    data = {"key": "resource_pack", "value": value, "textures": len(settings.packs.pack.textures)}
    return Reply(f"resource_pack is {value}", data)
