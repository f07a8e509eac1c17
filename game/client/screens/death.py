"""Says what killed the player, and where their things are."""

from game.client.stage import Stage
from game.client.ui.menu import Menu
from game.client.ui.style import across
from game.client.ui.widgets import Button, Label, Widget
from game.simulation.session import Death
from render.font import LINE_HEIGHT
from world.space import cell_of

_ENDS = {
    "fall": "You fell too far",
    "drowning": "You drowned",
    "lava": "You burned in lava",
    "blast": "You were blown up",
}
_SHROUD = (0.16, 0.02, 0.04, 1)


class Died(Menu):
    def __init__(self, stage: Stage, death: Death) -> None:
        super().__init__(stage.app)
        self._stage, self._death = stage, death

    def draw_behind(self, seconds: float) -> None:
        self._stage.keep_up(seconds)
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
