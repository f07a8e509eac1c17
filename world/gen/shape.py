"""The shape of the land: density on a coarse lattice, and blocks wherever it is above zero."""

import numpy as np

from world.arrays import F64x2, F64x3, U16x3
from world.gen.fields import MARGIN, STEP
from world.gen.noise import Octaves, lerp, volume_noise
from world.jit import helper, kernel
from world.space import HEIGHT, SIDE, ColumnKey

_ACROSS = SIDE // STEP + 1
_UPWARD = HEIGHT // STEP + 1


@kernel
def terrain_density(height: F64x2, roughness: F64x2, noise: Octaves, key: ColumnKey) -> F64x3:
    """[y, z, x] on the lattice. Where the noise changes faster than y, the land overhangs."""
    density = np.empty((_UPWARD, _ACROSS, _ACROSS), np.float64)
    for k in range(_ACROSS):
        for i in range(_ACROSS):
            x, z = key[0] * SIDE + i * STEP, key[1] * SIDE + k * STEP
            strength = roughness[k + MARGIN, i + MARGIN]
            for j in range(_UPWARD):
                depth = height[k + MARGIN, i + MARGIN] - j * STEP
                # Far from the surface the noise cannot change the sign, so it is not sampled.
                if abs(depth) < abs(strength) + STEP:
                    depth += strength * volume_noise(noise, 0, x, j * STEP, z)
                density[j, k, i] = depth
    return density


@helper
def _on_sheet(density: F64x3, j: int, x: int, z: int) -> float:
    i, k = x // STEP, z // STEP
    near = lerp(density[j, k, i], density[j, k, i + 1], x % STEP / STEP)
    far = lerp(density[j, k + 1, i], density[j, k + 1, i + 1], x % STEP / STEP)
    return lerp(near, far, z % STEP / STEP)


@kernel
def fill_solid(states: U16x3, density: F64x3, state: int) -> None:
    """Sets the cells in which the interpolated density is above zero."""
    for j in range(_UPWARD - 1):
        solid_points = 0
        for value in density[j : j + 2].ravel():
            solid_points += 1 if value > 0 else 0
        if solid_points == 2 * _ACROSS * _ACROSS:
            states[j * STEP : (j + 1) * STEP].ravel()[:] = state
        elif solid_points:
            for z in range(SIDE):
                for x in range(SIDE):
                    below, above = _on_sheet(density, j, x, z), _on_sheet(density, j + 1, x, z)
                    for rise in range(STEP):
                        if lerp(below, above, rise / STEP) > 0:
                            states[j * STEP + rise, z, x] = state
