"""What each kind of layer is built from, and what it becomes."""

from collections.abc import Callable
from dataclasses import dataclass

from world.blocks import Blocks
from world.chance import seed_for
from world.gen.climate import Biomes
from world.gen.draft import Draft
from world.gen.fields import Fields
from world.gen.noise import Octaves, volume_named
from world.gen.recipe import Recipe, at

Stage = Callable[[Draft], None]


@dataclass(frozen=True)
class Kit:
    recipe: Recipe
    seed: int
    blocks: Blocks
    fields: Fields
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
