"""Minecraft's rich text, as plain words."""

import re
from typing import Any

_FORMATTING = re.compile("\N{SECTION SIGN}.?")  # the codes for colour and style


def without_formatting(text: str) -> str:
    return _FORMATTING.sub("", text)


def text_of(component: Any) -> str:
    """The words of one of Minecraft's text components."""
    match component:
        case None:
            return ""
        case str():
            return component
        case [_, *_]:
            return "".join(map(text_of, component))
        case {"": wrapped}:  # in a list of several kinds of tag
            return text_of(wrapped)
        case dict():
            own = component.get("text", component.get("fallback", component.get("translate", "")))
            return str(own) + "".join(map(text_of, component.get("extra", [])))
    raise TypeError("it is not text")
