"""The text and the forms that mods and scripts show to players."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

HudPlace = Literal["title", "bar", "sidebar"]
HudLines = Annotated[str, Meta(max_length=1024)]
LONGEST_ANSWER = 256
_Label = Annotated[str, Meta(min_length=1, max_length=64)]
_Choices = Annotated[list[_Label], Meta(min_length=1, max_length=32)]
FormValue = Annotated[str, Meta(max_length=LONGEST_ANSWER)] | bool


class Form(msgspec.Struct, frozen=True):
    """A question for a player. A field's first value makes it a text box, a switch or a choice."""

    title: _Label
    text: HudLines
    fields: Annotated[dict[_Label, FormValue | _Choices], Meta(max_length=6)]
    buttons: Annotated[list[_Label], Meta(min_length=1, max_length=4)]

    def accepts(self, button: str, values: dict[str, str | bool]) -> bool:
        """Whether an answer could have come from filling it in. No button is for closing it."""
        if button not in ("", *self.buttons) or values.keys() != self.fields.keys():
            return False
        return all(
            values[label] in first
            if isinstance(first, list)
            else type(values[label]) is type(first)
            for label, first in self.fields.items()
        )
