"""Mesa forgives much that other drivers do not."""

import re
import shutil
import subprocess

import pytest

from voxelsea.game.settings.settings import EFFECTS
from voxelsea.render.frame import atmosphere
from voxelsea.render.gl.program import shader_text
from voxelsea.render.pipeline import uniforms
from voxelsea.render.sea import waves
from voxelsea.world.base.paths import ROOT

FILES = sorted((ROOT / "shaders").glob("*/*"))
ALL_ON = {*map(str.upper, EFFECTS)}


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="it needs glslang-tools")
@pytest.mark.parametrize(
    "macros",
    [
        set(),
        {"DIRECT_TO_SCREEN", "TRANSLUCENT", "CUSTOM_GAMMA", "UNFILTERED"},
        ALL_ON | {"TRANSLUCENT", "BLENDED", "STARS", "BRIGHT_PASS"},
        ALL_ON | {"FAR", "DRY", "FAR_LEAVES"},
        ALL_ON | {"FAR", "TRANSLUCENT", "UNDERWATER_VIEW"},
        ALL_ON | {"CUTOUT", "SHADOW_PASS", "ANEMONE"},
    ],
)
def test_the_reference_compiler_accepts_every_shader(tmp_path, macros):
    names = [f"{path.parent.name}/{path.name}" for path in FILES if path.suffix != ".glsl"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(shader_text(name, frozenset(macros)))
    result = subprocess.run(
        ["glslangValidator", *names], cwd=tmp_path, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PATTERN_BLOCKS", waves.PATTERN_BLOCKS),
        ("PATTERN_SECONDS", waves.PATTERN_SECONDS),
        ("STEEPNESS", waves.STEEPNESS),
        ("FADE", waves.FADE),
        ("CLOUD_BLOCKS", uniforms._CLOUD_BLOCKS),
        ("REFRACTIVE_INDEX", atmosphere._REFRACTIVE_INDEX),
    ],
)
def test_the_cpu_and_the_gpu_share_their_constants(name, value):
    text = "".join(path.read_text() for path in FILES)
    [declared] = re.findall(rf"\b{name} = (?:vec2\(([^)]+)|([\d.]+))", text)
    numbers = tuple(map(float, "".join(declared).split(",")))
    assert numbers == (value if isinstance(value, tuple) else (value,))
