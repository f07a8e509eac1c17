"""What the world does by itself in a tick: liquids flow, entities move, trees grow, fish swim."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from voxelsea.game.core.arrows import Arrows
from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.block_hooks import BlockHooks
from voxelsea.game.core.boats import Boats
from voxelsea.game.core.chat import Chat
from voxelsea.game.core.damage import Damage
from voxelsea.game.core.displays import Displays
from voxelsea.game.core.drops import Drops
from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.core.event_queues import EventQueues
from voxelsea.game.core.explosions import Explosions
from voxelsea.game.core.fish import FishSchools
from voxelsea.game.core.game_events import GameEvents
from voxelsea.game.core.hosting import Hosting
from voxelsea.game.core.item_behaviour import ItemBehaviour
from voxelsea.game.core.item_hooks import ItemHooks
from voxelsea.game.core.modding import Modding
from voxelsea.game.core.player import OWNER, Player, decode_player
from voxelsea.game.core.power import Power
from voxelsea.game.core.saved_state import WorldState, load_roster, load_rules
from voxelsea.game.core.weather import Weather
from voxelsea.game.protocol.events import (
    BlockBroken,
    BlockPlaced,
    BlocksRemoved,
    LiquidHardened,
    Message,
    Refused,
    RemovalReason,
    SoundEvent,
    Splashed,
    Teleported,
)
from voxelsea.game.protocol.roles import Role
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.arrays import Bool1, I64x1, I64x2
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.rng import seed_for
from voxelsea.world.base.space import NO_SIDE, Point, column_of
from voxelsea.world.content.block_types import DRY, LAVA, WATER
from voxelsea.world.content.declarations import mistake
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.entities import new_entities
from voxelsea.world.grid.journal import UNDO
from voxelsea.world.physics.mover import move_entities
from voxelsea.world.ticking.block_ticks import run_scheduled_ticks, simulated_rows
from voxelsea.world.world import World

FALLING_BLOCK = "falling"  # a kind of entity
LEAST_SPLASH = 0.15  # the speed of entry


class WorldSimulation:
    """A running world: its clock, rules, players and entities, and the tick of its blocks.

    Behaviours, players and commands all reach the world through it.
    """

    def __init__(
        self,
        world: World,
        settings: Settings,
        state: WorldState,
        block_behaviours: Mapping[str, type[BlockBehaviour]],
        entity_behaviours: Mapping[str, type[EntityBehaviour]],
        item_behaviours: Sequence[type[ItemBehaviour]],
        *,
        is_replica: bool = False,
    ) -> None:
        """A replica is a guest's copy, in which only that guest's own actions are predicted."""
        self.is_replica = is_replica
        self.world = world
        self.grid = world.grid
        self.content = world.content
        self.settings = settings
        self.state = state
        self.clock = state.clock
        self.rules = load_rules(world.file.meta)
        self.grid.scheduled_ticks.now = self.clock.tick
        self.grid.entities.next_id = state.next_entity_id
        self.players: dict[str, Player] = {}  # who are here now
        self.roles: dict[str, Role] = {}  # of those players, and of the console
        self.remote_names: set[str] = set()  # of those who are guests
        self.absent_players: dict[str, Player] = {}  # who have changed since the last save
        self.roster = load_roster(world.file.meta)
        self.hosting: Hosting | None = None  # while the world is open to guests
        self.mods: Modding | None = None  # once the `Simulation` has started them
        self.are_creatures_paused = False  # by the window, while their kernels are being compiled
        self.events = EventQueues()
        self.game_events = GameEvents()
        self.displays = Displays(self)
        self.chat = Chat(self.events, self.clock)
        self.simulated: Bool1 = np.zeros(0, np.bool_)  # by the grid's row, during a tick
        self.attached: Bool1 = self.grid.physics.attached_side != NO_SIDE  # plants and torches
        self.drops = Drops(self)
        self.damage = Damage(self)
        self.arrows = Arrows(self)
        self.boats = Boats(self)
        self.explosions = Explosions(self)
        self.fish = FishSchools(world)
        self.weather = Weather(self)
        self.block_hooks = BlockHooks(self, block_behaviours)
        self.item_hooks = ItemHooks(self, item_behaviours)
        self.power = Power(self)
        self._entity_behaviours = self._make_entity_behaviours(entity_behaviours)

    @property
    def bodily_players(self) -> list[Player]:
        """Those who can be seen and touched, which a spectator cannot."""
        return [player for player in self.players.values() if not player.is_spectator]

    @property
    def spectators_eyes(self) -> list[Point]:
        return [player.eye for player in self.players.values() if player.is_spectator]

    def player_numbered(self, number: int) -> Player | None:
        return next((own for own in self.players.values() if own.number == number), None)

    def advance_clock(self) -> None:
        self.clock.advance()
        self.grid.scheduled_ticks.now = self.clock.tick

    def tick(self) -> None:
        """Only the columns near a player are simulated."""
        centres = [column_of(player.position) for player in self.players.values()]
        self.simulated = simulated_rows(self.grid, centres, self.settings.simulation_distance)
        self.weather.tick()
        if len(self.grid.entities):
            self._tick_entities()
        self.block_hooks.tick_block_entities(self.simulated)
        due, edits = run_scheduled_ticks(self.grid, self.simulated)
        if len(due.addresses):
            self.block_hooks.run_scheduled(due)
        for edit in edits:
            self._after_physics(edit)
        self.block_hooks.run_random_ticks(self.simulated, self.rules.random_tick_speed)
        eyes = {name: player.eye for name, player in self.players.items()}
        guests = [eyes.pop(name) for name in sorted(self.remote_names)]
        self.fish.tick(list(eyes.values()), self.settings, guests, self.spectators_eyes)

    def seed_for(self, *purpose: object) -> int:
        """A random seed that depends only on the world, the tick and what it is for."""
        return seed_for(self.world.file.info.seed, self.clock.tick, *purpose) >> 31

    def is_survival(self, cause: int) -> bool:
        """Whether a transaction follows survival's rules: by its player's mode, or the world's."""
        author = self.grid.journal.author_of(cause)
        if author == UNDO:  # it only puts back, so no leaves decay for a log that it removes
            return False
        player = self.players.get(author or "")
        return not player.creative if player else self.rules.mode == "survival"

    def may_hurt(self, cause: int, victim: Player) -> bool:
        """Whether what a transaction has set off can hurt a player. Another's needs `pvp`."""
        author = self.grid.journal.author_of(cause)
        is_a_players = author == OWNER or author in self.players or author in self.roster.guests
        return self.rules.pvp or author == victim.name or not is_a_players

    def saved_player(self, name: str) -> Player | None:
        """A player who is not here, as they left."""
        items = self.content.items
        saved = self.absent_players.get(name)
        return saved or self.world.file.load_player(name, lambda data: decode_player(data, items))

    def are_survival(self, causes: I64x1) -> Bool1:
        survival = [cause for cause in np.unique(causes).tolist() if self.is_survival(cause)]
        return np.isin(causes, survival)

    def entity_behaviour(self, name: str) -> EntityBehaviour:
        return self._entity_behaviours[name][0]

    def spawn(self, kind: str, positions: ArrayLike, **fields: ArrayLike) -> None:
        """Adds an entity at each of some points. `fields` are those of `Entities`."""
        kinds = self.content.entity_kinds
        points = np.reshape(positions, (-1, 3))
        usual = {"kind": kinds[kind], "size": kinds.declared[kind].size}
        self.grid.spawn(new_entities(len(points), position=points, **(usual | fields)))

    def spawn_in_cells(self, kind: str, cells: I64x2, **fields: ArrayLike) -> None:
        """Adds an entity on the floor of each of some cells."""
        height = self.content.entity_kinds.declared[kind].size
        self.spawn(kind, np.add(cells, (0.5, height / 2, 0.5)), **fields)

    def drop_loot(self, edit: Edit, wanted: Bool1) -> None:
        """In survival, drops the loot of the blocks that an edit removed. `wanted` is by state."""
        if self.is_survival(edit.cause):
            self.drops.loot(*self.grid.removed_by(edit, wanted), edit.cause)

    def announce_removed(self, reason: RemovalReason, edit: Edit, wanted: Bool1) -> None:
        """Tells the clients which blocks an edit removed. `wanted` is by state."""
        cells, states = self.grid.removed_by(edit, wanted)
        if len(cells):
            self.events.broadcast(BlocksRemoved(reason, cells.tolist(), states.tolist()))

    def announce_broken(self, edit: Edit) -> None:
        """Tells the clients of a player's edit, whose first cell is the one that they struck."""
        if len(edit.addresses):
            x, y, z = self.grid.cells_at(edit.addresses[:1])[0].tolist()
            self.events.broadcast(BlockBroken((x, y, z), int(edit.old_states[0])))
        self.announce_removed("broken", edit, self.grid.blocks.tables.box_count > 0)

    def announce_placed(self, edit: Edit) -> None:
        x, y, z = self.grid.cells_at(edit.addresses[:1])[0].tolist()
        self.events.broadcast(BlockPlaced((x, y, z), int(edit.states[0])))

    def play_sound(self, sound: str, position: Point) -> None:
        self.events.broadcast(SoundEvent(sound, position))

    def tell(self, player: Player, text: str) -> None:
        self.events.send(player.name, Message(text))

    def refuse(self, player: Player, reason: object) -> None:
        self.events.send(player.name, Refused(str(reason)))

    def teleport(self, player: Player, position: Point) -> None:
        player.ride = player.hull = None
        player.place(position)
        player.velocity = (0.0, 0.0, 0.0)
        player.fall_distance = 0.0
        self.events.send(player.name, Teleported())

    def _make_entity_behaviours(
        self, classes: Mapping[str, type[EntityBehaviour]]
    ) -> dict[str, tuple[EntityBehaviour, Bool1]]:
        """Each behaviour that is in use, and for each kind whether it has that one."""
        kinds_by_behaviour = defaultdict[str, Bool1](lambda: np.zeros(MOST_KINDS, np.bool_))
        for number, (name, kind) in enumerate(self.content.entity_kinds.declared.items()):
            if kind.behaviour in classes:
                kinds_by_behaviour[kind.behaviour][number] = True
            elif kind.behaviour:
                raise mistake("entities.toml", name, unknown("behaviour", kind.behaviour, classes))
        return {name: (classes[name](self), kinds) for name, kinds in kinds_by_behaviour.items()}

    def _tick_entities(self) -> None:
        table = self.grid.entities
        kinds = self.content.entity_kinds.tables
        were_dry = table.all.fluid == DRY
        moved = move_entities(self.grid, kinds, self.simulated)
        self._announce_splashes(np.flatnonzero(were_dry & (table.all.fluid != DRY)))
        # By id, since each behaviour may add and remove entities before the next one runs.
        ids = table.all.id[moved]
        moved_kinds = table.all.kind[moved]
        self.block_hooks.enter(table.all, np.flatnonzero(moved))
        for behaviour, own_kinds in self._entity_behaviours.values():
            indices = table.indices_of(ids[own_kinds[moved_kinds]])
            if len(indices):
                behaviour.tick(table.all, indices)

    def _announce_splashes(self, entered: I64x1) -> None:
        if not len(entered):
            return
        entities = self.grid.entities.all.only(entered)
        speeds = entities.previous_position[:, 1] - entities.position[:, 1]
        heavy = self.content.entity_kinds.tables.is_block[entities.kind] & (speeds > LEAST_SPLASH)
        for fluid in (WATER, LAVA):
            own = heavy & (entities.fluid == fluid)
            if own.any():
                points = entities.previous_position[own].tolist()
                self.events.broadcast(Splashed(points, fluid, float(speeds[own].mean())))

    def _after_physics(self, edit: Edit) -> None:
        """Follows up the edit in which cells have flowed, fallen or caught fire."""
        grid = self.grid
        self.drop_loot(edit, self.attached)
        cells, states = grid.removed_by(edit, grid.physics.falls)
        if len(cells):
            self.spawn_in_cells(FALLING_BLOCK, cells, state=states, cause=edit.cause)
        self.explosions.light_removed(edit)
        self.announce_removed("washed_away", edit, self.attached)
        tables = grid.blocks.tables
        hardened = (tables.fluid[edit.old_states] != DRY) & tables.opaque[edit.states]
        if hardened.any():
            self.events.broadcast(LiquidHardened(grid.cells_at(edit.addresses[hardened]).tolist()))
