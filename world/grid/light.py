"""Flood-fill light. A cell's light is four channels of four bits: sky, red, green and blue.

One propagator carries all four at once, a wave at a time, for a lone column on a worker and for
the whole grid on the main thread.
"""

import numpy as np

from voxelsea.world.base.arrays import I64x1, U16x1
from voxelsea.world.base.space import (
    DOWN,
    EAST,
    HEIGHT,
    NORTH,
    SECTIONS,
    SIDE,
    SIDEWAYS,
    SOUTH,
    UP,
    WEST,
)
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.shapes import WHOLE_SIDE
from voxelsea.world.grid.cells import NOWHERE, Cells, light_of, state_of, step, write
from voxelsea.world.jit.kernels import helper, kernel, routine

FULL_SKY = 0xF000
_LAYER_CELLS = SIDE * SIDE


def channels(light: int) -> tuple[int, int, int, int]:
    """Unpacks a cell's light into sky, red, green and blue."""
    return light >> 12, light >> 8 & 15, light >> 4 & 15, light & 15


@helper
def _brightest(a: int, b: int) -> int:
    """The maximum of two lights, channel by channel."""
    sky = max(a & 0xF000, b & 0xF000)
    red = max(a & 0xF00, b & 0xF00)
    green = max(a & 0xF0, b & 0xF0)
    blue = max(a & 0xF, b & 0xF)
    return sky | red | green | blue


@helper
def _at_least(a: int, b: int) -> bool:
    """Whether every channel of `a` is at least that of `b`.

    The channels are spread a byte apart, each under a guard bit, and subtracted at once. A channel
    that is too small borrows its guard bit.
    """
    wide_a = (a | a << 12) & 0x0F0F0F0F
    wide_b = (b | b << 12) & 0x0F0F0F0F
    return (wide_a | 0x10101010) - wide_b & 0x10101010 == 0x10101010


@helper
def _attenuate(light: int, downward: bool) -> int:
    """Dims every lit channel by one level, except full skylight that goes `downward`."""
    lit = (light | light >> 1 | light >> 2 | light >> 3) & 0x1111  # 1 in each channel above zero
    return light - lit | (FULL_SKY if downward and light >= FULL_SKY else 0)


@helper
def _transmitted(blocks: BlockTables, light: int, source: int, side: int, target: int) -> int:
    """The light that enters a cell of state `target` from its neighbour of state `source`."""
    # A lamp shines out of its own solid sides.
    leaving = 0 if blocks.emission[source] else blocks.cover[source, side]
    if leaving | blocks.cover[target, side ^ 1] == WHOLE_SIDE:
        return 0
    return _attenuate(light, side == DOWN and not blocks.shades[target])


@helper
def _emitted(cells: Cells, blocks: BlockTables, address: int) -> int:
    """A cell's light without its neighbours': its block's glow, and the sky at the very top."""
    state = state_of(cells, address)
    light: int = blocks.emission[state]
    if address >> 8 & 255 == HEIGHT - 1:
        light |= _transmitted(blocks, FULL_SKY, AIR, DOWN, state)
    return light


@helper
def _brighten(cells: Cells, blocks: BlockTables, address: int, light: int, side: int) -> int:
    """Shines from a cell toward one side. Returns the neighbour, if that got brighter."""
    target = step(cells, address, side)
    if target == NOWHERE:
        return NOWHERE
    old = light_of(cells, target)
    if _at_least(old, _attenuate(light, side == DOWN)):  # the usual case, and it reads no tables
        return NOWHERE
    arriving = _transmitted(blocks, light, state_of(cells, address), side, state_of(cells, target))
    if _at_least(old, arriving):
        return NOWHERE
    write(cells, cells.light_slots, target, _brightest(old, arriving))
    return target


@helper
def _enqueue(wave: I64x1, count: int, address: int) -> int:
    """Appends an address unless it is NOWHERE, without a branch. Returns the new count."""
    wave[count] = address
    return count + (address != NOWHERE)


@helper
def _advance(cells: Cells, blocks: BlockTables, wave: I64x1, next_wave: I64x1) -> int:
    """Spreads light one step from each cell of a wave. Returns the size of the next wave.

    The sides are written out, so that each compiles to its own few instructions.
    """
    count = 0
    for address in wave:
        light = light_of(cells, address)
        count = _enqueue(next_wave, count, _brighten(cells, blocks, address, light, WEST))
        count = _enqueue(next_wave, count, _brighten(cells, blocks, address, light, EAST))
        count = _enqueue(next_wave, count, _brighten(cells, blocks, address, light, DOWN))
        count = _enqueue(next_wave, count, _brighten(cells, blocks, address, light, UP))
        count = _enqueue(next_wave, count, _brighten(cells, blocks, address, light, NORTH))
        count = _enqueue(next_wave, count, _brighten(cells, blocks, address, light, SOUTH))
    return count


@routine
def _spread(cells: Cells, blocks: BlockTables, wave: I64x1) -> None:
    """Floods light outward from some cells, breadth first."""
    while len(wave):
        next_wave = np.empty(6 * len(wave), np.int64)
        wave = next_wave[: _advance(cells, blocks, wave, next_wave)]


@helper
def _any_bits(values: U16x1, mask: int) -> bool:
    bits = 0
    for index in range(len(values)):
        bits |= values[index] & mask
    return bits != 0


@helper
def _sunlight_layer(
    states: U16x1, lights: U16x1, blocks: BlockTables, sun_floors: I64x1, y: int
) -> int:
    """Gives a layer's cells their own glow, and full skylight where nothing above blocks it.

    Returns the number of cells that are still in the sun.
    """
    sunlit = 0
    for xz in range(_LAYER_CELLS):
        state = states[xz]
        if state != AIR and sun_floors[xz] == 0:
            covers = blocks.cover[state, UP] | blocks.cover[state, DOWN]
            sun_floors[xz] = y + 1 if covers or blocks.shades[state] else 0
        lights[xz] = blocks.emission[state] | (FULL_SKY if sun_floors[xz] == 0 else 0)
        sunlit += sun_floors[xz] == 0
    return sunlit


@helper
def _light_layers(cells: Cells, blocks: BlockTables, sun_floors: I64x1, lamps: I64x1) -> int:
    """Lights a column from the top down, with fast paths for open sky and full shade.

    Lists the glowing cells in `lamps`, and returns their number.
    """
    sunlit = _LAYER_CELLS
    count = 0
    for y in range(HEIGHT - 1, -1, -1):
        start = (y & 15) * _LAYER_CELLS
        states = cells.pool[cells.state_slots[y >> 4], start : start + _LAYER_CELLS]
        lights = cells.pool[cells.light_slots[y >> 4], start : start + _LAYER_CELLS]
        if sunlit == _LAYER_CELLS and not _any_bits(states, 0xFFFF):
            for xz in range(_LAYER_CELLS):
                lights[xz] = FULL_SKY
        elif sunlit:
            sunlit = _sunlight_layer(states, lights, blocks, sun_floors, y)
        else:
            for xz in range(_LAYER_CELLS):
                lights[xz] = blocks.emission[states[xz]]
        if _any_bits(lights, 0xFFF):
            for xz in range(_LAYER_CELLS):
                count = _enqueue(lamps, count, y << 8 | xz if lights[xz] & 0xFFF else NOWHERE)
    return count


@kernel
def light_lone_column(cells: Cells, blocks: BlockTables) -> None:
    """Computes all the light of a column that `cells.lone_column` has wrapped."""
    sun_floors = np.zeros(_LAYER_CELLS, np.int64)  # the lowest y in full, unbroken skylight
    seeds = np.empty(2 * HEIGHT * _LAYER_CELLS + _LAYER_CELLS, np.int64)
    count = _light_layers(cells, blocks, sun_floors, seeds)
    for xz in range(_LAYER_CELLS):
        if sun_floors[xz] == HEIGHT:
            top = (HEIGHT - 1) << 8 | xz
            write(cells, cells.light_slots, top, _emitted(cells, blocks, top))
        # Sunlit cells have something to give only downward, and where a neighbour is in shade.
        shade = sun_floors[xz] + 1
        for side in SIDEWAYS:
            neighbour = step(cells, xz, side)
            if neighbour != NOWHERE:
                shade = max(shade, sun_floors[neighbour])
        for y in range(min(sun_floors[xz], HEIGHT - 1), min(shade, HEIGHT)):
            seeds[count] = y << 8 | xz
            count += 1
    _spread(cells, blocks, seeds[:count])


@helper
def _seed_if_brighter(
    cells: Cells, blocks: BlockTables, source: int, target: int, seeds: I64x1, count: int
) -> int:
    """Adds `source` to the seeds if it could brighten `target`. Returns the new count."""
    needless = _at_least(light_of(cells, target), _attenuate(light_of(cells, source), False))
    needless = needless or blocks.opaque[state_of(cells, target)]
    return _enqueue(seeds, count, NOWHERE if needless else source)


@helper
def _border_seeds(
    cells: Cells, blocks: BlockTables, row: int, side: int, seeds: I64x1, count: int
) -> int:
    """Adds the cells on either side of one border that could brighten the cell across it."""
    first = (15 if side == EAST else 0) | (240 if side == SOUTH else 0)
    stride = 16 if side <= EAST else 1
    across = step(cells, row << 16 | first, side)
    if across == NOWHERE:
        return count
    for section in range(SECTIONS):
        here = row << 16 | section << 12 | first
        there = across | section << 12
        if cells.light_slots[here >> 12] == cells.light_slots[there >> 12]:
            continue
        for cell in range(_LAYER_CELLS):
            offset = (cell >> 4) << 8 | (cell & 15) * stride
            ours = here + offset
            theirs = there + offset
            if light_of(cells, ours) != light_of(cells, theirs):
                count = _seed_if_brighter(cells, blocks, ours, theirs, seeds, count)
                count = _seed_if_brighter(cells, blocks, theirs, ours, seeds, count)
    return count


@routine
def join_light(cells: Cells, blocks: BlockTables, row: int) -> None:
    """Lets light cross between a new column and its loaded neighbours."""
    seeds = np.empty(8 * HEIGHT * SIDE + 1, np.int64)
    count = 0
    for side in SIDEWAYS:
        count = _border_seeds(cells, blocks, row, side, seeds, count)
    _spread(cells, blocks, seeds[:count])


@helper
def _darken_around(cells: Cells, address: int, lost: int, dark: I64x1, count: int) -> int:
    """Removes from a cell's neighbours each channel that may have come from the light it lost."""
    for side in range(6):
        target = step(cells, address, side)
        if target != NOWHERE:
            old = light_of(cells, target)
            given = _attenuate(lost, side == DOWN)
            taken = 0
            for channel in (0xF000, 0xF00, 0xF0, 0xF):
                if old & channel <= given & channel:
                    taken |= old & channel
            if taken:
                write(cells, cells.light_slots, target, old - taken)
                dark[count] = target << 16 | taken
                count += 1
    return count


@routine
def _darken(cells: Cells, changed: I64x1) -> I64x1:
    """Removes all light that may have passed through some cells. Returns the cells darkened."""
    count = len(changed)
    dark = np.empty(count + 4096, np.int64)  # an address, then 16 bits of the light that it lost
    for index in range(count):
        lost = light_of(cells, changed[index])
        dark[index] = changed[index] << 16 | lost
        if lost:
            write(cells, cells.light_slots, changed[index], 0)
    done = 0
    while done < count:
        if count + 6 > len(dark):
            longer = np.empty(2 * count, np.int64)
            for index in range(count):
                longer[index] = dark[index]
            dark = longer
        address, lost = dark[done] >> 16, dark[done] & 0xFFFF
        if lost:
            count = _darken_around(cells, address, lost, dark, count)
        dark[done] = address
        done += 1
    return dark[:count]


@helper
def _expected_light(cells: Cells, blocks: BlockTables, address: int) -> int:
    """The light that a cell should have, going by its own and its neighbours'."""
    light = _emitted(cells, blocks, address)
    state = state_of(cells, address)
    for side in range(0 if blocks.opaque[state] else 6):
        source = step(cells, address, side)
        if source != NOWHERE:
            shining = light_of(cells, source)
            neighbour = state_of(cells, source)
            light = _brightest(light, _transmitted(blocks, shining, neighbour, side ^ 1, state))
    return light


@kernel
def relight(cells: Cells, blocks: BlockTables, changed: I64x1) -> None:
    """Updates the light around cells whose states have changed: removes the old, then refloods."""
    dark = _darken(cells, changed)
    count = 0
    for index in range(len(dark)):
        address = dark[index]
        old = light_of(cells, address)
        new = _brightest(old, _expected_light(cells, blocks, address))
        if new != old:
            write(cells, cells.light_slots, address, new)
            dark[count] = address
            count += 1
    _spread(cells, blocks, dark[:count])
