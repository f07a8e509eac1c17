"""Pictures of players. Ann stands three blocks ahead, and faces the camera."""

import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.items.inventory import FIRST_GEAR
from voxelsea.game.items.stacks import Stack
from voxelsea.render.models.player import SKINS

SKY = np.s_[:78]  # of a picture of Ann: the rows above her hat
RED, GREEN, BLUE = range(3)


def meet(game, skin="miner"):
    game("time set noon", "time stop", "tp 0.5 64 0.5 0 0")
    ann = game.session.simulation.join("Ann")
    ann.skin = skin
    game("tp Ann 0.5 64 3.5 180 0")
    return ann


def changed(before, after, by=12):
    """The row and the column of each pixel that differs."""
    return np.argwhere(np.abs(after - before).max(axis=2) > by)


def without_ann(game):
    ann = game.sim.players["Ann"]
    place, ann.position = ann.position, (0.5, 64.0, -20.5)
    picture = game.picture()
    ann.position = place
    return picture


def tag_of(game):
    """The pixels of Ann's tag, and how strongly it shows."""
    ann = game.sim.players["Ann"]
    name, ann.nickname = ann.nickname, "I"
    short = game.picture()
    ann.nickname = name
    picture = game.picture()
    return changed(short, picture, 3), np.abs(picture - short).max()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("style", "quality"), [("blocks", "fast"), ("blocks", "fancy"), ("smooth", "balanced")]
)
def test_a_player_shows_where_they_are_with_no_tick(open_game, style, quality):
    game = open_game(preset="flat", style=style, quality=quality)
    meet(game)
    empty = without_ann(game)
    for x, column in ((0.5, 160), (2.5, 74)):
        game(f"tp Ann {x} 64 3.5")
        rows, columns = changed(empty[:150], game.picture()[:150]).T  # above her shadow
        assert np.median(columns) == pytest.approx(column, abs=6)
        assert rows.min() == pytest.approx(57, abs=6)
    game.session.simulation.leave("Ann")
    assert len(changed(empty, game.picture())) == 0


def test_each_skin_shows_and_so_does_ones_own_arm(flat):
    ann = meet(flat)
    view = offscreen_view(flat.session)
    flat.player.inventory.hand.stack = Stack()
    bodies, arms = [], []
    for skin in SKINS:
        ann.skin = flat.settings.skin = skin
        picture = np.array(view.photograph((320, 180), lambda size: None)).astype(int)
        assert all(len(changed(other, picture[:, :190])) > 600 for other in bodies), skin
        assert all(len(changed(other, picture[:, 190:])) > 300 for other in arms), skin
        bodies.append(picture[:, :190])
        arms.append(picture[:, 190:])


@pytest.mark.slow
def test_a_body_is_lit_by_the_world_and_flushes_when_hurt(flat):
    def chest():
        return flat.picture()[106:122, 153:167].mean(axis=(0, 1))

    ann = meet(flat, "sailor")
    by_day = chest()
    ann.hurt_ticks = 10
    flat.session.bodies.tick()
    assert chest()[RED] > 1.5 * chest()[BLUE]
    ann.hurt_ticks = 0
    flat("time set midnight", "tick 1")
    by_night = chest()
    assert by_night.sum() < by_day.sum() / 2
    flat("setblock 1 64 2 torch")
    assert chest()[RED] > 2 * by_night[RED]
    flat("time set noon", "fill -4 64 -4 4 80 6 water")
    assert chest()[RED] / chest()[BLUE] < 0.8 * by_day[RED] / by_day[BLUE]


def test_a_body_casts_a_shadow(open_game):
    game = open_game(preset="flat", quality="fancy")
    meet(game)
    game("time set 2000")
    beside = np.s_[145:, 185:]
    sides = [np.s_[:], np.s_[:, ::-1]]
    lit, shaded = without_ann(game), game.picture()
    assert max(len(changed(lit[side][beside], shaded[side][beside])) for side in sides) > 150


@pytest.mark.parametrize("item", ["bricks", "iron_axe", "apple", "poppy", "no_such_item"])
def test_the_held_item_is_in_the_right_hand(flat, item):
    ann = meet(flat)
    flat("tp Ann 0.5 64 3.5 -150 0")
    ann.inventory.hand.stack = Stack("diamond", 1)
    flat.session.bodies.catch_up()
    other = flat.picture()
    ann.inventory.hand.stack = Stack(item, 1)
    rows, columns = changed(other, flat.picture()).T
    assert len(rows) > 40
    assert 110 < rows.mean() < 145
    assert 115 < columns.mean() < 155


@pytest.mark.parametrize(
    ("slot", "item", "row"), [(0, "diving_mask", 90), (1, "air_tank", 113), (2, "flippers", 160)]
)
def test_gear_shows_where_it_is_worn_unless_it_has_no_model(flat, slot, item, row):
    ann = meet(flat)
    flat("tp Ann 0.5 64 3.5 110 0")
    bare = flat.picture()
    ann.inventory.stacks[FIRST_GEAR + slot] = Stack(item, 1)
    rows, _ = changed(bare, flat.picture()).T
    assert len(rows) > 40
    assert rows.mean() == pytest.approx(row, abs=6)
    for added in ("jet_pack", "robot"):
        ann.inventory.stacks[FIRST_GEAR + slot] = Stack(added, 1)
        assert len(changed(bare, flat.picture())) == 0


@pytest.mark.parametrize("name", ["Annabel", "Аннушка", "安娜 Ann", "W" * 64])
def test_a_name_in_any_script_is_written_over_the_head(flat, name):
    meet(flat).nickname = name
    rows, columns = changed(without_ann(flat)[SKY], flat.picture()[SKY]).T
    assert 25 < np.ptp(columns) < 130
    assert (columns.min() + columns.max()) / 2 == pytest.approx(160, abs=2)
    tag = flat.picture()[rows.min() : rows.min() + 12, columns.min() : columns.max()]
    assert tag.min(axis=2).max() > 200, "white letters"
    assert np.median(tag[..., BLUE]) < 170, "a dark plate"


def test_a_tag_is_faint_through_a_wall_and_hidden_by_sneaking_or_distance(open_game):
    game = open_game(preset="flat", view_distance=96)
    ann = meet(game)
    ann.nickname = "Annabel"
    game("fill -3 64 5 3 68 5 gray_wool")
    _, in_the_open = tag_of(game)
    game("fill -3 64 2 3 68 2 gray_wool")
    assert in_the_open / 4 < tag_of(game)[1] < in_the_open * 0.7
    game("fill -3 64 2 3 68 5 air", "tp Ann 0.5 64 50.5")
    assert len(tag_of(game)[0]) > 100
    game("tp Ann 0.5 64 70.5")
    assert len(tag_of(game)[0]) == 0
    game("tp Ann 0.5 64 3.5")
    ann.crouching = True
    assert len(tag_of(game)[0]) == 0


def test_a_tag_shrinks_with_distance(flat):
    ann = meet(flat)
    widths = []
    for z in (3.5, 10.5, 25.5):
        flat(f"tp Ann 0.5 64 {z}")
        ann.nickname = "I"
        short = flat.picture(400, 720)
        ann.nickname = "Annabel"
        widths.append(np.ptp(changed(short, flat.picture(400, 720))[:, 1]))
    assert widths[0] > 1.3 * widths[1] > 1.3**2 * widths[2] > 60


def test_third_person_shows_ones_body_in_place_of_the_hand_and_no_tag(flat):
    flat("time set noon", "tp 0.5 64 0.5 0 0", "set skin robot")
    view = offscreen_view(flat.session)
    landscape = np.array(view.photograph((320, 180))).astype(int)
    view.cycle_perspective()
    picture = np.array(view.photograph((320, 180), lambda size: None)).astype(int)
    assert np.abs(middle(picture, 4) - middle(landscape, 4)).max() > 20
    assert np.array_equal(picture, view.photograph((320, 180)))
    assert len(changed(landscape[:70], picture[:70])) == 0


def test_a_held_torch_shines_from_the_player_and_not_from_the_camera(flat):
    flat("fill -2 20 -8 2 23 8 air", "tp 0.5 20 0.5 0 0", "give torch")
    view = offscreen_view(flat.session)
    view.cycle_perspective()
    picture = np.array(view.photograph((320, 180))).astype(int)
    wall_by_the_player, wall_by_the_camera = picture[70:110, 70:90], picture[70:110, :10]
    assert wall_by_the_player.mean() > wall_by_the_camera.mean()


def test_a_crowd_takes_no_more_draw_calls_than_one_player(flat, monkeypatch):
    def calls():
        counts.clear()
        flat.picture()
        return len(counts), sum(counts)

    meet(flat)
    flat.picture()
    from voxelsea.render.entities.instances import Instances

    counts = []
    draw = Instances.draw
    monkeypatch.setattr(Instances, "draw", lambda *args: (counts.append(len(args[1])), draw(*args)))
    few_calls, few_instances = calls()
    for number in range(63):
        guest = flat.session.simulation.join(f"Guest {number}")
        guest.position = number % 8 - 3.0, 64.0, number // 8 + 6.0
    assert calls() == (few_calls, 64 * few_instances)
