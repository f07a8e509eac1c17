"""The requests by which a guest imports and exports, with the files on the guest's own disk."""

from voxelsea.game.commands.context import CommandContext
from voxelsea.game.commands.schematics import (
    LARGEST_TRANSFER,
    export_download,
    import_upload,
    too_large_to_send,
)
from voxelsea.game.commands.table import answering
from voxelsea.game.core.tasks import Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.requests import Export, Import, Upload
from voxelsea.game.protocol.roles import Role


def transfer(
    sim: WorldSimulation, sender: Sender, request: Upload | Import | Export
) -> Task[None] | None:
    """Takes a part of a file, or returns the task of an import or an export."""
    context = CommandContext(sim, sender)
    match request:
        case Upload(data):
            context.require(Role.BUILDER)
            if len(sender.upload) + len(data) > LARGEST_TRANSFER:
                sender.upload.clear()
                raise too_large_to_send()
            sender.upload += data
            return None
        case Import(corner):
            data = bytes(sender.upload)
            sender.upload.clear()
            return answering(sim, sender, import_upload(context, data, corner))
        case Export(low, high):
            return answering(sim, sender, export_download(context, low, high))
