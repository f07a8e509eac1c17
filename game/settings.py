"""Every setting, declared once with its type, range and help."""

import os
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from render.graphics import Graphics
from world.errors import GameError, quoted, unknown
from world.explosion import MOST_POWER

Switch = bool | Literal["auto"]  # "auto" leaves it to `quality`

_QUALITIES = ("fast", "balanced", "fancy")
_WORDS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


def _effect(least_quality: str, description: str) -> Meta:
    return Meta(description=description, extra_json_schema={"quality": least_quality})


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
    quality: Annotated[
        Literal["auto", "fast", "balanced", "fancy"],
        Meta(description="Chooses the effects that are left on auto"),
    ] = "auto"
    cloud_thickness: Annotated[float, _ranged(0, 1, "From a clear sky to an overcast one")] = 0.5
    fish: Annotated[bool, Meta(description="Fish live in the sea")] = True
    underwater_fog: Annotated[Switch, _effect("fast", "Water hides what is far")] = "auto"
    absorption: Annotated[Switch, _effect("fast", "Water takes red, then green")] = "auto"
    caustics: Annotated[Switch, _effect("fast", "Nets of sunlight under water")] = "auto"
    bubbles: Annotated[Switch, _effect("fast", "From divers, the sea bed and blasts")] = "auto"
    waves: Annotated[Switch, _effect("balanced", "Open water rises and falls")] = "auto"
    reflections: Annotated[Switch, _effect("balanced", "Water mirrors land and clouds")] = "auto"
    refraction: Annotated[Switch, _effect("balanced", "Ripples bend what is beyond")] = "auto"
    foam: Annotated[Switch, _effect("balanced", "Surf along the shore")] = "auto"
    specks: Annotated[Switch, _effect("balanced", "Motes that drift in the water")] = "auto"
    sea_plants: Annotated[Switch, _effect("balanced", "Sea grass and anemones")] = "auto"
    sway: Annotated[Switch, _effect("balanced", "Currents and wind move plants")] = "auto"
    clouds: Annotated[Switch, _effect("balanced", "Clouds drift overhead")] = "auto"
    shadows: Annotated[Switch, _effect("balanced", "The sun and moon cast shadows")] = "auto"
    specular: Annotated[Switch, _effect("balanced", "Sunlight gleams and glitters")] = "auto"
    light_shafts: Annotated[Switch, _effect("balanced", "Sunbeams in water and air")] = "auto"
    bloom: Annotated[Switch, _effect("balanced", "What glows has a halo")] = "auto"
    tone_mapping: Annotated[Switch, _effect("balanced", "Bright light rolls off softly")] = "auto"
    cloud_shadows: Annotated[Switch, _effect("fancy", "Clouds shade the ground")] = "auto"
    antialiasing: Annotated[Switch, _effect("fancy", "Smooths jagged edges")] = "auto"

    def graphics(self, *, software: bool) -> Graphics:
        """What is to be drawn, with every "auto" decided."""
        usual = "fast" if software else "balanced"
        quality = usual if self.quality == "auto" else self.quality
        offered = _QUALITIES[: _QUALITIES.index(quality) + 1]
        effects = frozenset(
            key
            for key, least in EFFECTS.items()
            if (least in offered if getattr(self, key) == "auto" else getattr(self, key))
        )
        return Graphics(effects, 2 if quality == "fancy" else 1, self.cloud_thickness)

    def change(self, key: str, text: str) -> object:
        """Sets a value as a player types it, and returns it."""
        key, word = key.strip().lower(), text.strip().lower()
        fields = {field.name: field.type for field in msgspec.structs.fields(Settings)}
        if key not in fields:
            raise unknown("setting", key, fields)
        try:
            typed = word if "minimum" in _SCHEMAS[key] else _WORDS.get(word, word)
            setattr(self, key, msgspec.convert(typed, fields[key], strict=False))
        except (msgspec.ValidationError, UnicodeError):
            raise GameError(f"{key} must be {allowed_values(key)}, not {quoted(text)}") from None
        return getattr(self, key)


_SCHEMAS: dict[str, Any] = msgspec.json.schema(Settings)["$defs"]["Settings"]["properties"]
# Each effect's switch, and the lowest quality that turns it on.
EFFECTS: dict[str, str] = {key: s["quality"] for key, s in _SCHEMAS.items() if "quality" in s}


def allowed_values(key: str) -> str:
    schema = _SCHEMAS[key]
    if key in EFFECTS:
        return "true, false or auto"
    if key == "quality":
        return f"{', '.join(_QUALITIES)} or auto"
    if schema["type"] == "boolean":
        return "true or false"
    kind = "a whole number" if schema["type"] == "integer" else "a number"
    return f"{kind} from {schema['minimum']} to {schema['maximum']}"


def description(key: str) -> str:
    return str(_SCHEMAS[key]["description"])
