"""What each kind of layer is built from, and what it becomes."""

from collections.abc import Callable
from dataclasses import dataclass

from voxelsea.world.base.rng import seed_for
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.noise.fields import FieldCompiler
from voxelsea.world.gen.noise.fractal import Octaves, volume_named
from voxelsea.world.gen.recipe import Recipe, at
from voxelsea.world.gen.terrain.climate import Biomes
from voxelsea.world.gen.terrain.proto_column import ProtoColumn

Stage = Callable[[ProtoColumn], None]


@dataclass(frozen=True)
class Kit:
    recipe: Recipe
    seed: int
    blocks: BlockRegistry
    fields: FieldCompiler
    biomes: Biomes
    sea_level: int  # the highest of the layers so far
    place: str  # the layer's, in the recipe
    smooth: bool = False

    def own_seed(self, *names: object) -> int:
        return seed_for(self.seed, self.place, *names) >> 31

    def volume(self, name: str) -> Octaves:
        return volume_named(name, self.recipe, self.seed)

    def state(self, text: str, key: str) -> int:
        with at(f"{self.place}.{key}"):
            return self.blocks.parse(text)
