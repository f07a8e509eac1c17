"""The calls of creatures, as voices.toml declares them."""

from collections.abc import Mapping
from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.creatures import CreatureKind
from voxelsea.world.content.declarations import mistake, read_entries

EARSHOT = 24.0  # in blocks

_Hertz = Annotated[float, Meta(ge=20, le=8000)]
_Share = Annotated[float, Meta(ge=0, le=1)]
_Contour = Annotated[tuple[_Hertz, ...], Meta(min_length=1, max_length=16)]


class Call(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One synthesised sound. docs/models.md explains the keys."""

    seconds: Annotated[float, Meta(ge=0.05, le=3)]
    pitch: _Contour
    mouth: _Contour = (800.0,)
    breath: _Share = 0.1
    rasp: _Share = 0.0
    tremble: Annotated[float, Meta(ge=0, le=60)] = 0.0
    syllables: Annotated[int, Meta(ge=1, le=16)] = 1
    loudness: Annotated[float, Meta(gt=0, le=1)] = 0.5
    echo: _Share = 0.0


class Voice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The calls of a creature: one entry of voices.toml."""

    idle: Call | None = None
    angry: Call | None = None
    hurt: Call | None = None
    death: Call | None = None
    song: Annotated[tuple[Call, ...], Meta(max_length=16)] = ()
    pause: Annotated[float, Meta(ge=1, le=600)] = 12.0
    reach: Annotated[float, Meta(ge=1, le=160)] = EARSHOT  # of its song

    @property
    def calls(self) -> list[Call]:
        return list(filter(None, (self.idle, self.angry, self.hurt, self.death, *self.song)))

    def call(self, mood: str) -> Call | None:
        """With no call for anger it uses the idle one, and with none for death, that for a hurt."""
        angry, death = self.angry or self.idle, self.death or self.hurt
        return {"idle": self.idle, "angry": angry, "hurt": self.hurt, "death": death}[mood]


def load_voices(additions: Additions, creatures: Mapping[str, CreatureKind]) -> dict[str, Voice]:
    """The voice of each creature. One that names none, and whose model has none, is silent."""
    voices = read_entries("voices.toml", Voice, additions)
    for name, kind in creatures.items():
        if kind.voice and kind.voice not in voices:
            raise mistake("creatures.toml", name, unknown("voice", kind.voice, voices))
    return {
        name: voices.get(kind.voice or kind.model or name, Voice())
        for name, kind in creatures.items()
    }
