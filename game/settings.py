"""Every setting, declared once with its type, range and help."""

import os
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from world.errors import GameError, quoted, unknown
from world.explosion import MOST_POWER


def _ranged(low: float, high: float, description: str) -> Meta:
    return Meta(ge=low, le=high, description=description)


class Settings(msgspec.Struct):
    view_distance: Annotated[int, _ranged(16, 512, "How far one sees, in blocks")] = 192
    simulation_distance: Annotated[
        int, _ranged(16, 256, "How far liquids flow and bodies move, in blocks")
    ] = 96
    field_of_view: Annotated[int, _ranged(30, 110, "From bottom to top, in degrees")] = 70
    sensitivity: Annotated[float, _ranged(0.05, 10, "How fast the mouse turns the view")] = 1.0
    camera_shake: Annotated[bool, Meta(description="Blasts shake the view")] = True
    tnt_power: Annotated[float, _ranged(0, MOST_POWER, "The power of TNT's blast")] = 4.0
    debris_settles: Annotated[
        bool, Meta(description="Debris at rest becomes a block, rather than fading")
    ] = False
    frame_cap: Annotated[int, _ranged(5, 1000, "The most frames a second")] = 240
    vsync: Annotated[bool, Meta(description="Wait for the screen between frames")] = True
    interface_scale: Annotated[int, _ranged(0, 8, "Size of the interface; 0 fits the window")] = 0
    workers: Annotated[int, _ranged(1, 64, "Threads that generate and mesh")] = max(
        1, min((os.cpu_count() or 2) - 1, 4)
    )

    def change(self, key: str, text: str) -> object:
        """Sets a value as a player types it, and returns it."""
        key, word = key.strip().lower(), text.strip().lower()
        fields = {field.name: field.type for field in msgspec.structs.fields(Settings)}
        if key not in fields:
            raise unknown("setting", key, fields)
        try:
            word = {"on": "true", "off": "false"}.get(word, word)
            setattr(self, key, msgspec.convert(word, fields[key], strict=False))
        except (msgspec.ValidationError, UnicodeError):
            raise GameError(f"{key} must be {allowed_values(key)}, not {quoted(text)}") from None
        return getattr(self, key)


def _schema(key: str) -> dict[str, Any]:
    schema: dict[str, Any] = msgspec.json.schema(Settings)["$defs"]["Settings"]["properties"][key]
    return schema


def allowed_values(key: str) -> str:
    schema = _schema(key)
    if schema["type"] == "boolean":
        return "true or false"
    kind = "a whole number" if schema["type"] == "integer" else "a number"
    return f"{kind} from {schema['minimum']} to {schema['maximum']}"


def description(key: str) -> str:
    return str(_schema(key)["description"])
