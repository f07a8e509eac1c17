"""The words of the field guide, as field_guide.toml declares them."""

from typing import Annotated

import msgspec
from msgspec import Meta

from voxelsea.world.content.additions import Additions
from voxelsea.world.content.declarations import read_entries

_Sentences = Annotated[str, Meta(max_length=200)]


class GuideText(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of field_guide.toml, where the keys are explained."""

    hint: _Sentences = ""
    note: _Sentences = ""
    icon: str = ""


def load_guide_texts(additions: Additions) -> dict[str, GuideText]:
    return read_entries("field_guide.toml", GuideText, additions)
