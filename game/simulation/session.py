"""A game in progress: a world, the player in it, and the tick."""

import time

import msgspec

from game.simulation.actions import Actions
from game.simulation.building import break_block, place_block
from game.simulation.clock import Clock
from game.simulation.hotbar import Hotbar, item_of
from game.simulation.movement import move
from game.simulation.player import Player
from world.errors import GameError
from world.gen.spawn import find_spawn
from world.raycast import Hit, cast_ray
from world.space import Point, column_of
from world.world import World

REACH = 5.0
AUTOSAVE_SECONDS = 30
_REPEAT_TICKS = {"attack": 5, "use": 4}  # while the button stays down


class _Progress(msgspec.Struct):
    """All that is saved beside the blocks."""

    player: Player
    spawn: Point
    hotbar: Hotbar = msgspec.field(default_factory=Hotbar)
    clock: Clock = msgspec.field(default_factory=Clock)


class Session:
    def __init__(self, world: World) -> None:
        progress = _resume(world)
        self.world, self.grid = world, world.grid
        self.player, self.hotbar, self.clock = progress.player, progress.hotbar, progress.clock
        self.previous_eye = self.player.eye  # a tick ago, for drawing between ticks
        self._next_repeat = dict.fromkeys(_REPEAT_TICKS, 0)
        self._autosaved_at = time.monotonic()
        world.extras = lambda: {"progress": msgspec.json.encode(progress).decode()}

    def tick(self, actions: Actions) -> None:
        self.clock.advance()
        self.previous_eye = self.player.eye
        # Until the ground has loaded, the player waits where they are.
        if self.world.streamer.settled_around(column_of(self.player.position)):
            self._use_hands(actions)
            move(self.player, actions, self.grid)

    def teleport(self, position: Point) -> None:
        self.player.place(position)
        self.player.velocity = (0.0, 0.0, 0.0)
        self.previous_eye = self.player.eye

    def target(self, eye: Point, look: Point) -> Hit | None:
        return cast_ray(self.grid, eye, look, REACH)

    def save_if_due(self) -> None:
        if time.monotonic() - self._autosaved_at >= AUTOSAVE_SECONDS:
            self._autosaved_at = time.monotonic()
            self.world.save_in_background()

    def _use_hands(self, actions: Actions) -> None:
        action = next((name for name in ("attack", "use", "pick") if self._due(name, actions)), "")
        sight = actions.sight or (self.player.eye, self.player.look)
        if not action or not (hit := self.target(*sight)):
            return
        blocks, hotbar = self.grid.blocks, self.hotbar
        self._next_repeat[action] = self.clock.tick + _REPEAT_TICKS.get(action, 0)
        if action == "attack":
            break_block(self.grid, hit.cell)
        elif action == "use":
            place_block(self.grid, self.player, hit, hotbar.state(blocks, hotbar.selected))
        else:
            hotbar.take(item_of(blocks, blocks[self.grid.state(hit.cell)].name))

    def _due(self, action: str, actions: Actions) -> bool:
        repeating = action in actions.held and self.clock.tick >= self._next_repeat[action]
        return repeating or action in actions.pressed


def _resume(world: World) -> _Progress:
    if "progress" not in world.file.meta:
        spawn, yaw = find_spawn(world.generator)
        return _Progress(Player(spawn, yaw=yaw), spawn)
    try:
        return msgspec.json.decode(world.file.meta["progress"], type=_Progress)
    except msgspec.DecodeError as error:
        raise GameError(f"the saved player is damaged: {error}") from None
