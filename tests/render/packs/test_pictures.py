"""A pack in screenshots."""

import itertools

import numpy as np
import pytest

from tests.render.packs.support import (
    BLUE,
    GREEN,
    GREY,
    MAGENTA,
    RED,
    mcmeta,
    plain,
    png,
    write_folder,
    write_pack,
)
from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.game.client.maps.built import built_picture
from voxelsea.game.client.maps.terrain import terrain_picture
from voxelsea.game.items.stacks import Stack
from voxelsea.render.packs.sources import picture_names, replaceable_textures
from voxelsea.world.base.errors import GameError

SIZE = (160, 90)
FACING_A_WALL = ("time set noon", "time stop", "fly on", "tp 0.5 64.88 0.8 0 0")


@pytest.fixture
def use(tmp_path):
    """Makes a pack of some textures, and applies it to a game."""
    numbers = itertools.count()

    def apply(game, textures):
        path = write_pack(tmp_path / f"{next(numbers)}.zip", textures)
        game(f'set resource_pack "{path}"')

    return apply


@pytest.fixture
def wall(flat):
    """A game in which the middle of one block, at 0 66 2, is that of the picture."""
    flat(*FACING_A_WALL, "fill -2 64 2 2 68 2 stone")
    return flat


def strongest(game):
    """The channel that outshines the others in the middle of the picture, if one does."""
    colour = middle(game.picture(*SIZE))
    return "rgb"[colour.argmax()] if colour.max() > 2 * np.median(colour) else ""


def share_of_magenta(picture):
    red, green, blue = np.moveaxis(np.asarray(picture)[..., :3].astype(int), -1, 0)
    return np.mean(np.minimum(red, blue) > green + 40)


def stripes(side):
    """One texel wide, and upright."""
    return png(np.tile([[RED, BLUE]], (side, side // 2, 1)))


def count_of_stripes(row):
    return np.count_nonzero(np.diff(row[:, 0] > row[:, 2]))


@pytest.mark.parametrize("side", [32, 128])
def test_an_animation_plays(wall, use, side):
    frames = [1, {"index": 0, "time": 5}, 2]
    strip = plain(RED, GREEN, BLUE, side=side)
    use(
        wall,
        {"block/stone.png": strip, "block/stone.png.mcmeta": mcmeta(frametime=2, frames=frames)},
    )
    wall(f"tick {9 - wall.sim.clock.tick % 9}")
    seen = ""
    for _ in range(11):
        seen += strongest(wall)
        wall("tick 1")
    assert seen == "ggrrrrrbbgg"


def test_an_interpolated_animation_fades(wall, use):
    meta = mcmeta(frametime=4, interpolate=True)
    use(wall, {"block/stone.png": plain(RED, BLUE), "block/stone.png.mcmeta": meta})
    wall(f"tick {8 - wall.sim.clock.tick % 8}")
    reds = []
    for _ in range(5):
        reds.append(middle(wall.picture(*SIZE))[0])
        wall("tick 1")
    assert (np.diff(reds) < -15).all()


@pytest.mark.parametrize("side", [32, 128])
def test_every_texel_shows(wall, use, side):
    use(wall, {"block/stone.png": stripes(side)})
    width = 640 / 2 / np.tan(np.radians(35)) / 1.2  # of the block, in pixels
    row = wall.picture(640, 640)[320, round(320 - width / 2) + 1 : round(320 + width / 2) - 1]
    assert count_of_stripes(row) == side - 1


def test_a_packs_picture_lines_up_with_its_block(wall, use):
    """Our own stone is shifted and mirrored."""
    pixels = np.full((32, 32, 3), BLUE)
    pixels[:16, :16] = RED
    use(wall, {"block/stone.png": png(pixels)})
    for x in range(-2, 3):
        wall(f"tp {x + 0.5} 64.88 0.8 0 0")
        corners = wall.picture(*SIZE)[[[25], [65]], [60, 100]]
        assert (corners[..., 0] > corners[..., 2]).tolist() == [[True, False], [False, False]]


@pytest.mark.slow
@pytest.mark.parametrize("style", ["blocks", "smooth"])
def test_what_a_pack_lacks_stays_as_it_was(open_game, use, style):
    game = open_game(preset="flat", style=style, horizon_distance=256)
    game("time set noon", "fly on", "tp 0.5 67 -3 0 25", "fill -4 63 2 -2 63 4 lava")
    game("setblock 0 64 2 oak_leaves", "setblock 1 64 1 poppy", "setblock 2 64 2 stone")
    before = game.picture()
    use(game, {"block/bricks.png": plain(RED, side=128)})
    assert np.mean(np.abs(game.picture() - before).max(axis=2) > 8) < 0.002
    use(game, {"block/grass_block_top.png": plain(MAGENTA)})
    assert np.abs(game.picture() - before).mean() > 10
    game("set resource_pack none")
    assert np.array_equal(game.picture(), before)


def test_smooth_ground_shows_fine_texels(open_game, use):
    game = open_game(preset="flat", style="smooth")
    game("time set noon", "tp 0.5 64 0.5 0 90")
    counts = []
    for side in (16, 64):
        use(game, {"block/grass_block_top.png": stripes(side)})
        counts.append(count_of_stripes(game.picture(480, 480)[240]))
    assert counts[1] > 3 * counts[0] > 60


@pytest.mark.parametrize("alpha", [0, 100])
def test_stray_alpha_in_a_solid_block_changes_nothing(flat, use, alpha):
    flat("time set noon", "tp 0.5 64 0.5 0 90")
    use(flat, {"block/grass_block_top.png": plain(GREY)})
    opaque = flat.picture(*SIZE)
    use(flat, {"block/grass_block_top.png": plain((*GREY, alpha))})
    assert np.array_equal(flat.picture(*SIZE), opaque)
    assert middle(opaque)[1] > 1.5 * middle(opaque)[2]


def test_only_the_overlay_of_grass_is_tinted(wall, use):
    wall("setblock 0 66 2 grass_block")
    overlay = np.zeros((64, 64, 4))
    overlay[:32] = (*GREY, 255)
    side = {"block/grass_block_side.png": plain(GREY, side=32)}
    use(wall, side)
    bare = wall.picture(*SIZE)[[25, 65], 80]
    use(wall, side | {"block/grass_block_side_overlay.png": png(overlay)})
    upper, lower = wall.picture(*SIZE)[[25, 65], 80]
    assert upper[1] > 1.5 * upper[2]
    assert np.abs(bare - lower).max() < 4


@pytest.mark.parametrize(("block", "picture"), [("lava", "lava_still"), ("fire", "fire_0")])
def test_lava_and_fire_play_the_packs_frames(flat, use, block, picture):
    flat("time set noon", "fly on", "gamerule fire_spreads false", "fill -1 63 1 1 63 3 stone")
    flat(f"setblock 0 {64 if block == 'fire' else 63} 2 {block}")
    flat("tp 0.5 62.9 0 0 0" if block == "fire" else "tp 0.5 64 2.5 0 90")
    name = f"block/{picture}.png"
    use(flat, {name: plain(GREEN, BLUE, side=32), f"{name}.mcmeta": mcmeta(frametime=3)})
    flat(f"tick {6 - flat.sim.clock.tick % 6}")
    first = strongest(flat)
    flat("tick 3")
    assert (first, strongest(flat)) == ("g", "b")


def test_items_icons_and_particles_follow(flat, use):
    view = offscreen_view(flat.session)
    from voxelsea.game.client.hud.hud import Hud  # only now is there an OpenGL to import
    from voxelsea.render.ui.canvas import Canvas

    canvas = Canvas()
    hud = Hud(canvas, flat.player.inventory, flat.content, view.renderer.faces)

    def icons(size):
        canvas.begin(size, 1)
        hud.draw_icon("apple", 0, 0)
        hud.draw_icon("bricks", 16, 0)
        canvas.finish()

    flat("time set noon", "tp 0.5 64 0.5 0 30")
    flat.player.inventory.stacks[0] = Stack("apple", 1)
    assert share_of_magenta(view.photograph(SIZE, icons)) == 0
    use(flat, dict.fromkeys(("item/apple.png", "block/bricks.png"), plain(MAGENTA, side=128)))
    picture = np.array(view.photograph(SIZE, icons))
    assert share_of_magenta(picture[:16, :16]) == 1
    assert share_of_magenta(picture[:16, 16:32]) > 0.5
    assert share_of_magenta(picture[45:, 80:]) > 0.05  # in the hand

    assert share_of_magenta(view.photograph(SIZE)) == 0
    flat("setblock 0 64 2 bricks", "hold attack 1", "tick 2")
    assert flat.block(0, 64, 2) == "air"
    assert share_of_magenta(view.photograph(SIZE)) > 0  # its chips
    flat("tick 100")
    assert share_of_magenta(view.photograph(SIZE)) == 0
    flat.sim.drops.scatter([Stack("apple", 1)], (0.5, 64.2, 3.5))
    assert share_of_magenta(view.photograph(SIZE)) > 0


def test_the_horizon_and_the_maps_follow(open_game, use):
    game = open_game(horizon_distance=256, view_distance=16, air_fog=0.0)
    game("time set noon", "fly on", "tp 149.5 170 608.5 90 50")
    eye = game.player.eye

    def shares():
        pack = game.session.pack
        far = terrain_picture(game.world.generator, (149, 608), 8, 32, pack=pack)
        pictures = game.picture(*SIZE), far, built_picture(game.grid, eye, 1, pack)
        return np.array([np.mean(np.asarray(each)[..., 1] < 40) for each in pictures])

    before = shares()
    leaves = [name for name in replaceable_textures() if name.endswith("_leaves")]
    use(game, {f"{picture_names(name)[0]}.png": plain((0, 0, 0)) for name in leaves})
    assert (shares() > before + 0.01).all()
    # A far tree has its colour in its vertices, which a view that began with the pack has right.
    fresh = np.array(offscreen_view(game.session).photograph(SIZE))
    assert np.abs(game.picture(*SIZE) - fresh).mean() < 0.1


def test_a_players_own_texture_may_be_large_and_animated(home, open_game, use):
    own = {"stone.png": plain(RED, GREEN, side=256), "Stone.PNG.mcmeta": mcmeta(frametime=2)}
    write_folder(home / "textures/blocks", own)
    game = open_game(preset="flat")
    game(*FACING_A_WALL, "fill -2 64 2 2 68 2 stone", f"tick {4 - game.sim.clock.tick % 4}")
    first = strongest(game)
    game("tick 2")
    assert (first, strongest(game)) == ("r", "g")
    use(game, {"block/stone.png": plain(BLUE)})
    assert strongest(game) == "b"
    assert game.content.textures.read("blocks/stone")[0, 0].tolist() == [*RED, 255]


def test_a_bad_pack_leaves_the_present_look(wall, use):
    use(wall, {"block/stone.png": plain(RED)})
    good = wall.settings.resource_pack
    with pytest.raises(GameError, match=r"pack '1\.zip' cannot be used: .*not a whole PNG"):
        use(wall, {"block/stone.png": b"oops"})
    assert (wall.settings.resource_pack, strongest(wall)) == (good, "r")


def test_a_pack_changes_nothing_in_the_world(open_game, use):
    def played(name, textures):
        game = open_game(name, preset="flat", mode="survival")
        if textures:
            use(game, textures)
        game("tp 0.5 64 0.5 0 60", "setblock 3 64 3 lava", "explode 6 63 0")
        game.picture(*SIZE)
        replies = game("hold attack 40"), game("count -9 55 -9 9 70 9"), game("inventory")
        return replies, game.content.textures.read("blocks/dirt").tobytes()

    assert played("a", {"block/dirt.png": plain(RED, BLUE, side=64)}) == played("b", {})


def test_a_signs_ink_turns_pale_on_a_packs_dark_wood(wall, use):
    wall("setblock 0 66 1 oak_wall_sign[facing=north]", 'sign 0 66 1 "MMMMMM" "MMMMMM" "MMMMMM"')
    board = np.s_[70:110, 130:190]
    assert wall.picture()[board].min(axis=2).max() < 100
    use(wall, {"block/stripped_oak_log.png": plain((10, 10, 10))})
    assert wall.picture()[board].min(axis=2).max() > 100
