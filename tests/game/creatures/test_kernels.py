"""Path-finding and jostling, each against a slow and obvious version."""

import heapq
import itertools
import math

import numpy as np
import pytest

from voxelsea.game.creatures import paths
from voxelsea.game.creatures.agents import AGENT
from voxelsea.game.creatures.jostling import PUSH, jostle
from voxelsea.game.creatures.players import PLAYER
from voxelsea.game.creatures.steering import plan_paths
from voxelsea.game.creatures.terrain import TerrainTables
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.grid.journal import NO_CAUSE

SIDE = 9


def can_step(heights, start, end):
    return end in heights and -3 <= heights[end] - heights[start] <= 1


def step_cost(heights, start, end):
    """None if a walker cannot make that step."""
    (x, z), (i, k) = start, end
    corners = {(x, k), (i, z)} - {start, end}
    is_open = all(
        can_step(heights, start, own) and heights[own] <= heights[start] for own in corners
    )
    if not (can_step(heights, start, end) and is_open):
        return None
    return math.dist(start, end) + paths.JUMP_COST * (heights[end] > heights[start])


def cheapest(heights, start, end):
    """Dijkstra's algorithm over a map of heights."""
    best = {}
    queue = [(0, start)]
    while queue:
        cost, cell = heapq.heappop(queue)
        if cell in best:
            continue
        best[cell] = cost
        for east, south in itertools.product((-1, 0, 1), repeat=2):
            beside = cell[0] + east, cell[1] + south
            if (more := step_cost(heights, cell, beside)) is not None:
                heapq.heappush(queue, (cost + more, beside))
    return best.get(end)


def test_a_star_finds_a_way_just_when_there_is_one_and_a_short_one(flat):
    flat(f"fill -1 64 -1 {SIDE} 72 {SIDE} glass")
    stone = flat.grid.blocks.defaults["stone"]
    rng = np.random.default_rng(1)
    found = []
    for _ in range(60):
        cells = itertools.product(range(SIDE), repeat=2)
        heights = {cell: int(rng.choice([0, 0, 0, 1, 3])) for cell in cells}
        start, end = (0, 0), (SIDE - 1, SIDE - 1)
        heights[start] = heights[end] = 0
        column = range(64, 73)
        blocks = {
            (x, y, z): stone * (y < 64 + top) for (x, z), top in heights.items() for y in column
        }
        set_blocks(flat.grid, blocks, NO_CAUSE)
        agents = np.zeros(1, AGENT)
        body = {"feet": (0.5, 64, 0.5), "width": 0.6, "height": 1.95, "on_ground": True}
        wish = {"destination": (SIDE - 0.5, 64, SIDE - 0.5), "pace": 1, "target": -1}
        for key, value in (body | wish).items():
            agents[key] = value
        plan_paths(agents, TerrainTables(flat.grid).now())
        (agent,) = agents
        best = cheapest(heights, start, end)
        assert agent["path_arrives"] == (best is not None)
        found.append(agent["path_arrives"])
        if best and 1 < agent["path_length"] < len(agent["path"]):
            way = [start, *((int(x), int(z)) for x, _, z in agent["path"][: agent["path_length"]])]
            cost = sum(step_cost(heights, *pair) for pair in itertools.pairwise(way))
            assert best - 1e-9 <= cost <= 1.1 * best
    assert 10 < sum(found) < 60


def test_jostling_pushes_each_pair_that_overlaps():
    rng = np.random.default_rng(2)
    agents = np.zeros(150, AGENT)
    agents["feet"] = rng.uniform((-20, 64, -20), (20, 66, 20), (150, 3))
    agents["width"], agents["height"] = rng.uniform(0.4, 2, (2, 150))
    expected = np.zeros((150, 3))
    for (index, one), (_, other) in itertools.permutations(enumerate(agents), 2):
        east, up, south = one["feet"] - other["feet"]
        apart, reach = math.hypot(east, south), (one["width"] + other["width"]) / 2
        if apart < reach and -one["height"] < up < other["height"]:
            expected[index] += np.array((east, 0, south)) / apart * PUSH * (1 - apart / reach)
    jostle(agents, np.zeros(0, PLAYER))
    assert expected.any(axis=1).sum() > 20
    assert agents["velocity"] == pytest.approx(expected)
