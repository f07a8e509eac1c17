"""Tall plants."""

from voxelsea.game.core.tall_blocks import TallBlock


class TallPlant(TallBlock):
    """A plant that is two cells high, and is placed and broken whole."""
