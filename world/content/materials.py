"""What blocks are made of."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

_Positive = Annotated[float, Meta(ge=0)]
_Chance = Annotated[float, Meta(ge=0, le=1)]


class Material(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """What a block is made of: one entry of materials.toml, where the keys are explained."""

    resistance: _Positive
    hardness: _Positive
    density: Annotated[float, Meta(gt=0)] = 2.5
    bounce: Annotated[float, Meta(ge=0, le=1)] = 0.0
    falls: bool = False
    explodes: bool = False
    catches: _Chance = 0.0
    burns_away: _Chance = 0.0
    sound: Literal["stone", "soil", "sand", "snow", "metal", "wood", "glass", "plant"] = "stone"
    tool: str = ""
    tier: Annotated[int, Meta(ge=0, le=100)] = 0
    burns: Annotated[int, Meta(ge=0, le=1 << 15)] = 0
