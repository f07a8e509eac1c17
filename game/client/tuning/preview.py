"""A scratch world, made afresh for each change of its recipe. No saved world is touched."""

import contextlib
import copy
from dataclasses import replace

import msgspec

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.simulation.session import Session
from voxelsea.game.worlds import world_at
from voxelsea.world.gen.recipe import Noise, Recipe
from voxelsea.world.gen.recipe_file import pack_recipe

_OVERLOOK = 24


class Preview:
    def __init__(self, real: GameScene) -> None:
        self.real = self.scene = real
        self.recipe: Recipe = real.session.world.generator.recipe
        self._closing = contextlib.ExitStack()
        real.session.world.closing.callback(self._closing.close)

    @property
    def is_open(self) -> bool:
        return self.scene is not self.real

    def change_noise(self, name: str, noise: Noise) -> None:
        self.recipe = msgspec.structs.replace(self.recipe, noise=self.recipe.noise | {name: noise})

    def regenerate(self) -> None:
        """From where the player is now, in flight, since the ground may have moved."""
        app, origin = self.real.app, self.real.session.world.file.info
        progress = copy.deepcopy(self.scene.session.progress)
        progress.player.flying = progress.player.creative = True
        self.close()
        scratch = replace(origin, recipe=pack_recipe(self.recipe))
        world = self._closing.enter_context(world_at(None, scratch, app.settings.workers))
        self.scene = GameScene(app, Session(world, app.settings, progress))
        x, y, z = progress.player.position
        self.scene.session.travel((x, y, z))
        if (surface := progress.player.position[1]) > y:  # it has risen over the player
            self.scene.session.travel((x, surface + _OVERLOOK, z))

    def close(self) -> None:
        """The recipe is kept, for the next time."""
        self.scene = self.real
        self._closing.close()

    def discard(self) -> None:
        self.close()
        self.recipe = self.real.session.world.generator.recipe
