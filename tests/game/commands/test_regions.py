import numpy as np
import pytest

from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.player import region_editor
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.errors import GameError
from voxelsea.world.editing.transforms import mirrored, rotated
from voxelsea.world.grid.region import Region


def counts(game, box="-20 64 -20 20 100 20"):
    return {name: n for name, n in game(f"count {box}")["counts"].items() if name != "air"}


def test_the_wand_marks_a_box_that_commands_default_to(flat):
    flat(
        "give wand", "tp 0.5 70 0.5 0 90", "fly on", "hold attack 1", "tp 3.5 70 -1.5", "hold use 1"
    )
    assert flat("select") == {"size": [4, 1, 3], "low": [0, 63, -2], "high": [3, 63, 0]}
    assert flat("fill sand")["changed"] == flat("replace sand clay")["changed"] == 12
    flat("select none")
    with pytest.raises(GameError, match="nothing is selected"):
        flat("copy")


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("hollow 0 70 0 4 75 6 bricks", 5 * 6 * 7 - 3 * 4 * 5),
        ("sphere 0 80 0 10 bricks", pytest.approx(4 / 3 * np.pi * 10.5**3, rel=0.02)),
        ("sphere -10 70 -5 10 90 5 bricks", pytest.approx(4 / 3 * np.pi * 10.5**2 * 5.5, rel=0.03)),
        ("sphere 0 80 0 1 bricks hollow", 18),
        ("cylinder 0 70 0 2 5 bricks", 21 * 5),
        ("cylinder 0 70 0 2 5 bricks hollow", 21 * 5 - 9 * 3),
    ],
)
def test_shapes(flat, command, expected):
    assert flat(command)["changed"] == expected
    assert counts(flat) == {"bricks": expected}


def test_move_overlaps_itself_and_stack_repeats(flat):
    flat("fill 0 70 0 3 70 0 stone", "setblock 0 70 0 clay", "select 0 70 0 3 70 0", "move -2 0 0")
    assert [flat.block(x, 70, 0) for x in range(-2, 4)] == ["clay", *["stone"] * 3, "air", "air"]
    assert flat("stack 3 west")["changed"] == 12 and flat.block(-14, 70, 0) == "clay"


def test_a_copy_is_turned_mirrored_and_pasted_with_or_without_air(flat):
    flat("setblock 0 70 0 oak_stairs[facing=north]", "setblock 2 70 1 oak_log[axis=x]")
    assert flat("copy 0 70 0 2 70 1", "rotate 90")["size"] == [2, 1, 3]
    assert flat("paste 10 63 10 noair")["changed"] == 2
    assert "facing=east" in flat.block(11, 63, 10) and flat.block(10, 63, 12) == "oak_log[axis=z]"
    assert flat("mirror x", "paste 20 63 10")["changed"] == 6
    assert "facing=west" in flat.block(20, 63, 10) and flat.block(21, 63, 10) == "air"


def test_every_block_turns_and_mirrors_as_its_boxes_do(blocks):
    def cells(number):
        filled = np.zeros((16, 16, 16), bool)
        for x0, y0, z0, x1, y1, z1 in blocks[number].boxes:
            filled[y0:y1, z0:z1, x0:x1] = True
        return filled

    states = np.arange(blocks.declared_count, dtype=np.uint16).reshape(-1, 1, 1)
    changes = (
        rotated(states, blocks, 1),
        mirrored(states, blocks, "x"),
        mirrored(states, blocks, "z"),
    )
    for number, *images in zip(*(part.ravel() for part in (states, *changes)), strict=True):
        own = cells(number)
        expected = np.rot90(own, -1, (1, 2)), np.flip(own, 2), np.flip(own, 1)
        assert all((cells(n) == e).all() for n, e in zip(images, expected, strict=True)), blocks[
            number
        ]


def test_a_paste_follows_the_aim_and_shows_before_it_is_placed(flat):
    flat(
        "time set noon",
        "fill 50 70 0 52 72 2 red_wool",
        "copy 50 70 0 52 72 2",
        "tp 0.5 64 0.5 0 20",
    )
    plain = flat.picture()
    flat("paste")
    view = offscreen_view(flat.session)
    shown = np.array(view.photograph((320, 180), lambda size: None))
    assert shown[70, 160, 0] > 1.2 * shown[70, 160, 1] and plain[70, 160, 0] < plain[70, 160, 1]
    assert counts(flat) == {}
    flat.session.tick(Actions(pressed=frozenset({"use"})))
    assert counts(flat, "-1 64 4 1 66 6") == counts(flat) == {"red_wool": 27}


def test_an_edit_that_does_not_fit_changes_nothing(flat):
    flat("fill 0 250 0 2 252 2 stone", "select 0 250 0 2 252 2", "copy")
    for command in ("move 0 4 0", "stack 2 up", "paste 9 254 9", "sphere 0 250 0 9 clay"):
        with pytest.raises(GameError, match="outside the world"):
            flat(command)
    assert counts(flat, "-20 200 -20 20 255 20") == {"stone": 27}


def test_a_large_edit_reports_progress(flat, monkeypatch):
    monkeypatch.setattr(region_editor, "_CELLS_AT_ONCE", 256)
    shares = []
    flat("count -48 70 -48 47 70 47")
    flat.session.sender.local.progress = lambda label, share: shares.append((label, share))
    flat("fill -16 70 -16 15 70 15 stone")
    assert shares == [("Building", share) for share in (0, 0.25, 0.5, 0.75)]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["fill 0 64 0 0 67 0 oak_door"], ["lower", "upper", "lower", "upper"]),
        (["fill 0 64 0 0 64 0 oak_door"], ["lower", "upper"]),
        (
            ["fill 0 64 0 0 65 0 birch_door", "replace 0 64 0 0 69 0 birch_door oak_door"],
            ["lower", "upper"],
        ),
        (["fill 0 65 0 0 66 0 glass", "replace 0 64 0 0 69 0 glass oak_door"], ["lower", "upper"]),
        (["cylinder 0 64 0 0 2 oak_door"], ["lower", "upper"]),
        (["setblock 0 64 0 oak_door[half=upper]"], ["upper"]),
    ],
    ids=str,
)
def test_doors_are_set_whole(flat, lines, expected):
    flat(*lines)
    states = [flat.grid.blocks[state] for state in flat.grid.stack(0, 0)[64:]]
    assert [state.properties["half"] for state in states if state.name == "oak_door"] == expected


@pytest.mark.parametrize(("facing", "head"), [("north", (0, 64, -1)), ("east", (1, 64, 0))])
def test_beds_are_set_whole_and_keep_their_way_when_replaced(flat, facing, head):
    flat(f"setblock 0 64 0 red_bed[facing={facing}]", "replace -2 64 -2 2 64 2 red_bed blue_bed")
    assert flat.block(0, 64, 0) == f"blue_bed[facing={facing},part=foot,waterlogged=false]"
    assert flat.block(*head) == f"blue_bed[facing={facing},part=head,waterlogged=false]"


@pytest.mark.parametrize(
    "line",
    [
        "fill 0 64 0 2 66 2 oak_door",
        "fill 0 64 0 2 64 2 red_bed",
        "sphere 0 70 0 2 oak_door",
        "hollow 0 64 0 3 67 3 red_bed",
        "sculpt add 0 70 0 2 sphere oak_door",
    ],
)
def test_an_edit_that_would_leave_half_a_door_or_bed_is_refused(flat, line):
    with pytest.raises(GameError, match=r"door|bed"):
        flat(line)
    assert not flat.grid.unsaved


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("0 65 0 chest", "fill 0 64 0 2 64 0 oak_door replace air"),
        ("0 64 0 oak_door", "replace 0 64 0 2 64 0 oak_door spruce_door"),
        ("0 64 0 red_bed", "replace -2 64 -2 2 64 2 red_bed red_bed[facing=east]"),
    ],
)
def test_a_replace_that_has_no_room_for_both_halves_is_refused(flat, block, line):
    flat(f"setblock {block}")
    with pytest.raises(GameError, match=r"door|bed"):
        flat(line)


@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("oak_door", "setblock 0 64 0 air"),
        ("oak_door", "fill -1 65 -1 1 66 1 stone"),
        ("oak_door", "sphere 0 67 0 2 glass"),
        ("oak_door", "sculpt remove 0 66 0 1.2"),
        ("red_bed[facing=east]", "setblock 1 64 0 stone"),
        ("red_bed[facing=west]", "setblock 0 64 0 stone"),  # its head is in another column
    ],
)
def test_an_edit_that_overwrites_one_half_removes_the_other_until_it_is_undone(flat, block, line):
    name = block.partition("[")[0]
    flat(f"setblock 0 64 0 {block}")
    assert name not in flat(line, "count -1 64 0 1 65 0")["counts"]
    assert flat("undo", "tick 5", "count -1 64 0 1 65 0")["counts"][name] == 2


def test_an_edit_that_keeps_one_half_keeps_the_other(flat):
    flat("setblock 0 64 0 oak_door", "copy 0 64 0 0 64 0")
    assert flat("paste 0 64 0", "count 0 64 0 0 65 0")["counts"] == {"oak_door": 2}


def test_a_door_can_be_moved_a_half_at_a_time(flat):
    flat("setblock 0 64 0 oak_door", "move 0 64 0 0 64 0 3 0 0", "move 0 65 0 0 65 0 3 0 0")
    assert flat("count 3 64 0 3 65 0")["counts"] == {"oak_door": 2}


def test_a_blast_that_reaches_half_a_door_takes_it_all(flat):
    flat(
        "setblock 0 64 0 oak_door",
        "fill -1 64 -1 1 64 1 obsidian replace air",
        "explode 0 66 0 1.5",
    )
    assert "oak_door" not in flat("count 0 64 0 0 65 0")["counts"]


def test_addresses_are_in_the_order_of_an_array(flat):
    region = Region((-17, 3, 14), (1, 5, 33))
    with flat.loaded(region.columns()):
        cells = flat.grid.cells_at(region.addresses(flat.grid)).reshape(*region.shape, 3)
    assert (
        cells == np.moveaxis(np.indices(region.shape), 0, -1)[..., (2, 0, 1)] + region.low
    ).all()


def test_flight_can_be_faster_and_go_through_walls(flat):
    usual = flat("fly on", "tp 0 70 0 0 0", "hold forward 40")["position"][2]
    assert flat("set flight_speed 3", "tp 0 70 0", "hold forward 40")["position"][
        2
    ] == pytest.approx(3 * usual)
    sunk = flat("set noclip on", "hold sneak 20")
    assert sunk["position"][1] < 60 and sunk["flying"]
