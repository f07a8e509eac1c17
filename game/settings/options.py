"""Describes each setting, for the settings screen, the command line, the file and the docs."""

import typing
from dataclasses import dataclass
from typing import Any

import msgspec

from voxelsea.game.settings.keys import KEY_NAMES
from voxelsea.game.settings.packs import NONE, installed_packs, tidy_name
from voxelsea.world.base.errors import GameError, quoted, unknown

_BOOLEANS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}
_USUAL_SCALES = (1.0, 0.85, 0.75, 0.5, 0.25)


@dataclass(frozen=True)
class Option:
    """The description of one setting: its type, default, range and help text."""

    key: str
    type: Any
    default: object
    help: str
    low: float  # the range of a number
    high: float
    page: str  # of the settings screen
    step: float = 0  # of a number's slider; 0 for all but numbers
    quality: str = ""  # of an effect: the lowest quality at which "auto" turns it on
    has_auto: bool = False  # of a number: it may be "auto" instead
    is_pack: bool = False  # it names a resource pack

    @property
    def is_key(self) -> bool:
        """Whether it is a key binding."""
        return self.type is str and not self.is_pack

    @property
    def choices(self) -> tuple[object, ...]:
        """Every value that it can have. It is empty for a number with a range."""
        if self.is_key:
            return KEY_NAMES
        if self.is_pack:  # or any path
            return NONE, *installed_packs()
        if self.has_auto:  # or any number in its range
            return "auto", *_USUAL_SCALES
        if self.quality:
            return "auto", True, False
        return (True, False) if self.type is bool else typing.get_args(self.type)

    @property
    def allowed(self) -> str:
        """The values that it can have, in words."""
        if self.step:
            kind = "a whole number" if self.type is int else "a number"
            return f"{'auto, or ' if self.has_auto else ''}{kind} from {self.low} to {self.high}"
        if self.is_key:
            return "a key"
        if self.is_pack:
            return "none, a name in `packs/`, or the path of a zip or a folder"
        *others, last = (str(choice).lower() for choice in self.choices)
        return f"{', '.join(others)} or {last}"

    def parse(self, text: str) -> object:
        """Returns the value that a player typed, or raises an error that says what is allowed."""
        if self.is_pack:
            return tidy_name(text)
        word = text.strip().lower()
        if self.is_key and word not in KEY_NAMES:
            raise GameError(f"{self.key}: {unknown('key', word, KEY_NAMES)}")
        if self.has_auto and word == "auto":
            return word
        is_switch = self.type is bool or self.quality
        raw = _BOOLEANS.get(word, word) if is_switch else word
        try:
            if self.has_auto or self.type is float:
                value = _number(word)
            else:
                value = msgspec.convert(raw, self.type, strict=False)
            if not self.step or self.low <= value <= self.high:
                return value
        except (msgspec.ValidationError, ValueError):
            pass
        raise GameError(f"{self.key} must be {self.allowed}, not {quoted(text)}")


def _number(word: str) -> float:
    """Reads 0.5, .5 or, as the menus show it, 50%."""
    return float(word[:-1]) / 100 if word.endswith("%") else float(word)


def options_of(settings: type[msgspec.Struct]) -> dict[str, Option]:
    """Reads an `Option` from each annotated field of a struct."""
    options = {}
    for field in msgspec.structs.fields(settings):
        kind, meta = typing.get_args(field.type)
        options[field.name] = Option(
            key=field.name,
            type=kind,
            default=field.default,
            help=meta.description,
            **{"low": meta.ge, "high": meta.le} | meta.extra,
        )
    return options
