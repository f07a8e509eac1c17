import pytest

from voxelsea.world.base.errors import close_match, unknown

WORDS = ["fill", "move", "stone", "setblock", "plains", "oak_planks", "dark_oak_slab", "Old Mill"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("fil", "fill"),
        ("STOEN", "stone"),
        ("tsone", "stone"),
        ("tone", "stone"),
        ("zetblock", "setblock"),
        ("planes", "plains"),
        ("old mil", "Old Mill"),
        ("oak", "oak_planks"),
        ("kill", None),
        ("remove", None),
        ("seed", None),
        ("dark_oak_sign", None),
        ("", None),
    ],
)
def test_only_a_close_word_is_suggested(typed, meant):
    assert close_match(typed, WORDS) == meant


def test_with_nothing_close_a_few_choices_are_listed():
    assert str(unknown("word", "kill", WORDS[:2])) == "unknown word 'kill'; choose from fill, move"
    assert str(unknown("word", "kill", WORDS * 4)) == "unknown word 'kill'"
