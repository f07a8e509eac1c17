"""Files from before Minecraft 1.13, and names that have changed since."""

import pytest

from tests.world.formats.files import (
    cells_of,
    litematica,
    mcedit,
    read,
    region,
    sponge,
    structure,
    xyz,
)
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats.legacy.ids import item_of_id, state_of_id
from voxelsea.world.formats.schematics import split_state


@pytest.mark.parametrize(
    ("number", "data", "expected"),
    [
        (1, 6, "polished_andesite"),
        (1, 15, "stone"),
        (35, 14, "red_wool"),
        (17, 6, "birch_log[axis=x]"),
        (162, 9, "dark_oak_log[axis=z]"),
        (18, 13, "spruce_leaves"),
        (44, 12, "brick_slab[type=top]"),
        (43, 5, "stone_brick_slab[type=double]"),
        (43, 8, "smooth_stone"),
        (53, 6, "oak_stairs[facing=south,half=top]"),
        (67, 1, "cobblestone_stairs[facing=west,half=bottom]"),
        (50, 5, "torch"),
        (50, 3, "wall_torch[facing=south]"),
        (96, 14, "oak_trapdoor[facing=west,half=top,open=true]"),
        (26, 9, "red_bed[facing=west,part=head]"),
        (62, 5, "furnace[facing=east,lit=true]"),
        (63, 11, "oak_sign[rotation=11]"),
        (66, 9, "rail[shape=north_east]"),
        (27, 9, "powered_rail[shape=east_west]"),
        (157, 4, "activator_rail[shape=ascending_north]"),
    ],
)
def test_an_id_and_its_data_value_name_a_state(number, data, expected):
    assert state_of_id(number, data) == f"minecraft:{expected}"


def test_every_property_of_every_id_is_one_that_the_game_s_block_can_have(blocks):
    for number in range(256):
        for data in range(16):
            name, properties = split_state(state_of_id(number, data))
            if name in blocks.defaults and not properties.keys() & {"age", "level", "moisture"}:
                allowed = blocks[blocks.defaults[name]].block.all_properties
                assert all(value in allowed.get(key, [value]) for key, value in properties.items())


@pytest.mark.parametrize(
    ("identifier", "damage", "expected"),
    [
        (264, 0, ("diamond", 0)),
        (257, 40, ("iron_pickaxe", 40)),
        (35, 11, ("blue_wool", 0)),
        (50, 0, ("torch", 0)),
        ("minecraft:dye", 4, ("lapis_lazuli", 0)),
        ("minecraft:planks", 2, ("birch_planks", 0)),
        ("minecraft:reeds", 0, ("sugar_cane", 0)),
        ("minecraft:bow", 7, ("bow", 7)),
    ],
)
def test_an_old_item_s_damage_is_its_kind_or_its_wear(identifier, damage, expected):
    assert item_of_id(identifier, damage) == expected


def test_the_halves_of_doors_plants_and_chests_learn_from_each_other():
    door = {(0, 0, 0): (64, 4 | 1), (0, 1, 0): (64, 8 | 1)}
    peony = {(1, 0, 0): (175, 5), (1, 1, 0): (175, 10)}
    chests = {(2, 0, 0): (54, 2), (3, 0, 0): (54, 2), (4, 0, 0): (146, 2)}
    cells = cells_of(read(mcedit((5, 2, 1), door | peony | chests)))
    assert [cells[cell] for cell in door | peony | chests] == [
        "oak_door[facing=south,half=lower,hinge=right,open=true]",
        "oak_door[facing=south,half=upper,hinge=right,open=true]",
        "peony[half=lower]",
        "peony[half=upper]",
        "chest[facing=north,type=left]",
        "chest[facing=north,type=right]",
        "trapped_chest[facing=north]",
    ]


def test_beds_and_pots_learn_from_their_block_entities():
    bed = xyz((0, 0, 0)) | {"color": 11}
    pot = xyz((1, 0, 0)) | {"Item": "minecraft:red_flower", "Data": 2}
    empty = xyz((2, 0, 0)) | {"Item": "minecraft:air", "Data": 0}
    blocks = {(0, 0, 0): (26, 0), (1, 0, 0): (140, 0), (2, 0, 0): (140, 0)}
    cells = cells_of(read(mcedit((3, 1, 1), blocks, [bed, pot, empty])))
    assert list(cells.values()) == [
        "blue_bed[facing=south,part=foot]",
        "potted_allium",
        "flower_pot",
    ]


@pytest.mark.parametrize(("added", "more"), [(b"\x10\x20", {}), (b"\x01\x02", {"WEOffsetX": 0})])
def test_add_blocks_has_the_high_bits_in_the_order_of_the_program_that_wrote_it(added, more):
    root = mcedit((3, 1, 1), {(x, 0, 0): (1, 0) for x in range(3)}) | {"AddBlocks": added} | more
    assert list(cells_of(read(root)).values()) == ["mod:block_257", "stone", "mod:block_513"]


def test_the_ids_of_another_edition_are_refused():
    with pytest.raises(GameError, match="'Classic'"):
        read(mcedit((1, 1, 1), {}) | {"Materials": "Classic"})


STATES_OF_1_12 = {
    "grass[snowy=false]": ("grass_block", {}),
    "wool[color=silver]": ("light_gray_wool", {}),
    "stone[variant=smooth_granite]": ("polished_granite", {}),
    "log2[axis=x,variant=acacia]": ("acacia_log", {"axis": "x"}),
    "stone_slab[half=top,variant=brick]": ("brick_slab", {"type": "top"}),
    "stone_stairs[facing=west]": ("cobblestone_stairs", {"facing": "west"}),
    "torch[facing=east]": ("wall_torch", {"facing": "east"}),
    "torch[facing=up]": ("torch", {}),
    "snow": ("snow_block", {}),
    "quartz_block[variant=lines_z]": ("quartz_pillar", {"axis": "z"}),
    "lever[facing=down_x]": ("lever", {"face": "ceiling", "facing": "west"}),
    "glass": ("glass", {}),
}


def test_a_structure_or_a_litematica_file_of_1_12_gets_modern_names():
    count = len(STATES_OF_1_12)
    listed = {(x, 0, 0): old for x, old in enumerate(STATES_OF_1_12)}
    row = region((0, 0, 0), (count, 1, 1), STATES_OF_1_12, range(count))
    for root in structure((count, 1, 1), listed, None, 1343), litematica(row, data_version=1343):
        found = map(split_state, cells_of(read(root)).values())
        for (name, properties), expected in zip(found, STATES_OF_1_12.values(), strict=True):
            assert name == expected[0]
            assert properties.items() >= expected[1].items()


def test_a_modern_file_that_claims_to_be_of_1_12_is_read_as_it_is():
    names = ["oak_planks", "snow", "stone_slab"]
    row = region((0, 0, 0), (3, 1, 1), names, range(3))
    assert list(cells_of(read(litematica(row, data_version=1343))).values()) == names
    assert (
        list(cells_of(read(sponge((2, 1, 1), names[1:], [0, 1], (), 1343))).values()) == names[1:]
    )


@pytest.mark.parametrize(
    ("version", "old", "new"),
    [
        (2586, "grass", "short_grass"),
        (2586, "grass_path", "dirt_path"),
        (1631, "sign[rotation=3]", "oak_sign[rotation=3]"),
        (1631, "stone_slab[type=top]", "smooth_stone_slab[type=top]"),
        (1976, "stone_slab[type=top]", "stone_slab[type=top]"),
        (4554, "iron_chain[axis=x]", "chain[axis=x]"),
    ],
)
def test_a_name_that_has_changed(version, old, new):
    assert cells_of(read(sponge((1, 1, 1), [old], [0], (), version))) == {(0, 0, 0): new}
