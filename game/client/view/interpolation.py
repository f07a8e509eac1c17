"""Turns entities, fish and particles into instances to draw, at a moment between two ticks."""

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.client.view.particles import ParticleArray, ParticleKind
from voxelsea.game.core.boids import FishArray, Habits
from voxelsea.game.core.kept_fish import KEPT_FISH, kept_fish_of, kept_length
from voxelsea.game.entities.debris import FADING_TICKS
from voxelsea.render.frame.scene import InstanceBatch, Outline
from voxelsea.world.base.arrays import F64x2
from voxelsea.world.content.entity_kinds import EntityTables
from voxelsea.world.content.registry import Content
from voxelsea.world.grid.entities import Entities

_BLINK_TICKS, _BLINK_WHITENESS = 5, 0.65
_SWELL_TICKS, _SWELL = 10, 0.3
_WHOLE_BLOCK = 0.98  # what is so large only to fit down a shaft is drawn at full size
_DROP_TURN, _DROP_BOB = 0.05, 0.06
_KEPT_STROKE = 0.33  # in radians a tick
_GROWING_TICKS = 12  # a new fish grows from nothing, so that it does not pop into view

# A particle's outline, and then at its birth, middle and end: its colour, its glow, and its size.
_APPEARANCES = {
    ParticleKind.CHIP: (Outline.CHIP, "ffffffff ffffffff ffffffff", (0, 0, 0), (1, 1, 0.4)),
    ParticleKind.FIRE: (Outline.PUFF, "ffe9a0ff f4681cf8 3a3230c0", (1, 1, 0), (0.8, 1.2, 1.3)),
    ParticleKind.SMOKE: (Outline.PUFF, "2e292700 6f6b69e0 b8b6b600", (0, 0, 0), (0.6, 1.3, 1.6)),
    ParticleKind.STEAM: (
        Outline.PUFF,
        "ffffff98 f4f8ff58 ffffff00",
        (0.15, 0.15, 0.15),
        (0.6, 1.2, 1.5),
    ),
    ParticleKind.SPARK: (Outline.SQUARE, "fff8d0ff ffb030ff d83c10ff", (1, 1, 1), (1, 0.9, 0.3)),
    ParticleKind.DROP: (Outline.SQUARE, "ffffffe8 d8ecffe0 a8d0ffa0", (0, 0, 0), (1, 1, 0.6)),
    ParticleKind.BUBBLE: (
        Outline.RING,
        "e8f8ffe0 e8f8ffd0 e8f8ff90",
        (0.25, 0.25, 0.25),
        (1, 1, 0.8),
    ),
    ParticleKind.HEART: (Outline.HEART, "ff4060ff f5333cff f5333c80", (0.5,) * 3, (0.7, 1, 0.9)),
    ParticleKind.FLAME: (Outline.PUFF, "ffb838f0 f4681ce8 c8301090", (0.9,) * 3, (1, 0.85, 0.3)),
    ParticleKind.GLINT: (
        Outline.SQUARE,
        "eaffc0ff 70e858ff 38b048c0",
        (1, 0.7, 0.4),
        (0.6, 1, 0.2),
    ),
    ParticleKind.INK: (Outline.PUFF, "0c0a18f0 100e20c8 14122800", (0, 0, 0), (0.8, 1.5, 1.9)),
}
_OUTLINES = np.array([_APPEARANCES[kind][0] for kind in ParticleKind])
_STAGES = np.array(
    [
        np.column_stack((np.reshape(list(bytes.fromhex(colours)), (3, 4)) / 255, glows, sizes))
        for _, colours, glows, sizes in map(_APPEARANCES.__getitem__, ParticleKind)
    ]
)
_NOTHING = InstanceBatch(
    np.zeros((0, 3)), np.zeros(0), np.zeros(0, np.uint16), *np.zeros((2, 0, 4))
)


def block_instances(entities: Entities, kinds: EntityTables, blend: float) -> InstanceBatch:
    """The entities that are drawn as blocks, such as debris and lit TNT."""
    shown = np.flatnonzero(kinds.is_block.take(entities.kind))
    if not len(shown):
        return _NOTHING
    kind = entities.kind[shown]
    timer = entities.timer[shown]
    size = entities.size[shown]
    left = timer + 1 - blend
    swell = np.where(kinds.fuse[kind], _SWELL * np.clip(1 - left / _SWELL_TICKS, 0, 1) ** 3, 0)
    faded = np.where(kinds.fades[kind], np.clip(1 - left / FADING_TICKS, 0, 1), 0)
    sizes = np.where(size >= _WHOLE_BLOCK, 1, size) * (1 + swell - faded / 2)
    positions = _lerp(entities.previous_position[shown], entities.position[shown], blend)
    positions[:, 1] += (sizes - size) / 2  # its underside stays on the ground
    white = np.where(kinds.fuse[kind] & (timer // _BLINK_TICKS % 2 == 0), _BLINK_WHITENESS, 0)
    colours = np.column_stack((white, white, white, 1 - faded))
    rotations = _lerp(entities.previous_rotation[shown], entities.rotation[shown], blend)
    return InstanceBatch(positions, sizes, entities.state[shown], colours, rotations)


def item_instances(entities: Entities, kinds: EntityTables, blend: float) -> InstanceBatch:
    """The entities that are drawn as items. Each turns and bobs, and a stack shows as two."""
    firsts = np.flatnonzero(kinds.is_item.take(entities.kind))
    if not len(firsts):
        return _NOTHING
    shown = np.concatenate((firsts, firsts[entities.amount[firsts] > 1]))
    phases = (entities.timer[shown] + blend) * _DROP_TURN + entities.rotation[shown, 0]
    positions = _lerp(entities.previous_position[shown], entities.position[shown], blend)
    positions[:, 1] += _DROP_BOB * (2.5 + np.sin(2 * phases))
    positions[len(firsts) :] += _DROP_BOB
    colours = np.tile((0.0, 0.0, 0.0, 1.0), (len(shown), 1))
    sizes = entities.size[shown]
    return InstanceBatch(positions, sizes, entities.item[shown], colours, phases[:, None])


def fish_instances(fish: FishArray, habits: Habits, blend: float) -> InstanceBatch:
    if not len(fish):
        return _NOTHING
    east, up, south = _between(fish, "velocity", blend).T
    stroke = _between(fish, "stroke", blend) % (2 * np.pi)
    extras = np.column_stack(
        (np.arctan2(south, east), np.arctan2(up, np.hypot(east, south)), stroke)
    )
    grown = np.clip((fish["age"] + blend - 1) / _GROWING_TICKS, 0, 1)
    sizes = habits["size"][fish["species"]] * (0.8 + fish["id"] % 41 / 100) * grown
    shades = np.repeat(0.9 + fish["id"][:, None] % 11 / 100, 4, axis=1)
    return InstanceBatch(_between(fish, "position", blend), sizes, fish["species"], shades, extras)


def kept_fish_instances(
    entities: Entities, content: Content, ticks: float, blend: float
) -> InstanceBatch:
    """The fish that have been set free. One of a species that the game has lost is not shown."""
    kept = np.flatnonzero(entities.kind == content.entity_kinds[KEPT_FISH])
    if not len(kept):
        return _NOTHING
    numbers = {name: number for number, name in enumerate(content.fish)}
    names = [kept_fish_of(content.items.data.texts[data]).species for data in entities.data[kept]]
    species = np.array([numbers.get(name, 0) for name in names], np.uint16)
    sizes = [kept_length(content.fish[name]) if name in numbers else 0 for name in names]
    before = entities.previous_rotation[kept, 0]
    turn = (entities.rotation[kept, 0] - before + np.pi) % (2 * np.pi) - np.pi
    strokes = (_KEPT_STROKE * ticks + entities.id[kept] % 7) % (2 * np.pi)
    extras = np.column_stack((before + turn * blend, np.zeros(len(kept)), strokes))
    positions = _lerp(entities.previous_position[kept], entities.position[kept], blend)
    return InstanceBatch(positions, np.array(sizes), species, np.ones((len(kept), 4)), extras)


def particle_instances(particles: ParticleArray, blend: float) -> InstanceBatch:
    if not len(particles):
        return _NOTHING
    age = np.clip((particles["age"] + blend - 1) / particles["life"], 0, 1)
    birth, middle, end = _STAGES[particles["kind"]].transpose(1, 0, 2)
    extreme = np.where(age[:, None] < 0.5, birth, end)
    now = middle + (extreme - middle) * np.abs(2 * age - 1)[:, None]
    extras = np.column_stack((_OUTLINES[particles["kind"]], now[:, 4], particles["variety"], age))
    positions = _between(particles, "position", blend)
    sizes = particles["size"] * now[:, 5]
    return InstanceBatch(positions, sizes, particles["state"], now[:, :4], extras)


def _between(records: NDArray[np.void], field: str, blend: float) -> F64x2:
    return _lerp(records[f"{field}_before"], records[field], blend)


def _lerp(before: F64x2, now: F64x2, blend: float) -> F64x2:
    between: F64x2 = before + (now - before) * blend
    return between
