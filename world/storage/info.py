"""The facts about a world that are fixed when it is made."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self


@dataclass(frozen=True)
class WorldInfo:
    """What a world was made with: its name, seed, recipe, mode and style."""

    name: str
    seed: int
    preset: str  # empty if the recipe came from a file
    recipe: str
    mode: str = "creative"
    style: str = "blocks"
    added_blocks: str = "{}"  # see `load_blocks`

    @classmethod
    def of(cls, meta: Mapping[str, str]) -> Self:
        return cls(
            name=meta["name"],
            seed=int(meta["seed"]),
            preset=meta["preset"],
            recipe=meta["recipe"],
            mode=meta["mode"],
            style=meta.get("style", cls.style),
            added_blocks=meta.get("added_blocks", cls.added_blocks),
        )

    @property
    def smooth(self) -> bool:
        return self.style == "smooth"
