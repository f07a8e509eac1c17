"""Every setting, declared once with its page on the screen, its type, its range and its help."""

import functools
import os
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voxelsea.game.settings.options import Option, options_of
from voxelsea.game.settings.packs import NONE, PackLoader
from voxelsea.render.frame.graphics import Graphics, Strengths
from voxelsea.world.base.errors import unknown
from voxelsea.world.physics.explosion import MOST_POWER

Switch = bool | Literal["auto"]  # "auto" leaves it to `quality`

# The pages of the settings screen.
PAGES = ("View", "Effects", "Tuning", "Mouse", "Keys", "Sound", "Game")
VIEW, EFFECT, TUNING, MOUSE, KEY, SOUND, GAME = PAGES

_QUALITY_RANKS = {"fast": 0, "balanced": 1, "fancy": 2}
_DEFAULT_WORKERS = max(1, min((os.cpu_count() or 2) - 1, 4))


def _on(page: str, description: str, **extra: object) -> Meta:
    """Declares a setting on a page."""
    return Meta(description=description, extra={"page": page, **extra})


def _ranged(page: str, low: float, high: float, step: float, description: str) -> Meta:
    """Declares a number with a range. `step` is its slider's."""
    return Meta(ge=low, le=high, description=description, extra={"page": page, "step": step})


def _multiplier(most: float, description: str) -> Meta:
    """Declares a number that scales something, where 1 is normal."""
    return _ranged(TUNING, 0, most, 0.05, description)


def _scale_or_auto(low: float, high: float, description: str) -> Meta:
    """Declares a number that may also be "auto". msgspec allows no range on such a union."""
    return _on(VIEW, description, step=0.05, low=low, high=high, has_auto=True)


def _effect(least_quality: str, description: str) -> Meta:
    """Declares a graphics effect, which "auto" turns on from a quality upward."""
    return _on(EFFECT, description, quality=least_quality)


class Settings(msgspec.Struct, dict=True):
    """The player's settings. The settings screen, the file and the docs come from these fields."""

    view_distance: Annotated[int, _ranged(VIEW, 16, 512, 16, "How far one sees every block")] = 192
    horizon_distance: Annotated[
        int, _ranged(VIEW, 0, 4096, 128, "How far the land shows in outline; 0 for not at all")
    ] = 1024
    field_of_view: Annotated[int, _ranged(VIEW, 30, 110, 1, "From bottom to top, in degrees")] = 70
    brightness: Annotated[float, _ranged(VIEW, 0, 1, 0.05, "How much shows in the dark")] = 0.5
    interface_scale: Annotated[int, _ranged(VIEW, 0, 8, 1, "Size of menus and text; 0 is auto")] = 0
    render_scale: Annotated[
        float | Literal["auto"],
        _scale_or_auto(0.25, 1, "The world's resolution; auto lowers it to hold the frame rate"),
    ] = "auto"
    fullscreen: Annotated[bool, _on(VIEW, "Fill the screen")] = False
    vsync: Annotated[bool, _on(VIEW, "Wait for the screen between frames")] = True
    frame_cap: Annotated[int, _ranged(VIEW, 5, 1000, 5, "The most frames a second")] = 240
    view_bobbing: Annotated[bool, _on(VIEW, "The view sways with each step")] = True
    camera_shake: Annotated[bool, _on(VIEW, "Blasts shake the view")] = True
    lightning_flashes: Annotated[bool, _on(VIEW, "Lightning lights up the whole view")] = True
    resource_pack: Annotated[
        str, _on(VIEW, "One of Minecraft's packs, in place of the textures", is_pack=True)
    ] = NONE

    quality: Annotated[
        Literal["auto", "fast", "balanced", "fancy"],
        _on(EFFECT, "Chooses the effects that are left on auto"),
    ] = "auto"
    held_light: Annotated[Switch, _effect("fast", "A torch or lamp shines in the hand")] = "auto"
    underwater_fog: Annotated[Switch, _effect("fast", "Water hides what is far")] = "auto"
    absorption: Annotated[Switch, _effect("fast", "Water takes red, then green")] = "auto"
    caustics: Annotated[Switch, _effect("fast", "Nets of sunlight under water")] = "auto"
    bubbles: Annotated[Switch, _effect("fast", "From divers, the sea bed and blasts")] = "auto"
    waves: Annotated[Switch, _effect("balanced", "Open water rises and falls")] = "auto"
    reflections: Annotated[Switch, _effect("balanced", "Water mirrors land and clouds")] = "auto"
    refraction: Annotated[Switch, _effect("balanced", "Ripples bend what is beyond")] = "auto"
    foam: Annotated[Switch, _effect("balanced", "Surf, and the spray of waterfalls")] = "auto"
    specks: Annotated[Switch, _effect("balanced", "Motes that drift in the water")] = "auto"
    sea_plants: Annotated[Switch, _effect("balanced", "Sea grass and anemones")] = "auto"
    sway: Annotated[Switch, _effect("balanced", "Currents and wind move plants")] = "auto"
    airy_leaves: Annotated[Switch, _effect("balanced", "One sees into the crowns of trees")] = (
        "auto"
    )
    clouds: Annotated[Switch, _effect("balanced", "Clouds drift overhead")] = "auto"
    shadows: Annotated[Switch, _effect("balanced", "The sun and moon cast shadows")] = "auto"
    specular: Annotated[Switch, _effect("balanced", "Sunlight gleams and glitters")] = "auto"
    light_shafts: Annotated[Switch, _effect("balanced", "Sunbeams in water and air")] = "auto"
    bloom: Annotated[Switch, _effect("balanced", "What glows has a halo")] = "auto"
    tone_mapping: Annotated[Switch, _effect("balanced", "Bright light rolls off softly")] = "auto"
    triplanar: Annotated[Switch, _effect("balanced", "Smooth ground blends its textures")] = "auto"
    cloud_shadows: Annotated[Switch, _effect("fancy", "Clouds shade the ground")] = "auto"
    marched_sea: Annotated[Switch, _effect("fancy", "Waves roll out to the horizon")] = "auto"
    antialiasing: Annotated[Switch, _effect("fancy", "Smooths jagged edges")] = "auto"

    wave_height: Annotated[float, _multiplier(2, "Of the swell")] = 1.0
    air_fog: Annotated[float, _multiplier(8, "The haze over distant land")] = 1.0
    water_fog: Annotated[float, _multiplier(4, "How murky water is")] = 1.0
    absorption_rate: Annotated[float, _multiplier(4, "How soon water takes colours away")] = 1.0
    caustic_contrast: Annotated[float, _multiplier(2, "Of the nets of sunlight")] = 1.0
    cloud_thickness: Annotated[
        float, _ranged(TUNING, 0, 1, 0.05, "To overcast, if clouds are on")
    ] = 0.5
    current_strength: Annotated[float, _multiplier(2, "Of the currents that sway plants")] = 1.0
    plant_rigidity: Annotated[float, _ranged(TUNING, 0, 1, 0.05, "Stiffens every plant")] = 0.0
    fish_cohesion: Annotated[float, _multiplier(4, "How fish draw together")] = 1.0
    fish_alignment: Annotated[float, _multiplier(4, "How fish swim the same way")] = 1.0
    fish_separation: Annotated[float, _multiplier(4, "How fish keep apart")] = 1.0
    voxel_scale: Annotated[
        Literal[1, 2, 4], _on(TUNING, "Blocks between smooth ground's vertices")
    ] = 1
    extractor: Annotated[
        Literal["adaptive", "dual_contouring", "marching_cubes"],
        _on(TUNING, "What makes smooth ground's triangles"),
    ] = "adaptive"
    mesh_error: Annotated[
        float, _ranged(TUNING, 0, 1, 0.01, "Blocks by which adaptive ground may stray")
    ] = 0.08
    wireframe: Annotated[bool, _on(TUNING, "Shows the terrain's triangles")] = False

    sensitivity: Annotated[float, _ranged(MOUSE, 0.05, 10, 0.05, "How fast the view turns")] = 1.0
    invert_mouse: Annotated[bool, _on(MOUSE, "Pushing the mouse forward looks down")] = False

    key_forward: Annotated[str, _on(KEY, "Walk forward; twice, sprint")] = "w"
    key_back: Annotated[str, _on(KEY, "Walk back")] = "s"
    key_left: Annotated[str, _on(KEY, "Step left")] = "a"
    key_right: Annotated[str, _on(KEY, "Step right")] = "d"
    key_jump: Annotated[str, _on(KEY, "Jump or swim up; twice, fly")] = "space"
    key_sneak: Annotated[str, _on(KEY, "Sneak, or descend")] = "shift"
    key_sprint: Annotated[str, _on(KEY, "Sprint")] = "ctrl"
    key_attack: Annotated[str, _on(KEY, "Break a block")] = "mouse_left"
    key_use: Annotated[str, _on(KEY, "Place a block, or use a tool")] = "mouse_right"
    key_pick: Annotated[str, _on(KEY, "Take the kind of block in sight")] = "mouse_middle"
    key_palette: Annotated[str, _on(KEY, "Show the inventory, or all blocks")] = "e"
    key_drop: Annotated[str, _on(KEY, "Drop one item; with Ctrl, the stack")] = "q"
    key_build: Annotated[str, _on(KEY, "Show what can be done with the selection")] = "b"
    key_turn: Annotated[str, _on(KEY, "Turn what is to be pasted")] = "r"
    key_undo: Annotated[str, _on(KEY, "With Ctrl (Cmd on a Mac), undo")] = "z"
    key_redo: Annotated[str, _on(KEY, "With Ctrl (Cmd on a Mac), redo")] = "y"
    key_copy: Annotated[str, _on(KEY, "With Ctrl (Cmd on a Mac), copy")] = "c"
    key_paste: Annotated[str, _on(KEY, "With Ctrl (Cmd on a Mac), paste")] = "v"
    key_map: Annotated[str, _on(KEY, "Show the map")] = "m"
    key_guide: Annotated[str, _on(KEY, "Open the field guide")] = "g"
    key_players: Annotated[str, _on(KEY, "Show who is here")] = "tab"
    key_console: Annotated[str, _on(KEY, "Open the console")] = "t"
    key_command: Annotated[str, _on(KEY, "Open the console, too")] = "slash"
    key_pause: Annotated[str, _on(KEY, "Pause; Esc always does")] = "escape"
    key_hud: Annotated[str, _on(KEY, "Hide or show the interface")] = "f1"
    key_screenshot: Annotated[str, _on(KEY, "Save a screenshot")] = "f2"
    key_debug: Annotated[str, _on(KEY, "Show position, speed and memory")] = "f3"
    key_tuning: Annotated[str, _on(KEY, "Show the tuning panel")] = "f4"
    key_perspective: Annotated[str, _on(KEY, "See yourself from behind, or in front")] = "f5"
    key_fullscreen: Annotated[str, _on(KEY, "Fill the screen, or stop")] = "f11"
    key_slot_1: Annotated[str, _on(KEY, "Hold the first item")] = "1"
    key_slot_2: Annotated[str, _on(KEY, "Hold the second item")] = "2"
    key_slot_3: Annotated[str, _on(KEY, "Hold the third item")] = "3"
    key_slot_4: Annotated[str, _on(KEY, "Hold the fourth item")] = "4"
    key_slot_5: Annotated[str, _on(KEY, "Hold the fifth item")] = "5"
    key_slot_6: Annotated[str, _on(KEY, "Hold the sixth item")] = "6"
    key_slot_7: Annotated[str, _on(KEY, "Hold the seventh item")] = "7"
    key_slot_8: Annotated[str, _on(KEY, "Hold the eighth item")] = "8"
    key_slot_9: Annotated[str, _on(KEY, "Hold the ninth item")] = "9"

    volume: Annotated[float, _ranged(SOUND, 0, 1, 0.05, "Of all sound")] = 0.8
    action_volume: Annotated[float, _ranged(SOUND, 0, 1, 0.05, "Of steps, blocks and TNT")] = 1.0
    ambient_volume: Annotated[float, _ranged(SOUND, 0, 1, 0.05, "Of wind, water and caves")] = 1.0
    music_volume: Annotated[float, _ranged(SOUND, 0, 1, 0.05, "Of the music")] = 0.6

    skin: Annotated[
        Literal["auto", "diver", "sailor", "explorer", "miner", "farmer", "robot"],
        _on(GAME, "How you look to others"),
    ] = "auto"
    hints: Annotated[bool, _on(GAME, "A new world starts with a hint of the keys")] = True
    flight_speed: Annotated[float, _ranged(GAME, 0.25, 8, 0.25, "Times the usual")] = 1.0
    auto_jump: Annotated[bool, _on(GAME, "One jumps by walking into a step")] = False
    noclip: Annotated[bool, _on(GAME, "One flies through walls")] = False
    fish: Annotated[bool, _on(GAME, "Fish live in the sea")] = True
    tnt_power: Annotated[float, _ranged(GAME, 0, MOST_POWER, 0.5, "The power of TNT's blast")] = 4.0
    debris_settles: Annotated[bool, _on(GAME, "In creative, debris at rest becomes a block")] = (
        False
    )
    simulation_distance: Annotated[
        int, _ranged(GAME, 16, 256, 16, "How far liquids flow and entities move, in blocks")
    ] = 96
    workers: Annotated[int, _ranged(GAME, 1, 64, 1, "Threads that generate and mesh")] = (
        _DEFAULT_WORKERS
    )

    listen_on: Annotated[
        Literal["network", "loopback"],
        _on(GAME, "Who can reach a shared world; loopback is this computer alone"),
    ] = "network"
    port: Annotated[
        int, _ranged(GAME, 0, 65535, 1, "On which a shared world listens; 0 for any free one")
    ] = 24816
    max_players: Annotated[int, _ranged(GAME, 1, 64, 1, "In a shared world, with its host")] = 20
    scripting: Annotated[bool, _on(GAME, "Programs on this computer can change the world")] = False
    scripting_port: Annotated[
        int, _ranged(GAME, 0, 65535, 1, "On which those programs connect; 0 for any free one")
    ] = 4711

    @functools.cached_property
    def packs(self) -> PackLoader:
        """Has the pack that `resource_pack` names, for as long as these settings last."""
        return PackLoader()

    def graphics(self, *, software: bool) -> Graphics:
        """Returns the renderer's options, with every "auto" decided."""
        quality = self.quality
        if quality == "auto":
            quality = "fast" if software else "balanced"
        effects = frozenset(key for key in EFFECTS if self._is_effect_on(key, quality))
        detail = 2 if quality == "fancy" else 1
        strengths = Strengths(*(getattr(self, key) for key in Strengths._fields))
        return Graphics(
            effects,
            detail,
            self.cloud_thickness,
            self.brightness,
            strengths,
            self.extractor,
            self.voxel_scale,
            self.mesh_error,
            self.wireframe,
        )

    def _is_effect_on(self, key: str, quality: str) -> bool:
        switch: Switch = getattr(self, key)
        if switch == "auto":
            return _QUALITY_RANKS[quality] >= _QUALITY_RANKS[EFFECTS[key]]
        return switch

    def change(self, key: str, text: str) -> object:
        """Sets a value from the text that a player typed, and returns it."""
        key = key.strip().lower()
        if key not in OPTIONS:
            raise unknown("setting", key, OPTIONS)
        setattr(self, key, OPTIONS[key].parse(text))
        return getattr(self, key)

    def key_for(self, action: str) -> str:
        """Returns the name of the key that is bound to an action, such as "jump"."""
        return str(getattr(self, f"key_{action}"))

    def actions_of(self, key_name: str) -> list[str]:
        """Returns every action that a key is bound to."""
        if key_name == "none":
            return []
        return [action for action in ACTIONS if self.key_for(action) == key_name]


OPTIONS: dict[str, Option] = options_of(Settings)
# Each effect's key, and the lowest quality that turns it on.
EFFECTS = {key: option.quality for key, option in OPTIONS.items() if option.quality}
# Those that the world follows. A guest's own count for nothing: it has the server's.
WORLD_SETTINGS = ("tnt_power", "debris_settles", "simulation_distance")
ACTIONS = [key.removeprefix("key_") for key, option in OPTIONS.items() if option.is_key]
