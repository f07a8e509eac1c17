"""Levers, buttons and pressure plates work what is beside them."""

import pytest

from tests.game.support import mine, properties, use_on
from voxelsea.game.blocks.button import PRESSED_TICKS
from voxelsea.game.blocks.pressure_plate import HELD_TICKS
from voxelsea.game.items.stacks import Stack
from voxelsea.game.protocol.events import Refused

ON_THE_WALL = (0.5, 65.5, 2.9)


@pytest.fixture
def wall(game):
    """A wall across z 3, with an iron door in it and a lamp above that."""
    game("fill -3 64 3 3 67 3 stone", "setblock 1 64 3 iron_door", "setblock 0 66 3 redstone_lamp")
    return game


def worked(game):
    """Whether each half of the door is open, and whether the lamp is lit."""
    lower, upper, lamp = (properties(game, *cell) for cell in ((1, 64, 3), (1, 65, 3), (0, 66, 3)))
    assert (game("block 0 66 2")["light"] > 10) == lamp["lit"]
    return [lower["open"], upper["open"], lamp["lit"]]


def test_a_lever_works_what_is_beside_the_block_that_it_is_on(wall):
    wall("give lever", "setblock 3 65 3 redstone_lamp")
    use_on(wall, ON_THE_WALL)
    assert wall.block(0, 65, 2).startswith("lever[face=wall,facing=north,powered=false")
    use_on(wall, ON_THE_WALL)
    wall("tick 100")
    assert worked(wall) == [True] * 3
    assert not properties(wall, 3, 65, 3)["lit"]
    use_on(wall, ON_THE_WALL)
    assert worked(wall) == [False] * 3
    wall("undo")
    assert worked(wall) == [True] * 3


@pytest.mark.parametrize("broken", [(0, 65, 2), (0, 65, 3)])
def test_a_lever_that_is_broken_or_loses_its_wall_powers_nothing(wall, broken):
    wall("setblock 0 65 2 lever", "gamemode creative")
    use_on(wall, ON_THE_WALL)
    wall("tp 0.5 64 5.5" if broken[2] == 3 else "tick 1")
    assert mine(wall, broken)
    assert wall.block(0, 65, 2) == "air"
    assert worked(wall) == [False] * 3


def test_a_lamp_stays_lit_while_any_switch_is_on(wall):
    wall("setblock 0 65 2 lever", "setblock 0 66 4 lever[facing=south,powered=true]")
    use_on(wall, ON_THE_WALL)
    use_on(wall, ON_THE_WALL)
    assert worked(wall) == [False, False, True]


def test_removing_a_lever_that_is_off_changes_nothing_else(wall):
    wall("setblock 0 66 3 red_lamp", "setblock 0 65 2 lever", "setblock 0 65 2 air", "tick 3")
    assert properties(wall, 0, 66, 3)["lit"]


def test_a_button_lets_go_even_after_a_reload(wall, open_game):
    wall("setblock 0 65 2 oak_button")
    use_on(wall, ON_THE_WALL)
    wall("tick 10", "save")
    wall.close()
    game = open_game()
    game(f"tick {PRESSED_TICKS - 14}")
    assert worked(game) == [True] * 3
    game("tick 5")
    assert worked(game) == [False] * 3


def test_an_iron_door_says_how_it_opens(wall):
    use_on(wall, (1.5, 64.5, 3.9))
    assert worked(wall) == [False] * 3
    assert any(isinstance(own, Refused) and "lever" in own.reason for own in wall.session.inbox)


def test_one_walks_through_a_door_over_a_plate_and_that_is_nothing_to_undo(wall):
    wall("setblock 1 64 2 stone_pressure_plate", "tp 1.5 64 0.5 0 0", "hold forward 30")
    assert wall.player.position[2] > 4.5
    wall(f"tick {HELD_TICKS + 5}")
    assert worked(wall) == [False] * 3
    wall("undo")
    assert wall.block(1, 64, 2) == "air"


@pytest.mark.parametrize(
    ("plate", "thing", "is_pressed"),
    [("stone", "pig", True), ("stone", "item", False), ("oak", "item", True)],
)
def test_what_presses_a_plate(wall, plate, thing, is_pressed):
    wall(f"setblock 1 64 4 {plate}_pressure_plate")
    if thing == "pig":
        wall("summon pig 1.5 64 4.5")
    else:
        wall.sim.drops.spawn([Stack("coal", 1)], (1.5, 64.2, 4.5))
    wall("tick 8")
    assert worked(wall)[0] == is_pressed


def test_a_spectator_presses_no_plate(wall):
    wall("setblock 1 64 2 oak_pressure_plate", "gamemode spectator", "tp 1.5 64 2.5", "tick 3")
    assert worked(wall) == [False] * 3


@pytest.mark.parametrize("switch", ["lever", "stone_button", "oak_pressure_plate"])
def test_a_switch_lights_tnt_and_undo_takes_all_of_it_back(game, switch):
    face = "" if "plate" in switch else "[face=floor]"
    game("gamemode creative", "setblock 0 62 2 tnt", f"setblock 0 64 2 {switch}{face}")
    before = game("count -8 56 -6 8 66 10")
    use_on(game, (0.5, 64.05, 2.5)) if face else game("tp 0.5 64 2.5", "tick 1", "tp 0.5 64 -9")
    assert len(game.entities("tnt").id) == 1
    game("tick 100")
    assert game.block(0, 63, 2) == "air"
    game("undo", "tick 40")
    assert game("count -8 56 -6 8 66 10") == before


def test_a_redstone_torch_is_a_switch_that_is_on_until_it_is_broken(wall):
    wall("give redstone_torch")
    use_on(wall, ON_THE_WALL)
    assert wall.block(0, 65, 2).startswith("redstone_wall_torch[facing=north")
    assert worked(wall) == [True] * 3
    assert mine(wall, (0, 65, 2), aim=(0.5, 0.5, 0.85))
    assert worked(wall) == [False] * 3


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_of_redstone_lights_a_lamp_whichever_is_placed_first(game, order):
    for item, x in [("redstone_block", 0.5), ("redstone_lamp", 1.5)][::order]:
        game(f"give {item}")
        use_on(game, (x, 64, 3.5))
    assert properties(game, 1, 64, 3)["lit"]
    game("setblock 0 64 3 air")
    assert not properties(game, 1, 64, 3)["lit"]


@pytest.mark.parametrize("order", [1, -1])
def test_commands_light_lamps_but_no_tnt_and_undo_darkens_them(game, order):
    lamps, power = "fill 0 70 0 20 70 20 redstone_lamp", "fill 0 71 0 20 71 9 redstone_block"
    game("setblock 0 72 0 tnt", *(lamps, power)[::order], "tick 3")
    assert [properties(game, 20, 70, z)["lit"] for z in (9, 10)] == [True, False]
    assert game.block(0, 72, 0) == "tnt"
    game("undo")
    assert game("block 20 70 9")["light"] == 0


def test_edits_of_a_source_leave_doors_as_they_are(game):
    game("fill 4 70 5 6 70 5 oak_trapdoor[open=true]", "setblock 3 70 5 redstone_block", "undo")
    assert properties(game, 4, 70, 5)["open"]
    game("redo", "move 2 70 5 6 70 5 -1 0 0")
    assert all(properties(game, x, 70, 5)["open"] for x in (3, 4, 5))


@pytest.mark.parametrize("by_hand", [True, False])
def test_an_item_on_a_plate_lights_tnt_only_if_someone_can_undo_that(game, by_hand):
    game("gamemode creative", "setblock 0 62 2 tnt", "give oak_pressure_plate")
    use_on(game, (0.5, 64, 2.5)) if by_hand else game("setblock 0 64 2 oak_pressure_plate")
    game.sim.drops.spawn([Stack("coal", 1)], (0.5, 64.2, 2.5))
    game("tp 0.5 64 -9", "tick 100")
    assert game.block(0, 63, 2) == ("air" if by_hand else "grass_block")
    game("undo")
    assert (game.block(0, 63, 2), game.block(0, 62, 2)) == ("grass_block", "tnt")
