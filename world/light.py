"""Flood-fill light. A cell's light is four channels of four bits: sky, red, green and blue.

One propagator carries all four at once, a wave at a time, for a lone column on a worker and for
the whole grid on the main thread.
"""

import numpy as np

from world.arrays import I64x1
from world.blocks import AIR, BlockTables
from world.cells import NOWHERE, Cells, light_of, state_of, step, write
from world.jit import helper, kernel, routine
from world.shapes import WHOLE_SIDE
from world.space import DOWN, EAST, HEIGHT, NORTH, SECTIONS, SIDE, SOUTH, UP, WEST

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
def _brighten(cells: Cells, blocks: BlockTables, address: int, side: int) -> int:
    """Shines from a cell toward one side. Returns the neighbour, if that got brighter."""
    target = step(cells, address, side)
    if target == NOWHERE:
        return NOWHERE
    source, old = state_of(cells, address), light_of(cells, target)
    arriving = _passed(blocks, light_of(cells, address), source, side, state_of(cells, target))
    new = _brightest(old, arriving)
    if new == old:
        return NOWHERE
    write(cells, cells.light_slots, target, new)
    return target


@helper
def _advance(cells: Cells, blocks: BlockTables, wave: I64x1, following: I64x1) -> int:
    count = 0
    for address in wave:
        for side in range(6):
            target = _brighten(cells, blocks, address, side)
            if target != NOWHERE:
                following[count] = target
                count += 1
    return count


@routine
def _spread(cells: Cells, blocks: BlockTables, wave: I64x1) -> None:
    while len(wave):
        following = np.empty(6 * len(wave), np.int64)
        wave = following[: _advance(cells, blocks, wave, following)]


@helper
def _pour_skylight(cells: Cells, blocks: BlockTables, tops: I64x1) -> None:
    """Gives each cell its own light, and full skylight above the first thing in the way."""
    for y in range(HEIGHT - 1, -1, -1):
        states = cells.pool[cells.state_slots[y >> 4]]
        lights = cells.pool[cells.light_slots[y >> 4]]
        for spot in range(_LAYER):
            cell = (y & 15) << 8 | spot
            state = states[cell]
            if state != AIR and tops[spot] == 0:
                covers = blocks.cover[state, UP] | blocks.cover[state, DOWN]
                tops[spot] = y + 1 if covers or blocks.shades[state] else 0
            lights[cell] = blocks.emission[state] | (FULL_SKY if tops[spot] == 0 else 0)


@kernel
def light_lone_column(cells: Cells, blocks: BlockTables) -> None:
    """Lights the column of `cells.lone_column` from nothing."""
    tops = np.zeros(_LAYER, np.int64)  # the lowest y in full, unbroken skylight
    _pour_skylight(cells, blocks, tops)
    seeds, count = np.empty(2 * HEIGHT * _LAYER + _LAYER, np.int64), 0
    for spot in range(_LAYER):
        if tops[spot] == HEIGHT:
            top = (HEIGHT - 1) << 8 | spot
            write(cells, cells.light_slots, top, _own_light(cells, blocks, top))
        # Sunlit cells have something to give only downward, and where a neighbour is in shade.
        shade = tops[spot] + 1
        for side in (WEST, EAST, NORTH, SOUTH):
            neighbour = step(cells, spot, side)
            if neighbour != NOWHERE:
                shade = max(shade, tops[neighbour])
        for y in range(min(tops[spot], HEIGHT - 1), min(shade, HEIGHT)):
            seeds[count] = y << 8 | spot
            count += 1
    for address in range(HEIGHT * _LAYER):
        if light_of(cells, address) & 0xFFF:
            seeds[count] = address
            count += 1
    _spread(cells, blocks, seeds[:count])


@helper
def _border_seeds(cells: Cells, row: int, side: int, seeds: I64x1, count: int) -> int:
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
            for source, target in ((here, there), (there, here)):
                old = light_of(cells, target + offset)
                if _brightest(old, _after_step(light_of(cells, source + offset), False)) != old:
                    seeds[count] = source + offset
                    count += 1
    return count


@kernel
def join_light(cells: Cells, blocks: BlockTables, row: int) -> None:
    """Lets light cross between a new column and its loaded neighbours."""
    seeds, count = np.empty(8 * HEIGHT * SIDE, np.int64), 0
    for side in (WEST, EAST, NORTH, SOUTH):
        count = _border_seeds(cells, row, side, seeds, count)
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
