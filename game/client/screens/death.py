"""Says what killed the player, and where their things are."""

from voxelsea.game.client.game_scene import GameScene
from voxelsea.game.client.menu import Menu
from voxelsea.game.client.ui.style import across
from voxelsea.game.client.ui.widgets import Button, Label, Widget
from voxelsea.game.simulation.session import Death
from voxelsea.render.ui.font import LINE_HEIGHT
from voxelsea.world.base.space import cell_of

_ENDS = {
    "fall": "You fell too far",
    "drowning": "You drowned",
    "lava": "You burned in lava",
    "blast": "You were blown up",
}
_SHROUD = (0.16, 0.02, 0.04, 1)


class DeathScreen(Menu):
    def __init__(self, scene: GameScene, death: Death) -> None:
        super().__init__(scene.app)
        self._scene, self._death = scene, death

    def draw_behind(self, seconds: float) -> None:
        self._scene.keep_up(seconds)
        self.canvas.rect((0, 0, self.canvas.width, self.canvas.height), _SHROUD)

    def arrange(self) -> list[Widget]:
        x, y, width, _ = sheet = self.sheet(330, 100)
        place = "x {:,}, y {}, z {:,}".format(*cell_of(self._death.position))
        text = f"Your things lie at {place}, and will wait there. The map shows the place."
        return [
            self.heading(_ENDS.get(self._death.harm, "You died"), sheet),
            Label((x, y + 38, width, 2 * LINE_HEIGHT), text * self._death.left_things),
            Button(across(self.footer(sheet), 3)[1], "Respawn", self.app.back),
        ]
