"""Pictures of creatures, which stand ahead of the camera and face it."""

import itertools

import numpy as np
import pytest

from tests.render.passes.test_players import BLUE, RED, changed, meet
from tests.support import middle, own_content
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.items.inventory import FIRST_GEAR
from voxelsea.game.items.stacks import Stack
from voxelsea.world.grid.creature_state import Activity

CREATURES = [name for name, kind in own_content().creatures.items() if not kind.swims]
SWIMMERS = [name for name, kind in own_content().creatures.items() if kind.swims]


@pytest.fixture
def game(flat):
    flat("time set noon", "time stop", "tp 0.5 64 0.5 0 15", "tick 1")
    return flat


def show(game, name, coat=None, **state):
    """A picture of one creature, which always has the same id."""
    table = game.grid.entities
    table.remove(np.arange(len(table)))
    game.session.figures.match_entities()
    table.next_id = 1
    add_creatures(game.sim, name, (0.5, 64, 3.5))
    table.all.rotation[:, 0] = np.pi
    if coat:
        table.all.state[:] = game.grid.blocks.defaults[coat]
    for field, value in state.items():
        table.all.creature[field] = value
    return game.picture()


def test_each_creature_shows_where_it_is_with_no_tick(game):
    empty = game.picture()
    pictures = [show(game, name) for name in CREATURES]
    for index, picture in enumerate(pictures):
        assert np.median(changed(empty, picture)[:, 1]) == pytest.approx(160, abs=8)
        assert all(len(changed(other, picture)) > 300 for other in pictures[:index])


def test_each_swimmer_has_a_look_of_its_own(game):
    pictures = [game.picture(), *(show(game, name) for name in SWIMMERS)]
    for first, second in itertools.combinations(pictures, 2):
        assert len(changed(first, second)) > 300


def test_a_whale_shows_when_only_its_head_is_in_view(game):
    game("tp 0.5 64 0.5 0 0")
    empty = game.picture()
    game("summon whale 16.5 64 7.5 65")  # its middle is over four blocks outside the view
    assert len(changed(empty, game.picture())) > 20


def test_a_fleece_has_the_colour_of_its_block_until_it_is_sheared(game):
    red, blue = (show(game, "sheep", f"{colour}_wool") for colour in ("red", "blue"))
    fleece = tuple(changed(red, blue).T)
    assert red[fleece][:, RED].mean() > 2 * red[fleece][:, BLUE].mean()
    assert blue[fleece][:, BLUE].mean() > 2 * blue[fleece][:, RED].mean()
    sheared = [show(game, "sheep", f"{colour}_wool", is_sheared=True) for colour in ("red", "blue")]
    assert len(changed(*sheared)) < len(fleece[0]) / 2


@pytest.mark.parametrize(
    "state", [{"owner": -1}, {"activity": Activity.SITTING}, {"dying_ticks": 15}, {"age": -5}]
)
def test_a_wolf_shows_its_state(game, state):
    assert len(changed(show(game, "wolf"), show(game, "wolf", **state))) > 10


def test_one_that_is_hurt_flushes(game):
    red, _, blue = middle(show(game, "cow", hurt_ticks=8), 3)
    assert red > 2 * blue


@pytest.mark.sampled
@pytest.mark.parametrize(
    "name", ["zombie", "skeleton", "spider", "blastcap", "drowned", "guardian", "jellyfish"]
)
def test_a_monsters_eyes_glow_at_night(game, name):
    game("time set midnight", "tp 0.5 64 1.5 0 15")
    empty, picture = game.picture(), show(game, name)
    assert picture[tuple(changed(empty, picture).T)].max() > 200


def test_an_arrow_lies_along_its_rotation(game):
    game("tp 0.5 64 0.5 0 0")
    empty = game.picture()
    for pitch, long_axis in ((0, 1), (np.pi / 2, 0)):
        game.grid.entities.remove(np.arange(len(game.grid.entities)))
        game.sim.spawn("arrow", (0.5, 65.6, 2))
        game.grid.entities.all.rotation[:] = np.pi / 2, pitch
        offsets = changed(empty, game.picture()).mean(axis=0) - (90, 160)
        assert offsets[long_axis] < -10  # its tail is to the left, or above
        assert abs(offsets[1 - long_axis]) < 4


def test_each_piece_of_armour_shows_at_its_height(flat):
    ann = meet(flat)
    heights = []
    for slot, piece in enumerate(("helmet", "chestplate", "leggings", "boots")):
        before = flat.picture(320, 240)
        ann.inventory.stacks[FIRST_GEAR + slot] = Stack(f"diamond_{piece}", 1)
        heights.append(np.median(changed(before, flat.picture(320, 240))[:, 0]))
    assert (np.diff(heights) > 10).all()


def test_a_crowd_is_drawn_in_a_few_calls_and_what_is_behind_in_none(game, monkeypatch):
    game.picture()
    from voxelsea.render.entities.instances import Instances

    counts = []
    draw = Instances.draw
    monkeypatch.setattr(Instances, "draw", lambda *args: (counts.append(len(args[1])), draw(*args)))
    game.picture()
    without_any = len(counts)
    for number, name in enumerate(CREATURES):
        add_creatures(game.sim, name, [(x / 2 - 6, 64, 12 + number) for x in range(25)])
    counts.clear()
    game.picture()
    assert sum(counts) >= 225
    assert len(counts) - without_any <= 8  # three sizes and the bows, and again for shadows
    game("tp 0.5 64 0.5 180 15")
    counts.clear()
    game.picture()
    assert len(counts) == without_any
