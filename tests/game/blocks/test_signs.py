import numpy as np
import pytest

from tests.game.support import carried, lying, mine, properties, use_on
from voxelsea.game.items.sign_text import SignText
from voxelsea.game.protocol.requests import WriteSign
from voxelsea.world.base.errors import GameError

SIGN = (0, 64, 2)
TEXT = ["Wet paint", "", "Zażółć <b>", "../x; DROP"]


def text_at(game, cell=SIGN):
    game.block(*cell)
    entity = game.grid.block_entities.get(cell)
    return entity and entity.data.lines


@pytest.fixture
def written(game):
    game("give oak_sign")
    use_on(game, (0.5, 64, 2.5))
    assert game.session.opened == SIGN
    game.session.ask(WriteSign(SIGN, TEXT))
    return game


def test_a_sign_faces_whoever_placed_it_and_keeps_its_text(written, open_game):
    assert properties(written, *SIGN)["rotation"] == 8
    written("save")
    written.close()
    assert text_at(open_game()) == TEXT


def test_one_undo_takes_back_a_new_sign_with_its_text(written):
    written("undo")
    assert (written.block(*SIGN), text_at(written)) == ("air", None)
    assert carried(written) == {"oak_sign": 1}
    written("redo")
    assert text_at(written) == TEXT


def test_rewriting_and_breaking_can_be_undone(written):
    written.session.ask(WriteSign(SIGN, ["Dry"]))
    assert text_at(written) == ["Dry", "", "", ""]
    assert mine(written, SIGN)
    assert lying(written) == {"oak_sign": 1}
    written("undo")
    assert text_at(written) == ["Dry", "", "", ""]
    written("undo")
    assert text_at(written) == TEXT


@pytest.mark.parametrize(
    ("turn", "rotation"), [("rotate 90", 7), ("rotate 270", 15), ("mirror x", 13), ("mirror z", 5)]
)
def test_a_copy_turns_a_sign_and_keeps_its_text(written, turn, rotation):
    written("setblock 0 64 2 oak_sign[rotation=3]", "copy 0 64 2 0 64 2", turn, "paste 5 64 5")
    assert properties(written, 5, 64, 5)["rotation"] == rotation
    assert text_at(written, (5, 64, 5)) == TEXT


def test_a_wall_sign_hangs_on_a_chest_and_goes_with_it(game):
    game("setblock 0 65 3 chest", "give birch_sign")
    use_on(game, (0.5, 65.5, 3.1), "sneak")
    assert game.block(0, 65, 2).startswith("birch_wall_sign[facing=north")
    game("tp 0.5 64 5.5")
    assert mine(game, (0, 65, 3))
    assert game.block(0, 65, 2) == "air"


@pytest.mark.parametrize(
    ("cell", "lines", "reason"),
    [
        ((0, 63, 1), ["x"], "no sign"),
        ((0, 64, 40), ["x"], "out of reach"),
        (SIGN, ["x"] * 5, "4 lines"),
        (SIGN, ["x" * 65], "64 characters"),
    ],
)
def test_what_cannot_be_written_is_refused(written, cell, lines, reason):
    with pytest.raises(GameError, match=reason):
        written.session.ask(WriteSign(cell, lines))
    assert text_at(written) == TEXT


def test_any_lines_are_cleaned_and_cut():
    lines = SignText.of(["a\x1b[0m\n", "b" * 99, "", " d ", "e"]).lines
    assert lines == ["a[0m", "b" * 64, "", " d"]


def test_text_shows_on_the_front_only_and_a_full_atlas_takes_new_lines(written):
    def ink(place):
        written(f"tp {place}", "time set noon")
        with_text = written.picture()
        written.session.ask(WriteSign(SIGN, []))
        blank = written.picture()
        written("undo")
        return np.count_nonzero(np.abs(with_text - blank).max(axis=2) > 40)

    assert ink("0.5 64 4 180 30") == 0
    front = ink("0.5 64 1 0 30")
    assert front > 100
    for batch in range(5):  # 640 lines, of which the atlas holds 512
        for x in range(32):
            written(f"setblock {x % 8 - 4} {66 + x // 8} 12 oak_sign[rotation=8]")
            lines = [f"{batch} {x} {row}" for row in range(4)]
            written.sim.block_hooks.block_entity((x % 8 - 4, 66 + x // 8, 12)).lines = lines
        written("tp 0.5 66 5 0 0")
        written.picture()
    assert ink("0.5 64 1 0 30") == front
