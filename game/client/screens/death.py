"""Says what killed the player, and where their items are."""

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import across
from voxelsea.game.client.ui.widgets import Button, Label, Widget
from voxelsea.game.player.death_notices import death_notice
from voxelsea.game.protocol.events import Died
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.space import cell_of

_BACKGROUND = (0.16, 0.02, 0.04, 1)


class DeathScreen(Menu):
    """The screen after a death: what caused it, and where the dropped items lie."""

    def __init__(self, scene: GameScene, death: Died) -> None:
        super().__init__(scene.app)
        self._scene = scene
        self._death = death

    def draw_behind(self, seconds: float) -> None:
        self._scene.update(seconds)
        self.canvas.rect((0, 0, self.canvas.width, self.canvas.height), _BACKGROUND)

    def arrange(self) -> list[Widget]:
        x, y, width, _ = sheet = self.sheet(330, 100)
        place = "x {:,}, y {}, z {:,}".format(*cell_of(self._death.position))
        text = f"Your things lie at {place}, and will wait there. The map shows the place."
        return [
            self.heading(death_notice("You", self._death.damage), sheet),
            Label((x, y + 38, width, 2 * LINE_HEIGHT), text if self._death.dropped_items else ""),
            Button(across(self.footer(sheet), 3)[1], "Respawn", self.app.back),
        ]
