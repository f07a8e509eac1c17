"""Buttons for what can be done with the selection and the copy. Each runs a command."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.schematics.export_menu import ExportMenu
from voxelsea.game.client.schematics.import_menu import ImportMenu
from voxelsea.game.client.screens.dialogs import notice
from voxelsea.game.client.ui.style import GAP, MUTED, ROW, across
from voxelsea.game.client.ui.widgets import Button, Label, Widget
from voxelsea.game.items.names import WAND
from voxelsea.game.phrases import display_name, sentence
from voxelsea.game.protocol.requests import PickItem
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, NORMALS, SIDE_NAMES, UP, facing

_STEEP_GAZE = 50  # degrees, past which "ahead" is up or down
_SPEEDS = (1.0, 2.0, 4.0, 8.0, 0.5)
_MOST_SURVEYED = 1_000_000
_HOW_TO_SELECT = (
    "Select the build first. Take the wand, and mark one corner with the left button and the"
    " opposite one with the right."
)


class _Choice(NamedTuple):
    """One button of the build menu."""

    label: str
    action: Callable[[], None]
    value: str
    tip: str


class BuildMenu(Menu):
    """The builder's menu: buttons for what can be done with the selection and the clipboard."""

    opened_by = "build"

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._session = scene.session
        self._blocks = self._blocks_at_hand()
        self._olds = self._blocks_selected()

    def arrange(self) -> list[Widget]:
        x, y, width, _ = sheet = self.sheet(360, 230)
        block = self._blocks[0]
        old = self._olds[0]
        side = self._side_ahead()
        step = " ".join(map(str, NORMALS[side]))
        rows = [
            [
                _Choice(
                    "With",
                    partial(_turn, self._blocks),
                    display_name(block),
                    "A block from the hotbar",
                ),
                _Choice(
                    "In place of",
                    partial(_turn, self._olds),
                    display_name(old),
                    "What Replace looks for",
                ),
            ],
            self._commands(
                Fill=f"fill {block}",
                Replace=f"replace {old} {block}",
                Hollow=f"hollow {block}",
                Sphere=f"sphere {block}",
                Cylinder=f"cylinder {block}",
            ),
            self._commands(
                Move=f"move {step}",
                Stack=f"stack 1 {SIDE_NAMES[side]}",
                Deselect="select none",
                Undo="undo",
                Redo="redo",
            ),
            self._commands(
                Copy="copy",
                Rotate="rotate 90",
                Mirror="mirror x",
                Paste="paste",
                No_air="paste noair",
            ),
            [
                _Choice("Import...", self._import, "", "Pastes a build from a file"),
                _Choice("Export...", self._export, "", "Saves the selection as a file"),
            ],
            self._flight_settings(),
        ]
        widgets: list[Widget] = [
            self.heading("Build", sheet),
            Label((x, y + 26, width, LINE_HEIGHT), self._summary(), MUTED),
        ]
        for number, row in enumerate(rows):
            rects = across((x, y + 44 + number * (ROW + GAP), width, ROW), len(row))
            widgets += [
                Button(rect, label, act, value, help=tip)
                for rect, (label, act, value, tip) in zip(rects, row, strict=True)
            ]
        wand, done = across(self.footer(sheet), 2)
        widgets += [
            Button(wand, "Take the wand", self._take_wand, help="Its two buttons mark two corners"),
            Button(done, "Done", self.app.back),
        ]
        return [*widgets, self.help_line(sheet, widgets)]

    def dropped(self, path: str) -> None:
        self.app.back()
        self.app.screen.dropped(path)

    def _commands(self, **lines: str) -> list[_Choice]:
        return [
            _Choice(label.replace("_", " "), partial(self._run, line), "", f"/{line}")
            for label, line in lines.items()
        ]

    def _flight_settings(self) -> list[_Choice]:
        settings = self.app.settings
        next_speed = next(
            (speed for speed in _SPEEDS if speed > settings.flight_speed), _SPEEDS[-1]
        )
        change_speed = partial(self.app.change, "flight_speed", next_speed)
        toggle_noclip = partial(self.app.change, "noclip", not settings.noclip)
        return [
            _Choice("Flight speed", change_speed, f"{settings.flight_speed:g}", "Times the usual"),
            _Choice(
                "Through walls", toggle_noclip, "On" if settings.noclip else "Off", "In flight"
            ),
        ]

    def _side_ahead(self) -> int:
        player = self._session.player
        if abs(player.pitch) < _STEEP_GAZE:
            return facing(player.yaw)
        return DOWN if player.pitch > 0 else UP

    def _run(self, line: str) -> None:
        if line.split()[0] not in ("move", "copy", "rotate", "mirror"):  # these lead on to more
            self.app.back()
        self._scene.run(line)

    def _import(self) -> None:
        self.app.open(ImportMenu(self._scene))

    def _export(self) -> None:
        try:
            selection = self._session.editor.selection
        except GameError as error:
            is_marked = any(self._session.editor.corners)
            self.app.open(notice(self.app, "Export", error if is_marked else _HOW_TO_SELECT))
        else:
            self.app.open(ExportMenu(self._scene, selection))

    def _take_wand(self) -> None:
        self._session.send(PickItem(WAND))
        self.app.back()

    def _summary(self) -> str:
        try:
            height, length, width = self._session.editor.selection.shape
        except GameError as error:
            return sentence(error)
        return f"{width} x {height} x {length} selected"

    def _blocks_at_hand(self) -> list[str]:
        """Those in the hotbar: the one that is held, then whole cubes, then the rest."""
        blocks = self._session.grid.blocks
        held = self._session.inventory.held
        names = [
            name for name in (held, *self._session.inventory.hotbar) if name in blocks.defaults
        ]
        names.sort(
            key=lambda name: name != held and not blocks.tables.opaque[blocks.defaults[name]]
        )
        return list(dict.fromkeys([*names, "air"]))

    def _blocks_selected(self) -> list[str]:
        """The blocks in a loaded part of the selection, the commonest first."""
        grid = self._session.grid
        blocks = grid.blocks
        try:
            parts = self._session.editor.selection.slices(_MOST_SURVEYED)
            part = next(part for part in parts if grid.rows.keys() >= set(part.columns()))
        except (GameError, StopIteration):
            return ["air"]
        counts = np.bincount(part.read(grid).ravel())
        names = (blocks[state].name for state in np.argsort(-counts).tolist() if counts[state])
        known = [name for name in dict.fromkeys(names) if name in blocks.defaults]
        return sorted(known or ["air"], key=lambda name: name == "air")


def _turn(choices: list[str]) -> None:
    choices.append(choices.pop(0))
