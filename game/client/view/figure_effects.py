"""The particles and sounds of creatures, and the flames on whoever burns."""

import numpy as np

from voxelsea.game.client.view.effects import Effects
from voxelsea.game.client.view.figure_motion import News
from voxelsea.game.client.view.figures import FigureTable
from voxelsea.game.client.view.particles import Burst, ParticleKind
from voxelsea.game.client.view.songs import Songs
from voxelsea.game.client.view.sound_queue import Cry
from voxelsea.game.client.view.swimmer_effects import SwimmerEffects
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.world.base.arrays import Bool1, F64x2, I64x1
from voxelsea.world.base.space import Point, cell_of
from voxelsea.world.content.block_types import DRY
from voxelsea.world.content.entity_kinds import MOST_KINDS
from voxelsea.world.content.voices import EARSHOT
from voxelsea.world.grid.creature_state import Activity

_SIGHT, _STEP_EARSHOT = 48, 12  # in blocks
_HEART_TICKS, _FUSE_TICKS, _CRACKLE_TICKS = 8, 4, 10
_CALL_GAP_TICKS = 14  # between idle calls, or a large herd would be a din
_ANGRY_HASTE = 2.5  # how much more often one calls while it attacks
_YOUNG_SPEED = 1.5  # of its calls, which makes them higher
_PLAYER_SIZE = (0.6, 1.8)

_PUFF = Burst(ParticleKind.STEAM, 14, size=0.75, spread=0.55, speed=0.06, rise=0.05, lift=0.3)
_HEART = Burst(ParticleKind.HEART, 1, size=0.34, spread=0.35, speed=0.02, rise=0.04, lift=0.2)
_HEARTS = _HEART._replace(each=7, spread=0.55, speed=0.06)
_FLAMES = Burst(ParticleKind.FLAME, 1, size=0.66, spread=0.15, speed=0.01, rise=0.04)
_FLAMES_EACH = 6
_FUSE = Burst(ParticleKind.SPARK, 2, size=0.07, speed=0.08, rise=0.14, lift=0.25)


class FigureEffects:
    """Turns what the figures near a player have just done into particles and sounds."""

    def __init__(
        self, sim: WorldSimulation, player: Player, figures: FigureTable, effects: Effects
    ) -> None:
        self._sim = sim
        self._player = player
        self._figures = figures
        self._particles = effects.particles
        self._sounds = effects.sounds
        self._swimmers = SwimmerEffects(sim, effects)
        self._rng = np.random.default_rng(0)
        self._songs = Songs(sim, player, effects.sounds)
        self._next_call = 0  # a tick
        self._call_chances = np.zeros(MOST_KINDS)  # in a tick, by kind
        for name, voice in sim.content.voices.items():
            self._call_chances[sim.content.entity_kinds[name]] = 1 / voice.pause / TICKS_PER_SECOND

    def tick(self, *, shows_own_body: bool) -> None:
        self._burn_players(shows_own_body)
        fallen = self._figures.take_fallen()
        if len(fallen):
            self._particles.emit(_PUFF, fallen)
            self._sounds.add_nearest("puff", fallen, self._player.eye)
        figures = self._figures
        if not len(figures.rows):
            return
        distances = np.linalg.norm(figures.rows["report"] - self._player.eye, axis=1)
        swimmers = np.flatnonzero(figures.rows["fastest_turn"])
        if len(swimmers):
            self._swimmers.tick(figures.indices[swimmers], figures.rows["news"][swimmers])
        self._songs.tick(figures.indices)
        rows = np.flatnonzero(distances < _SIGHT)
        rows = rows[distances[rows].argsort()]
        news = figures.rows["news"][rows]
        figures.rows["news"] = 0
        if len(rows):
            indices = figures.indices[rows]
            self._show(indices, news)
            heard = distances[rows] < EARSHOT
            self._call(indices[heard], news[heard])
            self._step(indices[_has(news, News.STEPPED) & (distances[rows] < _STEP_EARSHOT)])

    def _show(self, indices: I64x1, news: I64x1) -> None:
        entities = self._sim.grid.entities.all
        states = entities.creature
        tick = self._sim.clock.tick
        self._emit_above(_HEARTS, indices[_has(news, News.TAMED | News.BORN)])
        if tick % _HEART_TICKS == 0:
            self._emit_above(_HEART, indices[states["love_ticks"][indices] > 0])
        swelling = indices[states["activity"][indices] == Activity.SWELLING]
        self._emit_above(_FUSE, swelling)
        if len(swelling) and tick % _FUSE_TICKS == 0:
            self._sounds.add("fuse", self._place(swelling[0]), 1.6)
        burning = indices[states["burn_ticks"][indices] > 0]
        if len(burning):
            sizes = np.column_stack((entities.size[burning], entities.height[burning]))
            self._burn(entities.position[burning], sizes)

    def _emit_above(self, burst: Burst, indices: I64x1) -> None:
        if len(indices):
            entities = self._sim.grid.entities.all
            tops = entities.position[indices] + np.outer(entities.height[indices], (0, 0.5, 0))
            self._particles.emit(burst, tops)

    def _burn_players(self, shows_own_body: bool) -> None:
        for player in self._sim.players.values():
            if player.burn_ticks > 0:
                width, height = _PLAYER_SIZE
                if player is self._player and not shows_own_body:
                    height /= 2  # or the flames would blind them
                middle = np.add([player.position], (0, height / 2, 0))
                self._burn(middle, np.array([(width, height)]))

    def _burn(self, middles: F64x2, sizes: F64x2) -> None:
        """Wraps some boxes in flames. Their `sizes` are widths and heights."""
        shares = self._rng.uniform(-0.5, 0.5, (_FLAMES_EACH, len(middles), 3))
        self._particles.emit(_FLAMES, (middles + shares * sizes[:, (0, 1, 0)]).reshape(-1, 3))
        if self._sim.clock.tick % _CRACKLE_TICKS == 0:
            self._sounds.add_nearest("sizzle", middles, self._player.eye)

    def _call(self, indices: I64x1, news: I64x1) -> None:
        """The nearest that dies cries out, and the nearest that is hurt, and one that idles."""
        entities = self._sim.grid.entities.all
        states = entities.creature
        self._cry(indices[_has(news, News.DIED)], "death")
        self._cry(indices[_has(news, News.HURT)], "hurt")
        is_swimming = entities.fluid[indices] != DRY
        self._cry(indices[_has(news, News.AIMED) & is_swimming], "angry")  # it warns of a lunge
        if self._sim.clock.tick < self._next_call:
            return
        activities = states["activity"][indices]
        angry = (activities == Activity.CHASING) | (activities == Activity.AIMING)
        chances = self._call_chances[entities.kind[indices]] * np.where(angry, _ANGRY_HASTE, 1)
        calling = (self._rng.random(len(indices)) < chances) & (states["dying_ticks"][indices] == 0)
        if calling.any():
            self._cry(indices[calling], "angry" if angry[calling][0] else "idle")
            self._next_call = self._sim.clock.tick + _CALL_GAP_TICKS

    def _cry(self, indices: I64x1, mood: str) -> None:
        """Sounds the first of some creatures."""
        if not len(indices):
            return
        entities = self._sim.grid.entities.all
        index = indices[0]
        name = self._sim.content.entity_kinds.names[entities.kind[index]]
        call = self._sim.content.voices[name].call(mood)
        if call:
            speed = _YOUNG_SPEED if entities.creature["age"][index] < 0 else 1
            speed *= self._rng.uniform(0.92, 1.08)
            self._sounds.add_cry(Cry(f"{name} {mood}", self._place(index), call, speed))

    def _step(self, indices: I64x1) -> None:
        """Sounds the block under the first of some creatures."""
        if not len(indices):
            return
        grid = self._sim.grid
        x, y, z = self._place(indices[0])
        height = float(grid.entities.all.height[indices[0]])
        for depth in grid.ground.foot_depths:
            state = grid.state(cell_of((x, y - height / 2 - depth, z)))
            if grid.blocks.tables.collides[state]:
                self._sounds.add_block("patter", (x, y, z), state, min(height / 1.8, 1))
                return

    def _place(self, index: int) -> Point:
        x, y, z = self._sim.grid.entities.all.position[index].tolist()
        return x, y, z


def _has(news: I64x1, bits: int) -> Bool1:
    return (news & bits).astype(bool)
