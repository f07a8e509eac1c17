"""A scratch world, made anew for each change of its recipe. No saved world is touched."""

import contextlib
import copy
from dataclasses import replace

import msgspec

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.session import Session
from voxelsea.game.core.saved_state import WorldState
from voxelsea.game.protocol.requests import Look, Travel
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.game.worlds import world_at
from voxelsea.world.gen.recipe import Noise, Recipe
from voxelsea.world.gen.recipe_file import pack_recipe

_OVERLOOK = 24


class RecipePreview:
    """A scratch world that shows the effect of tuning a recipe, in place of the real one."""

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
        """Makes the world anew, with the player where they are, in flight above any new ground."""
        app = self.real.app
        before = self.scene.session
        info = replace(self.real.session.world.file.info, recipe=pack_recipe(self.recipe))
        x, y, z = before.player.position
        state = WorldState((x, y, z), clock=copy.copy(before.clock))
        self.close()
        world = self._closing.enter_context(world_at(None, info, app.settings.workers))
        session = Session(Simulation(world, app.settings, state))
        session.run("gamemode creative")
        session.run("fly on")
        session.send(Look(before.player.yaw, before.player.pitch))
        session.run("home")
        if session.player.position[1] > y:  # the ground has risen over them
            session.send(Travel((x, session.player.position[1] + _OVERLOOK, z)))
        self.scene = GameScene(app, session)

    def close(self) -> None:
        """The recipe is kept, for the next time."""
        self.scene = self.real
        self._closing.close()

    def discard(self) -> None:
        self.close()
        self.recipe = self.real.session.world.generator.recipe
