"""One line of advice at a time, which leads a new survival player through the first days."""

import fnmatch
from typing import NamedTuple

from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, PANEL, WARNING
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.core.player import FULL_HEALTH
from voxelsea.game.player.hunger import WELL_FED
from voxelsea.game.settings.keys import key_label
from voxelsea.game.settings.settings import ACTIONS
from voxelsea.render.ui.canvas import Canvas
from voxelsea.render.ui.font import LINE_HEIGHT, text_width, wrapped
from voxelsea.world.base.space import DAY_TICKS

GUIDED_TICKS = 2 * DAY_TICKS
_STEP_TICKS = 150 * TICKS_PER_SECOND  # after which a step that may not be possible is passed over
_EVENING, _DUSK = range(9_500, 11_500), range(11_500, 13_000)
_NIGHTFALL, _DAWN = range(13_000, 14_200), range(23_000, DAY_TICKS)
_HUNGRY = 12
_WIDEST = 260


class Step(NamedTuple):
    """Something to do. `{use}` in its text stands for the key of that action."""

    text: str
    done_with: str  # the items of which any shows that it is done, as in crafting.toml
    is_needed: bool = False


STEPS = (
    Step("Get wood: hold {attack} on the trunk of a tree", "*_log", is_needed=True),
    Step(
        "Press {palette}. Make planks, then a crafting table",
        "crafting_table",
        is_needed=True,
    ),
    Step(
        "Place the table with {use}. Beside it, make sticks and a pickaxe",
        "*_pickaxe",
        is_needed=True,
    ),
    Step("Dig down to stone, or find a cliff, and mine some", "cobblestone", is_needed=True),
    Step("Make a stone sword at the table", "*_sword"),
    Step("Hunt a pig, a cow, a sheep or a chicken for food", "porkchop|beef|mutton|chicken"),
    Step("Make a furnace. It cooks meat, and turns logs into charcoal", "furnace"),
    Step("Make torches from coal or charcoal. No monster appears in their light", "torch"),
    Step("Make a bed from 3 wool and 3 planks, to sleep through the night", "*_bed"),
    Step("Break tufts of grass for seeds", "wheat_seeds"),
    Step("Make a hoe. Use it on grass near water, and sow the seeds there", "wheat"),
    Step("Animals follow wheat, seeds or carrots. Feed two in a pen, and they breed", ""),
)


class Advice:
    """How far a player has got, which is judged by what they have had, and is not saved."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._had: set[str] = set()
        self._step = 0
        self._step_began = session.clock.tick

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        is_new = session.clock.tick - session.first_tick < GUIDED_TICKS
        if session.player.creative or not (session.settings.hints and is_new):
            return
        warning = self.warning()
        keys = {action: key_label(session.settings.key_for(action)) for action in ACTIONS}
        step = self.next_step() if session.player.may_build else ""
        lines = wrapped((warning or step).format_map(keys), _WIDEST)
        if not any(lines):
            return
        width = max(map(text_width, lines))
        canvas.rect((4, 4, width + 10, len(lines) * LINE_HEIGHT + 6), PANEL)
        for number, line in enumerate(lines):
            canvas.text(line, 9, 7 + number * LINE_HEIGHT, WARNING if warning else ACCENT)

    def warning(self) -> str:
        """What cannot wait, if anything."""
        session = self._session
        player = session.player
        time = session.clock.time
        if player.burn_ticks:
            return "You are on fire! Get into water"
        if session.sim.rules.difficulty == "peaceful":
            return ""
        if player.food <= _HUNGRY or (player.food < WELL_FED and player.health < FULL_HEALTH):
            has_food = any(session.content.items[item].food for item in player.inventory.counts())
            how = "Hold {use} with food in your hand" if has_food else "Hunt, or look for berries"
            return f"You are too hungry to heal. {how}"
        if not session.sim.rules.spawn_creatures:
            return ""
        if time in _EVENING:
            return "Monsters come out at dusk. Build a hut, or dig into a hill"
        if time in _DUSK:
            return "The sun is setting. Get inside, block the way in, and place a torch"
        if time in _NIGHTFALL:
            return "Wait for dawn, or sleep in a bed. If something hisses, run!"
        if time in _DAWN:
            return "Dawn. Zombies and skeletons burn in the sun, but blastcaps do not"
        return ""

    def next_step(self) -> str:
        """The first that is not done. A later one that is needed and done stands for all before."""
        now = self._session.clock.tick
        if new := self._session.inventory.counts().keys() - self._had:
            self._had |= new
            for number, step in enumerate(STEPS):
                if step.is_needed and number >= self._step and self._is_done(step):
                    self._go_to(number + 1)
        while self._step < len(STEPS):
            step = STEPS[self._step]
            has_waited = not step.is_needed and now - self._step_began > _STEP_TICKS
            if not (has_waited or self._is_done(step)):
                return step.text
            self._go_to(self._step + 1)
        return ""

    def _go_to(self, step: int) -> None:
        self._step = step
        self._step_began = self._session.clock.tick

    def _is_done(self, step: Step) -> bool:
        return any(fnmatch.filter(self._had, pattern) for pattern in step.done_with.split("|"))
