"""What the mouse buttons do, and to what."""

import math
from collections.abc import Callable

from voxelsea.game.core.item_behaviour import Use
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.items.names import BOAT, BOW, BUCKETS, FISH_BUCKET, FISHING_ROD, RAW_FISH, WAND
from voxelsea.game.items.stacks import Stack
from voxelsea.game.phrases import display_name
from voxelsea.game.player.boat_use import BoatUse
from voxelsea.game.player.bow import Bow
from voxelsea.game.player.brushes import BrushTool
from voxelsea.game.player.building import break_block, propose_breaking, propose_using
from voxelsea.game.player.combat import Combat, Victim
from voxelsea.game.player.fish_buckets import FishBuckets
from voxelsea.game.player.fishing import Fishing
from voxelsea.game.player.hunger import Eating
from voxelsea.game.player.husbandry import answers_to, tend
from voxelsea.game.player.mining import Mining
from voxelsea.game.player.region_editor import TOOL_REACH, RegionEditor
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import FishCaught
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import (
    Cell,
    Point,
)
from voxelsea.world.content.block_types import DRY, WATER
from voxelsea.world.grid.ground import Hit
from voxelsea.world.physics.raycast import cast_ray

SWING_TICKS = 5
_REPEAT_TICKS = {"attack": 5, "use": 4, "pick": 0}  # while the button stays down
_STROKES = ("attack", "use")
_AFTER_BLOCK_USE_TICKS, _AFTER_PASTE_TICKS = 10, 20
_GUEST_SLACK = 2.5  # a guest shows each school where it is, but not each fish


class Interaction:
    """A player's attack, use and pick buttons: what they aim at, and what answers them."""

    def __init__(
        self,
        sim: WorldSimulation,
        player: Player,
        editor: RegionEditor,
        paste: Callable[[Cell], None],
    ) -> None:
        """`paste` starts pasting the clipboard, with its lowest corner in a cell."""
        self._sim = sim
        self._player = player
        self._inventory = player.inventory
        self._editor = editor
        self._paste = paste
        self._next_repeat = dict.fromkeys(_REPEAT_TICKS, 0)
        self.brush = BrushTool(sim, player)
        self.mining = Mining(sim, player, self.brush)
        self.eating = Eating(sim, player)
        self.bow = Bow(sim, player)
        self.combat = Combat(sim, player)
        self.boat_use = BoatUse(sim, player)
        self._fishing = Fishing(sim, player)
        self._fish_buckets = FishBuckets(sim, player)
        self.clicked_creature = 0  # its id, or a boat's, if the buttons have met one in this tick
        self._has_dug = False  # since the attack button went down
        self._is_tending = False  # the use button went down on a creature or a boat
        # The player's own count of ticks, since a guest's do not keep step with the world's.
        self.ticks = 0
        self.swung_at = -math.inf

    def tick(self, actions: Actions) -> None:
        self.ticks += 1
        eye, look = actions.sight or (self._player.eye, self._player.look)
        if not actions.pressed.isdisjoint(("drop", "drop_stack")):
            thrown = self._inventory.hand.take(1 if "drop" in actions.pressed else None)
            self._sim.drops.throw(thrown, self._player)
        self._fishing.tick()
        if self._meet_body(actions, eye, look):
            self.mining.tick(None)
            self.eating.tick(held_down=False)
            return
        self.bow.tick(held_down="use" in actions and not self._holds_a_mods_item)
        is_mining = "attack" in actions and not (self._player.creative or self._editor.pasting)
        mined = self.aim(eye, look) if is_mining and self._player.may_build else None
        if mined:
            self._has_dug = True
        self.mining.tick(mined)
        if "attack" in actions.pressed:
            self._refuse_if_unbreakable(self.aim(eye, look))
        if is_mining and self.ticks >= self.swung_at + SWING_TICKS:
            self._swing()
            self._strike_at_fish(eye, look, _GUEST_SLACK if "catch" in actions else 0)
        self.eating.tick(held_down="use" in actions and not is_mining)
        if actions.held.isdisjoint(_STROKES) or not actions.pressed.isdisjoint(_STROKES):
            self.brush.release()
        button = next((name for name in _REPEAT_TICKS if self._is_due(name, actions)), None)
        if button and self._editor.pasting:
            self._click_while_pasting(button, actions, eye, look)
        elif button and not is_mining:
            try:
                self._click(button, actions, eye, look)
            except GameError as error:
                if button in actions.pressed:  # a button that stays down is refused quietly
                    self._sim.refuse(self._player, error)

    def aim(self, eye: Point, look: Point, *, scooping: bool = False) -> Hit | None:
        has_tool = self.brush.in_hand or self._inventory.held == WAND or self._editor.pasting
        reach = TOOL_REACH if has_tool and self._player.creative else self._player.reach
        return cast_ray(self._sim.grid, eye, look, reach, sources=scooping)

    def paste_corner(self, eye: Point, look: Point) -> Cell:
        """Where the lowest corner of the clipboard would go."""
        return self._editor.preview_corner(self._player, eye, look)

    @property
    def _holds_a_mods_item(self) -> bool:
        """Its behaviour takes the place of the game's."""
        return self._inventory.held in self._sim.item_hooks.added

    def _swing(self) -> None:
        self.swung_at = self.ticks
        self._player.swings += 1

    def _is_due(self, button: str, actions: Actions) -> bool:
        if button in actions.pressed:
            return True
        if button == "use" and self._inventory.held in BUCKETS:
            return False  # it would pour out at once what it had just taken
        return button in actions.held and self.ticks >= self._next_repeat[button]

    def _wait(self, button: str, ticks: int) -> None:
        self._next_repeat[button] = self.ticks + ticks

    def _click_while_pasting(self, button: str, actions: Actions, eye: Point, look: Point) -> None:
        """Use pastes, attack cancels, and pick has a nudged preview follow the aim again."""
        if button == "pick":
            self._editor.pinned_at = None
        elif button in actions.pressed:
            if button == "use":
                self._paste(self.paste_corner(eye, look))
            self._editor.pasting = False
            self._wait(button, _AFTER_PASTE_TICKS)

    def _click(self, button: str, actions: Actions, eye: Point, look: Point) -> None:
        scooping = button == "use" and self._inventory.held == BUCKETS[DRY]
        hit = self.aim(eye, look, scooping=scooping)
        just_pressed = button in actions.pressed
        is_busy = self.eating.ticks or self.bow.drawn_ticks
        if button != "pick" and (hit or just_pressed) and not is_busy:
            self._swing()
        if not hit:
            if button == "use":
                self._use_item(None, actions, eye, look)
            return
        self._wait(button, _REPEAT_TICKS[button])
        if button == "pick":
            self._pick(hit)
        elif self._inventory.held == WAND:
            self._mark_corner(1 if button == "use" else 0, hit.cell, aloud=just_pressed)
        elif self.brush.in_hand and not self.brush.adds_and_removes:
            propose_breaking(self._sim, self._player, hit.cell)
            self.brush.rework(hit)
        elif button == "attack":
            self._attack(hit)
        else:
            self._use(hit, actions, eye, look)

    def _mark_corner(self, index: int, cell: Cell, *, aloud: bool) -> None:
        news = self._editor.mark_corner(index, cell)
        if aloud:
            self._sim.tell(self._player, news)

    def _use(self, hit: Hit, actions: Actions, eye: Point, look: Point) -> None:
        """The block has the first say, unless the player sneaks."""
        propose_using(self._sim, self._player, hit)
        hooks = self._sim.block_hooks
        just_pressed = "use" in actions.pressed
        if "sneak" not in actions and hooks.use(self._player, hit.cell, just_pressed=just_pressed):
            self._wait("use", _AFTER_BLOCK_USE_TICKS)
        elif not self.brush.in_hand:
            self._use_item(hit, actions, eye, look)
        elif edit := self.brush.add(hit):
            self._sim.announce_placed(edit)

    def _use_item(self, hit: Hit | None, actions: Actions, eye: Point, look: Point) -> None:
        just_pressed = "use" in actions.pressed
        if not self._holds_a_mods_item:
            if just_pressed and self._use_on_water(actions, eye, look):
                return
            if self._inventory.held == BOW and not self.bow.has_arrow:
                raise GameError("you have no arrows")
        item = self._inventory.held_type
        try:
            target = hit if self._player.may_build else None
            behaviour = self._sim.item_hooks.of(self._inventory.held)
            behaviour.used(self._player, Use(target, just_pressed, "sneak" in actions))
        except GameError:
            if not self.eating.ticks:  # what could not be planted is being eaten
                raise
        if (item.food or item.heals) and not (hit and item.plants) and self.eating.refusal:
            raise GameError(self.eating.refusal)

    def _use_on_water(self, actions: Actions, eye: Point, look: Point) -> bool:
        """Uses an item that aims for itself, at water or at a fish. Returns whether it has."""
        held = self._inventory.held
        if held == BOAT:
            self.boat_use.launch(eye, look)
        elif held == FISHING_ROD:
            self._fishing.use()
        elif not self._player.may_build:  # a fish comes and goes with its water
            return False
        elif held == FISH_BUCKET:
            self._fish_buckets.release(eye, look)
        elif held in (BUCKETS[DRY], BUCKETS[WATER]):
            # A guest who saw no fish there meant to fill the bucket, or to pour it.
            guest_slack = _GUEST_SLACK if "catch" in actions else None
            is_guest = self._player.name in self._sim.remote_names
            return self._fish_buckets.scoop(eye, look, guest_slack if is_guest else 0)
        else:
            return False
        return True

    def _attack(self, hit: Hit) -> None:
        self._has_dug = True
        if hit.cell[1] == 0 and not self.brush.in_hand:  # the world's floor never breaks
            return
        propose_breaking(self._sim, self._player, hit.cell)
        blocks = self._sim.grid.blocks
        if blocks[self._sim.grid.state(hit.cell)].smooth or self.brush.in_hand:
            edit = self.brush.remove(hit)
        else:
            edit = break_block(self._sim, self._player, hit.cell)
        if edit:
            self._sim.announce_broken(edit)

    def _refuse_if_unbreakable(self, hit: Hit | None) -> None:
        if not hit or self._inventory.held == WAND or self._editor.pasting:
            return
        state = self._sim.grid.state(hit.cell)
        is_too_hard = math.isinf(self._sim.content.loot[state].hardness)
        if not self._player.may_build:
            self._sim.refuse(self._player, "no block can be broken in adventure")
        elif hit.cell[1] == 0 or (is_too_hard and not self._player.creative):
            name = display_name(self._sim.grid.blocks[state].bare_name)
            self._sim.refuse(self._player, f"that {name} cannot be broken")

    def _free_reach(self, eye: Point, look: Point) -> float:
        """How far a blow goes before it meets a block."""
        hit = self.aim(eye, look)
        return min(math.dist(eye, hit.point) if hit else math.inf, self._player.reach)

    def _meet_body(self, actions: Actions, eye: Point, look: Point) -> bool:
        """Lets a creature, player or boat in the way take the buttons. Returns whether one has."""
        self.clicked_creature = 0
        if "attack" in actions.pressed or "attack" not in actions.held:
            self._has_dug = False
        if "use" in actions.pressed or "use" not in actions.held:
            self._is_tending = False
        has_tool = self._editor.pasting or self.brush.in_hand or self._inventory.held == WAND
        if has_tool or not ("attack" in actions or "use" in actions.pressed):
            return self._is_tending
        body = self.combat.body_in_sight(eye, look, actions.creature)
        if isinstance(body, OneCreature):
            self.clicked_creature = body.id
        if body and "attack" in actions:
            self._fight(body)
            return True
        if isinstance(body, OneCreature) and answers_to(body, self._player):
            self._tend(body)
            return True
        return self._meet_boat(actions, eye, look) or self._is_tending

    def _meet_boat(self, actions: Actions, eye: Point, look: Point) -> bool:
        index = self.boat_use.in_sight(eye, look, actions.creature)
        if index is None or ("attack" not in actions and "sneak" in actions):
            return False
        self.clicked_creature = int(self._sim.grid.entities.all.id[index])
        if "attack" not in actions:
            self._board(index)
        elif not self._has_dug and self.ticks >= self.swung_at + SWING_TICKS:
            self._swing()
            if not self._sim.is_replica:
                self.boat_use.strike(index)
        return True

    def _board(self, index: int) -> None:
        self._is_tending = True
        try:
            if not self._sim.is_replica:
                self._sim.boats.board(self._player, index)
        except GameError as error:
            self._sim.refuse(self._player, error)

    def _fight(self, victim: Victim) -> None:
        """A button that is down for digging strikes only a monster that gets in the way."""
        is_monster = isinstance(victim, OneCreature) and victim.kind.monster
        if (is_monster or not self._has_dug) and self.combat.strike(victim, self.ticks):
            self._swing()

    def _tend(self, creature: OneCreature) -> None:
        self._is_tending = True
        self._swing()
        try:
            if not self._sim.is_replica:
                tend(self._sim, creature, self._player)
        except GameError as error:
            self._sim.refuse(self._player, error)

    def _strike_at_fish(self, eye: Point, look: Point, slack: float) -> None:
        if caught := self._sim.fish.catch(eye, look, self._free_reach(eye, look), slack):
            self._sim.drops.give(Stack(RAW_FISH, 1), self._player)
            self._sim.events.broadcast(FishCaught(caught.point))

    def _pick(self, hit: Hit) -> None:
        grid = self._sim.grid
        item = self._sim.content.items.of_block(grid.blocks[grid.state(hit.cell)].name)
        if self._player.creative:
            self._sim.drops.give(self._inventory.pick(item), self._player)
        elif not self._inventory.equip(item):
            raise GameError(f"you have no {display_name(item)}")
