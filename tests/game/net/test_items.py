"""Whatever guests do at once, no item is made or lost."""

from collections import Counter

import pytest

from tests.game.net.support import eventually, pressing
from voxelsea.game.items.containers import stacks_in
from voxelsea.game.items.stacks import Stack, tally
from voxelsea.game.protocol.requests import ClickSlot, ShiftClickSlot, SlotRef

CHEST = (0, 64, 2)


def diamonds_anywhere(party):
    sim = party.sim
    players = [sim.players.get(name) or sim.saved_player(name) for name in sim.roster.guests]
    stacks = [stack for player in players for stack in player.inventory.stacks]
    stacks += stacks_in(entity for _, entity in sim.grid.block_entities)
    return tally([*stacks, *sim.drops.stacks()])["diamond"]


def carried(*guests):
    return sorted(tally(guest.inventory.stacks)["diamond"] for guest in guests)


@pytest.fixture
def at_a_chest(survival):
    """Ann and Bo both have a chest open, with 40 diamonds in it."""
    survival.run("setblock 0 64 2 chest")
    guests = survival.join("Ann", at="0.5 64 0.5 0 30"), survival.join("Bo", at="0.5 64 4.5 180 30")
    survival.run("give Ann diamond 40")
    guests[0].run("store 0 64 2 diamond")
    survival.tick(1, dict.fromkeys(guests, pressing("use")))
    survival.settle()
    for guest in guests:
        assert guest.opened == CHEST
        assert guest.grid.block_entities.get(CHEST).data.stacks[0] == Stack("diamond", 40)
    return guests


@pytest.mark.sampled
@pytest.mark.parametrize("click", [ClickSlot, ShiftClickSlot])
def test_two_take_the_same_stack_in_one_tick(survival, at_a_chest, click):
    for guest in at_a_chest:
        guest.send(click(SlotRef(0, CHEST)))
    assert carried(*at_a_chest) == [40, 40]  # each has predicted it
    survival.settle()
    assert carried(*at_a_chest) == [0, 40]
    assert diamonds_anywhere(survival) == 40
    assert not any(any(own.grid.block_entities.get(CHEST).data.stacks) for own in at_a_chest)


def test_two_pick_up_the_same_drop_in_one_tick(survival):
    guests = [survival.join(name, at="0.5 64 0.5") for name in ("Ann", "Bo")]
    survival.sim.drops.spawn([Stack("diamond", 7)], (0.5, 64.5, 0.5))
    survival.tick(5)
    survival.settle()
    assert carried(*guests) == [0, 7]
    assert diamonds_anywhere(survival) == 7
    assert [len(guest.grid.entities) for guest in guests] == [0, 0]


def test_one_breaks_a_chest_that_another_has_open(survival, at_a_chest):
    ann, bo = at_a_chest
    survival.run("gamemode creative Bo")
    survival.settle()
    bo.tick(pressing("attack"))
    eventually(
        lambda: survival.simulation.tick() or not survival.sim.grid.block_entities.get(CHEST)
    )
    ann.send(ClickSlot(SlotRef(0, CHEST)))  # she still sees it
    assert carried(ann) == [40]
    survival.settle()
    assert ann.grid.block_entities.get(CHEST) is None  # which closes her menu
    assert not ann.inventory.carried.stack
    assert diamonds_anywhere(survival) == 40


@pytest.mark.slow
def test_one_leaves_with_a_stack_on_the_pointer(survival, at_a_chest):
    ann, _ = at_a_chest
    ann.send(ClickSlot(SlotRef(0, CHEST)))
    survival.settle()
    ann.replica.link.hang_up("her computer has crashed")
    survival.until(lambda: "Ann" not in survival.sim.players)
    assert diamonds_anywhere(survival) == 40
    assert survival.join("Ann").inventory.counts() == {"diamond": 40}


@pytest.mark.slow
def test_a_guest_sees_a_furnace_smelt_and_what_another_takes(survival):
    survival.run("setblock 0 64 2 furnace")
    ann, bo = survival.join("Ann", at="0.5 64 0.5 0 30"), survival.join("Bo", at="2.5 64 2.5")
    survival.run("give Ann raw_iron", "give Ann coal")
    ann.run("craft iron_ingot")
    survival.tick(1, {ann: pressing("use")})
    survival.tick(20)
    survival.settle()
    furnace = ann.grid.block_entities.get(CHEST).data
    assert 20 <= furnace.smelt_ticks < 200
    assert ann.grid.blocks[ann.grid.state(CHEST)].properties["lit"] == "true"
    survival.until(lambda: furnace.stacks[2])
    assert bo.run("take 0 64 2").data == {"items": {"iron_ingot": 1}}
    survival.settle()
    assert not furnace.stacks[2]


def test_a_rollback_refills_a_chest_from_the_thief_even_after_a_ban(survival, at_a_chest):
    _, bo = at_a_chest
    survival.run("tp Ann 9 64 9", "give Bo diamond_axe")
    bo.run("tick 1")
    bo.run("hold attack 14")
    survival.run("tp Bo 0.5 64 2.5")
    survival.until(lambda: carried(bo) == [40])
    survival.run("ban Bo")
    survival.until(lambda: "Bo" not in survival.sim.players)
    assert survival.run("rollback bo 5") == {"changed": 1}
    assert survival.sim.grid.block_entities.get(CHEST).data.stacks[0] == Stack("diamond", 40)
    survival.run("save")
    assert diamonds_anywhere(survival) == 40
    assert survival.sim.saved_player("Bo").inventory.counts() <= Counter(chest=1, diamond_axe=1)


def test_undoing_a_rollback_brings_back_the_drops_that_it_removed(survival):
    survival.run("setblock 0 65 4 diamond_ore")
    bo = survival.join("Bo", at="0.5 64 0.5 0 0")
    survival.run("give Bo diamond_pickaxe")
    bo.run("tick 1")
    bo.run("hold attack 20")
    assert diamonds_anywhere(survival) == 1
    survival.run("rollback Bo 5")
    assert (survival.run("block 0 65 4")["block"], diamonds_anywhere(survival)) == (
        "diamond_ore",
        0,
    )
    survival.run("undo")
    assert (survival.run("block 0 65 4")["block"], diamonds_anywhere(survival)) == ("air", 1)


def test_an_open_chest_that_is_replaced_shows_the_new_one(survival, at_a_chest):
    survival.run("setblock 9 64 9 chest", "copy 9 64 9 9 64 9", "paste 0 64 2")
    survival.settle()
    assert not any(at_a_chest[0].grid.block_entities.get(CHEST).data.stacks)
