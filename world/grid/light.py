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
from voxelsea.world.content.blocks import AIR, BlockTables
from voxelsea.world.content.shapes import WHOLE_SIDE
from voxelsea.world.grid.cells import NOWHERE, Cells, light_of, state_of, step, write
from voxelsea.world.jit.kernels import helper, kernel, routine

FULL_SKY = 0xF000
_LAYER = SIDE * SIDE


def channels(light: int) -> tuple[int, int, int, int]:
    """Sky, red, green and blue."""
    return light >> 12, light >> 8 & 15, light >> 4 & 15, light & 15


@helper
def _brightest(a: int, b: int) -> int:
    sky, red = max(a & 0xF000, b & 0xF000), max(a & 0xF00, b & 0xF00)
    return sky | red | max(a & 0xF0, b & 0xF0) | max(a & 0xF, b & 0xF)


@helper
def _outshines(a: int, b: int) -> bool:
    """Whether no channel of `a` is below that of `b`: no subtraction borrows its guard bit."""
    wide_a, wide_b = (a | a << 12) & 0x0F0F0F0F, (b | b << 12) & 0x0F0F0F0F
    return (wide_a | 0x10101010) - wide_b & 0x10101010 == 0x10101010


@helper
def _after_step(light: int, free_descent: bool) -> int:
    lit = (light | light >> 1 | light >> 2 | light >> 3) & 0x1111
    return light - lit | (FULL_SKY if free_descent and light >= FULL_SKY else 0)


@helper
def _passed(blocks: BlockTables, light: int, source: int, side: int, target: int) -> int:
    """What arrives in a cell of state `target` from its neighbour of state `source`."""
    # A lamp shines out of its own solid sides.
    leaving = 0 if blocks.emission[source] else blocks.cover[source, side]
    if leaving | blocks.cover[target, side ^ 1] == WHOLE_SIDE:
        return 0
    return _after_step(light, side == DOWN and not blocks.shades[target])


@helper
def _own_light(cells: Cells, blocks: BlockTables, address: int) -> int:
    state = state_of(cells, address)
    light: int = blocks.emission[state]
    if address >> 8 & 255 == HEIGHT - 1:
        light |= _passed(blocks, FULL_SKY, AIR, DOWN, state)
    return light


@helper
def _brighten(cells: Cells, blocks: BlockTables, address: int, light: int, side: int) -> int:
    """Shines from a cell toward one side. Returns the neighbour, if that got brighter."""
    target = step(cells, address, side)
    if target == NOWHERE:
        return NOWHERE
    old = light_of(cells, target)
    if _outshines(old, _after_step(light, side == DOWN)):  # mostly so, and it needs no tables
        return NOWHERE
    arriving = _passed(blocks, light, state_of(cells, address), side, state_of(cells, target))
    if _outshines(old, arriving):
        return NOWHERE
    write(cells, cells.light_slots, target, _brightest(old, arriving))
    return target


@helper
def _enqueue(wave: I64x1, count: int, address: int) -> int:
    wave[count] = address
    return count + (address != NOWHERE)


@helper
def _advance(cells: Cells, blocks: BlockTables, wave: I64x1, following: I64x1) -> int:
    """The sides are written out, so that each step compiles to its own few instructions."""
    count = 0
    for address in wave:
        light = light_of(cells, address)
        count = _enqueue(following, count, _brighten(cells, blocks, address, light, WEST))
        count = _enqueue(following, count, _brighten(cells, blocks, address, light, EAST))
        count = _enqueue(following, count, _brighten(cells, blocks, address, light, DOWN))
        count = _enqueue(following, count, _brighten(cells, blocks, address, light, UP))
        count = _enqueue(following, count, _brighten(cells, blocks, address, light, NORTH))
        count = _enqueue(following, count, _brighten(cells, blocks, address, light, SOUTH))
    return count


@routine
def _spread(cells: Cells, blocks: BlockTables, wave: I64x1) -> None:
    while len(wave):
        following = np.empty(6 * len(wave), np.int64)
        wave = following[: _advance(cells, blocks, wave, following)]


@helper
def _any(values: U16x1, mask: int) -> bool:
    bits = 0
    for index in range(len(values)):
        bits |= values[index] & mask
    return bits != 0


@helper
def _pour_sheet(states: U16x1, lights: U16x1, blocks: BlockTables, tops: I64x1, y: int) -> int:
    """Gives each cell its own light, and full skylight unless something above is in the way.

    Returns the number of cells that are still in the sun.
    """
    sunlit = 0
    for spot in range(_LAYER):
        state = states[spot]
        if state != AIR and tops[spot] == 0:
            covers = blocks.cover[state, UP] | blocks.cover[state, DOWN]
            tops[spot] = y + 1 if covers or blocks.shades[state] else 0
        lights[spot] = blocks.emission[state] | (FULL_SKY if tops[spot] == 0 else 0)
        sunlit += tops[spot] == 0
    return sunlit


@helper
def _light_sheets(cells: Cells, blocks: BlockTables, tops: I64x1, lamps: I64x1) -> int:
    """From the top down, with quick ways through open sky and full shade. Lists the lamps."""
    sunlit, count = _LAYER, 0
    for y in range(HEIGHT - 1, -1, -1):
        start = (y & 15) * _LAYER
        states = cells.pool[cells.state_slots[y >> 4], start : start + _LAYER]
        lights = cells.pool[cells.light_slots[y >> 4], start : start + _LAYER]
        if sunlit == _LAYER and not _any(states, 0xFFFF):
            for spot in range(_LAYER):
                lights[spot] = FULL_SKY
        elif sunlit:
            sunlit = _pour_sheet(states, lights, blocks, tops, y)
        else:
            for spot in range(_LAYER):
                lights[spot] = blocks.emission[states[spot]]
        for spot in range(_LAYER if _any(lights, 0xFFF) else 0):
            count = _enqueue(lamps, count, y << 8 | spot if lights[spot] & 0xFFF else NOWHERE)
    return count


@kernel
def light_lone_column(cells: Cells, blocks: BlockTables) -> None:
    """Lights the column of `cells.lone_column` from nothing."""
    tops = np.zeros(_LAYER, np.int64)  # the lowest y in full, unbroken skylight
    seeds = np.empty(2 * HEIGHT * _LAYER + _LAYER, np.int64)
    count = _light_sheets(cells, blocks, tops, seeds)
    for spot in range(_LAYER):
        if tops[spot] == HEIGHT:
            top = (HEIGHT - 1) << 8 | spot
            write(cells, cells.light_slots, top, _own_light(cells, blocks, top))
        # Sunlit cells have something to give only downward, and where a neighbour is in shade.
        shade = tops[spot] + 1
        for side in SIDEWAYS:
            neighbour = step(cells, spot, side)
            if neighbour != NOWHERE:
                shade = max(shade, tops[neighbour])
        for y in range(min(tops[spot], HEIGHT - 1), min(shade, HEIGHT)):
            seeds[count] = y << 8 | spot
            count += 1
    _spread(cells, blocks, seeds[:count])


@helper
def _seed_if_brighter(
    cells: Cells, blocks: BlockTables, source: int, target: int, seeds: I64x1, count: int
) -> int:
    needless = _outshines(light_of(cells, target), _after_step(light_of(cells, source), False))
    needless = needless or blocks.opaque[state_of(cells, target)]
    return _enqueue(seeds, count, NOWHERE if needless else source)


@helper
def _border_seeds(
    cells: Cells, blocks: BlockTables, row: int, side: int, seeds: I64x1, count: int
) -> int:
    """Adds the cells on either side of one border that outshine the cell across it."""
    first = (15 if side == EAST else 0) | (240 if side == SOUTH else 0)
    stride = 16 if side <= EAST else 1
    across = step(cells, row << 16 | first, side)
    if across == NOWHERE:
        return count
    for section in range(SECTIONS):
        here, there = row << 16 | section << 12 | first, across | section << 12
        if cells.light_slots[here >> 12] == cells.light_slots[there >> 12]:
            continue
        for cell in range(_LAYER):
            offset = (cell >> 4) << 8 | (cell & 15) * stride
            ours, theirs = light_of(cells, here + offset), light_of(cells, there + offset)
            if ours != theirs:
                count = _seed_if_brighter(
                    cells, blocks, here + offset, there + offset, seeds, count
                )
                count = _seed_if_brighter(
                    cells, blocks, there + offset, here + offset, seeds, count
                )
    return count


@routine
def join_light(cells: Cells, blocks: BlockTables, row: int) -> None:
    """Lets light cross between a new column and its loaded neighbours."""
    seeds, count = np.empty(8 * HEIGHT * SIDE + 1, np.int64), 0
    for side in SIDEWAYS:
        count = _border_seeds(cells, blocks, row, side, seeds, count)
    _spread(cells, blocks, seeds[:count])


@helper
def _darken_around(cells: Cells, address: int, lost: int, dark: I64x1, count: int) -> int:
    """Takes from a cell's neighbours each channel that may have come from the light it lost."""
    for side in range(6):
        target = step(cells, address, side)
        if target != NOWHERE:
            old, given, taken = light_of(cells, target), _after_step(lost, side == DOWN), 0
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
def _gather(cells: Cells, blocks: BlockTables, address: int) -> int:
    """The light that a cell should have, going by its own and its neighbours'."""
    light, state = _own_light(cells, blocks, address), state_of(cells, address)
    for side in range(0 if blocks.opaque[state] else 6):
        source = step(cells, address, side)
        if source != NOWHERE:
            shining, neighbour = light_of(cells, source), state_of(cells, source)
            light = _brightest(light, _passed(blocks, shining, neighbour, side ^ 1, state))
    return light


@kernel
def relight(cells: Cells, blocks: BlockTables, changed: I64x1) -> None:
    """Mends the light around cells whose states have changed."""
    dark, count = _darken(cells, changed), 0
    for index in range(len(dark)):
        address = dark[index]
        old = light_of(cells, address)
        new = _brightest(old, _gather(cells, blocks, address))
        if new != old:
            write(cells, cells.light_slots, address, new)
            dark[count] = address
            count += 1
    _spread(cells, blocks, dark[:count])
