"""A scratch world, made afresh for each change of its recipe. No saved world is touched."""

import contextlib
import copy
from dataclasses import replace

import msgspec

from game.client.stage import Stage
from game.simulation.session import Session
from game.worlds import world_at
from world.gen.recipe import Noise, Recipe
from world.gen.recipe_file import pack_recipe

_OVERLOOK = 24


class Preview:
    def __init__(self, real: Stage) -> None:
        self.real = self.stage = real
        self.recipe: Recipe = real.session.world.generator.recipe
        self._closing = contextlib.ExitStack()
        real.session.world.closing.callback(self._closing.close)

    @property
    def is_open(self) -> bool:
        return self.stage is not self.real

    def change_noise(self, name: str, noise: Noise) -> None:
        self.recipe = msgspec.structs.replace(self.recipe, noise=self.recipe.noise | {name: noise})

    def regenerate(self) -> None:
        """From where the player is now, in flight, since the ground may have moved."""
        app, origin = self.real.app, self.real.session.world.file.origin
        progress = copy.deepcopy(self.stage.session.progress)
        progress.player.flying = progress.player.creative = True
        self.close()
        scratch = replace(origin, recipe=pack_recipe(self.recipe))
        world = self._closing.enter_context(world_at(None, scratch, app.settings.workers))
        self.stage = Stage(app, Session(world, app.settings, progress))
        x, y, z = progress.player.position
        self.stage.session.travel((x, y, z))
        if (surface := progress.player.position[1]) > y:  # it has risen over the player
            self.stage.session.travel((x, surface + _OVERLOOK, z))

    def close(self) -> None:
        """The recipe is kept, for the next time."""
        self.stage = self.real
        self._closing.close()

    def discard(self) -> None:
        self.close()
        self.recipe = self.real.session.world.generator.recipe
