import pytest

from tests.support import middle


@pytest.mark.sampled
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_from_inside_rock_only_a_spectator_sees_a_dark_cave_two_sections_away(open_game, style):
    game = open_game(preset="flat", style=style, view_distance=64)
    game("fill -6 20 36 6 30 40 air", "fill -6 20 41 6 30 41 red_wool", "fly on", "tp 0.5 24 8 0 0")
    assert middle(game.picture()).max() < 5
    game("gamemode spectator")
    red, green, _ = middle(game.picture())
    assert red > 2 * green
    assert red > 30
