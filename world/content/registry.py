"""The content of one open world."""

from collections.abc import Collection
from dataclasses import dataclass

from voxelsea.world.content.additions import Additions
from voxelsea.world.content.block_loading import load_blocks
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.crafting import RecipeBook
from voxelsea.world.content.creatures import CreatureKind, load_creatures
from voxelsea.world.content.entity_kinds import EntityKinds
from voxelsea.world.content.guide_texts import GuideText, load_guide_texts
from voxelsea.world.content.items import ItemRegistry
from voxelsea.world.content.loot import LootTables
from voxelsea.world.content.models import Models
from voxelsea.world.content.sea_life import (
    Catch,
    FishSpecies,
    SeaPlant,
    load_catches,
    load_fish,
    load_sea_plants,
    unknown_biomes,
)
from voxelsea.world.content.textures import Textures
from voxelsea.world.content.voices import Voice, load_voices


@dataclass(frozen=True)
class Content:
    """All that a world can contain: its blocks, items, recipes, loot, entities and textures."""

    blocks: BlockRegistry
    items: ItemRegistry
    recipes: RecipeBook
    loot: LootTables
    entity_kinds: EntityKinds
    creatures: dict[str, CreatureKind]  # each is a kind of entity too
    models: Models
    voices: dict[str, Voice]  # by creature
    fish: dict[str, FishSpecies]
    catches: dict[str, Catch]  # by item
    sea_plants: dict[str, SeaPlant]
    guide_texts: dict[str, GuideText]
    textures: Textures

    def biome_warnings(self, biomes: Collection[str]) -> list[str]:
        """The biomes of fish, sea plants and creatures that are not among these.

        They are no error, since all worlds share the additions and another may have such a biome.
        """
        named = {
            "fish.toml": {name: own.biomes for name, own in self.fish.items()},
            "sea_plants.toml": {name: own.biomes for name, own in self.sea_plants.items()},
            "creatures.toml": {
                name: own.appears.biomes for name, own in self.creatures.items() if own.appears
            },
        }
        return [text for file in named for text in unknown_biomes(file, named[file], biomes)]


def load_content(remembered_blocks: str = "{}", additions: Additions | None = None) -> Content:
    """Reads the game's TOML, and then the additions. `load_blocks` explains the arguments."""
    blocks = load_blocks(remembered_blocks, additions)
    items = ItemRegistry(blocks)
    creatures = load_creatures(blocks, items)
    entity_kinds = EntityKinds(blocks.additions, creatures)
    return Content(
        blocks=blocks,
        items=items,
        recipes=RecipeBook(blocks, items),
        loot=LootTables(blocks, items),
        entity_kinds=entity_kinds,
        creatures=creatures,
        models=Models(blocks.additions, entity_kinds, creatures),
        voices=load_voices(blocks.additions, creatures),
        fish=load_fish(blocks.additions),
        catches=load_catches(blocks.additions, items),
        sea_plants=load_sea_plants(blocks),
        guide_texts=load_guide_texts(blocks.additions),
        textures=blocks.textures,
    )
