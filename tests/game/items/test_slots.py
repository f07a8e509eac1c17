import pytest

from tests.support import own_content
from voxelsea.game.items.inventory import Inventory
from voxelsea.game.items.stacks import EMPTY, Stack, click, gather, slots_of, spread

ITEMS = own_content().items


def coal(count):
    return Stack("coal", count) if count else EMPTY


STICK, WORN_AXE, NEW_AXE = Stack("stick", 1), Stack("iron_axe", 1, 9), Stack("iron_axe", 1)


@pytest.mark.parametrize(
    ("before", "splitting", "after"),
    [
        ([EMPTY, coal(7)], False, [coal(7), EMPTY]),
        ([EMPTY, coal(7)], True, [coal(4), coal(3)]),
        ([coal(7), EMPTY], True, [coal(6), coal(1)]),
        ([coal(40), coal(40)], False, [coal(16), coal(64)]),
        ([coal(7), STICK], False, [STICK, coal(7)]),
        ([WORN_AXE, NEW_AXE], False, [NEW_AXE, WORN_AXE]),
    ],
)
def test_a_click_picks_up_splits_merges_or_swaps(before, splitting, after):
    click(*slots_of(ITEMS, before), splitting=splitting)
    assert before == after


@pytest.mark.parametrize(("splitting", "counts"), [(False, (1, 3, 5, 3)), (True, (7, 1, 3, 1))])
def test_a_sweep_shares_among_the_slots_that_can_take_it(splitting, counts):
    stacks = [coal(10), EMPTY, coal(2), EMPTY, STICK]
    carried, *slots = slots_of(ITEMS, stacks)
    spread(carried, slots, splitting=splitting)
    assert stacks == [*map(coal, counts), STICK]


def test_gathering_breaks_into_large_stacks_last():
    stacks = [coal(50), coal(64), STICK, coal(4)]
    carried, *slots = slots_of(ITEMS, stacks)
    gather(carried, slots)
    assert stacks == [coal(64), coal(54), STICK, EMPTY]


def test_a_shift_click_prefers_a_container_then_the_body_then_the_other_rows():
    inventory = Inventory(ITEMS, [coal(1), Stack("flippers", 1), STICK])
    chest = [EMPTY]
    inventory.shift(inventory.slots[0], slots_of(ITEMS, chest))
    inventory.shift(inventory.slots[1])
    inventory.shift(inventory.slots[2])
    assert chest == [coal(1)]
    assert inventory.gear[3].stack.item == "flippers"
    assert (inventory.hotbar, inventory.stacks[9]) == ([""] * 9, STICK)
