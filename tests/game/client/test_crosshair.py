import numpy as np
import pytest

from voxelsea.game.client.headless import offscreen_view

SIZE = (64, 64)
BACKGROUNDS = [(0.93, 0.85, 0.63), (1, 1, 1), (0.5, 0.5, 0.5), (0.3, 0.6, 0.95), (0, 0, 0)]


@pytest.mark.parametrize("scale", [1, 2, 3])
def test_the_crosshair_is_plain_on_any_background(flat, scale):
    faces = offscreen_view(flat.session).renderer.faces
    from voxelsea.game.client.hud.hud import Hud
    from voxelsea.render.gl.objects import Framebuffer, read_pixels
    from voxelsea.render.ui.canvas import Canvas

    canvas = Canvas()
    hud = Hud(canvas, flat.session.inventory, flat.content, faces)
    for background in BACKGROUNDS:
        with Framebuffer(SIZE):
            canvas.begin(SIZE, scale)
            canvas.rect((0, 0, *SIZE), (*background, 1))
            hud.draw_crosshair()
            canvas.finish()
            grey = np.array(read_pixels(SIZE)).mean(axis=2)
        assert (np.abs(grey - grey[0, 0]) > 120).sum() >= 17 * scale * scale, background
