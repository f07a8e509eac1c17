"""Runs a mod's layer of generation, on the workers."""

import functools
import time
from collections import deque

import numpy as np

from voxelsea.game.api.column import Column, ColumnBlocks
from voxelsea.game.api.errors import Error
from voxelsea.game.api.mod import Layer
from voxelsea.game.commands.building.patterns import solid
from voxelsea.game.mod_runtime.caller import ModCaller
from voxelsea.game.scripting.reading import heights_in
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.rng import seed_for
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.terrain.proto_column import KEEP_CUBES, RIM, ProtoColumn


class ModLayer:
    """A stage of generation, as a recipe's layers are. If it raises, it has changed nothing."""

    def __init__(
        self,
        generator: Generator,
        caller: ModCaller,
        name: str,
        function: Layer,
        failures: deque[BaseException],
    ) -> None:
        """The main thread takes the `failures`."""
        self._generator = generator
        self._caller = caller
        self._name = name
        self._function = function
        self._failures = failures
        self._is_solid = solid(generator.blocks)
        self._biome_names = np.array(generator.biomes.names, object)
        self._state_named = functools.cache(self._parse)

    def __call__(self, proto: ProtoColumn) -> None:
        if self._failures or self._caller.is_stopped:
            return
        began = time.perf_counter()
        generator = self._generator
        states = proto.states.copy()
        seed = seed_for(generator.seed, self._caller.name, self._name, proto.west, proto.north)
        column = Column(
            proto.west,
            proto.north,
            ColumnBlocks(states.transpose(2, 0, 1), generator.blocks.short_text, self._state_named),
            heights_in(states, self._is_solid).T,
            self._biome_names[proto.biomes[RIM:-RIM, RIM:-RIM].T],
            np.random.default_rng(seed),
        )
        try:
            self._function(column)
        except BaseException as error:
            self._failures.append(error)
            return
        if generator.smooth:  # what it has put into the ground is ground, and the rest is cubes
            proto.depths[(states != proto.states) & (proto.depths <= 0)] = KEEP_CUBES
        proto.states[:] = states
        self._caller.seconds += time.perf_counter() - began

    def _parse(self, name: str) -> int:
        try:
            return self._generator.blocks.parse(name)
        except GameError as error:
            raise Error(str(error)) from None
