from tests.e2e.conftest import until
from tests.support import Game

SLOT = 22
# From the middle of the window: the hotbar's first slot in each screen, and a chest's first.
IN_BOOK, IN_CHEST, CHEST = (-27, 89), (-88, 82), (-88, -69)
FIRST_RECIPE = (-175, -66)


def play(desktop, *commands):
    desktop.prepare("tp 0.5 64 0.5 0 0", *commands, mode="survival")
    desktop.play()


def point(desktop, first, across=0, down=0, *then):
    x, y = 400 + 2 * (first[0] + SLOT * across), 300 + 2 * (first[1] + SLOT * down)
    desktop.xdo("mousemove", x, y, "sleep", 0.15, *then, "sleep", 0.15)


def slots(home):
    with Game(home) as game:
        stacks = enumerate(game.session.inventory.stacks)
        return {index: (stack.item, stack.count) for index, stack in stacks if stack}


def test_stacks_are_dragged_split_swept_and_shifted_and_a_search_chooses_the_recipe(desktop, home):
    play(desktop, "give coal 13", "give oak_planks 4", "give stick")
    desktop.xdo("key", "e", "sleep", 0.7)
    point(desktop, IN_BOOK, 0, 0, "mousedown", 1)
    point(desktop, IN_BOOK, 8, 0, "mouseup", 1)
    point(desktop, IN_BOOK, 8, 0, "click", 3)  # 7 are taken up
    point(desktop, IN_BOOK, 4, 0, "mousedown", 1)
    point(desktop, IN_BOOK, 5)
    point(desktop, IN_BOOK, 6, 0, "mouseup", 1)  # 2 in each, and one stays on the pointer
    point(desktop, IN_BOOK, 7, 0, "click", 1)
    point(desktop, IN_BOOK, 2, 0, "keydown", "shift", "click", 1, "sleep", 0.1, "keyup", "shift")
    desktop.click(-115, -90)
    desktop.xdo("type", "table")
    desktop.click(-5, -10)  # Make
    desktop.xdo("key", "Escape", "sleep", 0.3)
    desktop.quit()
    coal = {index: ("coal", count) for index, count in enumerate((2, 2, 2, 1, 6), 4)}
    assert slots(home) == {0: ("crafting_table", 1), **coal, 9: ("stick", 1)}


def test_the_book_holds_still_under_repeated_clicks(desktop, home):
    play(desktop, "give oak_log 2")
    desktop.xdo("key", "e", "sleep", 0.7, "keydown", "shift")
    point(desktop, FIRST_RECIPE, 0, 0, "click", "--repeat", 2, "--delay", 400, 1)
    desktop.xdo("keyup", "shift", "key", "Escape", "sleep", 0.3)
    desktop.quit()
    assert list(slots(home).values()) == [("oak_planks", 8)]


def test_a_chest_opens_and_what_is_on_the_pointer_comes_back_when_it_shuts(desktop, home):
    play(desktop, "setblock 0 65 2 chest", "give coal 9", "give apple 3", "store 0 65 2 apple")
    desktop.xdo("click", 3, "sleep", 0.9)
    point(desktop, IN_CHEST, 0, 0, "keydown", "shift", "click", 1, "sleep", 0.1, "keyup", "shift")
    point(desktop, CHEST, 0, 0, "click", 3)
    desktop.xdo("key", "Escape", "sleep", 0.3)
    desktop.quit()
    assert slots(home) == {0: ("apple", 2)}
    with Game(home) as game:
        assert game("take 0 65 2")["items"] == {"apple": 1, "coal": 9}


def test_death_shows_its_screen_until_one_chooses_to_go_on(desktop):
    play(desktop, "give diamond")
    desktop.command("tp 20.5 90 0.5")
    until(lambda: (desktop.picture()[5, 5] == (41, 5, 10)).all())
    desktop.xdo("key", "Return", "sleep", 0.3)
    progress = desktop.progress()
    assert (progress["player"]["position"], progress["player"]["health"]) == ([0.5, 64, 0.5], 20)
    assert not any(progress["inventory"]["stacks"])
