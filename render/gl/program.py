"""Compiles the programs in shaders/. pyglet's own class rejects buffer samplers."""

import ctypes
import functools
import re
from enum import IntEnum, auto
from pathlib import Path

from pyglet import gl

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.paths import ROOT

_INCLUDE = re.compile(r'^#include "(.+)"$', re.MULTILINE)
_STAGES = {
    ".vert": ("VERTEX", "#version 330 core\n#define VARYING out\n"),
    ".frag": ("FRAGMENT", "#version 330 core\n#define VARYING in\n"),
    ".comp": ("COMPUTE", "#version 430 core\n"),
}
_OUTPUT = re.compile(r"^out \w+ (\w+);", re.MULTILINE)
SHADERS = ROOT / "shaders"
FRAME_BINDING = 0


class Unit(IntEnum):
    """The texture unit of each sampler, under the sampler's name in the shaders."""

    blocks = 0
    quads = auto()
    corners = auto()
    column_keys = auto()
    tints = auto()
    font = auto()
    instances = auto()
    fish_corners = auto()
    plant_records = auto()
    plant_kinds = auto()
    plant_poses = auto()
    swell = auto()
    shelter = auto()
    rain_rings = auto()
    caustics = auto()
    ripples = auto()
    clouds = auto()
    lava_pattern = auto()
    currents = auto()
    shadows = auto()
    scene = auto()
    depths = auto()
    crossings = auto()
    crossing_colours = auto()
    depth_copy = auto()
    reflectors = auto()
    reflections = auto()
    shafts = auto()
    picture = auto()
    blurred = auto()
    inset = auto()  # a picture on the canvas
    cloud_layer = auto()
    far_vertices = auto()
    tree_sprites = auto()
    soil_layers = auto()
    bones = auto()
    model_vertices = auto()
    model_textures = auto()
    name_tags = auto()
    sign_lines = auto()


class ShaderError(GameError):
    """A program that the driver would not compile or link, with the driver's reason."""

    def __init__(self, files: tuple[str, ...], macros: frozenset[str], reason: str) -> None:
        variant = f" with {', '.join(sorted(macros))}" if macros else ""
        super().__init__(
            f"the graphics driver rejected {' and '.join(files)}{variant}; "
            f"update the driver, or report this. It said: {reason}"
        )
        self.files = files
        self.macros = macros


class ShaderProgram:
    """A linked shader program. With only a vertex shader, it writes by transform feedback."""

    def __init__(self, files: tuple[str, ...], macros: frozenset[str]) -> None:
        self._id = gl.glCreateProgram()
        shaders = []
        for name in files:
            stage = _STAGES[Path(name).suffix][0]
            shader = gl.glCreateShader(getattr(gl, f"GL_{stage}_SHADER"))
            gl.glShaderSource(shader, 1, _c_strings([shader_text(name, macros)]), None)
            gl.glCompileShader(shader)
            gl.glAttachShader(self._id, shader)
            gl.glDeleteShader(shader)  # it lasts for as long as it is attached
            shaders.append(shader)
            if reason := _failure(shader, is_program=False):
                gl.glDeleteProgram(self._id)
                raise ShaderError(files, macros, f"{name}: {reason}")
        if stage == "VERTEX":
            outputs = _OUTPUT.findall(_source(name, set()))
            names = _c_strings(outputs)  # NVIDIA's driver on Windows reads them only as it links
            gl.glTransformFeedbackVaryings(self._id, len(outputs), names, gl.GL_INTERLEAVED_ATTRIBS)
        gl.glLinkProgram(self._id)
        if reason := _failure(self._id, is_program=True):
            gl.glDeleteProgram(self._id)
            raise ShaderError(files, macros, reason)

        for shader in shaders:  # the driver can then free their source and its parse
            gl.glDetachShader(self._id, shader)
        gl.glUseProgram(self._id)
        for unit in Unit:
            gl.glUniform1i(self.location(unit.name), unit)
        block = gl.glGetUniformBlockIndex(self._id, b"Frame")
        if block != gl.GL_INVALID_INDEX:
            gl.glUniformBlockBinding(self._id, block, FRAME_BINDING)

    def use(self) -> None:
        gl.glUseProgram(self._id)

    def location(self, uniform: str) -> int:
        return int(gl.glGetUniformLocation(self._id, uniform.encode()))


def use_program(*files: str, macros: frozenset[str] = frozenset()) -> ShaderProgram:
    """Selects a program, compiling it once for each set of the macros that its text mentions."""
    program = _compiled(files, _macros_in(files, macros))
    program.use()
    return program


@functools.cache
def _macros_in(files: tuple[str, ...], macros: frozenset[str]) -> frozenset[str]:
    """Those of some macros that a program's text mentions."""
    return macros & _possible_macros(files)


def can_link(files: tuple[str, ...], macros: frozenset[str]) -> bool:
    try:
        use_program(*files, macros=macros)
    except ShaderError:
        return False
    return True


def linked_count() -> int:
    """Returns the number of programs that have been linked, with each variant."""
    return _compiled.cache_info().currsize


def shader_text(name: str, macros: frozenset[str]) -> str:
    """Returns a shader's whole source: its version, its macros, and all that it includes."""
    stage, header = _STAGES[Path(name).suffix]
    defines = "".join(f"#define {macro}\n" for macro in (stage, *sorted(macros)))
    return header + defines + _source(name, set())


_compiled = functools.cache(ShaderProgram)


@functools.cache
def _possible_macros(files: tuple[str, ...]) -> frozenset[str]:
    return frozenset(re.findall(r"[A-Z_]+", "".join(_source(name, set()) for name in files)))


def _c_strings(texts: list[str]) -> object:
    array = (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))
    return ctypes.cast(array, ctypes.POINTER(ctypes.POINTER(gl.GLchar)))


def _source(name: str, included: set[str]) -> str:
    """Returns a file's text with its `#include` lines expanded, each file at most once."""
    if name in included:
        return ""
    included.add(name)
    text = (SHADERS / name).read_text(encoding="utf-8")
    return _INCLUDE.sub(lambda match: _source(match[1], included), text)


def _failure(handle: int, *, is_program: bool) -> str:
    """Returns why a shader did not compile or a program did not link, or nothing if it did."""
    succeeded = gl.GLint()
    log = ctypes.create_string_buffer(4096)
    if is_program:
        gl.glGetProgramiv(handle, gl.GL_LINK_STATUS, succeeded)
        gl.glGetProgramInfoLog(handle, len(log), None, log)
    else:
        gl.glGetShaderiv(handle, gl.GL_COMPILE_STATUS, succeeded)
        gl.glGetShaderInfoLog(handle, len(log), None, log)
    if succeeded:
        return ""
    return log.value.decode(errors="replace").strip() or "nothing"
