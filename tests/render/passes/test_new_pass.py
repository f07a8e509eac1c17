"""The example in docs/architecture.md: a pass is one file, its shader, and a line in the order."""

import shutil

import numpy as np
import pytest

from tests.support import middle
from voxelsea.game.client.headless import offscreen_view
from voxelsea.render import passes

MODULE = '''\
"""The vignette."""

from pyglet import gl

from voxelsea.render.frame.context import FrameContext
from voxelsea.render.gl.objects import blended, disabled, draw_triangles
from voxelsea.render.pipeline.render_pass import RenderPass


class VignettePass(RenderPass):
    """Darkens the corners of the picture, and more so at night."""

    def draw_translucent(self, frame: FrameContext) -> None:
        program = frame.use_program("post/screen.vert", "post/vignette.frag")
        strength = 0.8 + 0.2 * frame.sky.stars
        gl.glUniform1f(program.location("strength"), strength)
        with disabled(gl.GL_DEPTH_TEST), blended():
            draw_triangles(3)
'''
SHADER = """\
uniform float strength;

in vec2 uv;  // from 0 to 1 across the screen
out vec4 pixel;

void main() {
    pixel = vec4(0.0, 0.0, 0.0, strength * smoothstep(0.3, 0.7, distance(uv, vec2(0.5))));
}
"""


@pytest.mark.slow
@pytest.mark.parametrize("quality", ["fast", "balanced"])
def test_a_new_pass_needs_only_its_own_files_and_a_line_in_the_order(
    flat, tmp_path, monkeypatch, quality
):
    def picture():
        view = offscreen_view(flat.session)
        return np.array(view.photograph((160, 90))).astype(int)

    flat("time set noon", f"set quality {quality}", "set bloom off")
    before = picture()
    from voxelsea.render.gl import program
    from voxelsea.render.passes import order

    shaders = shutil.copytree(program.SHADERS, tmp_path / "shaders")
    (shaders / "post" / "vignette.frag").write_text(SHADER)
    (tmp_path / "vignette.py").write_text(MODULE)
    monkeypatch.setattr(program, "SHADERS", shaders)
    monkeypatch.setattr(passes, "__path__", [*passes.__path__, str(tmp_path)])
    monkeypatch.setattr(order, "PASSES", [*order.PASSES, order.load_pass("vignette.VignettePass")])
    after = picture()

    np.testing.assert_array_equal(middle(after), middle(before))
    corners = np.ix_((0, -1), (0, -1))
    assert (after[corners].sum(axis=2) < 0.7 * before[corners].sum(axis=2)).all()
