"""The field guide of a world: an entry for each species that it has, and each kind of place."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np

from voxelsea.game.phrases import label_of
from voxelsea.world.content.guide_texts import GuideText
from voxelsea.world.content.sea_life import plain_name
from voxelsea.world.world import World

Subject = Literal["creature", "fish", "structure", "place", "biome"]


class GuideEntry(NamedTuple):
    """One thing that a player can come across."""

    subject: Subject
    name: str
    hint: str  # until they have
    note: str  # and afterwards
    icon: str = ""  # an item, for what has no picture of its own

    @property
    def key(self) -> str:
        """What `Player.seen` knows it by."""
        return key_of(self.subject, self.name)

    @property
    def title(self) -> str:
        return label_of(self.name)


def key_of(subject: Subject, name: str) -> str:
    return f"{subject}/{name}"


def guide_entries(world: World) -> list[GuideEntry]:
    """The entries in the order of the guide. What field_guide.toml says replaces the defaults."""
    entries = []
    for entry in _default_entries(world):
        text = world.content.guide_texts.get(entry.name.lower(), GuideText())
        hint, note, icon = text.hint or entry.hint, text.note or entry.note, text.icon or entry.icon
        entries.append(entry._replace(hint=hint, note=note, icon=icon))
    return entries


def _default_entries(world: World) -> Iterator[GuideEntry]:
    generator = world.generator
    recipe = generator.recipe
    biomes = set(map(plain_name, recipe.biomes))
    for name, creature in world.content.creatures.items():
        homes = creature.appears.biomes if creature.appears else ()
        if not homes or biomes.intersection(map(plain_name, homes)):
            yield GuideEntry("creature", name, _home(homes), _home(homes))
    for name, fish in world.content.fish.items():
        if biomes.intersection(map(plain_name, fish.biomes)):
            home = _home(fish.biomes)
            depth = "It swims {} to {} blocks down.".format(*fish.depth)
            yield GuideEntry("fish", name, home, f"{home} {depth}")
    for name in generator.planners:
        yield GuideEntry("structure", name, "", "", "bricks")
    for name, place in recipe.places.items():
        yield GuideEntry("place", name, "", "", _item_of(world, place.block))
    for name, biome in recipe.biomes.items():
        is_sea = generator.is_under_the_sea(name)
        soil = np.atleast_1d(biome.bed if is_sea else biome.top)[0]
        hint = "Somewhere under the water." if is_sea else "Somewhere on land."
        yield GuideEntry("biome", name, hint, "", _item_of(world, soil))


def _home(biomes: Sequence[str]) -> str:
    names = ", ".join(biome.replace("_", " ") for biome in biomes)
    return f"It lives in: {names}." if names else ""


def _item_of(world: World, block: str) -> str:
    return world.blocks[world.blocks.parse(block)].name
