"""WorldEdit's spellings. The player stands at 0.5 64 0.5 on grass, and looks south."""

import itertools

import numpy as np
import pytest

from voxelsea.world.base.errors import GameError
from voxelsea.world.grid.region import Region
from voxelsea.world.smooth.reshaping import nearness_at

AROUND = Region((-20, 40, -20), (20, 100, 20))


@pytest.fixture
def box(flat):
    """A selection of 5 x 3 x 4 cells of air."""
    flat("look 0 0", "//pos1 2,70,2", "//pos2 6 72 5")
    return flat


def cells_of(game, block):
    with game.loaded(AROUND.columns()):
        found = np.argwhere(np.isin(AROUND.read(game.grid), game.grid.blocks.matching(block)))
    return set(map(tuple, (found[:, (2, 0, 1)] + AROUND.low).tolist()))


def snapshot(game, region=AROUND):
    with game.loaded(region.columns()):
        planes = [region.read(game.grid)]
        if game.grid.ground.is_smooth:
            planes.append(region.read(game.grid, nearness_at))
    return np.array(planes)


@pytest.mark.parametrize(
    ("line", "low", "high"),
    [
        ("//expand 3", [2, 70, 2], [6, 72, 8]),
        ("//expand 3 1 up", [2, 69, 2], [6, 75, 5]),
        ("//expand 2 n,left", [2, 70, 0], [8, 72, 5]),
        ("//expand 1 back", [2, 70, 1], [6, 72, 5]),
        ("//expand 500 d", [2, 0, 2], [6, 72, 5]),
        ("//expand vert", [2, 0, 2], [6, 255, 5]),
        ("//contract 2 down", [2, 70, 2], [6, 70, 5]),
        ("//contract 1 2 e", [3, 70, 2], [4, 72, 5]),
        ("//shift 10 right", [-8, 70, 2], [-4, 72, 5]),
        ("//outset 1", [1, 69, 1], [7, 73, 6]),
        ("//outset -v 2", [2, 68, 2], [6, 74, 5]),
        ("//inset 1 -h", [3, 70, 3], [5, 72, 4]),
        ("//chunk", [0, 0, 0], [15, 255, 15]),
    ],
)
def test_changing_the_selection(box, line, low, high):
    assert box(line) == box("//size")
    assert (box("//size")["low"], box("//size")["high"]) == (low, high)


def test_corners_come_from_the_feet_and_the_aim_and_keep_their_sides(box):
    box("tp 3.5 80 -40.5 0 10", "//pos1", "//hpos2")
    assert box.session.editor.corners == [(3, 80, -41), (3, 63, 59)]
    box("look 0 90", "//expand 2")  # looking down
    assert box.session.editor.corners == [(3, 80, -41), (3, 61, 59)]
    assert box("//desel", "//wand", "inventory")["held"] == "wand"
    assert box.session.editor.corners == [None, None]


@pytest.mark.parametrize(
    ("line", "count"),
    [
        ("//set glass", 60),
        ("///set minecraft:glass", 60),
        ("/walls glass", 42),
        ("//faces glass", 54),
        ("//outline glass", 54),
        ("//center glass", 2),
        ("//line glass", 5),
        ("//replace air glass", 60),
        ("//replace glass", 0),
        ("//replace !stone,dirt glass", 60),
        ("//sphere glass 2", 81),
        ("//sphere glass 1,0,0", 3),
        ("//hsphere glass 2", 54),
        ("//cyl glass 2 3", 63),
        ("//hcyl glass 2 3", 36),
        ("//pyramid glass 3", 35),
        ("//hpyramid glass 3", 25),
        ("//cone glass 2 2", 26),
        ("//replacenear 1 grass_block glass", 9),
    ],
)
def test_shapes(box, line, count):
    assert box(line) == {"changed": count}
    assert len(cells_of(box, "glass")) == count


def test_a_sphere_is_around_the_feet_and_lifts_the_player_out(flat):
    flat("//sphere glass 3")
    assert {(0, 61, 0), (0, 67, 0), (-3, 64, 0)} <= cells_of(flat, "glass")
    assert flat("status")["position"] == [0.5, 68, 0.5]
    assert flat("tp 0 254 0", "//cyl stone 0 9") == {"changed": 2}


def test_a_mix_has_its_shares_and_is_the_same_in_every_run(open_game):
    def mixed(name):
        game = open_game(name, preset="flat")
        game(
            "select -9 70 -9 10 79 10", "//set 75%glass,20%oak_slab[type=top,waterlogged=false],5%0"
        )
        return game("//distr")["counts"], cells_of(game, "glass")

    counts, glass = mixed("one")
    assert counts == pytest.approx({"glass": 3000, "oak_slab": 800, "air": 200}, abs=80)
    assert mixed("two") == (counts, glass)


def test_other_patterns_and_masks(box):
    box("//set oak_stairs[facing=west,half=top]", "//replace ##stairs ^birch_stairs")
    assert box("//count birch_stairs[facing=west,half=top]") == {"count": 60}
    box("give bricks", "//walls hand", "//center 35:14")
    assert [box(f"//count {mask}")["count"] for mask in ("bricks", "##wool", "!bricks")] == [
        42,
        2,
        18,
    ]
    assert box("//count 35:14") == {"count": 2}


def test_overlay_and_naturalize(flat):
    flat("fill 3 64 3 3 70 3 stone", "select 3 60 3 4 70 3", "//naturalize", "//overlay glass")
    assert cells_of(flat, "glass") == {(3, 71, 3), (4, 64, 3)}
    column = [flat.block(3, y, 3) for y in range(70, 62, -1)]
    assert column == ["grass_block", *["dirt"] * 3, *["stone"] * 4]


def test_hollow_keeps_the_skin_of_any_shape(flat):
    solid = flat("tp 0 80 0", "//sphere glass 5")["changed"]
    skin = flat("undo", "tp 0 80 0", "//hsphere glass 5")["changed"]
    flat("//sphere glass 5", "select -5 75 -5 5 85 5")
    assert flat("//hollow") == {"changed": solid - skin}
    assert flat("//hollow 1 stone") == {"changed": solid - skin}


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_smooth_lowers_a_spike_and_spares_caves_and_builds(open_game, style):
    game = open_game(preset="flat", style=style)
    game("sculpt add 9 65 9 2 box", "setblock 9 58 9 air", "setblock 4 64 4 bricks")
    assert game.block(9, 66, 9) != "air"
    game("select 0 55 0 18 75 18", "//smooth 8")
    assert [game.block(*cell) for cell in ((9, 66, 9), (9, 58, 9), (4, 64, 4))] == [
        "air",
        "air",
        "bricks",
    ]
    assert game("block 9 64 9")["block"] == "grass_block"


def test_move_and_stack(box):
    box("//pos2 3 70 2", "setblock 2 70 2 glass", "setblock 3 73 2 bricks", "//move 3 up -a")
    assert (cells_of(box, "glass"), cells_of(box, "bricks")) == ({(2, 73, 2)}, {(3, 73, 2)})
    box("//shift 3 u", "//move -s 2 me stone", "//stack 2 w -m glass")
    assert cells_of(box, "glass") == {(2, 73, 4), (0, 73, 4), (-2, 73, 4)}
    assert (box.block(2, 73, 2), cells_of(box, "bricks")) == ("stone", {(3, 73, 4)})
    box("//stack 2 1,1,0 -r -s")
    assert cells_of(box, "bricks") == {(3, 73, 4), (4, 74, 4), (5, 75, 4)}
    assert box("//size")["low"] == [4, 75, 4]


@pytest.mark.parametrize(
    ("lines", "turned"),
    [
        ([], lambda x, y, z: (x, y, z)),
        (["//rotate 90"], lambda x, y, z: (-z, y, x)),
        (["//rotate -90"], lambda x, y, z: (z, y, -x)),
        (["rotate 180"], lambda x, y, z: (-x, y, -z)),
        (["//flip"], lambda x, y, z: (x, y, -z)),
        (["//flip left", "//rotate 90"], lambda x, y, z: (-z, y, -x)),
        (["//flip up"], lambda x, y, z: (x, -y, z)),
    ],
)
def test_a_paste_is_relative_to_where_the_player_stood(box, lines, turned):
    offsets = [(2, 6, 2), (6, 8, 3), (3, 6, 5)]
    for x, y, z in offsets:
        box(f"setblock {x} {64 + y} {z} glass")
    box("//cut", *lines, "tp -7.5 80 3.5", "//paste -a")
    moved = itertools.starmap(turned, offsets)
    assert cells_of(box, "glass") == {(x - 8, y + 80, z + 3) for x, y, z in moved}


def test_the_switches_of_paste(box):
    box("//center glass", "//copy", "//set stone", "tp 0 80 0")
    assert box("//paste -oa") == {"changed": 2}
    assert box("//paste -o") == {"changed": 58}
    assert box("//paste -n")["low"] == [2, 86, 2]
    with pytest.raises(GameError, match="nothing has been copied"):
        box("//clearclipboard", "//paste")


def test_every_block_can_be_turned_upside_down(flat):
    flat("setblock 0 70 0 oak_stairs", "copy 0 70 0 0 70 0", "//flip d", "paste 0 72 0")
    assert flat("block 0 72 0")["state"]["half"] == "top"
    editor = flat.session.editor
    states = np.arange(2, flat.grid.blocks.declared_count, dtype=np.uint16).reshape(1, 1, -1)
    editor.clipboard = type(editor.clipboard)(states)
    flat("mirror y", "mirror y")
    assert np.array_equal(editor.clipboard.states, states)


def test_schem_saves_the_clipboard_and_loads_it(box, tmp_path):
    box.session.sender.local.files_folder = tmp_path
    box("//walls bricks", "//cut", "//rotate 90", "//schem save hut", "//paste -a")
    as_copied = cells_of(box, "bricks")
    box("undo")
    with pytest.raises(GameError, match="exists"):
        box("//schem save hut")
    assert box("//schematic save -f hut", "//schem list") == {"files": ["hut.schem"]}
    assert box("//clearclipboard", "//schem load hut")["size"] == [4, 3, 5]
    assert not box.session.editor.pasting
    assert box("look 0 -30", "//paste -a") == {"changed": 42}
    assert cells_of(box, "bricks") == as_copied
    with pytest.raises(GameError, match="from a file"):
        box("//paste -o")
    with pytest.raises(GameError, match=r"only \.schem"):
        box("//schem save hut.litematic")


def test_fill_and_drain_a_pit_but_not_the_next(flat):
    flat("fill -1 61 -1 1 63 1 air", "fill 2 61 0 3 61 0 air", "setblock 5 63 0 water", "tp 0 63 0")
    assert flat("//fill water 9") == {"changed": 9}
    assert flat("undo", "//fill water 9 5") == {"changed": 27}
    assert flat("undo", "//fillr water 9") == {"changed": 29}
    flat("setblock 0 61 0 seagrass", "setblock 1 61 0 oak_slab[waterlogged=true]")
    assert flat("//drain 9") == {"changed": 29}
    assert flat("count -1 61 -1 1 63 1")["counts"] == {"air": 26, "oak_slab": 1}
    assert cells_of(flat, "water") == {(5, 63, 0)}
    flat("setblock 0 62 0 water[level=3]", "//fixwater 9")
    assert len(cells_of(flat, "water[level=0]")) == 1 + 17  # the slab shuts off the tunnel


def test_removing(flat):
    flat("fill -2 70 -2 2 70 2 glass", "setblock 9 64 0 fire")
    assert flat("//removeabove 2") == {"changed": 9}
    assert flat("removenear glass 6") == {"changed": 0}
    assert flat("//removenear glass 7") == {"changed": 16}
    assert flat("//ex") == {"changed": 1}
    assert flat("//removebelow 1 3") == {"changed": 3}
    assert flat("//removebelow", "block 0 0 0")["block"] == "bedrock"


def test_snow_thaw_and_green(flat):
    flat("setblock 1 63 0 water", "setblock -1 63 0 dirt")
    assert flat("//snow 1") == {"changed": 5}
    assert (cells_of(flat, "ice"), len(cells_of(flat, "snow"))) == ({(1, 63, 0)}, 4)
    assert flat("//thaw 1") == {"changed": 5}
    assert (flat("//green 3"), flat.block(-1, 63, 0)) == ({"changed": 1}, "grass_block")


def test_getting_about(flat):
    def height(line):
        return flat(line)["position"][1]

    flat("fill -1 70 -1 1 70 1 stone", "fill -1 80 -1 1 80 1 stone", "fill -5 64 3 5 69 5 stone")
    assert [height(line) for line in ("ascend", "/asc", "descend 2", "ceil")] == [71, 81, 64, 68]
    assert cells_of(flat, "glass") == {(0, 67, 0)}
    with pytest.raises(GameError, match="in the way"):
        flat("up 3")
    assert flat("tp 0.5 64 0.5 0 0", "thru")["position"] == [0.5, 64, 6.5]
    assert (height("//up 5"), flat.block(0, 68, 6)) == (69, "glass")
    assert (height("up 5 -f"), flat.block(0, 73, 6), flat.player.flying) == (74, "air", True)
    assert flat("tp 0.5 64 -30 0 0", "jumpto")["position"] == [0.5, 70, 3.5]
    assert flat("tp 20 30 20", "unstuck")["position"] == [20, 64, 20]


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_regen_brings_back_real_terrain_and_its_treasure(open_game, style):
    game = open_game(seed=7, style=style)
    x, y, z = chest = game("locate buried_treasure")["chest"]
    items = game("block {} {} {}".format(*chest))["items"]
    region = Region((x - 9, y - 9, z - 9), (x + 9, y + 12, z + 9))
    before = snapshot(game, region)
    game(f"explode {x} {y + 2} {z} 4", f"setblock {x} {y} {z} bricks")
    assert not np.array_equal(snapshot(game, region), before)
    game("select {} {} {} {} {} {}".format(*region.low, *region.high), "//regen")
    assert np.array_equal(snapshot(game, region), before)
    assert game("block {} {} {}".format(*chest))["items"] == items
    assert game("undo", "block {} {} {}".format(*chest))["block"] == "bricks"


def test_the_wand_says_what_it_has_marked(flat):
    flat("//wand", "look 0 90", "hold attack 12", "tp 2.5 64 1.5", "hold use 1")
    assert [event.text for event in flat.session.inbox] == [
        "The first corner is at 0 63 0",
        "The second corner is at 2 63 1, which makes 3 x 1 x 2",
    ]


def test_undo_and_redo_several(box):
    box("//set stone", "//set glass", "//set bricks", "//set sand")
    assert (box("//undo 3"), box("//distr")["counts"]) == ({"changed": 180}, {"stone": 60})
    assert (box("//redo 2"), box("//distr")["counts"]) == ({"changed": 120}, {"bricks": 60})
    assert "and then there is nothing to redo" in box.session.run("redo 5").text
    box("//clearhistory", "//set glass")
    assert box("//undo 5") == {"changed": 60}
    assert box("rollback Player 5", "//distr")["counts"] == {"air": 60}


EDITS = (
    "//set 50%stone,50%air",
    "//replace dirt sand",
    "//walls bricks",
    "//hollow",
    "//naturalize",
    "//smooth 3",
    "//overlay glass",
    "//line glass 1",
    "//move 2 up",
    "//move 2 e -m dirt",
    "//stack 2 ne -a",
    "//cut",
    "//sphere air 4",
    "//removebelow 2 4",
    "clone 0 60 0 5 66 5 8 62 8 masked move",
    "fill 0 61 0 4 65 4 glass hollow",
)


@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_each_edit_is_undone_and_redone_exactly(open_game, style):
    game = open_game(preset="flat", style=style)
    game("sculpt add 3 64 3 3", "select -2 59 -2 8 69 8")
    before = snapshot(game)
    for line in EDITS:
        assert game("tp 0.5 64 -3.5", line)["changed"], line
        after = snapshot(game)
        game("//undo")
        assert np.array_equal(snapshot(game), before), line
        game("//redo")
        assert np.array_equal(snapshot(game), after), line
        game("//undo")


def test_smooth_ground_keeps_its_shape_through_a_cut_and_a_new_coat(open_game):
    game = open_game(preset="flat", style="smooth")
    game("sculpt add 9 80 9 3 stone", "select 3 74 3 15 86 15")
    before = snapshot(game)
    game("//cut", "//paste")
    assert np.array_equal(snapshot(game), before)
    game("//naturalize")
    assert np.array_equal(snapshot(game)[1], before[1])
    assert game.block(9, 80, 9) == "dirt[smooth=true]"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("//gmask air", "does not have WorldEdit's //gmask; //replace takes"),
        ("//set grass", "grass_block for the ground"),
        ("//stack 900 99,0,99", "spread over more than"),
        ("/brush sphere stone", "does not have WorldEdit's brush"),
        ("//wals stone", "unknown command '//wals'; did you mean '//walls'"),
        ("//set", "too few arguments; write: //set PATTERN"),
        ("//set 50%ston,dirt", "did you mean 'stone'"),
        ("//set x%stone", "'x' is not a number"),
        ("//set 0%stone", "a share above 0"),
        ("//set ,", "names no block"),
        ("//set stone,oak_door", "a mix cannot be made of oak_door"),
        ("//set 9999", "unknown block"),
        ("//replace >stone dirt", "is not a mask here"),
        ("//expand 1 sideways", "unknown direction"),
        ("//expand 9999999 n", "the limit is"),
        ("//contract 9 up", "nothing selected"),
        ("//shift 200 up", "outside the world"),
        ("//move 1 nort", "did you mean 'north'"),
        ("//stack 1000 up", "outside the world"),
        ("//stack 2 0,0,0", "goes nowhere"),
        ("//sel poly", "always a box"),
        ("//copy -e", "no switch -e"),
        ("//rotate 45", "multiple of 90"),
        ("//sphere stone 1,2", "one radius, or 3"),
        ("//sphere stone 999", "a radius must be"),
        ("//pos1 1,2", "too few arguments"),
        ("//undo 0", "from 1 to 1,000"),
        ("//schem delete hut", "deletes no file"),
        ("ascend", "no floor above"),
        ("thru", "no block is in sight"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(box, line, message):
    with pytest.raises(GameError, match=message):
        box(line)
    assert box.session.editor.corners == [(2, 70, 2), (6, 72, 5)]
    assert not box.grid.journal.transactions


@pytest.fixture
def chest(flat):
    """A selected chest with 5 diamonds, out of reach of the player, who has 2 more."""
    flat("setblock 9 64 9 chest", "item replace block 9 64 9 container.0 with diamond 5")
    flat("select 9 64 9 9 64 9", "give diamond 2")
    return flat


@pytest.mark.parametrize("line", ["//cut", "//cut chest", "//move 2 east chest"])
def test_what_is_taken_from_a_chest_neither_spills_nor_stays(chest, line):
    for edit in (line, "redo", "redo"):
        assert not chest(edit, "block 9 64 9").get("items")
        assert not chest.sim.drops.stacks()
        assert chest("tick 5", "undo", "block 9 64 9")["items"] == {"diamond": 5}
        assert not chest.sim.drops.stacks()
        assert chest("inventory")["items"]["diamond"] == 2


def test_a_rollback_of_cuts_and_pastes_makes_no_items(chest):
    chest.grid.journal.take(chest.grid.journal.newest_of("Player"))  # so that the chest stays
    assert chest("//cut", "paste 12 64 9", "block 12 64 9")["items"] == {"diamond": 5}
    chest("select 12 64 9 12 64 9", "//cut", "rollback Player 5")
    assert chest("block 9 64 9")["items"] == {"diamond": 5}
    assert not chest.sim.drops.stacks()


def test_copies_that_overlap_leave_no_contents_in_other_blocks(chest):
    chest("setblock 9 64 10 stone", "select 9 64 9 9 64 10", "//stack 3 north -r")
    assert list(chest.grid.block_entities.in_column((0, 0))) == [(9, 64, 6)]


def test_removebelow_spares_the_bottom_from_within_it(flat):
    assert flat("execute positioned 5 0 5 run //removebelow")["changed"] == 0
