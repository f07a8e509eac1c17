"""The terrain is pinned. A recipe that a world has kept must make the same blocks for good.

golden/ holds packed recipes, which never change, and their hashes. After retuning a preset, run
`python -m tests.world.gen.test_determinism` to add the new recipe beside the old ones.
crowded.toml is pinned too, because the few places that are hashed miss what is rare in a preset.
"""

import hashlib
import itertools
import json
import os
from pathlib import Path

import numpy as np
import pytest

from tests.support import own_content, voxelsea
from voxelsea.game.cli.hash import hash_terrain
from voxelsea.world.base.space import column_of, square
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import (
    pack_recipe,
    preset_names,
    read_preset,
    read_recipe,
    unpack_recipe,
)
from voxelsea.world.gen.structures.contents import contents_in

GOLDEN = Path(__file__).with_name("golden")
PINS = {path.stem: json.loads(path.read_text()) for path in sorted(GOLDEN.glob("*.json"))}
RECIPES = {name: read_preset(name) for name in preset_names()}
RECIPES["crowded"] = read_recipe(GOLDEN.with_name("crowded.toml"))
SEEDS = (0, 1, -(2**63))
PLACES = ((0, 0), (-1234, -5678), (10_000_000, -10_000_000))


def hashes(recipe, workers, shuffle):
    makers = [Generator(recipe, seed, own_content().blocks) for seed in SEEDS]
    found, climates = {}, hashlib.sha256()
    for maker, (x, z) in itertools.product(makers, PLACES):
        found[f"{maker.seed} {x} {z}"] = hash_terrain(maker, (x >> 4, z >> 4), 2, workers, shuffle)
        climate = maker.column((x >> 4, z >> 4)).climate
        climates.update(climate.biomes.tobytes() + climate.tints.tobytes())
    return found | {"climates": climates.hexdigest()} | structure_hashes(recipe, workers, shuffle)


def structure_hashes(recipe, workers, shuffle):
    """Another generator finds each one, so that the workers have to plan it for themselves."""
    found = {}
    planners = Generator(recipe, 0, own_content().blocks).planners
    for smooth in (False, True) if planners else ():
        maker = Generator(recipe, 0, own_content().blocks, smooth=smooth)
        for name, planner in planners.items():
            if not (structure := planner.nearest((0, 0, 0))):
                continue
            centre = column_of(structure.position)
            style = "smooth" if smooth else "blocks"
            found[f"{name} {style}"] = hash_terrain(
                maker, centre, 1 if smooth else 2, workers, shuffle
            )
            found[f"{name} contents"] = hash_contents(maker, square(centre, 2))
    return found


def hash_contents(maker, keys):
    rows = [
        (cell, creature, [(own.item, count, to and to.position) for own, count, to in loot])
        for key in keys
        for cell, loot, creature in contents_in(key, maker.planners, maker.seed)
    ]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()


def pinned(name):
    """The hashes of a recipe as it is today."""
    recipes = [(unpack_recipe(pin["recipe"]), pin["hashes"]) for pin in PINS.values()]
    return next((found for recipe, found in recipes if recipe == RECIPES[name]), None)


@pytest.mark.parametrize("name", RECIPES)
def test_every_recipe_is_pinned(name):
    assert pinned(name)


def test_every_structure_of_the_default_recipe_is_pinned():
    planners = Generator(RECIPES["default"], 0, own_content().blocks).planners
    assert len(planners) > 10
    assert {f"{name} blocks" for name in planners} <= pinned("default").keys()


def test_the_crowded_recipe_shows_every_biome_and_every_shape_of_tree():
    recipe = RECIPES["crowded"]
    makers = [Generator(recipe, seed, own_content().blocks) for seed in SEEDS]
    columns = [m.column(k) for m in makers for x, z in PLACES for k in square((x >> 4, z >> 4), 2)]
    assert len(np.unique([column.climate.biomes for column in columns])) == len(recipe.biomes)
    present = {own_content().blocks[state].name for c in columns for state in np.unique(c.states)}
    assert {tree.wood for tree in recipe.trees.values()} <= present
    planted = {recipe.trees[rule.tree].shape for rule in recipe.layers["crowd"].rules}
    assert planted == {tree.shape for tree in recipe.trees.values()}


@pytest.mark.sampled
@pytest.mark.parametrize(("workers", "shuffle"), [(1, 0), (4, 7)])
@pytest.mark.parametrize("name", PINS)
def test_hashes_hold_in_any_order_on_any_number_of_workers(name, workers, shuffle):
    assert hashes(unpack_recipe(PINS[name]["recipe"]), workers, shuffle) == PINS[name]["hashes"]


@pytest.mark.slow
@pytest.mark.parametrize("build", [{}, {"NUMBA_CPU_NAME": "generic"}], ids=["native", "generic"])
@pytest.mark.parametrize("preset", preset_names())
def test_hashes_hold_in_a_fresh_process_on_any_cpu(preset, build):
    """Without bounds checks, as players run it: only then are the loops vectorised."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")} | build
    for seed, (x, z) in zip(SEEDS, PLACES, strict=True):
        options = f"--preset={preset} --seed={seed} --radius=2 --shuffle=3 --center {x} {z}"
        result = voxelsea("hash", *options.split(), env=environment)
        assert result.stdout.strip() == pinned(preset)[f"{seed} {x} {z}"], result.stderr


if __name__ == "__main__":
    for name in (name for name in RECIPES if not pinned(name)):
        packed = pack_recipe(RECIPES[name])
        pin = {"hashes": hashes(RECIPES[name], 2, 0), "recipe": packed}
        path = GOLDEN / f"{name}-{hashlib.sha256(packed.encode()).hexdigest()[:8]}.json"
        path.write_text(json.dumps(pin, indent=1) + "\n")
