"""Compiles the programs in shaders/. pyglet's own class rejects buffer samplers."""

import ctypes
import re
from enum import IntEnum

from pyglet import gl

from world.errors import GameError
from world.jit import ROOT

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
FRAME_BINDING = 0


class Unit(IntEnum):
    """Each sampler, under its name in the shaders, keeps one texture unit."""

    blocks = 0
    quads = 1
    corners = 2
    column_keys = 3
    tints = 4
    font = 5
    instances = 6


class Program:
    def __init__(self, name: str, *defines: str) -> None:
        self._id = gl.glCreateProgram()
        header = "".join(["#version 330 core\n", *(f"#define {define}\n" for define in defines)])
        for kind, suffix in ((gl.GL_VERTEX_SHADER, "vert"), (gl.GL_FRAGMENT_SHADER, "frag")):
            source = ctypes.c_char_p((header + _source(f"{name}.{suffix}", set())).encode())
            shader = gl.glCreateShader(kind)
            text = ctypes.cast(ctypes.pointer(source), ctypes.POINTER(ctypes.POINTER(gl.GLchar)))
            gl.glShaderSource(shader, 1, text, None)
            gl.glCompileShader(shader)
            _check(f"{name}.{suffix}", shader, is_program=False)
            gl.glAttachShader(self._id, shader)
            gl.glDeleteShader(shader)
        gl.glLinkProgram(self._id)
        _check(name, self._id, is_program=True)

        self.use()
        for unit in Unit:
            gl.glUniform1i(self.location(unit.name), unit)
        if (frame := gl.glGetUniformBlockIndex(self._id, b"Frame")) != gl.GL_INVALID_INDEX:
            gl.glUniformBlockBinding(self._id, frame, FRAME_BINDING)

    def use(self) -> None:
        gl.glUseProgram(self._id)

    def location(self, uniform: str) -> int:
        return int(gl.glGetUniformLocation(self._id, uniform.encode()))


def _source(name: str, included: set[str]) -> str:
    if name in included:
        return ""
    included.add(name)
    text = (ROOT / "shaders" / name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda match: _source(match[1], included), text)


def _check(name: str, handle: int, *, is_program: bool) -> None:
    succeeded, log = gl.GLint(), ctypes.create_string_buffer(4096)
    if is_program:
        gl.glGetProgramiv(handle, gl.GL_LINK_STATUS, succeeded)
        gl.glGetProgramInfoLog(handle, len(log), None, log)
    else:
        gl.glGetShaderiv(handle, gl.GL_COMPILE_STATUS, succeeded)
        gl.glGetShaderInfoLog(handle, len(log), None, log)
    if not succeeded:
        reason = log.value.decode(errors="replace").strip()
        raise GameError(f"the graphics driver rejected the shader {name}: {reason}")
