"""A game in progress: a world, the player in it, and the tick."""

import math
import time

import msgspec

from game.settings import Settings
from game.simulation.actions import Actions
from game.simulation.buckets import use_bucket
from game.simulation.building import break_block, place_block
from game.simulation.clock import Clock
from game.simulation.hotbar import BUCKETS, FLINT_AND_STEEL, Hotbar, item_of
from game.simulation.movement import move
from game.simulation.nature import Nature
from game.simulation.player import Player
from game.simulation.saved_bodies import encode_bodies
from world.blocks import AIR, DRY
from world.errors import GameError
from world.explosion import reach
from world.focus import Focus
from world.gen.spawn import find_spawn
from world.raycast import Hit, cast_ray
from world.sampling import liquid_at
from world.space import SIDE, ColumnKey, Point, column_of
from world.updates import Area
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
    def __init__(self, world: World, settings: Settings) -> None:
        progress = _resume(world)
        self.world, self.grid, self._settings = world, world.grid, settings
        self.player, self.hotbar, self.clock = progress.player, progress.hotbar, progress.clock
        self.previous_eye = self.player.eye  # a tick ago, for drawing between ticks
        self.grid.updates.now = self.clock.tick
        self.nature = Nature(world, self.player, settings)
        self._next_repeat = dict.fromkeys(_REPEAT_TICKS, 0)
        self._autosaved_at = time.monotonic()
        world.extras = lambda: {
            "progress": msgspec.json.encode(progress).decode(),
            "bodies": encode_bodies(self.nature.bodies, world.blocks),
        }

    def tick(self, actions: Actions) -> None:
        self.clock.advance()
        self.grid.updates.now = self.clock.tick
        self.previous_eye = self.player.eye
        # Until the ground has loaded, the player waits where they are.
        if self.world.streamer.settled_around(column_of(self.player.position)):
            self._use_hands(actions)
            self._move(actions)
        self.nature.tick(Area(*column_of(self.player.position), self._settings.simulation_distance))

    def columns_needed(self) -> set[ColumnKey]:
        """With all of these loaded, the outcome of a tick does not depend on any others."""
        beyond = math.ceil(reach(self._settings.tnt_power) / SIDE) * math.ceil(
            math.hypot(SIDE, SIDE)
        )
        focus = Focus(column_of(self.player.position), self._settings.simulation_distance)
        return focus.working_set(beyond)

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

    def _move(self, actions: Actions) -> None:
        was_dry, (_, falling, _) = (
            liquid_at(self.grid, self.player.position) == DRY,
            self.player.velocity,
        )
        move(self.player, actions, self.grid)
        if was_dry and (fluid := liquid_at(self.grid, self.player.position)):
            self.nature.effects.splash(self.player.position, fluid, -falling)

    def _use_hands(self, actions: Actions) -> None:
        action = next((name for name in ("attack", "use", "pick") if self._due(name, actions)), "")
        if not action:
            return
        sight = actions.sight or (self.player.eye, self.player.look)
        blocks, hotbar = self.grid.blocks, self.hotbar
        if action == "use" and hotbar.held in BUCKETS:
            if action in actions.pressed:  # repeating would take back what it had poured
                self._use_bucket(sight)
        elif hit := self.target(*sight):
            self._next_repeat[action] = self.clock.tick + _REPEAT_TICKS.get(action, 0)
            if action == "pick":
                hotbar.take(item_of(blocks, blocks[self.grid.state(hit.cell)].name))
            elif action == "attack":
                if edit := break_block(self.grid, hit.cell):
                    self.nature.effects.broken(edit)
            elif hotbar.held == FLINT_AND_STEEL:
                self.nature.effects.strike(hit.point)
                self.nature.explosives.ignite(hit.cell)
            else:  # a slot that names a block this version lacks is empty
                place_block(self.grid, self.player, hit, blocks.defaults.get(hotbar.held, AIR))

    def _use_bucket(self, sight: tuple[Point, Point]) -> None:
        fluid = BUCKETS.index(self.hotbar.held)
        if hit := cast_ray(self.grid, *sight, REACH, sources=fluid == DRY):
            self.hotbar.names[self.hotbar.selected] = BUCKETS[use_bucket(self.grid, hit, fluid)]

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
