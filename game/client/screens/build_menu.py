"""Buttons for what can be done with the selection and the copy. Each runs a command."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import GAP, MUTED, ROW, across
from voxelsea.game.client.ui.widgets import Button, Label, Widget
from voxelsea.game.items.catalogue import WAND
from voxelsea.game.phrases import display_name, sentence
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, NORMALS, SIDE_NAMES, UP, facing

_STEEP_GAZE = 50  # degrees, past which "ahead" is up or down
_SPEEDS = (1.0, 2.0, 4.0, 8.0, 0.5)
_MOST_SURVEYED = 1_000_000


class BuildMenu(Menu):
    opened_by = "build"

    def __init__(self, scene: GameScene) -> None:
        super().__init__(scene.app)
        self._scene, self._session = scene, scene.session
        blocks, own = scene.session.grid.blocks, scene.session.inventory
        at_hand = [name for name in (own.held, *own.hotbar) if name in blocks.defaults]
        at_hand.sort(
            key=lambda name: name != own.held and not blocks.tables.opaque[blocks.defaults[name]]
        )
        self._blocks, self._olds = list(dict.fromkeys([*at_hand, "air"])), self._survey()

    def arrange(self) -> list[Widget]:
        x, y, width, _ = sheet = self.sheet(360, 230)
        block, old, settings = self._blocks[0], self._olds[0], self.app.settings
        pitch = self._session.player.pitch
        side = (
            facing(self._session.player.yaw)
            if abs(pitch) < _STEEP_GAZE
            else DOWN
            if pitch > 0
            else UP
        )
        ahead, step = SIDE_NAMES[side], " ".join(map(str, NORMALS[side]))
        speed = next((s for s in _SPEEDS if s > settings.flight_speed), _SPEEDS[-1])
        rows: list[list[tuple[str, Callable[[], None], str, str]]] = [
            [
                (
                    "With",
                    partial(_turn, self._blocks),
                    display_name(block),
                    "A block from the hotbar",
                ),
                (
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
                Stack=f"stack 1 {ahead}",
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
                (
                    "Flight speed",
                    partial(self.app.change, "flight_speed", speed),
                    f"{settings.flight_speed:g}",
                    "Times the usual",
                ),
                (
                    "Through walls",
                    partial(self.app.change, "noclip", not settings.noclip),
                    "On" if settings.noclip else "Off",
                    "In flight",
                ),
            ],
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

    def _commands(self, **lines: str) -> list[tuple[str, Callable[[], None], str, str]]:
        return [
            (label.replace("_", " "), partial(self._run, line), "", f"/{line}")
            for label, line in lines.items()
        ]

    def _run(self, line: str) -> None:
        if line.split()[0] not in ("move", "copy", "rotate", "mirror"):  # these lead on to more
            self.app.back()
        self._scene.run(line)

    def _take_wand(self) -> None:
        self._session.inventory.conjure(WAND)
        self.app.back()

    def _summary(self) -> str:
        try:
            height, length, width = self._session.workshop.selection.shape
        except GameError as error:
            return sentence(error)
        return f"{width} x {height} x {length} selected"

    def _survey(self) -> list[str]:
        """The blocks in the selection, the commonest first."""
        workshop, blocks = self._session.workshop, self._session.grid.blocks
        try:
            part = next(workshop.selection.slices(_MOST_SURVEYED))
            counts = np.bincount(workshop.read(part).ravel())
        except GameError:
            return ["air"]
        names = (blocks[state].name for state in np.argsort(-counts).tolist() if counts[state])
        known = [name for name in dict.fromkeys(names) if name in blocks.defaults]
        return sorted(known or ["air"], key=lambda name: name == "air")


def _turn(choices: list[str]) -> None:
    choices.append(choices.pop(0))
