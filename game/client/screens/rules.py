"""The screen of a world's mode, difficulty and game rules."""

import functools
from collections.abc import Callable, Sequence

import msgspec

from voxelsea.game.client.app import App
from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import GAP, ROW, across
from voxelsea.game.client.ui.widgets import Button, Widget
from voxelsea.game.core.saved_state import Rules
from voxelsea.game.phrases import sentence
from voxelsea.game.protocol.actions import DIFFICULTIES, MODES
from voxelsea.game.protocol.roles import Role
from voxelsea.render.ui.canvas import Rect

Change = Callable[[str, str | bool], None]  # sets a field of the rules

MODE_HELP = {
    "creative": "Build and fly freely",
    "survival": "Gather, craft, and live through the night",
}
DIFFICULTY_HELP = {
    "peaceful": "No monsters, and no hunger",
    "easy": "Few monsters, which do less harm",
    "normal": "Monsters come out in the dark",
    "hard": "Many monsters, and hunger can kill",
}
_SWITCHES = {
    "spawn_creatures": ("Creatures appear", "Animals and monsters appear by themselves"),
    "weather_changes": ("Weather changes", "Rain and storms come and go"),
    "fire_spreads": ("Fire spreads", "Fire, lava and lightning burn wood, wool and leaves"),
    "creatures_break_blocks": ("Creatures break blocks", "A blastcap leaves a crater"),
    "keep_inventory": ("Keep inventory", "A player who dies drops nothing"),
    "pvp": ("Players fight", "Players can hurt each other"),
}


class RulesMenu(Menu):
    """A button for each rule. With no way to change them, it only shows them."""

    covers_messages = True

    def __init__(self, app: App, rules: Callable[[], Rules], change: Change | None) -> None:
        super().__init__(app)
        self._rules = rules
        self._change = change or (lambda key, value: app.warn("only the host can change the rules"))

    def arrange(self) -> list[Widget]:
        rules = self._rules()
        sheet = self.sheet(360, 176)
        x, y, width, _ = sheet
        rows = (across((x, y + 34 + row * (ROW + GAP), width, ROW), 2) for row in range(4))
        mode_rect, difficulty_rect, *rects = (rect for row in rows for rect in row)
        widgets: list[Widget] = [
            self.heading("Mode and rules", sheet),
            mode_button(mode_rect, rules, self._change),
            difficulty_button(difficulty_rect, rules, self._change),
        ]
        for rect, (key, (label, explanation)) in zip(rects, _SWITCHES.items(), strict=True):
            is_on = getattr(rules, key)
            toggle = functools.partial(self._change, key, not is_on)
            widgets.append(Button(rect, label, toggle, "On" if is_on else "Off", help=explanation))
        widgets.append(Button(across(self.footer(sheet), 3)[1], "Done", self.app.back))
        return [*widgets, self.help_line(sheet, widgets)]


def open_rules(scene: GameScene) -> None:
    """Shows those of the world that is being played. Each change is a console command."""
    session = scene.session

    def rules() -> Rules:
        mode = "creative" if session.player.creative else "survival"
        return msgspec.structs.replace(session.sim.rules, mode=mode)

    def change(key: str, value: str | bool) -> None:
        command = {"mode": "gamemode", "difficulty": "difficulty"}.get(key, f"gamerule {key}")
        scene.run(f"{command} {value}")

    may_change = session.sender.role >= Role.OWNER
    scene.app.open(RulesMenu(scene.app, rules, change if may_change else None))


def mode_button(rect: Rect, rules: Rules, change: Change) -> Button:
    advance = functools.partial(change, "mode", _after(rules.mode, MODES))
    return Button(rect, "Mode", advance, sentence(rules.mode), help=MODE_HELP[rules.mode])


def difficulty_button(rect: Rect, rules: Rules, change: Change) -> Button:
    level = rules.difficulty
    advance = functools.partial(change, "difficulty", _after(level, DIFFICULTIES))
    return Button(rect, "Difficulty", advance, sentence(level), help=DIFFICULTY_HELP[level])


def _after(choice: str, choices: Sequence[str]) -> str:
    return choices[(choices.index(choice) + 1) % len(choices)]
