"""The API's one exception."""

from voxelsea.world.base.errors import GameError


class Error(GameError):
    """A mistake in a call, which has changed nothing. Its message says what to do."""

    __module__ = "voxelsea"  # as a traceback names it
