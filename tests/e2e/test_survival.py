import pytest

from tests.support import Game

pytestmark = pytest.mark.slow

SLOT = 22
# From the middle of the window: the hotbar's first slot in each screen, and a chest's first.
IN_BOOK, IN_CHEST, CHEST = (-27, 89), (-88, 82), (-88, -69)
FIRST_RECIPE = (-175, -66)
SHIFT_CLICK = ("keydown", "shift", "click", 1, "keyup", "shift")


def play(desktop, *commands):
    desktop.prepare("tp 0.5 64 0.5 0 0", *commands, mode="survival")
    desktop.play()


def at_slot(desktop, first, number, *then):
    """Points at a slot in the row that begins at `first`, and then sends any other input."""
    desktop.point(first[0] + SLOT * number, first[1])
    if then:
        desktop.send(*then)


def saved_slots(desktop):
    stacks = enumerate(desktop.saved()["inventory"]["stacks"])
    return {index: (stack["item"], stack["count"]) for index, stack in stacks if stack}


def test_stacks_are_dragged_split_swept_and_shifted_and_a_search_chooses_the_recipe(desktop):
    play(desktop, "give coal 13", "give oak_planks 4", "give stick")
    desktop.press("e")
    at_slot(desktop, IN_BOOK, 0, "mousedown", 1)
    at_slot(desktop, IN_BOOK, 8, "mouseup", 1)
    at_slot(desktop, IN_BOOK, 8, "click", 3)  # 7 are taken up
    at_slot(desktop, IN_BOOK, 4, "mousedown", 1)
    at_slot(desktop, IN_BOOK, 5)
    at_slot(desktop, IN_BOOK, 6, "mouseup", 1)  # 2 in each, and one stays on the pointer
    at_slot(desktop, IN_BOOK, 7, "click", 1)
    at_slot(desktop, IN_BOOK, 2, *SHIFT_CLICK)
    desktop.click(-115, -90)
    desktop.type("table")
    desktop.click(-5, -10)  # Make
    desktop.press("Escape")
    desktop.quit()
    coal = {index: ("coal", count) for index, count in enumerate((2, 2, 2, 1, 6), 4)}
    assert saved_slots(desktop) == {0: ("crafting_table", 1), **coal, 9: ("stick", 1)}


def test_recipes_keep_their_places_and_enter_in_the_search_crafts(desktop):
    play(desktop, "give oak_log 2")
    desktop.press("e")
    at_slot(desktop, FIRST_RECIPE, 0, *SHIFT_CLICK)
    at_slot(desktop, IN_BOOK, 8)  # out of the book, now that other things can be made
    at_slot(desktop, FIRST_RECIPE, 0, *SHIFT_CLICK)
    desktop.type("stick")
    desktop.press("Return", "Return", "Escape")
    desktop.quit()
    assert sorted(saved_slots(desktop).values()) == [("oak_planks", 4), ("stick", 8)]


def test_a_chest_opens_and_what_is_on_the_pointer_comes_back_when_it_shuts(desktop, home):
    play(desktop, "setblock 0 65 2 chest", "give coal 9", "give apple 3", "store 0 65 2 apple")
    desktop.send("click", 3)
    desktop.wait_for(screen="ContainerMenu")
    at_slot(desktop, IN_CHEST, 0, *SHIFT_CLICK)
    at_slot(desktop, CHEST, 0, "click", 3)
    desktop.press("Escape")
    desktop.quit()
    assert saved_slots(desktop) == {0: ("apple", 2)}
    with Game(home) as game:
        assert game("take 0 65 2")["items"] == {"apple": 1, "coal": 9}


def test_death_shows_its_screen_until_one_chooses_to_go_on(desktop):
    play(desktop, "give diamond")
    desktop.command("tp 20.5 90 0.5")
    desktop.wait_for(screen="DeathScreen")
    assert desktop.picture()[5, 5].tolist() == [41, 5, 10]
    desktop.press("Return")
    progress = desktop.progress()
    assert (progress["player"]["position"], progress["player"]["health"]) == ([0.5, 64, 0.5], 20)
    assert not any(progress["inventory"]["stacks"])
