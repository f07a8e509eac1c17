"""How bodies, drops, fish and particles look at a moment between two ticks."""

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.client.view.particles import ParticleArray, ParticleKind
from voxelsea.game.core.boids import FishArray, Habits
from voxelsea.game.simulation.bodies import BLOCK_SIZE, DEBRIS, TNT, BodyArray
from voxelsea.game.simulation.physics import FADING_TICKS
from voxelsea.render.frame.scene import InstanceBatch, Outline
from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.records import joined

_BLINK_TICKS, _BLINK_WHITENESS = 5, 0.65
_SWELL_TICKS, _SWELL = 10, 0.3
_DROP_TURN, _DROP_BOB = 0.05, 0.06
_GROWING_TICKS = 12  # a new fish grows from nothing, so that it does not pop into view

# A speck's outline, and then at its birth, middle and end: its colour, its glow, and its size.
_LOOKS = {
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
}
_OUTLINES = np.array([_LOOKS[speck][0] for speck in ParticleKind])
_STAGES = np.array(
    [
        np.column_stack((np.reshape(list(bytes.fromhex(colours)), (3, 4)) / 255, glows, sizes))
        for _, colours, glows, sizes in map(_LOOKS.__getitem__, ParticleKind)
    ]
)
_NOTHING = InstanceBatch(
    np.zeros((0, 3)), np.zeros(0), np.zeros(0, np.uint16), *np.zeros((2, 0, 4))
)


def body_looks(bodies: BodyArray, blend: float) -> InstanceBatch:
    if not len(bodies):
        return _NOTHING
    left = bodies["timer"] + 1 - blend
    is_tnt, is_debris = bodies["kind"] == TNT, bodies["kind"] == DEBRIS
    swell = is_tnt * _SWELL * np.clip(1 - left / _SWELL_TICKS, 0, 1) ** 3
    faded = is_debris * np.clip(1 - left / FADING_TICKS, 0, 1)
    sizes = np.where(is_debris, bodies["size"], bodies["size"] / BLOCK_SIZE) * (
        1 + swell - faded / 2
    )
    positions = _between(bodies, "position", blend)
    positions[:, 1] += (sizes - bodies["size"]) / 2  # its underside stays on the ground
    white = is_tnt * (bodies["timer"] // _BLINK_TICKS % 2 == 0) * _BLINK_WHITENESS
    colours = np.column_stack((white, white, white, 1 - faded))
    return InstanceBatch(
        positions, sizes, bodies["state"], colours, _between(bodies, "turn", blend)
    )


def drop_looks(drops: BodyArray, blend: float) -> InstanceBatch:
    """Each turns and bobs. A stack of several shows as two."""
    if not len(drops):
        return _NOTHING
    several = drops[drops["count"] > 1]
    both = joined(drops, several)
    phases = (both["timer"] + blend) * _DROP_TURN + both["turn"][:, 0]
    positions = _between(both, "position", blend)
    positions[:, 1] += _DROP_BOB * (2.5 + np.sin(2 * phases))
    positions[len(drops) :] += _DROP_BOB
    return InstanceBatch(
        positions, both["size"], both["item"], np.eye(4)[[3] * len(both)], phases[:, None]
    )


def fish_looks(fish: FishArray, habits: Habits, blend: float) -> InstanceBatch:
    if not len(fish):
        return _NOTHING
    east, up, south = _between(fish, "velocity", blend).T
    stroke = _between(fish, "stroke", blend) % (2 * np.pi)
    own = np.column_stack((np.arctan2(south, east), np.arctan2(up, np.hypot(east, south)), stroke))
    grown = np.clip((fish["age"] + blend - 1) / _GROWING_TICKS, 0, 1)
    sizes = habits["size"][fish["species"]] * (0.8 + fish["id"] % 41 / 100) * grown
    shades = np.repeat(0.9 + fish["id"][:, None] % 11 / 100, 4, axis=1)
    return InstanceBatch(_between(fish, "position", blend), sizes, fish["species"], shades, own)


def particle_looks(particles: ParticleArray, blend: float) -> InstanceBatch:
    if not len(particles):
        return _NOTHING
    wear = np.clip((particles["age"] + blend - 1) / particles["life"], 0, 1)
    birth, middle, end = _STAGES[particles["speck"]].transpose(1, 0, 2)
    now = (
        middle
        + (np.where(wear[:, None] < 0.5, birth, end) - middle) * np.abs(2 * wear - 1)[:, None]
    )
    own = np.column_stack((_OUTLINES[particles["speck"]], now[:, 4], particles["variety"], wear))
    positions, sizes = _between(particles, "position", blend), particles["size"] * now[:, 5]
    return InstanceBatch(positions, sizes, particles["state"], now[:, :4], own)


def _between(things: NDArray[np.void], field: str, blend: float) -> F64x2:
    before = things[f"{field}_before"]
    between: F64x2 = before + (things[field] - before) * blend
    return between
