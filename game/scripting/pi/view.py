"""The requests that move the host's camera. On a server there is none to move."""

from voxelsea.game.player.sender import OVERHEAD
from voxelsea.game.player.surroundings import check_position
from voxelsea.game.scripting.entities import find, target_with
from voxelsea.game.scripting.pi.arguments import Arguments
from voxelsea.game.scripting.script import Script


class PiView:
    """Sets the sender's `ViewOverrides`."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._sender = script.sender

    def set_normal(self, args: Arguments) -> None:
        self._sender.view_overrides.camera = None

    def set_follow(self, args: Arguments) -> None:
        """With no id, it follows the player."""
        if args:
            wanted_id = args.whole()
            target_with(self._script.sim, wanted_id)
            self._sender.view_overrides.camera = wanted_id
        elif player := self._script.player:
            self._sender.view_overrides.camera = player.number

    def set_fixed(self, args: Arguments) -> None:
        """It stays where it is if it is overhead already, and otherwise goes above the player."""
        overrides = self._sender.view_overrides
        if isinstance(overrides.camera, tuple):
            return
        followed = find(self._script.sim, overrides.camera) if overrides.camera else None
        if target := followed or self._script.player:
            x, y, z = target.position
            overrides.camera = x, y + OVERHEAD, z

    def set_position(self, args: Arguments) -> None:
        """Only a fixed camera has a place of its own, so this fixes it."""
        position = args.point()
        check_position(position)
        self._sender.view_overrides.camera = position
