"""Mesa forgives much that other drivers do not."""

import collections
import functools
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from voxelsea.game.settings.settings import EFFECTS
from voxelsea.render.frame import atmosphere
from voxelsea.render.gl.program import shader_text
from voxelsea.render.pipeline import uniforms
from voxelsea.render.sea import falls, waves
from voxelsea.render.weather import bolts
from voxelsea.world.base.paths import ROOT
from voxelsea.world.gen import precipitation

FILES = sorted((ROOT / "shaders").glob("*/*"))
ALL_ON = {*map(str.upper, EFFECTS)}

# Each vertex shader that has a fragment shader of another name. The rest are full-screen passes.
FRAGMENT_SHADERS = {
    "entities/block.vert": "entities/textured.frag",
    "entities/item.vert": "entities/textured.frag",
    "entities/fish.vert": "entities/coloured.frag",
    "water/plant.vert": "entities/coloured.frag",
}
DERIVATIVES = {"texture", "textureProj", "textureOffset", "dFdx", "dFdy", "fwidth"}

needs_glslang = pytest.mark.skipif(
    not shutil.which("glslangValidator"), reason="it needs glslang-tools"
)


def programs():
    """Every pair of a vertex shader and a fragment shader."""
    names = [f"{path.parent.name}/{path.name}" for path in FILES]
    pairs = dict(FRAGMENT_SHADERS)
    pairs |= {name: twin for name in names if (twin := name.replace(".vert", ".frag")) in names}
    pairs = {vertex: fragment for vertex, fragment in pairs.items() if vertex != fragment}
    fullscreen = {name for name in names if name.endswith(".frag")} - {*pairs.values()}
    return [*pairs.items(), *(("post/screen.vert", name) for name in sorted(fullscreen))]


@pytest.fixture(scope="module")
def variants(tmp_path_factory):
    """Each program's two texts, preprocessed: with no effect, and with all and each other macro."""
    conditions = re.findall(r"^#(?:el)?if.*", "".join(map(Path.read_text, FILES)), re.MULTILINE)
    macros = sorted({*re.findall("[A-Z_]+", "".join(conditions))} - {"FRAGMENT", "SUN_PER_VERTEX"})
    choices = [
        set(),
        {"SHADOW_PASS"},
        *(ALL_ON | {macro} for macro in macros if macro not in ALL_ON),
    ]
    cases = [(program, frozenset(choice)) for program in programs() for choice in choices]
    folder = tmp_path_factory.mktemp("shaders")
    paths = []
    for program, choice in cases:
        for name in program:
            paths.append(folder / f"{len(paths)}{Path(name).suffix}")
            paths[-1].write_text(shader_text(name, choice))
    # One call for each stage, since it would link the two.
    vertex_texts, fragment_texts = (preprocessed(paths[stage::2]) for stage in range(2))
    return list(zip(cases, vertex_texts, fragment_texts, strict=True))


def preprocessed(paths):
    output = subprocess.check_output(["glslangValidator", "-E", *paths], text=True)
    return re.sub(r"\n\s*\n", "\n", output).split("#version")[1:]


@functools.cache
def functions_of(text):
    """The body of each function, by its name. Overloads are joined."""
    bodies = collections.defaultdict(str)
    for name, body in re.findall(r"^\w+ (\w+)\([^;{]*\{(.*?)^\}", text, re.MULTILINE | re.DOTALL):
        bodies[name] += body
    return dict(bodies)


@functools.cache
def direct_calls(code):
    return frozenset(re.findall(r"\b(\w+) ?\(", code))


@functools.cache
def divergent_code(body):
    """The parts of a function that a pixel may run while its neighbours do not."""
    after_exit = re.findall(r"\b(?:discard|return\b[^;]*);(.*)", body, re.DOTALL)
    blocks = re.findall(r"^    (?:if|for|while)\b.*\{\n(?s:.*?)^    \}$", body, re.MULTILINE)
    one_liners = re.findall(r"(?:\bif\b|\belse\b|\?)[^;{]*", body)
    return "".join(after_exit + blocks + one_liners)


def calls_in(code, functions):
    """The names of all that some code calls, directly or not."""
    found = set()
    waiting = [code]
    while waiting:
        new = direct_calls(waiting.pop()) - found
        found |= new
        waiting += [functions[name] for name in new if name in functions]
    return found


@pytest.mark.slow
@needs_glslang
def test_the_vertex_shader_writes_every_input_of_the_fragment_shader(variants):
    for case, vertex, fragment in variants:
        functions = functions_of(vertex)
        code = "".join(functions[name] for name in calls_in("main()", functions) & functions.keys())
        written = set(re.findall(r"^ +(\w+)(?:\[\w+\])? ?=(?!=)", code, re.MULTILINE))
        outputs = set(re.findall(r"\bout \w+ (\w+);", vertex))
        inputs = set(re.findall(r"\bin \w+ (\w+);", fragment))
        assert inputs <= outputs & written, case


@needs_glslang
def test_no_derivative_is_taken_after_a_discard_or_in_a_branch(variants):
    for fragment, case in {fragment: case for case, _, fragment in variants}.items():
        functions = functions_of(fragment)
        for name, body in functions.items():
            assert name == "main" or "discard" not in body, case
            assert not calls_in(divergent_code(body), functions) & DERIVATIVES, (name, case)


@pytest.mark.sampled
@needs_glslang
@pytest.mark.parametrize(
    "macros",
    [
        set(),
        {"DIRECT_TO_SCREEN", "TRANSLUCENT", "CUSTOM_GAMMA", "UNFILTERED", "HELD_BY_BONE"},
        ALL_ON | {"TRANSLUCENT", "BLENDED", "STARS", "BRIGHT_PASS", "MIST"},
        ALL_ON | {"FAR", "DRY", "FAR_LEAVES"},
        ALL_ON | {"FAR", "TRANSLUCENT", "UNDERWATER_VIEW"},
        {"FAR", "FADING", "SMOOTH"},
        ALL_ON | {"TRANSLUCENT", "RAINY", "SNOW"},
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
        ("FULL_DROP", falls.FULL_DROP),
        ("ARID", precipitation.ARID),
        ("BOLT_HEIGHT", bolts.HEIGHT),
        ("CLOUD_BLOCKS", uniforms._CLOUD_BLOCKS),
        ("MOON_DECLINATION", atmosphere._MOON_DECLINATION),
        ("REFRACTIVE_INDEX", atmosphere._REFRACTIVE_INDEX),
    ],
)
def test_the_cpu_and_the_gpu_share_their_constants(name, value):
    text = "".join(path.read_text() for path in FILES)
    [declared] = re.findall(rf"\b{name} = (?:vec2\(([^)]+)|([\d.]+))", text)
    numbers = tuple(map(float, "".join(declared).split(",")))
    assert numbers == (value if isinstance(value, tuple) else (value,))
