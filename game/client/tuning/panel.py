"""Sliders over the running game, for the look of the sea and for the recipe's noise."""

import msgspec
from imgui_bundle import imgui

from voxelsea.game.client.controls import Controls
from voxelsea.game.client.screen import Screen
from voxelsea.game.client.tuning.gui import Gui
from voxelsea.game.client.tuning.preview import RecipePreview
from voxelsea.game.client.ui.style import GOLD
from voxelsea.game.phrases import count_of, label_of
from voxelsea.game.protocol.actions import HOLDABLE
from voxelsea.game.settings.options import Option
from voxelsea.game.settings.settings import OPTIONS, TUNING
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import data_folder
from voxelsea.world.gen.recipe import Noise
from voxelsea.world.gen.recipe_file import save_recipe

_MOVES = set(HOLDABLE) - {"attack", "use"}
_WIDTH, _LABEL_WIDTH = 27, 12  # in lines of text
_DEGREES_PER_PIXEL = 0.2
_WIDEST_NOISE, _MOST_WARP = 4000.0, 300.0  # on their sliders
_CLAMPED = imgui.SliderFlags_.always_clamp.value
_BY_RATIOS = _CLAMPED | imgui.SliderFlags_.logarithmic.value
_FIXED = imgui.WindowFlags_.no_collapse.value | imgui.WindowFlags_.no_resize.value


class TuningPanel(Screen):
    """The F4 panel: sliders for the look of the sea and for the recipe's noise."""

    def __init__(self, preview: RecipePreview) -> None:
        self._preview = preview
        self._app = preview.real.app
        self._gui = Gui(self._app)
        self._looking = False
        self._stale = False
        self._chosen = 0

    def frame(self, seconds: float) -> None:
        app = self._app
        scene = self._preview.scene
        scene.advance(seconds)
        scene.draw(seconds, with_hand=False)
        self._preview.real.session.simulation.save_if_due()
        app.messages.draw(app.canvas)
        if self._preview.is_open:
            left = scene.view.renderer.meshes.pending
            news = f"{count_of(left, 'column')} to go" if left else "your world is unchanged"
            app.canvas.text(f"Scratch preview: {news}", 6, 6, GOLD)
        app.canvas.finish()
        app.begin_canvas(app.size)
        with self._gui.frame(seconds):
            self._window()
        if self._stale and not imgui.is_any_item_active():
            self._stale = False
            self._preview.regenerate()

    def key_down(self, name: str) -> None:
        self._gui.key(name, down=True)
        actions = [] if self._gui.has_keys else self._app.settings.actions_of(name)
        if name == "escape" or "tuning" in actions:
            self._preview.close()
            self._app.back()
        self._looking |= name.startswith("mouse_") and not self._gui.has_pointer
        for action in _MOVES.intersection(actions):
            self._preview.scene.controls.resume(action)

    def key_up(self, name: str) -> None:
        self._gui.key(name, down=False)
        self._looking &= not name.startswith("mouse_")
        for action in self._app.settings.actions_of(name):
            self._preview.scene.controls.release(action)

    def typed(self, text: str) -> None:
        self._gui.type(text)

    def edited(self, motion: int, *, selecting: bool) -> None:
        self._gui.edit(motion)

    def turned(self, right: float, up: float) -> None:
        self._gui.point()
        if self._looking:
            self._preview.scene.session.turn(right * _DEGREES_PER_PIXEL, -up * _DEGREES_PER_PIXEL)

    def scrolled(self, up: float) -> None:
        self._gui.scroll(up)

    def release_all(self) -> None:
        self._gui.release_all()
        self._looking = False
        self._preview.scene.controls = Controls()

    def _window(self) -> None:
        line = imgui.get_font_size()
        width, height = imgui.get_io().display_size
        imgui.set_next_window_pos(imgui.ImVec2(width - 8, 8), pivot=imgui.ImVec2(1, 0))
        imgui.set_next_window_size(imgui.ImVec2(min(_WIDTH * line, width - 16), 0))
        imgui.set_next_window_size_constraints(imgui.ImVec2(0, 0), imgui.ImVec2(width, height - 16))
        imgui.begin("Tuning", flags=_FIXED)
        imgui.push_item_width(-_LABEL_WIDTH * line)
        options = [option for option in OPTIONS.values() if option.page == TUNING]
        for option in options:
            self._setting(option)
        if imgui.button("Reset these"):
            for option in options:
                self._app.change(option.key, option.default)
        imgui.separator_text("The recipe's noise")
        self._recipe()
        imgui.text_disabled("Drag the view to look. The keys still walk.")
        imgui.pop_item_width()
        imgui.end()

    def _setting(self, option: Option) -> None:
        label, value = label_of(option.key), getattr(self._app.settings, option.key)
        if isinstance(value, bool):
            changed, value = imgui.checkbox(label, value)
        elif option.choices:
            names = [label_of(str(choice)) for choice in option.choices]
            changed, index = imgui.combo(label, option.choices.index(value), names)
            value = option.choices[index]
        else:
            changed, value = imgui.slider_float(
                label, value, option.low, option.high, "%.2f", _CLAMPED
            )
            value = round(value, 2)
        imgui.set_item_tooltip(option.help)
        if changed:
            self._app.change(option.key, value)

    def _recipe(self) -> None:
        preview = self._preview
        if not (names := list(preview.recipe.noise)):
            imgui.text_disabled("This recipe has none.")
            return
        _, self._chosen = imgui.combo("Noise", self._chosen, names)
        old = preview.recipe.noise[names[self._chosen]]
        if (new := _edited(old)) != old:
            preview.change_noise(names[self._chosen], new)
            self._stale = True
        if imgui.button("Save as a recipe"):
            self._save()
        if preview.recipe != preview.real.session.world.generator.recipe:
            imgui.same_line()
            if imgui.button("Discard"):
                preview.discard()
            imgui.same_line()
            self._stale |= imgui.button("Preview")

    def _save(self) -> None:
        try:
            path = save_recipe(self._preview.recipe, data_folder() / "recipes")
        except (GameError, OSError) as error:
            self._app.warn(f"the recipe could not be saved: {error}")
        else:
            self._app.messages.add(f"Saved {path}")


def _edited(noise: Noise) -> Noise:
    """Draws its controls, and returns it as they leave it."""

    def slider(label: str, value: float, low: float, high: float, flags: int = _CLAMPED) -> float:
        changed, new = imgui.slider_float(label, value, low, max(high, value), "%.2f", flags)
        return round(new, 2) if changed else value

    axes = "xyz" if len(noise.scale) == 3 else "xz"
    scale = tuple(
        slider(f"Scale along {axis}", size, 1, _WIDEST_NOISE, _BY_RATIOS)
        for axis, size in zip(axes, noise.scale, strict=True)
    )
    octaves = imgui.slider_int("Octaves", noise.octaves, 1, 8, flags=_CLAMPED)[1]
    gain, warp = slider("Gain", noise.gain, 0, 1), noise.warp
    if warp:
        warp = msgspec.structs.replace(warp, by=slider("Warp", warp.by, 0, _MOST_WARP))
    ridged = imgui.checkbox("Ridged", noise.ridged)[1]
    return Noise(scale, noise.kind, octaves, gain, ridged, warp)
