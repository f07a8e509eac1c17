"""A stage is a layer of the recipe, compiled to a function that changes a proto-column."""

from collections.abc import Callable
from dataclasses import dataclass, field

from voxelsea.world.base.rng import seed_for
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.noise.fields import FieldCompiler
from voxelsea.world.gen.noise.fractal import Octaves, noise_3d
from voxelsea.world.gen.recipe import Recipe
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.terrain.climate import Biomes
from voxelsea.world.gen.terrain.lattices import Shape
from voxelsea.world.gen.terrain.proto_column import ProtoColumn

Stage = Callable[[ProtoColumn], None]


@dataclass(frozen=True)
class LayerContext:
    """What a layer needs while it is compiled: the recipe, the seed and the registries."""

    recipe: Recipe
    seed: int
    blocks: BlockRegistry
    fields: FieldCompiler
    biomes: Biomes
    sea_level: int  # the highest level of the sea layers before this one
    place: str  # the layer's path in the recipe, such as "layers.ores"
    smooth: bool = False
    shapes: list[Shape] = field(default_factory=list)  # of the terrain layers so far

    def layer_seed(self, *names: object) -> int:
        """A 32-bit seed that depends on the world's seed, the layer's name and `names`."""
        return seed_for(self.seed, self.place, *names) >> 31

    def noise_3d(self, name: str) -> Octaves:
        """Compiles the recipe's 3D noise of that name."""
        return noise_3d(name, self.recipe, self.seed)

    def state(self, text: str, key: str) -> int:
        """Parses a block state, and reports a mistake at the layer's `key`."""
        with at(f"{self.place}.{key}"):
            return self.blocks.parse(text)
