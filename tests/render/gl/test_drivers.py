"""The calls that some drivers cannot take, and their limits."""

import numpy as np
import pytest

from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.base.errors import GameError


@pytest.fixture
def gl():
    ensure_offscreen_context()
    from pyglet import gl

    return gl


@pytest.fixture
def lower_limit(gl, monkeypatch):
    from voxelsea.render.gl import limits

    lowered = {}
    query = limits._query
    monkeypatch.setattr(limits, "_query", lambda name: lowered.get(name) or query(name))
    return lowered.__setitem__


def bound_buffer_textures(gl):
    from voxelsea.render.gl.program import Unit

    name = gl.GLint()
    names = []
    for unit in Unit:
        gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
        gl.glGetIntegerv(gl.GL_TEXTURE_BINDING_BUFFER, name)
        names.append(name.value)
    return np.count_nonzero(names)


def test_no_upload_writes_in_place_or_comes_while_a_buffer_texture_is_bound(gl, flat, monkeypatch):
    bound = []
    buffer_data = gl.glBufferData

    def spy(*arguments):
        bound.append(bound_buffer_textures(gl))
        buffer_data(*arguments)

    monkeypatch.setattr("voxelsea.render.gl.context.shares_memory", lambda: False)
    monkeypatch.setattr(gl, "glBufferData", spy)
    for name in ("glBufferSubData", "glMapBuffer", "glMapBufferRange", "glTexSubImage2D"):
        monkeypatch.setattr(gl, name, None)
    flat("tp 0.5 64 0.5 0 0", "setblock 0 68 4 sand", "explode 3 64 6", "tick 2")
    flat.picture(32, 32)
    flat("setblock 0 64 3 glass")
    flat.picture(32, 32)
    assert len(bound) > 20
    assert not any(bound)
    assert not bound_buffer_textures(gl)


def test_a_buffer_texture_grows_up_to_the_limit_and_keeps_its_contents(gl, lower_limit):
    from voxelsea.render.gl.objects import BufferTexture
    from voxelsea.render.gl.program import Unit

    lower_limit("GL_MAX_TEXTURE_BUFFER_SIZE", 100)
    numbers = np.arange(100, dtype=np.int32)
    texture = BufferTexture.of(Unit.soil_layers, gl.GL_R32I, numbers[:10])
    texture.write(40, numbers[10:])
    assert texture.buffer.size == numbers.nbytes
    read = np.zeros_like(numbers)
    gl.glBindBuffer(gl.GL_COPY_READ_BUFFER, texture.buffer.id)
    gl.glGetBufferSubData(gl.GL_COPY_READ_BUFFER, 0, read.nbytes, read.ctypes.data)
    np.testing.assert_array_equal(read, numbers)
    with pytest.raises(GameError, match=r"needs 101 texels .* allows 100; lower view_distance"):
        texture.write(4, numbers)


@pytest.mark.parametrize(
    ("limit", "complaint"),
    [
        ("GL_MAX_ARRAY_TEXTURE_LAYERS", r"needs 5\d\d layers .* allows 200"),
        ("GL_MAX_TEXTURE_BUFFER_SIZE", "texels in a buffer texture, .* allows 200"),
        ("GL_MAX_TEXTURE_SIZE", "needs 256 pixels along a texture, .* allows 200"),
    ],
)
def test_a_limit_that_is_too_low_is_named(lower_limit, flat, limit, complaint):
    lower_limit(limit, 200)
    with pytest.raises(GameError, match=complaint):
        flat.picture(32, 32)
