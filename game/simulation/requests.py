"""Checks each request of a player, and carries it out."""

import math
from dataclasses import replace

from voxelsea.game.blocks.sign import Sign
from voxelsea.game.core.player import OWNER
from voxelsea.game.core.tasks import Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.inventory import ALL_SLOTS, HOTBAR
from voxelsea.game.items.stacks import Slot, Stack, click, gather, spread, swap
from voxelsea.game.phrases import display_name
from voxelsea.game.player.controller import PlayerController
from voxelsea.game.player.crafting import craft, describe_smelting
from voxelsea.game.player.respawn import travel
from voxelsea.game.player.sender import Sender
from voxelsea.game.player.surroundings import check_position, container_slots, load_around_player
from voxelsea.game.protocol import requests
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import Request, SlotRef
from voxelsea.game.protocol.roles import Role
from voxelsea.game.settings.settings import OPTIONS
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.base.space import Cell, Point, in_world
from voxelsea.world.content.crafting import FURNACE
from voxelsea.world.physics.collision import GRAIN
from voxelsea.world.physics.raycast import cast_ray

_FURTHEST_VIEW = 512
_SIGHT_MARGIN = 1.0  # for crouching and the bob of the head
_MOST_CRAFTED = 6400
_LONGEST_SKIN = 32
_OF_VISITORS = (
    requests.Act,
    requests.Look,
    requests.SetView,
    requests.SetPreferences,
    requests.SelectSlot,
    requests.AnswerForm,
    requests.AddWaypoint,
    requests.RemoveWaypoint,
    requests.CancelPaste,
    requests.PutAwayCarried,
)
_OF_SPECTATORS = (requests.Rename, requests.Travel)  # beside those
_MAY_DROP = (
    requests.ThrowStack,
    requests.PutAwayCarried,
    requests.TakeFromPalette,
    requests.PickItem,
    requests.Craft,
)


class RequestHandler:
    """Checks one player's requests, and carries out those that are allowed. The rest raise."""

    def __init__(self, sim: WorldSimulation, sender: Sender, controller: PlayerController) -> None:
        self._sim = sim
        self._sender = sender
        self._controller = controller
        self._player = controller.player
        self._inventory = controller.player.inventory

    def handle(self, request: Request) -> Task[None] | None:
        """Returns a task for one that may have to wait for columns."""
        player = self._player
        if not isinstance(request, _OF_VISITORS):
            _require(self._sender.role >= Role.PLAYER, "that needs the role player")
            is_allowed = not player.is_spectator or isinstance(request, _OF_SPECTATORS)
            _require(is_allowed, "a spectator can only look")
        match request:
            case requests.Act(actions):
                self._sender.actions = self._checked(actions)
            case requests.Look(yaw, pitch):
                _require(math.isfinite(yaw) and math.isfinite(pitch), "that is no direction")
                player.face(yaw, pitch)
            case requests.SetView(distance, angle):
                _require(0 <= distance <= _FURTHEST_VIEW and 0 <= angle <= 360, "that is no view")
                self._controller.view = request
            case requests.SetPreferences(skin, flight_speed):
                _require(len(skin) <= _LONGEST_SKIN and skin.isidentifier(), "that is no skin")
                speeds = OPTIONS["flight_speed"]
                _require(speeds.low <= flight_speed <= speeds.high, "that is no speed")
                self._controller.preferences = request
                player.skin = skin
            case requests.Rename(name):
                _require(player.name == OWNER, "only the world's owner can change their name")
                self._sim.roster.rename_owner(name)
                player.nickname = self._sim.roster.owner_name
            case requests.ResizeBrush(steps):
                self._controller.interaction.brush.resize(steps)
            case requests.CancelPaste():
                self._sender.editor.pasting = False
            case requests.PinPaste(corner):
                _require(in_world(corner), "that is outside the world")
                if self._sender.editor.pasting:
                    self._sender.editor.pin_preview(corner)
            case requests.WriteSign(cell, lines):
                self._sim.block_hooks.instance_of(Sign).write_by_hand(player, cell, lines)
            case requests.AnswerForm():
                self._sim.displays.answer(player, request)
            case requests.AddWaypoint(name):
                player.add_waypoint(name)
            case requests.RemoveWaypoint(name):
                player.waypoints.pop(name, None)
            case requests.Travel(position):
                _require(player.creative, "there is no travelling in survival")
                _require(self._sender.role >= Role.BUILDER, "that needs the role builder")
                check_position(position)
                return travel(self._sim, player, position)
            case _ if isinstance(request, _MAY_DROP):
                return self._handle_with_drops(request)
            case _:
                self._handle_slots(request)
        return None

    def _handle_slots(self, request: Request) -> None:
        inventory = self._inventory
        match request:
            case requests.SelectSlot(index):
                inventory.selected = _hotbar_index(index)
            case requests.ClickSlot(slot, splitting):
                click(inventory.carried, self._slot(slot), splitting=splitting)
            case requests.ShiftClickSlot(slot, container):
                inventory.shift(self._slot(slot), self._container_slots(container))
            case requests.SpreadStack(slots, splitting):
                targets = [self._slot(slot) for slot in dict.fromkeys(slots)]
                spread(inventory.carried, targets, splitting=splitting)
            case requests.GatherStack(container):
                gather(inventory.carried, [*self._container_slots(container), *inventory.slots])
            case requests.DiscardCarried():
                _require(self._player.creative, "there is no bin in survival")
                inventory.carried.take()
            case requests.SwapWithHotbar(slot, index):
                swap(self._slot(slot), inventory.slot(_hotbar_index(index)))
            case _:
                raise GameError(f"there is no request {type(request).__name__}")

    def _handle_with_drops(self, request: Request) -> Task[None]:
        """These may drop items, which needs the player's column."""
        yield from load_around_player(self._sim, self._player)
        drops = self._sim.drops
        match request:
            case requests.ThrowStack(slot, whole):
                drops.throw(self._slot(slot).take(None if whole else 1), self._player)
            case requests.PutAwayCarried():
                drops.give(self._inventory.carried.take(), self._player)
            case requests.TakeFromPalette(item, index):
                displaced = self._take_from_palette(self._creative_item(item), index)
                drops.give(displaced, self._player)
            case requests.PickItem(item):
                displaced = self._inventory.pick(self._creative_item(item))
                drops.give(displaced, self._player)
            case requests.Craft(item, times):
                self._craft(item, times)

    def _take_from_palette(self, item: str, index: int | None) -> Stack:
        """Returns what made way for it, and had nowhere to go."""
        slot = self._inventory.hand if index is None else self._slot(SlotRef(index))
        _require(slot.accepts(item), f"{display_name(item)} is not worn there")
        return self._inventory.replace(slot, item)

    def _craft(self, item: str, times: int) -> None:
        recipe = self._sim.content.recipes.by_item.get(item)
        if not recipe:
            raise GameError(f"no recipe makes {quoted(item)}")
        _require(0 < times <= _MOST_CRAFTED, "that is no number of times")
        count = craft(self._sim, self._player, recipe, times) * recipe.amount
        if recipe.station == FURNACE:
            text = describe_smelting(self._sim, self._player, display_name(item), count)
            self._sim.tell(self._player, f"{text}. Open it to take what is done")

    def _checked(self, actions: Actions) -> Actions:
        """With the player's own line of sight, if the client's is not a likely one."""
        if actions.sight:
            eye, look = actions.sight
            # The picture was drawn between the last two ticks.
            is_near = math.dist(eye, self._player.eye) <= self._controller.speed + _SIGHT_MARGIN
            is_direction = math.isclose(math.hypot(*look), 1, rel_tol=1e-3)
            if not (is_near and is_direction and self._is_in_view(eye)):
                return replace(actions, sight=None)
        return actions

    def _is_in_view(self, point: Point) -> bool:
        """Whether no block is between the player's eye and a point, or they could reach past it."""
        eye = self._player.eye
        distance = math.dist(eye, point)
        if distance < GRAIN:
            return True
        east, up, south = ((to - start) / distance for start, to in zip(eye, point, strict=True))
        return cast_ray(self._sim.grid, eye, (east, up, south), distance) is None

    def _creative_item(self, text: str) -> str:
        _require(self._player.creative, "there is no palette in survival")
        return self._sim.content.items.parse(text)

    def _slot(self, ref: SlotRef) -> Slot:
        if ref.container is None:
            _require(0 <= ref.index < ALL_SLOTS, "there is no such slot")
            return self._inventory.slot(ref.index)
        slots = self._container_slots(ref.container)
        _require(0 <= ref.index < len(slots), "there is no such slot")
        return slots[ref.index]

    def _container_slots(self, cell: Cell | None) -> list[Slot]:
        return container_slots(self._sim, self._player, cell) if cell else []


def _hotbar_index(index: int) -> int:
    _require(0 <= index < HOTBAR, "there is no such slot")
    return index


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise GameError(reason)
