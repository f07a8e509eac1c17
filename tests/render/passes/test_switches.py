"""Each effect changes the picture where it should, in the way that it should, and nowhere else."""

import numpy as np
import pytest

from tests.support import Game
from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.settings.settings import EFFECTS, Settings

SHORE = "tp -120.5 102 -520.5 80 15"
REEF = "tp -90.5 90 -524.5 -70 12"
SUN = "tp -96.5 120 -530.5 -60 -70"
CELLAR = "tp -110.5 30 -530.5 0 20"  # lit by a torch, and far below sea level
GROVE = "tp -140.5 220 -530.5 0 0"
OFFING = "tp -60.5 110 -560.5 -130 10"
BRIGHTER, DARKER, EITHER = 1, -1, 0

# Where it shows, how, and where it must not.
SWITCHES = {
    "held_light": (CELLAR, BRIGHTER, SUN),
    "underwater_fog": (REEF, EITHER, CELLAR),
    "absorption": (REEF, DARKER, CELLAR),
    "caustics": (REEF, EITHER, CELLAR),
    "bubbles": (REEF, BRIGHTER, CELLAR),
    "waves": (SHORE, EITHER, SUN),
    "reflections": (SHORE, EITHER, SUN),
    "refraction": (SHORE, EITHER, SUN),
    "foam": (SHORE, BRIGHTER, SUN),
    "specks": (REEF, BRIGHTER, SHORE),
    "sea_plants": (REEF, DARKER, CELLAR),
    "sway": (REEF, EITHER, CELLAR),
    "airy_leaves": (GROVE, EITHER, CELLAR),
    "marched_sea": (OFFING, EITHER, SUN),
    "clouds": (SUN, BRIGHTER, CELLAR),
    "shadows": (SHORE, DARKER, CELLAR),
    "specular": (REEF, BRIGHTER, CELLAR),
    "light_shafts": (REEF, BRIGHTER, CELLAR),
    "bloom": (SUN, BRIGHTER, None),
    "tone_mapping": (SHORE, EITHER, None),
    "cloud_shadows": (SHORE, DARKER, CELLAR),
    "antialiasing": (SHORE, EITHER, None),
}


@pytest.fixture(scope="module")
def coast(tmp_path_factory):
    with Game(tmp_path_factory.mktemp("coast"), seed=3, quality="fast") as game:
        game("fly on", "time set 5500", "time stop", "set cloud_thickness 0.7", CELLAR)
        game(
            "fill ~-3 ~-1 ~-3 ~3 ~4 ~3 stone",
            "fill ~-2 ~ ~-2 ~2 ~3 ~2 air",
            "setblock ~ ~ ~2 torch",
        )
        game(GROVE, "fill ~-1 ~ ~4 ~1 ~2 ~4 oak_leaves")
        game("give sea_lantern", REEF, "tick 74")
        yield game


def change_made_by(game, switch, view):
    game(view, f"set {switch} off")
    without = game.picture()
    game(f"set {switch} on")
    change = game.picture() - without
    game(f"set {switch} auto")
    return change


@pytest.mark.sampled
@pytest.mark.parametrize(
    "switch", [key for key in EFFECTS if key != "triplanar"]
)  # see smooth ground
def test_a_switch_turns_its_effect_on_and_off(coast, switch):
    shows, way, absent = SWITCHES[switch]
    far = switch == "marched_sea"
    coast(f"set horizon_distance {256 * far}", f"set waves {'on' if far else 'auto'}")
    change = change_made_by(coast, switch, shows)
    changed = np.abs(change).max(axis=2) > 4
    assert changed.sum() > 30
    assert way == EITHER or np.sign(change[changed].mean()) == way
    if absent:
        assert np.abs(change_made_by(coast, switch, absent)).max() <= 2  # the dither


@pytest.mark.slow
def test_fancy_draws_the_same_reef_as_fast(coast):
    coast(REEF)
    fast = coast.picture()
    coast("set quality fancy")
    fancy = coast.picture()
    coast("set quality fast")
    assert np.corrcoef(fast.ravel(), fancy.ravel())[0, 1] > 0.6
    assert np.abs(fast - fancy).mean() > 5


@pytest.mark.slow
def test_a_card_links_ahead_the_programs_that_software_leaves_until_needed(coast, monkeypatch):
    offscreen_view(coast.session)
    from voxelsea.render import renderer
    from voxelsea.render.gl.program import _compiled, linked_count

    coast(SHORE)
    counts, pictures = {}, {}
    for links_ahead in (False, True):
        monkeypatch.setattr(renderer, "links_ahead", lambda answer=links_ahead: answer)
        _compiled.cache_clear()
        pictures[links_ahead] = offscreen_view(coast.session).photograph((64, 36))
        counts[links_ahead] = linked_count()
    assert counts[False] < counts[True] - 10
    assert pictures[False] == pictures[True]


@pytest.mark.slow
def test_after_precompiling_no_shader_compiles_at_night_or_under_water(coast):
    view = offscreen_view(coast.session)
    from voxelsea.render.gl.program import _compiled

    _compiled.cache_clear()
    coast(SHORE)
    view.precompile()
    precompiled = _compiled.cache_info().misses
    for line in ("time set midnight", REEF, "time set 5500", SHORE):
        coast(line)
        view.photograph((32, 32))
    assert _compiled.cache_info().misses == precompiled


@pytest.mark.slow
def test_fish_show_unless_they_are_off(open_game):
    game = open_game(seed=3, bubbles=False)
    game("fly on", "time stop", REEF, "tick 40")
    stocked = game.picture()
    assert game("set fish off", "tick 1")["entities"]["fish"] == 0
    game.session.clock.tick -= 1
    assert 100 < (game.picture() != stocked).any(axis=2).sum() < 10_000


def test_each_quality_adds_effects_and_a_switch_overrides_it():
    fast, balanced, fancy = (
        Settings(quality=name).graphics(software=True) for name in ("fast", "balanced", "fancy")
    )
    assert {"underwater_fog", "absorption", "caustics"} <= fast.effects < balanced.effects
    assert balanced.effects < fancy.effects == set(EFFECTS)
    assert Settings().graphics(software=True) == fast
    assert Settings().graphics(software=False) == balanced
    chosen = Settings(quality="fast", shadows=True, caustics=False).graphics(software=False)
    assert chosen.effects == fast.effects - {"caustics"} | {"shadows"}


@pytest.mark.slow
def test_a_software_renderer_starts_on_fast(flat):
    picture = flat.picture()
    from voxelsea.render.gl.context import is_software

    flat(f"set quality {'fast' if is_software() else 'balanced'}")
    np.testing.assert_array_equal(flat.picture(), picture)
    flat(f"set quality {'balanced' if is_software() else 'fast'}")
    assert (flat.picture() != picture).any()
