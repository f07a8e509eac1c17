"""What the renderer does without, when the graphics driver rejects a shader."""

import logging
from dataclasses import replace

from voxelsea.render.frame.camera import Camera
from voxelsea.render.frame.context import FINAL_SHADER, WET_SHADER, FrameContext
from voxelsea.render.frame.graphics import Graphics
from voxelsea.render.gl.program import ShaderError, can_link

# Without these there is nothing to play. The interface's shaders are essential too.
_ESSENTIAL = {
    "terrain/terrain.vert",
    "terrain/ground.vert",
    "terrain/lava.vert",
    "post/nothing.vert",
}
_SKY = "the sky"
_HORIZON = "the horizon"
_POST_PROCESSING = "post-processing"
# The parts of the picture that no setting switches off, with their shaders.
_PARTS = {
    _SKY: ("sky/sky.frag", "sky/sky_grid.vert"),
    _HORIZON: ("terrain/horizon.vert", "terrain/horizon_tree.vert"),
    _POST_PROCESSING: ("water/crossings.vert", "water/volume.frag", FINAL_SHADER),
    "glass, ice and the surface of water": ("water/translucent.vert",),
    "ripples": ("water/ripples.frag",),
    "spray and mist": ("water/spray.vert",),
    "rain and snow": ("weather/falling.vert", "weather/splash.vert"),
    "the rings of raindrops": ("weather/rings.frag",),
    "lightning": ("weather/bolt.vert",),
    "fish": ("entities/fish.vert",),
    "players": ("entities/box_model.vert",),
    "boats and fishing lines": ("entities/boat.vert",),
    "wakes": ("water/wake.vert",),
    "name tags": ("ui/name_tag.vert",),
    "the text of signs": ("entities/sign.vert",),
    "moving blocks": ("entities/block.vert",),
    "the pattern of lava": ("terrain/lava_pattern.frag",),
    "held and dropped items": ("entities/item.vert",),
    "particles": ("entities/particle.vert",),
    "cracks": ("ui/cracks.vert",),
    "the wireframe": ("terrain/wireframe.frag",),
    "outlines": ("ui/outline.vert",),
    "the brush's preview": ("ui/brush.vert",),
}
# The effects that cannot do without a shader, a part, or the variants with a macro.
_EFFECTS_THAT_NEED = {
    "SHADOW_PASS": ("shadows", "light_shafts"),
    "REFLECTORS": ("reflections",),
    "COARSE_REFLECTIONS": ("reflections",),
    _SKY: ("clouds",),
    _POST_PROCESSING: (
        "reflections",
        "refraction",
        "specks",
        "light_shafts",
        "bloom",
        "antialiasing",
    ),
    "post/blur.frag": ("bloom", "light_shafts"),
    "post/shafts.frag": ("light_shafts",),
    "sky/cloud_layer.frag": ("clouds",),
    "sky/clouds.frag": ("clouds", "cloud_shadows"),
    "water/caustics.frag": ("caustics", "light_shafts"),
    "water/currents.frag": ("sway",),
    "water/plant.vert": ("sea_plants",),
    "water/plant_pose.comp": ("sea_plants",),
    "water/plant_pose.vert": ("sea_plants",),
    "water/reflect.frag": ("reflections",),
    "water/specks.vert": ("specks",),
}
_log = logging.getLogger(__name__)


class Fallbacks:
    """The effects and the parts of the picture that are given up, since their shaders failed."""

    def __init__(self) -> None:
        self.errors: list[ShaderError] = []
        self._effects: list[str] = []
        self._parts: dict[str, tuple[str, ...]] = {}
        self._named: set[str] = set()

    @property
    def has_sky(self) -> bool:
        return _SKY not in self._parts

    def graphics(self, wanted: Graphics) -> Graphics:
        if not self._effects:
            return wanted
        return replace(wanted, effects=wanted.effects.difference(self._effects))

    def camera(self, wanted: Camera) -> Camera:
        """With no horizon, the fog must close in to hide the edge of the world."""
        return replace(wanted, horizon=0) if _HORIZON in self._parts else wanted

    def frame(self, wanted: FrameContext) -> FrameContext:
        if not self.errors:
            return wanted
        return replace(
            wanted,
            camera=self.camera(wanted.camera),
            graphics=self.graphics(wanted.graphics),
            skipped_shaders=frozenset().union(*self._parts.values()),
        )

    def recover(self, error: ShaderError, graphics: Graphics) -> None:
        """Gives up as little as will avoid a failed program. If it is essential, raises again."""
        _log.error("%s", error)
        if "RAINY" in error.macros and can_link(error.files, error.macros - {"RAINY"}):
            self._parts["wet ground and whitecaps"] = (WET_SHADER,)
        elif macros := _macros_at_fault(error, graphics):
            for macro in macros:
                self._effects += _EFFECTS_THAT_NEED.get(macro, [macro.lower()])
        elif _ESSENTIAL.intersection(error.files):
            raise error
        elif needed := _EFFECTS_THAT_NEED.keys() & error.files:
            self._effects += _EFFECTS_THAT_NEED[needed.pop()]
        else:
            part, shaders = _part_drawn_by(error.files)
            self._parts[part] = shaders
            self._effects += _EFFECTS_THAT_NEED.get(part, ())
        self.errors.append(error)

    def take_warning(self, wanted: Graphics) -> str:
        """Names all that is wanted and has been given up, unless it has been named before."""
        effects = [effect.replace("_", " ") for effect in self._effects if wanted.wants(effect)]
        names = [
            name for name in dict.fromkeys([*self._parts, *effects]) if name not in self._named
        ]
        if not names:
            return ""
        self._named.update(names)
        return (
            f"the graphics driver rejected a shader, so these are off: {', '.join(names)}. "
            "Its reason is in logs/voxelsea.log"
        )


def _macros_at_fault(error: ShaderError, graphics: Graphics) -> list[str]:
    """The macros of effects that a program links without. None are, if it fails with no effect."""
    optional = error.macros & {
        "SHADOW_PASS",
        "REFLECTORS",
        "COARSE_REFLECTIONS",
        *map(str.upper, graphics.effects),
    }
    working = error.macros - optional
    if not optional or not can_link(error.files, working):
        return []
    for macro in sorted(optional):
        if can_link(error.files, working | {macro}):
            working |= {macro}
    return sorted(optional - working)


def _part_drawn_by(files: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """A part's name, and its shaders. A program that is not listed is a part of its own."""
    for part, shaders in _PARTS.items():
        if set(shaders).intersection(files):
            return part, shaders
    return files[-1], files[-1:]
