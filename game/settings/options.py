"""What a setting's declaration says, for the screen, the command line, the file and the docs."""

import typing
from dataclasses import dataclass
from typing import Any

import msgspec

from voxelsea.game.settings.keys import KEY_NAMES
from voxelsea.world.base.errors import GameError, quoted, unknown

_WORDS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


@dataclass(frozen=True)
class Option:
    key: str
    type: Any
    default: object
    help: str
    low: float
    high: float
    page: str
    step: float = 0  # only a number has one
    quality: str = ""  # the lowest that turns an effect on

    @property
    def is_key(self) -> bool:
        return self.type is str

    @property
    def choices(self) -> tuple[object, ...]:
        if self.is_key:
            return KEY_NAMES
        if self.quality:
            return "auto", True, False
        return (True, False) if self.type is bool else typing.get_args(self.type)

    @property
    def allowed(self) -> str:
        if self.step:
            kind = "a whole number" if self.type is int else "a number"
            return f"{kind} from {self.low} to {self.high}"
        *others, last = (str(choice).lower() for choice in self.choices)
        return "a key" if self.is_key else f"{', '.join(others)} or {last}"

    def parse(self, text: str) -> object:
        word = text.strip().lower()
        if self.is_key and word not in KEY_NAMES:
            raise GameError(f"{self.key}: {unknown('key', word, KEY_NAMES)}")
        try:
            typed = _WORDS.get(word, word) if self.type is bool or self.quality else word
            value = msgspec.convert(typed, self.type, strict=False)
            if not self.step or self.low <= value <= self.high:
                return value
        except (msgspec.ValidationError, UnicodeError):
            pass
        raise GameError(f"{self.key} must be {self.allowed}, not {quoted(text)}")


def options_of(settings: type[msgspec.Struct]) -> dict[str, Option]:
    options = {}
    for field in msgspec.structs.fields(settings):
        kind, meta = typing.get_args(field.type)
        facts = field.default, meta.description, meta.ge, meta.le
        options[field.name] = Option(field.name, kind, *facts, **meta.extra)
    return options
